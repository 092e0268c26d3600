// Whether rounding can explain a wrong decision.
//
// It can only if an input within `nearby_ulps` has that very decision. One vanishing quantity is
// not enough: a ray that is parallel to a triangle and 50 above it is near no hit. Most operations
// state their margins. For the others nearby inputs are searched, and a search that neither finds
// the decision nor rules it out leaves the case `undecided`, which is not blamed.
#pragma once

#include "check/judge/judge.hpp"
#include "check/judge/sensitivity.hpp"

namespace plumbline::check {

enum class Nearby : std::uint8_t { no, unknown, yes };

/// Whether an input within rounding of the one given has the reply's decision in this field.
Nearby has_decision_nearby(const Submission& submission, const Sensitivity& sensitivity,
                           std::size_t field);

/// Whether the usual algorithms decide the case with no rounding at all.
bool is_decided_exactly(const Submission& submission);

}  // namespace plumbline::check
