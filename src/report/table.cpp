#include "report/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// With more rows than this, listing every regime would bury the rows.
constexpr std::size_t short_table = 4;

constexpr std::size_t regime_width = 22;

std::string heading(const Row& row) {
  const Contract& contract = row.contract;
  const World world = contract.world();
  return fmt::format("{}, contract {}, world {}{}\n", printable(row.subject),
                     standard_names()[static_cast<std::size_t>(contract.standard)],
                     world.is_full() ? "full" : size_text(world.min) + ":" + size_text(world.max),
                     contract.tolerance > 0 ? ", tolerance " + size_text(contract.tolerance) : "");
}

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

std::string row_lines(const Row& row, std::size_t width, bool all_regimes) {
  const std::vector<Field>& outputs = row.target.op->outputs;
  const bool numeric = outputs.size() > 1 || !is_decision(outputs.front());
  std::string text = counts_line(printable(name_of(row.target)), width, row.counts,
                                 numeric ? size_text(row.worst.ulps) : "-",
                                 numeric ? size_text(row.worst.absolute) : "-");

  for (const RegimeCounts& regime : row.regimes) {
    const bool telling =
        row.contract.standard == Standard::stable && regime.counts[Outcome::failed] != 0;
    if (row.regimes.size() > 1 && regime.counts.cases() != 0 && (all_regimes || telling)) {
      text += counts_line("  " + std::string(regime.name), width, regime.counts);
    }
  }
  return text;
}

}  // namespace

std::string table(const std::vector<Row>& rows, bool verbose) {
  std::size_t width = regime_width;
  for (const Row& row : rows) {
    width = std::max(width, printable(name_of(row.target)).size());
  }

  std::string text;
  std::string section;
  for (const Row& row : rows) {
    if (heading(row) != section) {
      section = heading(row);
      text += (text.empty() ? "" : "\n") + section;
      text += line("operation", width, "cases", "passed", "excused", "failed", "skipped",
                   "undecided", "max ulps", "max error");
    }
    text += row_lines(
        row, width,
        verbose || (rows.size() <= short_table && row.contract.standard == Standard::stable));
  }
  return text;
}

}  // namespace plumbline::report
