#include "exact_run/ensures.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/sensitivity.hpp"
#include "check/model/scene.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// The sum of what one-ulp moves of the case do to the residual, or enough of it to allow that.
Number change_by_input(const Code& code, const Query& query, const Hearing& hearing,
                       const Truth& residual) {
  const auto answers = [&](std::span<const Record> moved) {
    std::vector<Truth> truths;
    for (Run& run : code.twin->run(query, moved, std::vector(moved.size(), hearing.reply.out))) {
      truths.push_back(truth_of(std::move(run)));
    }
    return truths;
  };

  const Field output{"residual", Role::parameter, true, 0, {}};
  const OtherOracle oracle(operation_with({}, {}, code.op().inputs, {output}), code.target.type,
                           answers);
  const Sensitivity sensitivity(oracle.target(), hearing.in, residual);
  const std::vector<Group> groups{{0, Quantity::parameter, {0}}};
  const Number least = sensitivity.least_changes(groups).front();
  return residual.out.numbers.front().nearest <= allowance * least
             ? least
             : sensitivity.changes(groups).sums.front();
}

/// How far each group of the reply may move: by its ulp, or by what the input's rounding does to
/// the function's exact answer. The second stops at the rounding of a length or an area of the
/// scene, so that a property still binds where the answer is ill-conditioned.
std::vector<Number> steps_of_reply(const Code& code, const Hearing& hearing,
                                   const std::vector<Group>& groups) {
  const Type type = code.target.type;
  const OtherOracle function(code, {code.target});
  const Truth exact = function.target().truth(hearing.in);
  const auto is_alike = [](const Slot& a, const Slot& b) { return a.count == b.count; };
  std::vector<Number> steps =
      std::equal(exact.out.slots.begin(), exact.out.slots.end(), hearing.reply.out.slots.begin(),
                 is_alike)
          ? Sensitivity(function.target(), hearing.in, exact).changes(groups).sums
          : std::vector<Number>(groups.size());

  const Number extent = std::max<Number>(1, Scene(code.op().inputs, hearing.in).extent());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    steps[i] = std::max(std::min(steps[i], ulp_of(type, extent * extent)),
                        ulp_of(type, groups[i].largest(hearing.reply.out.numbers)));
  }
  return steps;
}

/// The sum of what such moves of the reply's numbers do to the residual. A jump adds nothing.
Number change_by_reply(const Code& code, const Query& query, const Hearing& hearing,
                       const Expected& residual) {
  constexpr std::array shares{1.0L, 0.125L, -1.0L, -0.125L};
  const std::vector<Group> groups = output_groups(code.op(), hearing.reply.out);
  const std::vector<Number> steps = steps_of_reply(code, hearing, groups);
  std::vector<Record> replies;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const std::uint32_t member : groups[i].members) {
      for (const Number share : shares) {
        replies.emplace_back(hearing.reply.out).numbers[member] += share * steps[i];
      }
    }
  }

  const std::vector<Run> runs =
      code.twin->run(query, std::vector(replies.size(), hearing.in), replies);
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

/// The acos of a dot product is a NaN for a unit vector that is right, but rounded up.
bool has_value_nearby(const Code& code, const Query& query, const Hearing& hearing) {
  const Operation of_reply = operation_with({}, {}, code.op().outputs, code.op().outputs);
  const Target target{&of_reply, code.target.type, {}};
  const std::vector<Record> replies =
      Sensitivity(target, hearing.reply.out, hearing.truth).neighbours(4 * nearby_ulps);
  const std::vector<Run> runs =
      code.twin->run(query, std::vector(replies.size(), hearing.in), replies);
  return !std::all_of(runs.begin(), runs.end(), is_nan);
}

}  // namespace

Verdict judge_ensure(const Code& code, std::size_t place, const Hearing& hearing,
                     const Run& residual, Number tolerance) {
  const auto& [name, is_bool] = code.conditions.ensures[place];
  const Status status = residual.report.status;
  if (is_nan(residual) && has_value_nearby(code, ensure_query(code, place), hearing)) {
    return with_outcome(Outcome::undecided);
  }
  if (status == Status::threw || is_nan(residual)) {
    return failed(hearing, name, FaultClass::non_finite,
                  "gives a reply on which " + quote(name) +
                      (status == Status::threw ? " throws" : " is NaN"));
  }
  if (!residual.answered()) {
    Verdict verdict = with_outcome(Outcome::skipped);
    verdict.skip = Skip::no_oracle;
    return verdict;
  }

  const Expected& excess = residual.out.numbers[0];
  if (excess.nearest <= (is_bool ? 0 : tolerance)) {
    return {};
  }
  const std::string complaint = "does not meet " + quote(name);
  if (is_bool || std::isinf(excess.nearest)) {
    return failed(hearing, name, FaultClass::invariant, complaint);
  }

  const Query query = ensure_query(code, place);
  Number ulp = ulp_of(code.target.type, excess.nearest) +
               change_by_input(code, query, hearing, {valid_input, residual.out});
  if (excess.nearest > allowance * ulp) {
    ulp += change_by_reply(code, query, hearing, excess);
  }

  const Error error{excess.nearest / ulp, excess.nearest};
  return error.ulps <= allowance ? Verdict{Outcome::passed, error, std::nullopt}
                                 : failed(hearing, name, FaultClass::invariant, complaint, error);
}

}  // namespace plumbline::exact_run
