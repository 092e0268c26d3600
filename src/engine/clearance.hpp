// How far a failing case is from the inputs that pass.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::engine {

/// The most cases that are tried for one share.
inline constexpr int shakes = 12;

/// Whether the case often still fails alike when all its numbers move at random by up to this share
/// of the scene. Empty for whole numbers, a long input, a crash and a hang.
std::optional<bool> fails_when_shaken(const check::Judge& judge, const check::Trial& failure,
                                      check::Number share);

/// The largest such share of 3%, 0.3% and so on, or 0.
std::optional<check::Number> clearance_of(const check::Judge& judge, const check::Trial& failure);

}  // namespace plumbline::engine
