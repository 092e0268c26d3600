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

/// At a tie, or within a tolerance that is a few ulps wide, the case's own exact answer may be
/// meant as well as `other`. That is not so if every input around the tie gives `other`.
bool may_be_either(const Code& code, const Hearing& hearing, const Truth& other);

/// Those of some inputs a few ulps from this one, in all directions.
std::vector<Truth> answers_within_rounding(const Code& code, const Record& in);

/// Whether the input is within rounding of one that the function's `assume` rules out.
bool is_barely_assumed(const Code& code, const Record& in);

}  // namespace plumbline::exact_run
