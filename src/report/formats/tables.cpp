#include "report/formats/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

constexpr std::size_t regime_width = 22;

std::string heading(const ReportRow& row) {
  return printable(row.subject + ", " + row.contract) + "\n";
}

std::string ulps_cell(std::string_view text) { return fmt::format("{:>18}", text); }

template <class... Texts>
std::string line(std::string_view label, std::size_t width, const Texts&... cells) {
  std::string text = fmt::format("  {:{}}", label, width);
  ((text += fmt::format(" {:>9}", cells)), ...);
  return text + "\n";
}

template <class... Errors>
std::string counts_line(std::string_view label, std::size_t width, const Counts& n,
                        const Errors&... errors) {
  return line(label, width, n.cases(), n[Outcome::passed], n[Outcome::excused], n[Outcome::failed],
              n[Outcome::skipped], n[Outcome::undecided], errors...);
}

/// The label of each member that a command has added to some row, and the width of its column.
using Columns = std::vector<std::pair<std::string, std::size_t>>;

Columns columns_of(const std::vector<ReportRow>& rows) {
  Columns columns;
  for (const ReportRow& row : rows) {
    for (const auto& [label, value] : row.added_columns) {
      auto column = std::ranges::find(columns, label, &Columns::value_type::first);
      if (column == columns.end()) {
        column = columns.insert(column, {label, std::max<std::size_t>(label.size(), 7)});
      }
      column->second = std::max(column->second, value.size());
    }
  }
  return columns;
}

/// The line with those columns: the row's values, or with no row the labels.
std::string with_added_columns(std::string text, const Columns& columns, const ReportRow* row) {
  text.pop_back();
  for (const auto& [label, width] : columns) {
    text += fmt::format(" {:>{}}", printable(row != nullptr ? row->added(label) : label), width);
  }
  return text + "\n";
}

std::string row_lines(const ReportRow& row, std::size_t width, const Columns& columns,
                      bool verbose) {
  std::string text = with_added_columns(counts_line(printable(row.name), width, row.counts,
                                                    row.worst_error, ulps_cell(row.worst_ulps)),
                                        columns, &row);
  for (std::size_t i = 0; verbose && i < row.learned.size(); ++i) {
    text += "    learned: " + printable(row.learned[i]) + "\n";
  }

  // Cases that were not drawn from regimes have one origin for all.
  const bool drawn = row.regimes.size() != 1 || row.regimes.front().first != "input";
  for (const auto& [name, counts] : row.regimes) {
    if (drawn && (verbose || (row.stable && counts[Outcome::failed] != 0))) {
      text += counts_line("  " + printable(name), width, counts);
    }
  }
  return text;
}

}  // namespace

std::string counts_table(const std::vector<ReportRow>& rows, bool verbose) {
  std::size_t width = regime_width;
  for (const ReportRow& row : rows) {
    width = std::max(width, printable(row.name).size());
  }

  const Columns columns = columns_of(rows);
  std::string text;
  std::string section;
  for (const ReportRow& row : rows) {
    if (heading(row) != section) {
      section = heading(row);
      text += (text.empty() ? "" : "\n") + section;
      text +=
          with_added_columns(line("operation", width, "cases", "passed", "excused", "failed",
                                  "skipped", "undecided", "max error", ulps_cell("as a multiple")),
                             columns, nullptr);
    }
    text += row_lines(row, width, columns, verbose);
  }
  return text;
}

std::string aligned_table(const Cells& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], printable(row[i]).size());
    }
  }

  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("  {:{}}", printable(row.front()), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) {
      text += fmt::format("  {:>{}}", printable(row[i]), widths[i]);
    }
    text += "\n";
  }
  return text;
}

Cells comparison(const Report& report) {
  if (report.subjects.size() < 2) {
    return {};
  }

  Cells table{{"operation"}};
  table.front().insert(table.front().end(), report.subjects.begin(), report.subjects.end());
  for (const std::string& op : report.operations) {
    std::vector<std::string>& cells = table.emplace_back(1, op);
    for (const std::string& subject : report.subjects) {
      double worst = -1;
      for (const ReportRow& row : report.rows) {
        if (row.op == op && row.subject == subject) {
          worst = std::max(worst, percent_failed(row.counts));
        }
      }
      cells.push_back(failure_cell(worst));
    }
  }
  return table;
}

double percent_failed(const Counts& counts) {
  return counts.judged() == 0 ? -1
                              : 100.0 * static_cast<double>(counts[Outcome::failed]) /
                                    static_cast<double>(counts.judged());
}

std::string failure_cell(double percent) {
  return percent < 0 ? "-" : percent == 0 ? "ok" : percent_text(percent);
}

}  // namespace plumbline::report
