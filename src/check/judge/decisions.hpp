// Whether rounding can explain a wrong decision.
#pragma once

#include "check/judge/judge.hpp"
#include "check/judge/sensitivity.hpp"

namespace plumbline::check {

enum class Nearby : std::uint8_t { no, unknown, yes };

/// Whether an input within rounding of the one given has the reply's decision in this field.
Nearby has_decision_nearby(const Hearing& hearing, const Sensitivity& sensitivity,
                           std::size_t field);

/// Whether the usual algorithms decide the case with no rounding at all.
bool is_decided_exactly(const Hearing& hearing);

}  // namespace plumbline::check
