// Gathers the findings that share a problem id, to be shown once.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "report/content/readers.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

constexpr std::size_t most_named_functions = 4;

/// For the label "same". Such as "problem as 3 more findings in quat_slerp f32, quat_slerp f64".
std::string others_text(const Report& report, const ReportProblem& problem) {
  std::vector<std::string> names;
  for (const std::size_t place : problem.findings) {
    if (place != problem.example) {
      add_once(names, report.findings[place].name);
    }
  }
  std::ranges::sort(names);
  const std::size_t named = std::min(names.size(), most_named_functions);
  return fmt::format("problem as {} in {}{}", plural(problem.findings.size() - 1, "more finding"),
                     fmt::join(std::span(names).first(named), ", "),
                     named < names.size() ? " and others" : "");
}

/// Those of its example, with the whole problem's count in place of its own.
Lines details_of(const Report& report, const ReportProblem& problem) {
  const ReportFinding& example = report.findings[problem.example];
  Lines details = example.details;
  const auto seen = std::ranges::find(details, "seen", &Lines::value_type::first);
  if (seen == details.end() || problem.findings.size() == 1) {
    return details;
  }

  if (!example.is_loss() && !example.of_model) {
    seen->second = fmt::format("{}{}{}; id {}", problem.rate, problem.exposure.empty() ? "" : ", ",
                               problem.exposure, example.id);
  }
  details.emplace(seen + 1, "same", others_text(report, problem));
  return details;
}

}  // namespace

std::string rate_text(std::uint64_t count, std::uint64_t judged) {
  if (judged < count || count == 0) {
    return plural(count, "time");
  }
  return fmt::format("fails {} of {} ({})", count, plural(judged, "case"),
                     percent_text(100 * static_cast<double>(count) / static_cast<double>(judged)));
}

ReportProblem report_problem(const Report& report, std::vector<std::size_t> findings) {
  const auto failing =
      std::ranges::find_if(findings, [&](std::size_t i) { return report.findings[i].fails(); });

  ReportProblem problem;
  problem.fails = failing != findings.end();
  problem.example = problem.fails ? *failing : findings.front();
  problem.findings = std::move(findings);

  const ReportFinding& example = report.findings[problem.example];
  std::map<std::string, std::uint64_t> judged_by_function;
  std::uint64_t count = 0;
  std::uint64_t judged = 0;
  std::uint64_t exposed_alike = 0;
  for (const std::size_t place : problem.findings) {
    const ReportFinding& finding = report.findings[place];
    count += finding.count;
    exposed_alike += finding.exposure == example.exposure ? finding.count : 0;
    judged += judged_by_function.emplace(finding.name, finding.judged).second ? finding.judged : 0;
  }

  problem.id = example.problem;
  problem.headline = example.headline;

  problem.exposure = exposed_alike == count || example.exposure.empty()
                         ? example.exposure
                         : fmt::format("{} of them {}", exposed_alike, example.exposure);

  problem.rate = rate_text(count, judged);
  problem.details = details_of(report, problem);
  return problem;
}

std::vector<ReportProblem> problems_of(const Report& report) {
  std::map<std::string_view, std::size_t> places;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const auto [entry, fresh] = places.emplace(report.findings[i].problem, groups.size());
    (fresh ? groups.emplace_back() : groups[entry->second]).push_back(i);
  }

  std::vector<ReportProblem> problems;
  problems.reserve(groups.size());
  for (std::vector<std::size_t>& group : groups) {
    problems.push_back(report_problem(report, std::move(group)));
  }

  // A finding that the baseline knows must not lift a slight new one above a grave new one.
  std::ranges::sort(problems, {},
                    [](const ReportProblem& p) { return std::pair(!p.fails, p.example); });
  return problems;
}

}  // namespace plumbline::report
