#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

constexpr std::size_t regime_width = 22;

std::string heading(const RowView& row) { return printable(row.subject + ", " + row.terms) + "\n"; }

std::string ulps_cell(std::string_view text) { return fmt::format("{:>18}", text); }

template <class... Cells>
std::string line(std::string_view label, std::size_t width, const Cells&... cells) {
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

/// The line with a column for each member that a command has added: its label, or its value.
std::string with_extras(std::string text, const RowView& row, bool labels) {
  text.pop_back();
  for (const auto& [label, value] : row.extras) {
    text += fmt::format(" {:>{}}", printable(labels ? label : value),
                        std::max<std::size_t>(label.size(), 7));
  }
  return text + "\n";
}

std::string row_lines(const RowView& row, std::size_t width, bool verbose) {
  std::string text = with_extras(counts_line(printable(row.name), width, row.counts,
                                             row.worst_error, ulps_cell(row.worst_ulps)),
                                 row, false);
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

std::string table(const std::vector<RowView>& rows, bool verbose) {
  std::size_t width = regime_width;
  for (const RowView& row : rows) {
    width = std::max(width, printable(row.name).size());
  }

  std::string text;
  std::string section;
  for (const RowView& row : rows) {
    if (heading(row) != section) {
      section = heading(row);
      text += (text.empty() ? "" : "\n") + section;
      text += with_extras(line("operation", width, "cases", "passed", "excused", "failed",
                               "skipped", "undecided", "max error", ulps_cell("as a multiple")),
                          row, true);
    }
    text += row_lines(row, width, verbose);
  }
  return text;
}

std::string grid(const std::vector<std::vector<std::string>>& rows) {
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

}  // namespace plumbline::report
