#include <fmt/format.h>

#include <algorithm>

#include "report/comparison.hpp"
#include "report/report.hpp"
#include "report/scan.hpp"
#include "report/table.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

/// These keep the default report to two screens of 50 lines.
constexpr std::size_t most_problems_in_full = 5;
constexpr std::size_t most_problem_lines = 20;
constexpr std::size_t most_untested_lines = 10;

std::string in_full(const std::string& headline, const Lines& details, const std::string& test) {
  return printable(headline) + "\n" + evidence_text(details) +
         (test.empty() ? "" : "\n" + printable_lines(test)) + "\n";
}

std::string every_finding(const View& view) {
  std::string text;
  for (std::size_t i = 0; i < view.problems.size(); ++i) {
    const ProblemView& problem = view.problems[i];
    text += fmt::format("== Problem {} of {}, id {}: {} ==\n\n", i + 1, view.problems.size(),
                        printable(problem.id), plural(problem.findings.size(), "finding"));
    for (const std::size_t place : problem.findings) {
      const FindingView& finding = view.findings[place];
      text += in_full(finding.headline, finding.details, finding.test);
    }
  }
  return text;
}

/// A replay has one finding, and shows its test.
std::string worst_problems(const View& view) {
  const std::size_t failing = view.failing_problems();
  std::string text;
  for (std::size_t i = 0; i < std::min(failing, most_problems_in_full); ++i) {
    const ProblemView& problem = view.problems[i];
    text += in_full(problem.headline, problem.details,
                    view.findings.size() == 1 ? view.findings[problem.best].test : "");
  }
  if (failing <= most_problems_in_full) {
    return text;
  }

  const std::size_t end = std::min(failing, most_problems_in_full + most_problem_lines);
  text += "Further problems, the worst first:\n";
  for (std::size_t i = most_problems_in_full; i < end; ++i) {
    text += fmt::format("{:4}. {}\n", i + 1, printable(view.problems[i].headline));
  }
  return text + (end < failing ? fmt::format("      and {} more\n\n", failing - end) : "\n");
}

std::string untested_text(const View& view, bool verbose) {
  const std::size_t all = view.not_tested.size();
  const std::size_t shown = verbose || all <= most_untested_lines + 1 ? all : most_untested_lines;
  std::string text = all == 0 ? "" : "Not tested:\n";
  for (std::size_t i = 0; i < shown; ++i) {
    text += "  " + printable(view.not_tested[i]) + "\n";
  }
  return text + (shown < all ? fmt::format("  and {} more\n", all - shown) : "");
}

std::string built_ins_text(const View& view) {
  std::string text;
  for (const std::string& remark : view.built_ins) {
    text += printable(remark) + "\n";
  }
  return text.empty() ? ""
                      : fmt::format("{}A remark fails the run only with {}.\n\n", text,
                                    check::strict_built_ins_option);
}

/// Such a column, as a safe range or the executions of a search, is what the command was run for.
bool has_extras(const RowView& row) { return !row.extras.empty(); }

}  // namespace

std::string terminal_report(const View& view, bool verbose) {
  if (!verbose && view.result.find("scanned") != nullptr) {
    return scan_summary(view);
  }

  std::string text = verbose ? every_finding(view) : worst_problems(view);
  if (verbose || std::ranges::any_of(view.rows, has_extras)) {
    text += table(view.rows, verbose) + "\n";
  }
  if (const auto rows = comparison(view); verbose && !rows.empty()) {
    text += grid(rows) + std::string(comparison_legend) + "\n\n";
  }
  text += built_ins_text(view);
  for (const std::string& note : view.notes) {
    text += printable(note) + "\n";
  }
  text += untested_text(view, verbose);
  if (!verbose && !view.rows.empty()) {
    text += fmt::format("--verbose shows {}the counts for each function.\n",
                        view.findings.empty() ? "" : "every finding with its test, and ");
  }
  return text + view.verdict() + "\n";
}

std::string terminal_report(const check::Result& result, bool verbose) {
  return terminal_report(view_of(result_json(result)), verbose);
}

}  // namespace plumbline::report
