// The two ways to judge a reply that has an answer, and what they share.
#pragma once

#include <string>

#include "check/judge/judge.hpp"

namespace plumbline::check {

/// Under `stable`, how many times the effect of rounding the input an error may be.
inline constexpr Number allowance = 64;

Verdict judge_exact(const Hearing& hearing, Number tolerance);

enum class Excuses : bool { allowed, refused };
Verdict judge_stable(const Hearing& hearing, Number tolerance, Excuses excuses = Excuses::allowed);

/// Whether the reply passes `stable`, with no excuse, for some input within rounding of its own.
bool fits_a_nearby_input(const Hearing& hearing, Number tolerance);

inline Verdict with_outcome(Outcome outcome) { return {outcome, {}, std::nullopt}; }

/// The symptom is `complaint`, for the class of the input.
inline Verdict failed(const Hearing& hearing, std::string_view check, FaultClass fault_class,
                      std::string_view complaint, Error error = {}) {
  return {Outcome::failed, error,
          Fault{check, fault_class,
                std::string(complaint) + " for " + std::string(hearing.truth.input.phrase)}};
}

/// A wrong decision or shape in this output field.
Verdict failed_decision(const Hearing& hearing, std::size_t field);

Verdict failed_value(const Hearing& hearing, std::size_t field, Error error, Number allowed);
Verdict failed_as_not_finite(const Hearing& hearing);

}  // namespace plumbline::check
