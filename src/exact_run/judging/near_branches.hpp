// Reviews a finite reply that `stable` has failed or excused, in the light of the code's branches.
// A built-in operation states its borders by hand, as margins. Here the exact run shows them.
//
// - A wrong decision on small whole numbers, in which rounding had no part, is a finding of the
//   class `boundary`. An example is `<` for the reference's `<=`.
// - The exact answer of an input within 4 ulps, on the other side of a branch, is excused.
// - If no such input is found, but a comparison is within 4 ulps of a tie and rounding may have
//   reversed it, the case is undecided. A search cannot land on a determinant of exactly zero.
// - So is a reply that the code gives when one comparison within 16 ulps of a tie is reversed.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

/// `verdict` is that of `stable`.
Verdict judge_near_branches(const ExactFunction& function, const Submission& submission,
                            Number tolerance, Verdict verdict);

}  // namespace plumbline::exact_run
