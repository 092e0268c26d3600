// The entry points of the two contracts, for a reply that has an answer, and the verdicts that they
// share.
#pragma once

#include <string>

#include "check/judge/judge.hpp"

namespace plumbline::check {

/// Under `stable`, how many times the effect of rounding the input an error may be.
inline constexpr Number allowance = 64;

/// How much of a reply is judged. On degenerate or drifted input, it need only be finite.
enum class ReplyScope : std::uint8_t { nothing, degenerate, drifted, all };

ReplyScope reply_scope(const Target& target, const Record& in, const Truth& truth,
                       const Contract& contract);

/// For a case whose scope is `nothing`.
Verdict not_asked(const Truth& truth);

Verdict judge_exact(const Submission& submission, Number tolerance);

enum class Excuses : bool { allowed, refused };
Verdict judge_stable(const Submission& submission, Number tolerance,
                     Excuses excuses = Excuses::allowed);

/// Whether the reply passes `stable`, with no excuse, for some input within rounding of its own.
bool fits_a_nearby_input(const Submission& submission, Number tolerance);

inline Verdict with_outcome(Outcome outcome) { return {outcome, {}, std::nullopt}; }

inline Verdict skipped_because(Skip reason) {
  Verdict verdict = with_outcome(Outcome::skipped);
  verdict.skip = reason;
  return verdict;
}

/// The symptom is `complaint`, for the class of the input.
inline Verdict failed(const Submission& submission, std::string_view check, FaultClass fault_class,
                      std::string_view complaint, Error error = {}) {
  return {Outcome::failed, error,
          Fault{check, fault_class,
                std::string(complaint) + " for " + std::string(submission.truth.input.phrase)}};
}

/// A wrong decision or shape in this output field.
Verdict failed_decision(const Submission& submission, std::size_t field);

Verdict failed_value(const Submission& submission, std::size_t field, Error error, Number allowed);
Verdict failed_as_not_finite(const Submission& submission);

}  // namespace plumbline::check
