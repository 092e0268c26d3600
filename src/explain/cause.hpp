// Finds the cause of a finding: what kind of fault it is, and on which lines of the subject's
// source. A cause never changes a verdict, a finding's id or the exit status.
//
// The finding's smallest case is run without rounding, and that answer is judged as a reply
// (rerun). If it passes, the kind is `rounding`. If not, it is `threshold` where a fixed constant
// is to blame, and else `formula`. Up to 30 failing cases of the same kind (more_cases) are then
// traced step by step (trace), and vote on the lines (vote).
//
//   lost_digits   blames steps for `rounding`; cure then tries those lines in double
//   wrong_code    blames steps for the other kinds, by comparisons and wrong_values
//   step_text     says in words what a step did
#pragma once

#include "check/judge/result.hpp"
#include "exact_run/running/exact_build.hpp"

namespace plumbline::explain {

/// `judge` is that of the finding's row, and `exact_build` is null if the subject's exact build
/// lacks the function. The same smallest case always gets the same cause. Where none can be found,
/// the result has no `kind`, and one line whose `detail` says why.
check::Cause cause_of(const check::Finding& finding, const check::Judge& judge,
                      exact_run::ExactBuild* exact_build);

}  // namespace plumbline::explain
