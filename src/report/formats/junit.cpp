// The report as JUnit XML: a test for each function and type, and for each faulty stage of a rig. A
// finding that the baseline knows passes, and is named in the test's output. A run that failed is a
// test with an error.
//
// GitLab shows only the text of a failure, and drops tests that share a name. So the whole problem
// is in that text, and each function is one test, under the same name in every run.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

std::string attribute(std::string_view text) { return markup_text(printable(text)); }

struct Test {
  std::string suite, name;
  const ReportRow* row = nullptr;

  /// The function's share of each problem that fails the run.
  std::vector<ReportProblem> failing{};
  std::vector<const ReportFinding*> known{};
  std::string error{};

  [[nodiscard]] bool is_skipped() const {
    return failing.empty() && row != nullptr && row->counts.judged() == 0;
  }
};

std::vector<Test> tests_of(const Report& report) {
  std::vector<Test> tests;
  const auto test_for = [&](const std::string& suite, const std::string& name) -> Test& {
    const auto found = std::find_if(tests.begin(), tests.end(), [&](const Test& test) {
      return test.suite == suite && test.name == name;
    });
    return found != tests.end() ? *found : tests.emplace_back(Test{suite, name});
  };

  for (const ReportRow& row : report.rows) {
    test_for(row.subject, row.name).row = &row;
  }
  for (const ReportProblem& problem : report.problems) {
    std::map<std::string, std::vector<std::size_t>> by_function;
    for (const std::size_t place : problem.findings) {
      const ReportFinding& finding = report.findings[place];
      if (finding.fails()) {
        by_function[finding.name].push_back(place);
      } else {
        test_for(finding.subject, finding.name).known.push_back(&finding);
      }
    }
    for (const auto& [name, places] : by_function) {
      test_for(report.findings[problem.example].subject, name)
          .failing.push_back(report_problem(report, places));
    }
  }
  if (!report.error.empty()) {
    test_for("plumbline", "the run itself").error = report.error;
  }
  return tests;
}

std::string output_of(const Test& test) {
  std::string text;
  if (test.row != nullptr) {
    text = plural(test.row->counts.judged(), "checked case") + ", " + printable(test.row->contract);
    for (const auto& [label, value] : test.row->added_columns) {
      text += printable(fmt::format(", {} {}", label, value));
    }
  }
  for (const ReportFinding* finding : test.known) {
    text += "\nIn the baseline: " + printable(finding->headline + " (" + finding->id + ")");
  }
  return text;
}

std::string test_xml(const Test& test, const Report& report) {
  std::string xml = fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"0\">\n",
                                attribute(test.suite), attribute(test.name));
  if (!test.failing.empty()) {
    std::string text;
    for (const ReportProblem& problem : test.failing) {
      text += printable(problem.headline) + "\n" + evidence_text(problem.details) + "\n";
    }
    const ReportFinding& worst = report.findings[test.failing.front().example];
    xml += fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n",
                       attribute(worst.fault_class), attribute(worst.symptom), markup_text(text));
  }
  if (!test.error.empty()) {
    xml += fmt::format("      <error message=\"{0}\">{0}</error>\n", attribute(test.error));
  }
  if (test.is_skipped()) {
    xml += "      <skipped message=\"no case was judged\"/>\n";
  }
  if (const std::string output = output_of(test); !output.empty()) {
    xml += "      <system-out>" + markup_text(output) + "</system-out>\n";
  }
  return xml + "    </testcase>\n";
}

/// The schema has a place for text in a suite, and none around the suites.
std::string untested_xml(const Report& report) {
  std::string text;
  for (const std::string& line : report.not_tested) {
    text += "\n" + printable(line);
  }
  return text.empty() ? "" : "    <system-out>Not tested:" + markup_text(text) + "</system-out>\n";
}

std::string totals(std::span<const Test> tests) {
  const auto count = [&](auto holds) { return std::count_if(tests.begin(), tests.end(), holds); };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests.size(),
                     count([](const Test& test) { return !test.failing.empty(); }),
                     count([](const Test& test) { return !test.error.empty(); }),
                     count([](const Test& test) { return test.is_skipped(); }));
}

}  // namespace

std::string junit_report(const Report& report) {
  std::vector<Test> tests = tests_of(report);
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"plumbline\" " +
                    totals(tests) + ">\n";
  for (auto first = tests.begin(); first != tests.end();) {
    const std::string suite = first->suite;
    const auto end =
        std::stable_partition(first, tests.end(), [&](const Test& t) { return t.suite == suite; });

    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", attribute(suite), totals({first, end}));
    for (; first != end; ++first) {
      xml += test_xml(*first, report);
    }
    xml += (first == tests.end() ? untested_xml(report) : "") + "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace plumbline::report
