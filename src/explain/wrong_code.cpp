#include "explain/wrong_code.hpp"

#include <algorithm>

#include "explain/step_text.hpp"
#include "explain/wrong_values.hpp"

namespace plumbline::explain {
namespace {

/// The first of them weighs most, since the later ones may only follow from it.
template <class Holds>
Suspects comparisons_that(std::span<const Comparison> all, const Trace& trace, const Holds& holds) {
  Suspects suspects;
  for (const Comparison& comparison : all) {
    if (holds(comparison)) {
      suspects.push_back(as_suspect(comparison, trace));
      suspects.back().weight /= static_cast<double>(suspects.size());
    }
  }
  return suspects;
}

/// If more lines than this would each cure the case, the fault is rather a test that is missing.
constexpr std::size_t most_curing_lines = 2;

/// A plain comparison is more often given a wrong number than wrong itself, unless it has a
/// tolerance.
Suspects what_is_compared(const Rerun& rerun, std::span<const Comparison> all, const Trace& trace) {
  Suspects suspects;
  std::set<exact_run::SourceLine> curing;
  for (const Comparison& comparison : all) {
    if (!comparison.cures) {
      continue;
    }
    const Step& step = trace[comparison.step];
    const exact_run::SourceLine& line = rerun.build().site(step.site).shown;
    curing.insert(line);
    suspects.push_back(as_suspect(comparison, trace));

    const bool has_tolerance = is_small_constant(step, 0) || is_small_constant(step, 1);
    for (const std::uint32_t at : steps_before_line(rerun, trace, comparison.step)) {
      suspects.push_back({trace[at].site, has_tolerance ? 0.5 : 2,
                          result_text(trace[at]) + ", which leads to the wrong branch at line " +
                              std::to_string(line.line)});
    }
  }
  return curing.size() <= most_curing_lines ? suspects : Suspects();
}

}  // namespace

Suspects wrong_code(const Rerun& rerun, const Trial& failure, const Trace& trace,
                    const BranchOutcomes& usual) {
  const std::vector<Comparison> all = comparisons_of(rerun, failure, trace, usual);
  const bool is_finite = check::all_finite(failure.reply.out.numbers);
  const auto those = [&](bool (*holds)(const Comparison&)) {
    return [&, holds] { return comparisons_that(all, trace, holds); };
  };

  // What has been tried and cures the case comes before what is only remarkable.
  const std::initializer_list<std::function<Suspects()>> by_strength{
      those([](const Comparison& c) { return c.cures && c.oddity == Oddity::threshold; }),
      [&] { return harmful_guards(rerun, failure, trace); },
      [&] { return is_finite ? Suspects() : origin_of_nan(trace); },
      those([](const Comparison& c) { return c.cures && c.oddity != Oddity::none; }),
      those([](const Comparison& c) { return c.oddity == Oddity::threshold; }),
      those([](const Comparison& c) { return c.is_unusual; }),
      [&] { return what_is_compared(rerun, all, trace); },
      [&] { return wrong_term(rerun, failure, trace); },
      those([](const Comparison& c) { return c.oddity == Oddity::tie; })};
  for (const auto& evidence : by_strength) {
    if (Suspects suspects = evidence(); !suspects.empty()) {
      return suspects;
    }
  }
  return {};
}

}  // namespace plumbline::explain
