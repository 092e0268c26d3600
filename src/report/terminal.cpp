#include "report/comparison.hpp"
#include "report/report.hpp"
#include "report/table.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

/// With more findings than this, their tests would bury them. A replay has one, and shows its test.
constexpr std::size_t few_findings = 3;

std::string finding_text(const FindingView& finding, bool with_test) {
  return printable(finding.headline) + "\n" + finding.evidence() +
         (with_test && !finding.test.empty() ? "\n" + printable_lines(finding.test) : "") + "\n";
}

}  // namespace

std::string terminal_report(const View& view, bool verbose) {
  std::string text;
  for (const FindingView& finding : view.findings) {
    if (finding.fails() || verbose) {
      text += finding_text(finding, verbose || view.findings.size() <= few_findings);
    }
  }

  text += table(view.rows, verbose) + "\n";
  for (const std::string& note : view.notes) {
    text += printable(note) + "\n";
  }
  if (const auto rows = comparison(view); !rows.empty()) {
    text += "\n" + grid(rows) + std::string(comparison_legend) + "\n\n";
  }
  return text + view.verdict() + "\n";
}

std::string terminal_report(const check::Result& result, bool verbose) {
  return terminal_report(view_of(result_json(result)), verbose);
}

}  // namespace plumbline::report
