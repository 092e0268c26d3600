// How far a failing case is from the inputs that pass.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::engine {

/// The largest power of ten, as a share of the scene, by which all the numbers can move at random
/// and often still fail alike. Empty for whole numbers, a long input, a crash and a hang.
std::optional<check::Number> clearance_of(const check::Judge& judge, const check::Trial& failure);

}  // namespace plumbline::engine
