// Finds the arithmetic that makes a case fail without rounding: the origin of a NaN, a guard such
// as `+ 1e-6f`, or a wrong term.
#pragma once

#include "explain/trace.hpp"
#include "explain/vote.hpp"

namespace plumbline::explain {

/// The operation that makes the reply's NaN or infinity out of finite numbers, if it has one.
Suspects origin_of_nan(const Trace& trace);

/// The sums such as `x + 1e-6f` without whose constant the case passes.
Suspects harmful_guards(const Rerun& rerun, const Trial& failure, const Trace& trace);

/// The last step whose value alone explains several wrong numbers, or else the step that gives the
/// wrong output. Empty if no computed number is known to be wrong.
Suspects wrong_term(const Rerun& rerun, const Trial& failure, const Trace& trace);

/// The nearest step of each operand that is on another line than `step`.
std::vector<std::uint32_t> steps_before_line(const Rerun& rerun, const Trace& trace,
                                             std::uint32_t step);

}  // namespace plumbline::explain
