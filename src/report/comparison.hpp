// Subjects side by side: a row for each operation, and a column for each subject.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/view.hpp"

namespace plumbline::report {

inline constexpr std::string_view comparison_legend =
    "A cell is the share of these hard cases that failed, in the worst function and type; - is not "
    "checked.";

/// The first row is the heading. Empty unless there are several subjects. The text is not escaped.
std::vector<std::vector<std::string>> comparison(const View& view);

}  // namespace plumbline::report
