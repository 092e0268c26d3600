// What a function does on the inputs within rounding of a case.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

/// How far "within rounding" reaches here.
inline constexpr Number close_ulps = 8;

/// Inputs up to `ulps` away, in 8 fixed random directions and their opposites. Every number moves,
/// a zero too, and stays in its range.
std::vector<Record> inputs_around(const ExactFunction& function, const Record& in, Number ulps);

/// The exact answers of the inputs `close_ulps` around this one.
std::vector<Truth> answers_within_rounding(const ExactFunction& function, const Record& in);

/// Whether rounding the input decides the leading digit: one of `close` differs from `truth` by
/// over 1/16 of its size.
bool is_indeterminate(const Truth& truth, std::span<const Truth> close);

/// Whether the case's own exact answer may be meant as well as `other`. That is so at a tie, or
/// within a tolerance that is a few ulps wide, unless every input around the tie gives `other`.
bool may_be_either(const ExactFunction& function, const Submission& submission, const Truth& other);

/// Whether the input is within `allowance` ulps of one that the function's `assume` rules out. An
/// input exactly on a border that `assume` lets in is not.
bool is_barely_assumed(const ExactFunction& function, const Record& in);

}  // namespace plumbline::exact_run
