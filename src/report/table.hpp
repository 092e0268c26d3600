// The table of counts and worst errors.
#pragma once

#include <string>
#include <vector>

#include "report/view.hpp"

namespace plumbline::report {

/// Regimes get lines of their own if `verbose`, and where they fail under `stable`.
std::string table(const std::vector<RowView>& rows, bool verbose);

/// Rows of one length, in aligned columns.
std::string grid(const std::vector<std::vector<std::string>>& rows);

}  // namespace plumbline::report
