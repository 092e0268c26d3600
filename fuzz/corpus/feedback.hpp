// Extra coverage for libFuzzer, from a case's numbers. Straight-line arithmetic has no branches, so
// without this libFuzzer would keep one case of a formula and never come nearer to its fault.
#pragma once

#include <cstdint>
#include <vector>

#include "check/judge/judge.hpp"

namespace plumbline::fuzz {

/// Stands for one level of one measure, such as "the determinant lost 31 bits".
using Feature = std::uint16_t;

/// The input's class and size, the bits that cancel, how near the answer is to a tie in rounding,
/// and the error against its allowance.
std::vector<Feature> features_of(const check::Target& target, const check::Trial& trial);

/// Sets libFuzzer's extra counters, so that it keeps a case that reaches a new level. One counter
/// is always set, since libFuzzer gives up if its first input shows nothing at all.
void feed_back(std::span<const Feature> features);

}  // namespace plumbline::fuzz
