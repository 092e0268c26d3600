#include "report/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/text.hpp"

namespace plumbline::report {
namespace {

constexpr std::size_t most_named_functions = 4;

/// Such as "3 more findings in quat_slerp f32, quat_slerp f64".
std::string others_text(const View& view, const ProblemView& problem) {
  std::vector<std::string> names;
  for (const std::size_t place : problem.findings) {
    if (place != problem.best) {
      add_once(names, view.findings[place].name);
    }
  }
  std::ranges::sort(names);
  const std::size_t named = std::min(names.size(), most_named_functions);
  return fmt::format("{} in {}{}", plural(problem.findings.size() - 1, "more finding"),
                     fmt::join(std::span(names).first(named), ", "),
                     named < names.size() ? " and others" : "");
}

/// Those of the best finding, with the whole problem's count in place of its own.
Lines details_of(const View& view, const ProblemView& problem) {
  const FindingView& best = view.findings[problem.best];
  Lines details = best.details;
  const auto seen = std::ranges::find(details, "seen", &Lines::value_type::first);
  if (seen == details.end() || problem.findings.size() == 1) {
    return details;
  }

  if (!best.is_loss() && !best.of_model) {
    seen->second = fmt::format("{}{}{}; id {}", problem.rate, problem.exposure.empty() ? "" : ", ",
                               problem.exposure, best.id);
  }
  details.emplace(seen + 1, "same", others_text(view, problem));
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

ProblemView problem_view(const View& view, std::vector<std::size_t> findings) {
  const auto failing =
      std::ranges::find_if(findings, [&](std::size_t i) { return view.findings[i].fails(); });

  ProblemView problem;
  problem.fails = failing != findings.end();
  problem.best = problem.fails ? *failing : findings.front();
  problem.findings = std::move(findings);

  const FindingView& best = view.findings[problem.best];
  std::map<std::string, std::uint64_t> judged_by_function;
  std::uint64_t count = 0;
  std::uint64_t judged = 0;
  std::uint64_t exposed_alike = 0;
  for (const std::size_t place : problem.findings) {
    const FindingView& finding = view.findings[place];
    count += finding.count;
    exposed_alike += finding.exposure == best.exposure ? finding.count : 0;
    judged += judged_by_function.emplace(finding.name, finding.judged).second ? finding.judged : 0;
  }

  problem.id = best.problem;
  problem.headline = best.headline;
  problem.harm = best.harm;
  problem.exposure = exposed_alike == count || best.exposure.empty()
                         ? best.exposure
                         : fmt::format("{} of them {}", exposed_alike, best.exposure);
  problem.everyday = best.everyday;
  problem.fix = best.fix;
  problem.rate = rate_text(count, judged);
  problem.details = details_of(view, problem);
  return problem;
}

std::vector<ProblemView> problems_of(const View& view) {
  std::map<std::string_view, std::size_t> places;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < view.findings.size(); ++i) {
    const auto [entry, fresh] = places.emplace(view.findings[i].problem, groups.size());
    (fresh ? groups.emplace_back() : groups[entry->second]).push_back(i);
  }

  std::vector<ProblemView> problems;
  problems.reserve(groups.size());
  for (std::vector<std::size_t>& group : groups) {
    problems.push_back(problem_view(view, std::move(group)));
  }

  // A finding that the baseline knows must not lift a slight new one above a grave new one.
  std::ranges::sort(problems, {}, [](const ProblemView& p) { return std::pair(!p.fails, p.best); });
  return problems;
}

}  // namespace plumbline::report
