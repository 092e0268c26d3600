// Judges a reply by the properties that the user has stated with `ensure`.
//
// A bool must be true. A residual may exceed zero by `allowance` times what small moves of the
// input and of the reply do to it. A number of the input moves by an ulp, and `steps_of_reply` says
// how far those of the reply move. A residual that is NaN fails, unless a reply within 16 ulps has
// one that is not; that case is undecided.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

/// `residual` is the exact run of the function's `ensure` number `place` on this case and reply.
/// Skipped if that could not be run.
Verdict judge_ensure(const ExactFunction& function, std::size_t place, const Submission& submission,
                     const Run& residual, Number tolerance);

inline Query ensure_query(const ExactFunction& function, std::size_t place) {
  return {function.target, sdk::first_ensure_part + static_cast<std::uint32_t>(place)};
}

}  // namespace plumbline::exact_run
