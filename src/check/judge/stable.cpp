// The `stable` contract: a reply passes if it is close to the exact answer of some input within
// rounding of the one given. Game libraries never promise exactness, and blaming them for
// ill-conditioned input would be noise.
//
// Numbers. sensitivity.hpp finds how far the input's rounding can move the answer. An error of more
// than `allowance` times that, plus an ulp of the answer, fails; a report's "ulps" are multiples of
// the same. Output points are judged together, and q and -q are the same.
//
// Jumps. A jump adds no allowance. Its two sides are alternatives, and a reply near the other side
// is excused. A ray that starts on a unit sphere and points at its centre may give t = 0 or 2, but
// not 1.
//
// Decisions. A wrong kind, sign or hit is excused only if a nearby input has that very decision,
// and the usual algorithms would have to round (decisions.hpp).
//
// Equations (invariants.hpp) must hold to `allowance` ulps of their largest term. They alone judge
// an answer that is not unique, and the numbers that come with an excused decision. At a jump or a
// singularity they excuse numbers that are far off. Where the numbers pass, the equations get as
// much more room as those did, but must still hold to half their digits.

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/contract_rules.hpp"
#include "check/judge/decisions.hpp"
#include "check/judge/invariants.hpp"

namespace plumbline::check {
namespace {

/// How wide a sliver can be that a nearby input flattens: each side moves by `nearby_ulps` in x and
/// in y, which makes 2 sqrt(2) times that in all.
constexpr Number flipped_width_ulps = 3 * nearby_ulps;

/// The largest error among the group's numbers that the reply has, and the field that it is in.
std::optional<std::pair<Number, std::size_t>> error_in(const Group& group, const Truth& truth,
                                                       const Record& got) {
  std::optional<std::pair<Number, std::size_t>> worst;
  std::size_t field = 0;
  for (const std::uint32_t member : group.members) {
    while (member >= truth.out.slots[field].offset + truth.out.slots[field].count) {
      ++field;
    }
    if (got.slots[field].present) {
      const Number x = numbers_of(got, field)[member - truth.out.slots[field].offset];
      worst =
          std::max(worst, std::optional(std::pair(distance(x, truth.out.numbers[member]), field)));
    }
  }
  return worst;
}

/// The sum of the errors of all the groups. Infinite if the reply has none of their numbers.
Number total_error(const Operation& op, const Truth& truth, const Record& reply) {
  const Record got = aligned(op, truth, reply, true);
  std::optional<Number> total;
  for (const Group& group : output_groups(op, truth.nearest())) {
    if (const auto worst = error_in(group, truth, got)) {
      total = total.value_or(0) + worst->first;
    }
  }
  return total.value_or(std::numeric_limits<Number>::infinity());
}

class Stable {
 public:
  Stable(const Submission& submission, Number tolerance, Excuses excuses)
      : submission_(submission),
        op_(*submission.target.op),
        truth_(submission.truth),
        tolerance_(tolerance),
        may_excuse_(excuses == Excuses::allowed),
        right_(truth_.nearest()),
        got_(aligned(op_, truth_, submission.reply.out, true)),
        sensitivity_(submission.target, submission.in, truth_),
        invariants_(submission, got_, right_, tolerance) {}

  Verdict judge() {
    if (is_bare_point_of_overlap()) {
      return all_finite(got_.numbers) ? invariants_.equations() : failed_as_not_finite(submission_);
    }
    if (const auto field = wrong_decision(op_, truth_, got_, submission_.is_external)) {
      return is_decision(op_.outputs[*field]) ? judge_wrong_decision(*field)
                                              : judge_wrong_count(*field);
    }

    const bool decided = is_decision(op_.outputs.front()) && in_both(truth_, got_, 0);
    if (!has_numbers(op_, truth_)) {
      return with_outcome(decided ? Outcome::passed : Outcome::skipped);
    }
    if (!all_finite(got_.numbers)) {
      return failed_as_not_finite(submission_);
    }

    if (op_.by_certificate && std::ranges::all_of(op_.outputs, is_decision)) {
      return judge_indices();
    }

    Verdict verdict =
        op_.is_unique(truth_.input) ? judge_numbers() : with_outcome(Outcome::skipped);
    if (verdict.outcome == Outcome::passed) {
      const Verdict invariants = invariants_.all([this] { return amplification(); });
      verdict = invariants.fault ? invariants : verdict;
    } else if (verdict.outcome == Outcome::skipped) {
      verdict = invariants_.all({});
    }
    return verdict.outcome == Outcome::skipped && decided ? Verdict{} : verdict;
  }

  /// Whether the reply passes for the nearby input whose answer is most like it.
  [[nodiscard]] bool fits_a_nearby_input() const {
    std::optional<std::pair<Record, Truth>> best;
    Number least = 0;
    sensitivity_.any_nearby([&](const Record& in, const Truth& truth) {
      if (truth.demand != Demand::nothing &&
          !wrong_decision(op_, truth, got_, submission_.is_external)) {
        const Number error = total_error(op_, truth, got_);
        if (!best || error < least) {
          best = {in, truth};
          least = error;
        }
      }
      return false;
    });
    if (!best) {
      return false;
    }

    const Submission other{submission_.target, best->first, best->second, submission_.reply,
                           submission_.is_external};
    return judge_stable(other, tolerance_, Excuses::refused).outcome == Outcome::passed;
  }

 private:
  /// A reply that has only indices, such as a triangulation, holds no rounding. So it is either
  /// exactly right, or excused as the right one for a nearby input.
  [[nodiscard]] Verdict judge_indices() const {
    Verdict strict = judge_exact(submission_, tolerance_);
    if (!strict.fault || !may_excuse_) {
      return strict;
    }
    Verdict lenient = invariants_.within(flipped_width_ulps);
    lenient.outcome = lenient.fault ? Outcome::failed : Outcome::excused;
    return lenient;
  }

  /// A function that returns only a point has no word for an overlap, so any shared point will do.
  [[nodiscard]] bool is_bare_point_of_overlap() const {
    const auto is = [](const Record& record, Kind kind) {
      return record.slots[0].present && record.numbers[0] == static_cast<int>(kind);
    };
    constexpr std::size_t kind_and_point = 3;
    return submission_.is_external && op_.has_kind() && is(right_, Kind::overlap) &&
           is(got_, Kind::point) && got_.numbers.size() == kind_and_point && !got_.slots[1].present;
  }

  /// What is wrong with the numbers that come with another decision than the truth's. It is
  /// skipped if there are some, and no equation for them.
  [[nodiscard]] Verdict judge_numbers_of_other_decision() const {
    const auto rest = std::span(got_.slots).subspan(is_decision(op_.outputs.front()) ? 1 : 0);
    if (says_no_numbers(op_, got_) ||
        std::none_of(rest.begin(), rest.end(), [](const Slot& slot) { return slot.present; })) {
      return {};
    }
    return all_finite(got_.numbers) ? invariants_.equations() : failed_as_not_finite(submission_);
  }

  /// Rounding splits and merges the items of a list that is not unique.
  [[nodiscard]] Verdict judge_wrong_count(std::size_t field) const {
    if (!may_excuse_ || op_.is_unique(truth_.input) || op_.on_boundary(submission_.in, got_)) {
      return failed_decision(submission_, field);
    }
    Verdict numbers = judge_numbers_of_other_decision();
    if (numbers.fault) {
      return numbers;
    }
    return is_decided_exactly(submission_) ? failed_on_boundary(field)
                                           : with_outcome(Outcome::excused);
  }

  /// A reply may be wrong in several ways, and the first that is found gives the finding its id. So
  /// the order of these tests must not change.
  [[nodiscard]] Verdict judge_wrong_decision(std::size_t field) const {
    const bool boundary = op_.on_boundary(submission_.in, got_);
    const bool exact = is_decided_exactly(submission_);
    if (!may_excuse_ || (boundary && exact)) {
      return failed_decision(submission_, field);
    }

    const Nearby nearby = has_decision_nearby(submission_, sensitivity_, field);
    Verdict numbers = judge_numbers_of_other_decision();
    if (numbers.fault && !boundary && (nearby != Nearby::no || is_on_some_border(field))) {
      return numbers;
    }
    if (numbers.fault || nearby == Nearby::no) {
      return failed_decision(submission_, field);
    }
    if (exact) {
      return failed_on_boundary(field);
    }

    if (nearby == Nearby::unknown) {
      return with_outcome(Outcome::undecided);
    }
    return numbers.outcome == Outcome::passed || fits_a_nearby_input()
               ? with_outcome(Outcome::excused)
               : failed_decision(submission_, field);
  }

  /// Whether rounding could change the decision at all, if not to the reply's.
  [[nodiscard]] bool is_on_some_border(std::size_t field) const {
    return (op_.equations_first && sensitivity_.is_nearly_singular()) ||
           sensitivity_.any_nearby([&](const Record&, const Truth& other) {
             return wrong_decision(op_, other, right_, false) == field;
           });
  }

  [[nodiscard]] Verdict failed_on_boundary(std::size_t field) const {
    Verdict verdict = failed_decision(submission_, field);
    verdict.fault->fault_class = FaultClass::boundary;
    return verdict;
  }

  [[nodiscard]] Number own_ulp(std::size_t group) const {
    return output_ulp(submission_.target, groups_, group, right_);
  }

  const Sensitivity::Changes& changes() {
    if (!changes_) {
      changes_ = sensitivity_.changes(groups_);
    }
    return *changes_;
  }

  /// What the input's rounding does to a group, or enough of it to allow this error.
  Number change_for(std::size_t group, Number error) {
    const Number least = changes_ ? 0 : sensitivity_.least_changes(groups_)[group];
    return error <= allowance * least ? least : changes().sums[group];
  }

  Verdict judge_numbers() {
    groups_ = output_groups(op_, right_);
    Verdict verdict = with_outcome(Outcome::skipped);

    for (std::size_t i = 0; i < groups_.size(); ++i) {
      const auto worst = error_in(groups_[i], truth_, got_);
      if (!worst) {
        continue;
      }

      const Number error = worst->first;
      const Number ulp = own_ulp(i);
      const bool plainly_right = error <= allowance * ulp || error <= tolerance_;
      const Number ulps = error / (plainly_right ? ulp : ulp + change_for(i, error));
      if (!plainly_right && ulps > allowance) {
        return may_excuse_ && is_across_a_jump()
                   ? with_outcome(Outcome::excused)
                   : failed_value(submission_, worst->second, {ulps, error},
                                  std::max(tolerance_, allowance * error / ulps));
      }
      verdict = {Outcome::passed, worse_error(verdict.error, {ulps, error}), std::nullopt};
    }
    return verdict;
  }

  /// Whether the reply is the answer on the other side of a jump. The equations are asked first:
  /// they accept the answer of any nearby input, and a search can try only a few.
  bool is_across_a_jump() {
    return (changes().broken || sensitivity_.is_nearly_singular()) &&
           (invariants_.equations().outcome == Outcome::passed || fits_a_nearby_input());
  }

  /// How many times an ulp of the answer the input's rounding moves it, at most.
  Number amplification() {
    Number most = 1;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
      most = std::max(most, 1 + changes().sums[i] / own_ulp(i));
    }
    return most;
  }

  const Submission& submission_;
  const Operation& op_;
  const Truth& truth_;
  Number tolerance_;
  bool may_excuse_;
  Record right_, got_;
  Sensitivity sensitivity_;
  InvariantJudge invariants_;
  std::vector<Group> groups_;
  std::optional<Sensitivity::Changes> changes_;
};

}  // namespace

Verdict judge_stable(const Submission& submission, Number tolerance, Excuses excuses) {
  return Stable(submission, tolerance, excuses).judge();
}

bool fits_a_nearby_input(const Submission& submission, Number tolerance) {
  return Stable(submission, tolerance, Excuses::allowed).fits_a_nearby_input();
}

}  // namespace plumbline::check
