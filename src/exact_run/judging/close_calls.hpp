// Finds the decisions of an exact run, such as comparisons, that rounding the input could change.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

/// The most close calls of one case that are tried the other way. Each costs a run.
inline constexpr std::size_t most_forced = 8;

/// A decision that is near a tie.
struct CloseCall {
  /// Its place among the run's decisions.
  std::uint32_t place;
  exact_build::Decision decision;

  /// Whether moving the input by `nearby_ulps` could change it.
  bool is_nearby;
};

/// The decisions whose distance from a tie is at most `times` what one-ulp moves of the input do to
/// it. A constant that a number is compared with counts one ulp too.
std::vector<CloseCall> close_calls(const ExactFunction& function, Query query, const Record& in,
                                   Number times);

/// The sites whose decisions rounding has certainly not changed in this reply. Either no rounded
/// number reaches them, or a traced run repeats the reply and decides them as the exact run does.
std::set<SiteId> sites_safe_from_rounding(const ExactFunction& function,
                                          const Submission& submission);

}  // namespace plumbline::exact_run
