// One slice of a run, and how the results of the slices add up.
//
// An audit's shards divide each function's cases, and their joined result is the unsharded one,
// byte for byte. Every shard runs each function's first batch and shrinks its own findings, so
// shards save time only on a long run.
#pragma once

#include <span>

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// The places from `first` up to, but without, `end`.
struct Range {
  std::uint64_t first, end;
};

inline constexpr std::uint64_t most_shards = 100'000;

/// The default is the whole run.
struct Shard {
  /// From 1.
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  /// Deals places out in turn, for work whose length is not known or whose cost is uneven.
  [[nodiscard]] bool owns(std::uint64_t place) const { return place % count == index - 1; }

  /// Its even share of the range.
  [[nodiscard]] Range part_of(Range whole) const;
};

/// Sums the rows of each function, and makes one finding of those that share an id. That keeps the
/// examples that one Tally would have kept, if each shard gave it the cases' places in the whole
/// run. Shards may overlap in their functions or not. A note that several have is kept once.
check::Result join(std::span<const check::Result> shards);

}  // namespace plumbline::engine
