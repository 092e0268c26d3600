// Why a finding's cases fail, and on which lines of the subject's source.
#pragma once

#include "check/judge/result.hpp"
#include "exact_run/twin.hpp"

namespace plumbline::explain {

/// `judge` is that of the finding's row, and `twin` is null if the subject's twin lacks the
/// function. The same smallest case always gets the same cause. Where none can be found, the result
/// has no `kind`, and one line whose `detail` says why.
check::Cause cause_of(const check::Finding& finding, const check::Judge& judge,
                      exact_run::Twin* twin);

}  // namespace plumbline::explain
