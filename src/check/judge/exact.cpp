// The `exact` contract: the guarantees of our own library, the sign of zero included. The decisions
// are compared first, then the numbers, and then the invariants are measured.

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/contract_rules.hpp"

namespace plumbline::check {
namespace {

Outcome compare_number(const Operation& op, Number got, const Expected& expected) {
  if (op.guarantee == Guarantee::rounded) {
    const bool same =
        got == expected.nearest && std::signbit(got) == std::signbit(expected.nearest);
    return same ? Outcome::passed : Outcome::failed;
  }

  const Number excess = distance(got, expected) - expected.ulps * expected.ulp;
  if (excess + expected.radius <= 0) {
    return Outcome::passed;
  }
  return excess > expected.radius ? Outcome::failed : Outcome::undecided;
}

/// A rounded field's error is in ulps of its largest number, and a bounded one's of its scale.
Verdict compare_field(const Submission& submission, const Record& got, std::size_t field,
                      Number tolerance) {
  const Operation& op = *submission.target.op;
  const auto numbers = numbers_of(got, field);
  const auto expected = numbers_of(submission.truth.out, field);

  Number largest = 0;
  for (const Expected& number : expected) {
    largest = std::max(largest, std::fabs(number.nearest));
  }
  const Number field_ulp = ulp_of(type_of(op.outputs[field], submission.target.type), largest);

  Verdict verdict;
  bool only_zero_signs = true;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Number error = distance(numbers[i], expected[i]);
    const Number ulps = error / (expected[i].ulp == 0 ? field_ulp : expected[i].ulp);
    verdict.error = worse_error(verdict.error, {ulps, error});

    const bool accepted = tolerance > 0 && error <= tolerance;
    const Outcome outcome =
        accepted ? Outcome::passed : compare_number(op, numbers[i], expected[i]);
    only_zero_signs = only_zero_signs && numbers[i] == expected[i].nearest;
    if (outcome != Outcome::passed && verdict.outcome != Outcome::failed) {
      verdict.outcome = outcome;
    }
  }

  if (verdict.outcome != Outcome::failed) {
    return verdict;
  }
  const std::string name(op.outputs[field].name);
  return only_zero_signs
             ? failed(submission, "zero_sign", FaultClass::inaccurate, "gives -0 in " + name)
             : failed_value(submission, field, verdict.error, tolerance);
}

/// Keeps the largest error and the gravest outcome. A wrong number outranks a wrong sign of zero.
void absorb(Verdict& total, Verdict part) {
  total.error = worse_error(total.error, part.error);

  if (part.fault &&
      (!total.fault || (total.fault->check == "zero_sign" && part.fault->check == "value"))) {
    total.fault = std::move(part.fault);
  }
  if (total.outcome == Outcome::skipped || total.fault || part.outcome == Outcome::undecided) {
    total.outcome = total.fault ? Outcome::failed : part.outcome;
  }
}

bool has_many_answers(const Submission& submission) {
  return submission.truth.demand == Demand::any_answer || submission.target.op->by_certificate;
}

void check_invariants(const Submission& submission, const Record& got, Number tolerance,
                      Verdict& verdict) {
  const Precision precision(submission.target.type, 0);
  const Record right = submission.truth.nearest();

  for (const Invariant& invariant : submission.target.op->invariants) {
    const std::optional<Residual> residual =
        invariant.measure({submission.in, got, right, precision, submission.target.conventions});
    if (!residual) {
      continue;
    }

    const Error error{residual->error / precision.ulp(residual->scale), residual->error};
    if (!(error.ulps <= residual->ulps || error.absolute <= tolerance)) {
      verdict =
          failed(submission, invariant.name, FaultClass::invariant, invariant.complaint, error);
      return;
    }

    // An answer that is not unique has no other measure of its error.
    absorb(verdict,
           {Outcome::passed, has_many_answers(submission) ? error : Error{}, std::nullopt});
  }
}

}  // namespace

Verdict judge_exact(const Submission& submission, Number tolerance) {
  const Operation& op = *submission.target.op;
  const Truth& truth = submission.truth;
  const Record& reply = submission.reply.out;
  if (const auto field = wrong_decision(op, truth, reply, submission.is_external)) {
    // A function that only says whether a ray hits has no number that could overflow.
    const bool bare_hit =
        submission.is_external && reply.numbers.size() == 1 && !says_no_numbers(op, reply);
    return bare_hit && truth.input.id == result_overflows.id ? with_outcome(Outcome::skipped)
                                                             : failed_decision(submission, *field);
  }

  const bool decided = is_decision(op.outputs.front()) && in_both(truth, reply, 0);
  Verdict verdict = with_outcome(decided ? Outcome::passed : Outcome::skipped);
  if (!has_numbers(op, truth)) {
    return verdict;
  }
  if (!all_finite(reply.numbers)) {
    return failed_as_not_finite(submission);
  }

  const Record got = aligned(op, truth, reply, false);
  for (std::size_t field = 0; field < op.outputs.size() && !op.by_certificate; ++field) {
    if (in_both(truth, got, field) && !is_decision(op.outputs[field])) {
      absorb(verdict, compare_field(submission, got, field, tolerance));
    }
  }

  // An error that the user accepts in the numbers would only come back in the invariants.
  if (!verdict.fault && (tolerance == 0 || has_many_answers(submission))) {
    check_invariants(submission, got, tolerance, verdict);
  }
  return verdict;
}

}  // namespace plumbline::check
