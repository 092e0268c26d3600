// Makes a failing case small without changing what it shows.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::engine {

/// The simplest case found that fails with the same key, is as typical, and is about as wrong.
/// The effort is counted in cases, not in time, so the result is the same on any machine.
check::Trial shrink(const check::Judge& judge, check::Trial failure);

}  // namespace plumbline::engine
