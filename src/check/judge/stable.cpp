// The `stable` contract: could the arithmetic have done better?

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/sensitivity.hpp"
#include "check/judge/standards.hpp"

namespace plumbline::check {
namespace {

class Stable {
 public:
  Stable(const Hearing& hearing, Number tolerance, Excuses excuses)
      : hearing_(hearing),
        op_(*hearing.target.op),
        truth_(hearing.truth),
        tolerance_(tolerance),
        may_excuse_(excuses == Excuses::allowed),
        right_(truth_.nearest()),
        got_(aligned(op_, truth_, hearing.reply.out, true)),
        sensitivity_(hearing.target, hearing.in, truth_) {}

  Verdict judge() {
    if (is_bare_point_of_overlap()) {
      return all_finite(got_.numbers) ? judge_invariants(true, false)
                                      : failed_as_not_finite(hearing_);
    }
    if (const auto field = wrong_decision(op_, truth_, got_, hearing_.terse)) {
      return judge_wrong_decision(*field);
    }

    const bool decided = is_decision(op_.outputs.front()) && in_both(truth_, got_, 0);
    if (!has_numbers(op_, truth_)) {
      return with_outcome(decided ? Outcome::passed : Outcome::skipped);
    }
    if (!all_finite(got_.numbers)) {
      return failed_as_not_finite(hearing_);
    }

    Verdict verdict =
        op_.is_unique(truth_.input) ? judge_numbers() : with_outcome(Outcome::skipped);
    if (verdict.outcome == Outcome::passed || verdict.outcome == Outcome::skipped) {
      const Verdict invariants = judge_invariants(false, verdict.outcome == Outcome::passed);
      verdict = invariants.fault || verdict.outcome == Outcome::skipped ? invariants : verdict;
    }
    return verdict.outcome == Outcome::skipped && decided ? Verdict{} : verdict;
  }

 private:
  /// A function that returns only a point has no word for an overlap, so any shared point will do.
  [[nodiscard]] bool is_bare_point_of_overlap() const {
    const auto is = [](const Record& record, Kind kind) {
      return record.slots[0].present && record.numbers[0] == static_cast<int>(kind);
    };
    constexpr std::size_t kind_and_point = 3;
    return hearing_.terse && op_.has_kind() && is(right_, Kind::overlap) && is(got_, Kind::point) &&
           got_.numbers.size() == kind_and_point && !got_.slots[1].present;
  }

  Verdict judge_wrong_decision(std::size_t field) {
    const auto vanishing = [this](const Record& in) { return op_.vanishing(in, got_); };
    const bool excused =
        may_excuse_ && !op_.on_boundary(hearing_.in, got_) &&
        (is_decision(op_.outputs[field])
             ? sensitivity_.nearly_vanishes(vanishing) || sensitivity_.decision_is_fragile(field)
             : !op_.is_unique(truth_.input));
    if (!excused) {
      return failed_decision(hearing_, field);
    }

    // Numbers that come with a miss mean nothing.
    if (says_no_numbers(op_, got_)) {
      return with_outcome(Outcome::excused);
    }
    if (!all_finite(got_.numbers)) {
      return failed_as_not_finite(hearing_);
    }
    const Verdict residual = judge_invariants(true, false);
    return residual.fault ? residual : with_outcome(Outcome::excused);
  }

  /// The largest error among the group's numbers that the reply has, and the field that it is in.
  [[nodiscard]] std::optional<std::pair<Number, std::size_t>> error_in(const Group& group) const {
    std::optional<std::pair<Number, std::size_t>> worst;
    std::size_t field = 0;
    for (const std::uint32_t member : group.members) {
      while (member >= right_.slots[field].offset + right_.slots[field].count) {
        ++field;
      }
      if (got_.slots[field].present) {
        const Number x = numbers_of(got_, field)[member - right_.slots[field].offset];
        worst = std::max(worst,
                         std::optional(std::pair(distance(x, truth_.out.numbers[member]), field)));
      }
    }
    return worst;
  }

  [[nodiscard]] Number own_ulp(const Group& group) const {
    return ulp_of(type_of(op_.outputs[group.field], hearing_.target.type),
                  group.largest(right_.numbers));
  }

  const Sensitivity::Changes& changes() {
    if (!changes_) {
      changes_ = sensitivity_.changes(groups_);
    }
    return *changes_;
  }

  Verdict judge_numbers() {
    groups_ = output_groups(op_, right_);
    Verdict verdict = with_outcome(Outcome::skipped);

    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const auto worst = error_in(groups_[i]);
      if (!worst) {
        continue;
      }

      const Number error = worst->first;
      const Number ulp = own_ulp(groups_[i]);
      const bool plainly_right = error <= allowance * ulp || error <= tolerance_;
      const Number ulps = error / (plainly_right ? ulp : ulp + changes().sums[i]);
      if (!plainly_right && ulps > allowance) {
        return fail_unless_degenerate(worst->second, {ulps, error});
      }
      verdict = {Outcome::passed,
                 {std::max(verdict.error.ulps, ulps), std::max(verdict.error.absolute, error)},
                 std::nullopt};
    }
    return verdict;
  }

  Verdict fail_unless_degenerate(std::size_t field, Error error) {
    if (may_excuse_ &&
        (changes().answer_removed || sensitivity_.nearly_vanishes(op_.singularity))) {
      if (judge_invariants(true, false).outcome == Outcome::passed) {
        return with_outcome(Outcome::excused);
      }
    }
    return failed_value(hearing_, field, error,
                        std::max(tolerance_, allowance * error.absolute / error.ulps));
  }

  /// How many times an ulp of the answer the input's rounding moves it, at most.
  Number amplification() {
    Number most = 1;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      most = std::max(most, 1 + changes().sums[i] / own_ulp(groups_[i]));
    }
    return most;
  }

  /// With `amplified`, an invariant gets the allowance that the numbers got.
  Verdict judge_invariants(bool defining_only, bool amplified) {
    const Precision precision(hearing_.target.type, 0);
    Verdict verdict = with_outcome(Outcome::skipped);

    for (const Invariant& invariant : op_.invariants) {
      const auto residual = defining_only && !invariant.defining
                                ? std::nullopt
                                : invariant.measure(hearing_.in, got_, right_, precision);
      if (!residual) {
        continue;
      }

      const Number ulps =
          residual->error / precision.ulp(std::max(residual->scale, residual->input_scale));
      const Number limit = std::max(allowance, residual->ulps);
      if (!(ulps <= limit || residual->error <= tolerance_ ||
            (amplified && ulps <= limit * amplification()))) {
        return failed(hearing_, invariant.name, FaultClass::invariant, invariant.complaint,
                      {ulps, residual->error});
      }
      verdict = {
          Outcome::passed,
          {std::max(verdict.error.ulps, ulps), std::max(verdict.error.absolute, residual->error)},
          std::nullopt};
    }
    return verdict;
  }

  const Hearing& hearing_;
  const Operation& op_;
  const Truth& truth_;
  Number tolerance_;
  bool may_excuse_;
  Record right_, got_;
  Sensitivity sensitivity_;
  std::vector<Group> groups_;
  std::optional<Sensitivity::Changes> changes_;
};

}  // namespace

Verdict judge_stable(const Hearing& hearing, Number tolerance, Excuses excuses) {
  return Stable(hearing, tolerance, excuses).judge();
}

}  // namespace plumbline::check
