// The rules of `stable` that an operation's definition states by hand, and that for the user's own
// code come from its exact run: where it has borders, poles and no value at all.
#pragma once

#include "exact_run/code.hpp"

namespace plumbline::exact_run {

inline constexpr std::string_view special_nan_check = "special_nan";

/// For a finite reply and an exact answer, after `stable` has failed or excused it.
Verdict reconsidered(const Code& code, const Hearing& hearing, Number tolerance, Verdict verdict);

/// For a reply with a NaN or an infinity.
Verdict judge_not_finite(const Code& code, const Hearing& hearing);

/// Whether the exact answers of the inputs around this one are all like `right`.
bool is_limit_of_neighbours(const Code& code, const Record& in, const Truth& right);

/// Whether the input is within rounding of one that the function's `assume` rules out.
bool is_barely_assumed(const Code& code, const Record& in);

}  // namespace plumbline::exact_run
