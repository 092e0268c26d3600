// The arithmetic that makes code wrong in real arithmetic: a NaN, a guard or a wrong term.
#pragma once

#include "explain/suspects.hpp"
#include "explain/trace.hpp"

namespace plumbline::explain {

/// The operation that makes the reply's NaN or infinity out of finite numbers, if it has one.
Suspects origin_of_nan(const Trace& trace);

/// The sums such as `x + 1e-6f` without whose constant the case passes.
Suspects harmful_guards(const Retrial& retrial, const Trial& failure, const Trace& trace);

/// The last step whose value alone explains several wrong numbers, or else the step that gives the
/// wrong output. Empty if no computed number is known to be wrong.
Suspects wrong_term(const Retrial& retrial, const Trial& failure, const Trace& trace);

/// The nearest step of each operand that is on another line than `step`.
std::vector<std::uint32_t> steps_before_line(const Retrial& retrial, const Trace& trace,
                                             std::uint32_t step);

}  // namespace plumbline::explain
