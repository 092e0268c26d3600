// The report for a terminal: the worst problems in full, a line for each of the next, what was not
// tested, and the verdict.

#include <fmt/format.h>

#include <algorithm>

#include "report/formats/tables.hpp"
#include "report/report.hpp"
#include "report/scan.hpp"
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

std::string every_finding(const Report& report) {
  std::string text;
  for (std::size_t i = 0; i < report.problems.size(); ++i) {
    const ReportProblem& problem = report.problems[i];
    text += fmt::format("== Problem {} of {}, id {}: {} ==\n\n", i + 1, report.problems.size(),
                        printable(problem.id), plural(problem.findings.size(), "finding"));
    for (const std::size_t place : problem.findings) {
      const ReportFinding& finding = report.findings[place];
      text += in_full(finding.headline, finding.details, finding.test);
    }
  }
  return text;
}

/// A run with a single finding, as a replay is, also shows its test.
std::string worst_problems(const Report& report) {
  const std::size_t failing = report.failing_problems();
  std::string text;
  for (std::size_t i = 0; i < std::min(failing, most_problems_in_full); ++i) {
    const ReportProblem& problem = report.problems[i];
    text += in_full(problem.headline, problem.details,
                    report.findings.size() == 1 ? report.findings[problem.example].test : "");
  }
  if (failing <= most_problems_in_full) {
    return text;
  }

  const std::size_t end = std::min(failing, most_problems_in_full + most_problem_lines);
  text += "Further problems, the worst first:\n";
  for (std::size_t i = most_problems_in_full; i < end; ++i) {
    text += fmt::format("{:4}. {}\n", i + 1, printable(report.problems[i].headline));
  }
  return text + (end < failing ? fmt::format("      and {} more\n\n", failing - end) : "\n");
}

std::string untested_text(const Report& report, bool verbose) {
  const std::size_t all = report.not_tested.size();
  const std::size_t shown = verbose || all <= most_untested_lines + 1 ? all : most_untested_lines;
  std::string text = all == 0 ? "" : "Not tested:\n";
  for (std::size_t i = 0; i < shown; ++i) {
    text += "  " + printable(report.not_tested[i]) + "\n";
  }
  return text + (shown < all ? fmt::format("  and {} more\n", all - shown) : "");
}

std::string built_ins_text(const Report& report) {
  std::string text;
  for (const std::string& remark : report.built_ins) {
    text += printable(remark) + "\n";
  }
  return text.empty() ? ""
                      : fmt::format("{}A remark fails the run only with {}.\n\n", text,
                                    check::strict_built_ins_option);
}

/// Such a column, as a safe range or the executions of a search, is what the command was run for.
bool has_added_columns(const ReportRow& row) { return !row.added_columns.empty(); }

}  // namespace

std::string terminal_report(const Report& report, bool verbose) {
  if (!verbose && report.result.find("scanned") != nullptr) {
    return scan_summary(report);
  }

  std::string text = verbose ? every_finding(report) : worst_problems(report);
  if (verbose || std::ranges::any_of(report.rows, has_added_columns)) {
    text += counts_table(report.rows, verbose) + "\n";
  }
  if (const auto rows = comparison(report); verbose && !rows.empty()) {
    text += aligned_table(rows) + std::string(comparison_legend) + "\n\n";
  }
  text += built_ins_text(report);
  for (const std::string& note : report.notes) {
    text += printable(note) + "\n";
  }
  text += untested_text(report, verbose);
  if (!verbose && !report.rows.empty()) {
    text += fmt::format("--verbose shows {}the counts for each function.\n",
                        report.findings.empty() ? "" : "every finding with its test, and ");
  }
  return text + report.verdict() + "\n";
}

std::string terminal_report(const check::Result& result, bool verbose) {
  return terminal_report(report_of(result_json(result)), verbose);
}

}  // namespace plumbline::report
