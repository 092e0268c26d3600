#include "explain/comparisons.hpp"

#include <algorithm>
#include <cmath>

#include "explain/step_text.hpp"

namespace plumbline::explain {
namespace {

using exact_build::Decision;

constexpr std::size_t least_usual_inputs = 8;

/// Each costs a run and a verdict.
constexpr std::size_t most_tried = 16;

constexpr Number largest_small_constant = 1.0L / 64;

Query deciding(const Rerun& rerun) {
  Query query = rerun.query(exact_build::Mode::exact);
  query.wants_decisions = true;
  return query;
}

/// What the operand would be with no tolerance: 0 for 1e-6 and for 1e-6 * x, and 1 for 0.9995.
/// Empty if it has none. A multiple of a quarter is taken for part of a formula.
std::optional<Number> without_tolerance(const Trace& trace, const Step& step, unsigned place) {
  const Number x = step.operands[place];
  if (step.from[place] == no_step) {
    return 4 * x == std::rint(4 * x) ? std::nullopt : std::optional(std::rint(x));
  }
  const Step& made = trace[step.from[place]];
  const bool is_scaled = made.op == exact_build::Op::multiply &&
                         (is_small_constant(made, 0) || is_small_constant(made, 1));
  return is_scaled ? std::optional<Number>(0) : std::nullopt;
}

/// Whether the other operand lies within one operand's tolerance.
bool is_threshold(const Trace& trace, const Step& step, const Decision& decision) {
  const std::array<Number, 2> operands{decision.left, decision.right};
  for (unsigned place = 0; place < 2; ++place) {
    const std::optional<Number> plain = without_tolerance(trace, step, place);
    const Number other = operands[1 - place];
    if (plain && other != *plain &&
        std::fabs(other - *plain) <= std::fabs(operands[place] - *plain)) {
      return true;
    }
  }
  return false;
}

/// The steps of each site that compare. A comparison of two constants is no step.
using StepsBySite = std::map<exact_build::SiteId, std::vector<std::uint32_t>>;

StepsBySite comparing_steps(const Trace& trace) {
  StepsBySite steps;
  for (std::uint32_t at = 0; at < trace.steps().size(); ++at) {
    if (trace[at].op == exact_build::Op::compare) {
      steps[trace[at].site].push_back(at);
    }
  }
  return steps;
}

/// The step with the decision's operands, if the rounded run came that way.
std::uint32_t step_of(const Decision& decision, const Trace& trace, const StepsBySite& steps) {
  const auto is_same = [](Number a, double b) {
    return static_cast<double>(a) == b || std::fabs(a - b) <= 0x1p-50L * std::fabs(a) ||
           (std::isnan(a) && std::isnan(b));
  };
  const auto found = steps.find(decision.site);
  if (found == steps.end()) {
    return no_step;
  }
  for (const std::uint32_t at : found->second) {
    if (is_same(trace.exact_operand(trace[at], 0), decision.left) &&
        is_same(trace.exact_operand(trace[at], 1), decision.right)) {
      return at;
    }
  }
  return no_step;
}

/// How many decisions from `first` on compare the same numbers at the same site.
std::uint32_t lanes_from(std::span<const Decision> decisions, std::uint32_t first) {
  const auto differs = [&](const Decision& other) {
    return other.site != decisions[first].site || other.left != decisions[first].left ||
           other.right != decisions[first].right;
  };
  const auto rest = decisions.subspan(first + 1);
  return 1 + static_cast<std::uint32_t>(std::ranges::find_if(rest, differs) - rest.begin());
}

std::vector<Comparison> comparisons_in(std::span<const Decision> decisions, const Trace& trace,
                                       const BranchOutcomes& usual) {
  const StepsBySite steps = comparing_steps(trace);
  std::vector<Comparison> all;
  for (std::uint32_t place = 0, lanes = 0; place < decisions.size(); place += lanes) {
    const Decision& decision = decisions[place];
    lanes = lanes_from(decisions, place);
    const std::uint32_t step = decision.is_comparison ? step_of(decision, trace, steps) : no_step;
    if (step == no_step) {
      continue;
    }

    const bool is_unusual = usual.contains({decision.site, !decision.outcome}) &&
                            !usual.contains({decision.site, decision.outcome});
    const Oddity oddity = is_threshold(trace, trace[step], decision) ? Oddity::threshold
                          : decision.margin == 0                     ? Oddity::tie
                          : is_unusual                               ? Oddity::unusual
                                                                     : Oddity::none;
    all.push_back({{place, lanes, !decision.outcome}, step, oddity, is_unusual});
  }
  return all;
}

}  // namespace

bool is_small_constant(const Step& step, unsigned place) {
  const Number size = std::fabs(step.operands[place]);
  return step.from[place] == no_step && size != 0 && size <= largest_small_constant;
}

BranchOutcomes outcomes_of(const Rerun& rerun, std::span<const Record> inputs) {
  BranchOutcomes outcomes;
  if (inputs.size() >= least_usual_inputs) {
    for (const Run& run : rerun.build().run(deciding(rerun), inputs)) {
      for (const Decision& decision : run.decisions) {
        outcomes.emplace(decision.site, decision.outcome);
      }
    }
  }
  return outcomes;
}

std::vector<Comparison> comparisons_of(const Rerun& rerun, const Trial& failure, const Trace& trace,
                                       const BranchOutcomes& usual) {
  std::vector<Comparison> all =
      comparisons_in(rerun.run(deciding(rerun), failure.in).decisions, trace, usual);
  std::erase_if(all, [&](const Comparison& comparison) {
    return !is_in_subject(rerun.build().site(trace[comparison.step].site));
  });
  std::ranges::stable_sort(all, [](const Comparison& a, const Comparison& b) {
    return std::pair(a.oddity, a.is_unusual) > std::pair(b.oddity, b.is_unusual);
  });

  for (Comparison& comparison : std::span(all).first(std::min(all.size(), most_tried))) {
    Query query = rerun.query(exact_build::Mode::exact);
    query.forced = comparison.other_way;
    comparison.cures = rerun.is_cured_by(failure, query, check::Excuses::refused);
  }
  return all;
}

Suspect as_suspect(const Comparison& comparison, const Trace& trace) {
  const Step& step = trace[comparison.step];
  const bool by_threshold = comparison.oddity == Oddity::threshold;
  std::string detail = result_text(step);
  if (step.outcome != step.exact_outcome) {
    detail += step.exact_outcome ? ", and true without rounding" : ", and false without rounding";
  } else if (comparison.cures) {
    detail += ", and the case passes if it goes the other way";
  } else if (by_threshold) {
    detail += ", only because of the constant";
  } else if (comparison.is_unusual) {
    detail += ", which it is not in ordinary cases that pass";
  } else {
    detail += ", at a tie that may need a case of its own";
  }
  return {step.site, 1, detail, by_threshold};
}

}  // namespace plumbline::explain
