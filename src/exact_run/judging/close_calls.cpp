#include "exact_run/judging/close_calls.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/sensitivity.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using exact_build::Decision;

/// What the moves of the input do to one decision.
struct Response {
  Number sum = 0;
  bool left_moves = false;
  bool right_moves = false;
};

/// Two runs can be compared up to the first decision where they part, and in that one too.
void add_side(std::span<const Decision> base, std::span<const Decision> moved,
              std::vector<Number>& changes, std::vector<Response>& responses) {
  for (std::size_t i = 0; i < std::min(base.size(), moved.size()); ++i) {
    if (base[i].site != moved[i].site) {
      return;
    }
    const Number change = std::fabs(Number{moved[i].margin} - base[i].margin);
    changes[i] = std::isfinite(change) ? std::max(changes[i], change) : changes[i];
    responses[i].left_moves |= moved[i].left != base[i].left;
    responses[i].right_moves |= moved[i].right != base[i].right;
    if (base[i].is_comparison && base[i].outcome != moved[i].outcome) {
      return;
    }
  }
}

/// A number that is compared with a constant may be off by an ulp of that, however it is computed.
Number rounding_beside_constant(Type type, const Decision& decision, const Response& response) {
  const bool one_is_constant =
      decision.is_comparison && response.left_moves != response.right_moves;
  return one_is_constant ? ulp_of(type, response.left_moves ? decision.right : decision.left) : 0;
}

}  // namespace

std::vector<CloseCall> close_calls(const ExactFunction& function, Query query, const Record& in,
                                   Number times) {
  const Truth unused{};
  std::vector<Record> inputs = Sensitivity(function.target, in, unused).neighbours(1);
  inputs.push_back(in);
  query.wants_decisions = true;
  const std::vector<Run> runs = function.build->run(query, inputs);

  const std::vector<Decision>& base = runs.back().decisions;
  std::vector<Response> responses(base.size());
  for (std::size_t move = 0; move + 1 < runs.size(); move += 2) {
    std::vector<Number> changes(base.size());
    add_side(base, runs[move].decisions, changes, responses);
    add_side(base, runs[move + 1].decisions, changes, responses);
    for (std::size_t i = 0; i < base.size(); ++i) {
      responses[i].sum += changes[i];
    }
  }

  std::vector<CloseCall> calls;
  for (std::uint32_t i = 0; i < base.size(); ++i) {
    const Number margin = std::fabs(base[i].margin);
    const Number sum = responses[i].sum;
    const Number own = rounding_beside_constant(function.target.type, base[i], responses[i]);
    if (sum != 0 && margin <= times * (sum + own)) {
      calls.push_back({i, base[i], margin <= nearby_ulps * sum});
    }
  }
  return calls;
}

std::set<SiteId> sites_safe_from_rounding(const ExactFunction& function,
                                          const Submission& submission) {
  const Run run = function.build->run_one(
      {function.target, sdk::function_part, exact_build::Mode::traced}, submission.in);
  if (!run.answered() || run.steps.size() == exact_build::most_steps) {
    return {};
  }
  const bool repeats =
      Truth{valid_input, run.out}.nearest().numbers == submission.reply.out.numbers;

  std::set<SiteId> safe, unsafe;
  std::vector<bool> rounded;
  for (const exact_build::Step& step : run.steps) {
    const bool reached = std::ranges::any_of(step.from, [&](std::uint32_t from) {
      return from != exact_build::no_step && rounded[from];
    });
    rounded.push_back(reached || step.error != 0);
    const bool went_right =
        repeats && step.op == exact_build::Op::compare && step.outcome == step.exact_outcome;
    (!reached || went_right ? safe : unsafe).insert(step.site);
  }
  std::erase_if(safe, [&](SiteId site) { return unsafe.contains(site); });
  return safe;
}

}  // namespace plumbline::exact_run
