// Tells a regression from the noise of other roundings, on the cases of a baseline's record.
//
// Fragile code passes some cases by luck. Other roundings give it other luck, so about as many
// cases start to fail as stop. A regression moves them one way. But so can fused multiply-add, with
// which a * b - b * a is no longer zero. So the count of newly failing cases that fails a run is:
//
//   The replies have the same bits, and no case was mended   1
//   They have other last bits, or some cases were mended     over twice the mended cases
//   The build has other arithmetic, such as fast-math        over twice the earlier failures
//
// "Over" is by six standard deviations, so twice none is 7. Each class of input counts by itself,
// and so does each regime, so that a repair in one hides nothing in another. A regression that
// fails none of the recorded cases can still go unseen.
#pragma once

#include "engine/baseline/case_records.hpp"

namespace plumbline::engine {

/// On one case, an error that is this many times larger is not due to other roundings.
inline constexpr check::Number error_growth = 16;

/// Where a formula breaks down, its worst error differs by up to 1e13 between seeds. So errors on
/// different cases are compared only if the known ones are all within `mild_ulps`. The new one
/// must then be `worst_error_growth` times larger, both in ulps and in its own units.
inline constexpr check::Number mild_ulps = 0x1p14;
inline constexpr check::Number worst_error_growth = 256;

/// Whether a count is over twice the `usual` one, by more than chance explains.
bool is_more_frequent(std::uint64_t count, double usual);

/// Whether so many cases got `worse`, beside those that got `better`, that luck does not explain
/// it. If the function rounds as it did and nothing got better, one is enough.
bool exceeds_noise(std::uint64_t worse, std::uint64_t better, bool same_rounding);

/// Whether the build's arithmetic is the same, and all but 4 of the sampled replies are too.
bool rounds_as_before(const check::CaseChanges& changes);

/// The run's changes for the row's function. Null unless they are of just the record's cases.
const check::CaseChanges* changes_since(const check::CaseRecord* record,
                                        const check::Result& result, const check::Row& row);

/// Those of `changes.regressions` that other roundings do not explain, by their key. `known` is
/// the baseline's largest error of the class `inaccurate` for the function.
std::vector<check::Finding> real_regressions(const check::CaseChanges& changes,
                                             const check::Error& known);

/// Adds notes on the functions that could not be compared case by case, or only loosely.
void note_unused_records(const CaseRecords& records, check::Result& result);

}  // namespace plumbline::engine
