// Makes a failing case small without changing what it shows.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::engine {

/// Tries the candidates of simplify.hpp, and returns the simplest that:
///  - fails the same check, with the same class of fault and of input;
///  - keeps a visible error visible, and at least a quarter as large or a tenth of the scene;
///  - has no more zero lengths or equal points, and is no further from everyday size;
///  - is still far from any degeneracy, if the first case was.
///
/// The effort is counted in cases, not in time, so the result is the same on any machine.
check::Trial shrink(const check::Judge& judge, check::Trial failure);

}  // namespace plumbline::engine
