// The tables of counts: for each function, and with several subjects side by side.
#pragma once

#include "report/content/content.hpp"

namespace plumbline::report {

using Cells = std::vector<std::vector<std::string>>;

/// For a terminal. Regimes get lines of their own if `verbose`, and where they fail under `stable`.
std::string counts_table(const std::vector<ReportRow>& rows, bool verbose);

/// For a terminal. The rows must have one length.
std::string aligned_table(const Cells& rows);

/// A heading, then a row for each operation, with a column for each subject. Empty unless there are
/// several subjects. The text is not escaped.
Cells comparison(const Report& report);

inline constexpr std::string_view comparison_legend =
    "A cell is the share of these hard cases that failed, in the worst function and type; - is not "
    "checked.";

/// Negative if nothing was judged.
double percent_failed(const check::Counts& counts);

/// Such a percentage in a cell: "-", "ok" or "3.1%".
std::string failure_cell(double percent);

}  // namespace plumbline::report
