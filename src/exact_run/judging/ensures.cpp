#include "exact_run/judging/ensures.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/sensitivity.hpp"
#include "check/model/scene.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// The sum of what one-ulp moves of the input do to the residual. Returns a cheaper lower bound if
/// the residual passes with that.
Number change_by_input(const ExactFunction& function, const Query& query,
                       const Submission& submission, const Truth& residual) {
  const auto answers = [&](std::span<const Record> moved) {
    std::vector<Truth> truths;
    for (Run& run :
         function.build->run(query, moved, std::vector(moved.size(), submission.reply.out))) {
      truths.push_back(truth_of(std::move(run)));
    }
    return truths;
  };

  const Field output{"residual", Role::parameter, true, 0, {}};
  const OtherOracle oracle(operation_with({}, {}, function.op().inputs, {output}),
                           function.target.type, answers);
  const Sensitivity sensitivity(oracle.target(), submission.in, residual);
  const std::vector<Group> groups{{0, Quantity::parameter, {0}}};
  const Number least = sensitivity.least_changes(groups).front();
  return residual.out.numbers.front().nearest <= allowance * least
             ? least
             : sensitivity.changes(groups).sums.front();
}

/// How far each group of the reply may move: by its ulp, or by what the input's rounding does to
/// the exact answer. The second is at most the ulp of the scene's size squared, or of 1 in a small
/// scene, so that a property is still enforced where the answer is ill-conditioned.
std::vector<Number> steps_of_reply(const ExactFunction& function, const Submission& submission,
                                   const std::vector<Group>& groups) {
  const Type type = function.target.type;
  const OtherOracle own(function, {function.target});
  const Truth exact = own.target().truth(submission.in);
  std::vector<Number> steps =
      have_same_shape(exact.out, submission.reply.out)
          ? Sensitivity(own.target(), submission.in, exact).changes(groups).sums
          : std::vector<Number>(groups.size());

  const Number extent = std::max<Number>(1, Scene(function.op().inputs, submission.in).extent());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    steps[i] = std::max(std::min(steps[i], ulp_of(type, extent * extent)),
                        ulp_of(type, groups[i].largest(submission.reply.out.numbers)));
  }
  return steps;
}

/// The sum of what such moves of the reply's numbers do to the residual. A jump adds nothing.
Number change_by_reply(const ExactFunction& function, const Query& query,
                       const Submission& submission, const Expected& residual) {
  constexpr std::array shares{1.0L, 0.125L, -1.0L, -0.125L};
  const std::vector<Group> groups = output_groups(function.op(), submission.reply.out);
  const std::vector<Number> steps = steps_of_reply(function, submission, groups);
  std::vector<Record> replies;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const std::uint32_t member : groups[i].members) {
      for (const Number share : shares) {
        replies.emplace_back(submission.reply.out).numbers[member] += share * steps[i];
      }
    }
  }

  const std::vector<Run> runs =
      function.build->run(query, std::vector(replies.size(), submission.in), replies);
  const auto change = [&](std::size_t place) -> Number {
    const Run& run = runs[place];
    const Number moved =
        run.answered() ? run.out.numbers[0].nearest + run.out.numbers[0].remainder : 0;
    return run.answered() && std::isfinite(moved) ? distance(moved, residual) : 0;
  };
  const auto slope = [&](std::size_t place) {
    return change(place + 1) <= 0.75L * change(place)
               ? std::min(change(place), 8 * change(place + 1))
               : 0;
  };

  Number sum = 0;
  for (std::size_t first = 0; first < runs.size(); first += shares.size()) {
    sum += std::max(slope(first), slope(first + 2));
  }
  return sum;
}

bool is_nan(const Run& run) { return run.answered() && std::isnan(run.out.numbers[0].nearest); }

/// Whether the residual is a number for some reply within rounding of this one. For example, the
/// acos of a dot product is NaN for a unit vector that is right, but rounded up.
bool has_value_nearby(const ExactFunction& function, const Query& query,
                      const Submission& submission) {
  const Operation of_reply = operation_with({}, {}, function.op().outputs, function.op().outputs);
  const Target target{&of_reply, function.target.type, {}};
  const std::vector<Record> replies =
      Sensitivity(target, submission.reply.out, submission.truth).neighbours(4 * nearby_ulps);
  const std::vector<Run> runs =
      function.build->run(query, std::vector(replies.size(), submission.in), replies);
  return !std::ranges::all_of(runs, is_nan);
}

}  // namespace

Verdict judge_ensure(const ExactFunction& function, std::size_t place, const Submission& submission,
                     const Run& residual, Number tolerance) {
  const auto& [name, is_bool] = function.conditions.ensures[place];
  const Status status = residual.report.status;
  if (is_nan(residual) && has_value_nearby(function, ensure_query(function, place), submission)) {
    return with_outcome(Outcome::undecided);
  }
  if (status == Status::threw || is_nan(residual)) {
    return failed(submission, name, FaultClass::non_finite,
                  "gives a reply on which " + quote(name) +
                      (status == Status::threw ? " throws" : " is NaN"));
  }
  if (!residual.answered()) {
    return skipped_for(Skip::no_oracle);
  }

  const Expected& excess = residual.out.numbers[0];
  if (excess.nearest <= (is_bool ? 0 : tolerance)) {
    return {};
  }
  const std::string symptom = "does not meet " + quote(name);
  if (is_bool || std::isinf(excess.nearest)) {
    return failed(submission, name, FaultClass::invariant, symptom);
  }

  const Query query = ensure_query(function, place);
  Number ulp = ulp_of(function.target.type, excess.nearest) +
               change_by_input(function, query, submission, {valid_input, residual.out});
  if (excess.nearest > allowance * ulp) {
    ulp += change_by_reply(function, query, submission, excess);
  }

  const Error error{excess.nearest / ulp, excess.nearest};
  return error.ulps <= allowance ? Verdict{Outcome::passed, error, std::nullopt}
                                 : failed(submission, name, FaultClass::invariant, symptom, error);
}

}  // namespace plumbline::exact_run
