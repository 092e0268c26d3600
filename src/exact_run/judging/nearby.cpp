#include "exact_run/judging/nearby.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/draw.hpp"
#include "check/judge/sensitivity.hpp"
#include "check/model/scene.hpp"
#include "exact_run/judging/close_calls.hpp"

namespace plumbline::exact_run {

using namespace check;

std::vector<Record> inputs_around(const ExactFunction& function, const Record& in, Number ulps) {
  constexpr std::size_t directions_around = 8;
  const Scene scene(function.op().inputs, in);
  Draw draw(Type::f64, {}, 1);
  std::vector<Record> inputs(2 * directions_around, in);
  for (const Group& group : scene.groups()) {
    const Field& field = function.op().inputs[group.field];
    const bool shares = group.quantity == Quantity::position || scene.largest(group) == 0;
    const Number size =
        is_spatial(group.quantity) && shares ? scene.extent() : scene.largest(group);
    const Number step = ulps * ulp_of(function.target.type, size == 0 ? 1 : size);
    const Number low =
        field.role == Role::length ? std::max(field.range.low, 0.0L) : field.range.low;

    for (const std::uint32_t member : group.members) {
      for (std::size_t i = 0; i < inputs.size(); i += 2) {
        const Number move = draw.sign() * draw.real(0.25L, 1) * step;
        const auto moved = [&, x = in.numbers[member]](Number by) {
          return x + by < low || x + by > field.range.high ? x - by : x + by;
        };
        inputs[i].numbers[member] = moved(move);
        inputs[i + 1].numbers[member] = moved(-move);
      }
    }
  }
  return inputs;
}

std::vector<Truth> answers_within_rounding(const ExactFunction& function, const Record& in) {
  return function.truths(function.oracle(), inputs_around(function, in, close_ulps));
}

bool is_indeterminate(const Truth& truth, std::span<const Truth> close) {
  const auto is_alike = [limit = largest_among(truth.out.numbers) / 16](const Expected& a,
                                                                        const Expected& b) {
    return std::fabs(a.nearest - b.nearest) <= limit;
  };
  return std::ranges::any_of(close, [&](const Truth& other) {
    return !std::equal(truth.out.numbers.begin(), truth.out.numbers.end(),
                       other.out.numbers.begin(), other.out.numbers.end(), is_alike);
  });
}

bool may_be_either(const ExactFunction& function, const Submission& submission,
                   const Truth& other) {
  // A zero has no rounding, so only the inputs around it show that it is at a tie.
  const std::vector<Truth> around = answers_within_rounding(function, submission.in);
  const bool at_a_tie =
      std::ranges::any_of(
          around, [&](const Truth& truth) { return truth.path != submission.truth.path; }) ||
      !close_calls(function, function.oracle(), submission.in, allowance).empty();
  return at_a_tie &&
         (is_indeterminate(other, around) || !is_indeterminate(submission.truth, around));
}

bool is_barely_assumed(const ExactFunction& function, const Record& in) {
  if (!function.conditions.has_assume) {
    return false;
  }

  Query query{function.target, sdk::assume_part};
  const auto is_close = [&](std::uint32_t place) {
    const std::vector<CloseCall> calls = close_calls(function, query, in, allowance);
    return std::ranges::any_of(calls, [&](const auto& c) { return c.place == place; });
  };
  for (const CloseCall& call : close_calls(function, query, in, allowance)) {
    // A case that is assumed at an exact tie, as by `t >= 0`, is one that the user has let in.
    if (call.decision.margin == 0) {
      continue;
    }

    // Two points differ if any coordinate does, so several in a row may have to change.
    query.forced = {call.place, 0, !call.decision.outcome};
    do {
      ++query.forced.count;
      const Run run = function.build->run_one(query, in);
      if (!call.decision.is_comparison || !is_assumed(run)) {
        return true;
      }
    } while (query.forced.count < most_forced && is_close(call.place + query.forced.count));
  }
  return false;
}

}  // namespace plumbline::exact_run
