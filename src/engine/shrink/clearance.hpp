// How far a failing case is from the inputs that pass. A case that still fails when its numbers
// move by 3% of the scene is everyday input. One that needs an exact coincidence is rare in
// practice.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::engine {

/// The most perturbed copies of a case that are tried for one share of the scene.
inline constexpr int perturbations = 12;

/// Whether a quarter of the copies fail in the same way, if all their numbers move at random by up
/// to this share of the scene. Empty for integer types, a long input, a crash and a hang.
std::optional<bool> fails_when_perturbed(const check::Judge& judge, const check::Trial& failure,
                                         check::Number share);

/// The largest such share of 3%, 0.3% and so on, or 0.
std::optional<check::Number> clearance_of(const check::Judge& judge, const check::Trial& failure);

}  // namespace plumbline::engine
