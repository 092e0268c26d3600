#include "check/judge/invariants.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/contract_rules.hpp"

namespace plumbline::check {
namespace {

/// The roundings of a well-conditioned input's several numbers add up to about this many ulps of
/// the answer. A universal invariant gets that much, so that it agrees with the numbers' verdict.
constexpr Number usual_amplification = 8;

/// Keeps the first fault, or else the largest error. `part` may have been skipped.
void gather(Verdict& total, Verdict part) {
  if (total.fault || part.outcome == Outcome::skipped) {
    return;
  }
  if (!part.fault) {
    part.error = worse_error(total.error, part.error);
  }
  total = std::move(part);
}

}  // namespace

Verdict InvariantJudge::measure(const Invariant& invariant, const Record& got,
                                const std::function<Number()>& amplification) const {
  const Precision precision(submission_.target.type, 0);
  const auto residual =
      invariant.measure({submission_.in, got, right_, precision, submission_.target.conventions});
  if (!residual) {
    return with_outcome(Outcome::skipped);
  }

  const Error error{
      residual->error / precision.ulp(std::max(residual->scale, residual->input_scale)),
      residual->error};

  // Integers do not round, so a residual that must be zero gets no allowance in them.
  const bool unrounded = is_integer(submission_.target.type) && residual->ulps == 0;
  const Number limit = unrounded ? 0 : std::max(allowance, residual->ulps);
  const bool may_relax = amplification && (invariant.strength != Strength::universal ||
                                           error.ulps <= limit * usual_amplification);
  if (error.ulps <= limit || error.absolute <= tolerance_ ||
      (may_relax && error.ulps <= limit * amplification())) {
    return {Outcome::passed, error, std::nullopt};
  }
  return failed(submission_, invariant.name, FaultClass::invariant, invariant.complaint, error);
}

/// A parameter may pass its limit by the rounding of 1, and a distance not at all.
Verdict InvariantJudge::ranges() const {
  const std::vector<Field>& outputs = submission_.target.op->outputs;
  for (std::size_t field = 0; field < outputs.size(); ++field) {
    const Field& output = outputs[field];
    const Number ulp = ulp_of(type_of(output, submission_.target.type), 1);
    const Number slack = output.role == Role::parameter ? allowance * ulp : 0;
    for (const Number x : numbers_of(got_, field)) {
      const Number excess = std::max(output.range.low - x, x - output.range.high);
      if (excess > std::max(slack, tolerance_)) {
        return failed(submission_, "in_range", FaultClass::invariant,
                      "leaves the range of " + std::string(output.name), {excess / ulp, excess});
      }
    }
  }
  return with_outcome(Outcome::skipped);
}

/// Near a singularity the allowance exceeds the answer, and any number is close. A point may then
/// be far off along two lines, but must still be on both.
Verdict InvariantJudge::to_half_its_digits(const Invariant& equation, Number most_ulps) const {
  const auto amplification = [most_ulps] { return most_ulps / allowance; };
  if (!equation.separable) {
    return measure(equation, got_, amplification);
  }

  const std::vector<Field>& outputs = submission_.target.op->outputs;
  Verdict verdict = with_outcome(Outcome::skipped);
  for (std::size_t kept = 0; kept < outputs.size(); ++kept) {
    Record alone = got_;
    for (std::size_t field = 0; field < outputs.size(); ++field) {
      alone.slots[field].present &= field == kept || is_decision(outputs[field]);
    }
    gather(verdict, measure(equation, alone, amplification));
  }
  return verdict;
}

Verdict InvariantJudge::all(const std::function<Number()>& amplification) const {
  const Number half_the_digits = std::exp2((digits_of(submission_.target.type) - 1) / 2.0L);
  Verdict verdict = with_outcome(Outcome::skipped);
  for (const Invariant& invariant : submission_.target.op->invariants) {
    Verdict part = measure(invariant, got_, amplification);
    if (!part.fault && invariant.strength == Strength::defining &&
        part.error.ulps > half_the_digits) {
      gather(part, to_half_its_digits(invariant, half_the_digits));
    }
    gather(verdict, std::move(part));
  }
  gather(verdict, ranges());
  return verdict;
}

Verdict InvariantJudge::within(Number ulps) const {
  Verdict verdict = with_outcome(Outcome::skipped);
  for (const Invariant& invariant : submission_.target.op->invariants) {
    const Verdict part = measure(invariant, got_);
    const bool too_far = part.error.ulps > ulps && part.error.absolute > tolerance_;
    gather(verdict, too_far ? failed(submission_, invariant.name, FaultClass::invariant,
                                     invariant.complaint, part.error)
                            : part);
  }
  return verdict;
}

Verdict InvariantJudge::equations() const {
  Verdict verdict = with_outcome(Outcome::skipped);
  for (const Invariant& invariant : submission_.target.op->invariants) {
    if (invariant.strength != Strength::conditioned) {
      Verdict part = measure(invariant, got_);
      if (part.fault || invariant.strength == Strength::defining) {
        gather(verdict, std::move(part));
      }
    }
  }
  gather(verdict, ranges());
  return verdict;
}

}  // namespace plumbline::check
