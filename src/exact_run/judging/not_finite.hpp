// Judges a reply of the user's own function that has a NaN or an infinity.
//
// It is not blamed where the exact run has no answer either, within 8 ulps of such a region or of a
// pole, or where the input is barely one that `assume` lets in. Any other is a finding.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

/// The check that fails on 0 / 0 at a special input, where all the inputs around it have bounded
/// answers. `.without` can switch it off.
inline constexpr std::string_view special_nan_check = "special_nan";

Verdict judge_not_finite(const ExactFunction& function, const Submission& submission);

}  // namespace plumbline::exact_run
