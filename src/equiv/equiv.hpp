// Checks integer and fixed-point code with no tolerance, in one of three ways.
//
//   grid/               runs every input of a few small sets (--grid).
//   range/search.cpp    searches for the largest coordinate with no wrong answer (--find-range).
//   range/proof.cpp     proves the largest one with no overflow, through src/prove (--prove).
//
// Each gives rows and findings, and a FunctionSummary of each function. report/ turns those into
// notes and JSON, and known_ranges.hpp compares their ranges with a baseline.
#pragma once

#include "engine/audit.hpp"
#include "equiv/summary.hpp"
#include "prove/prover.hpp"

namespace plumbline::equiv {

inline constexpr std::uint64_t default_side = 4;

/// A subject's code as the prover has read it, or else why it has not.
struct Source {
  std::shared_ptr<const prove::Prover> prover;
  prove::Obstacle obstacle{};
};

struct Options {
  /// Its `cases` and `seed` belong to the search.
  engine::AuditOptions run;

  Scale scale{};
  std::optional<check::Type> against{};

  /// The values on each axis of the grid.
  std::uint64_t side = default_side;

  /// Whether an operation that would take far longer than the segments gets a smaller side.
  bool limits_slow_grids = false;

  /// For a proof, by the name of the subject.
  std::map<std::string, Source> sources{};
};

using Subjects = std::span<check::Subject* const>;

/// Checks every input of each set. The result is the same for any `jobs`, and is still to be
/// finalized (engine/summary/finalize.hpp).
Run check_grids(Subjects subjects, const Options& options);

/// Searches for each function's safe range. A shard takes whole functions.
Run find_ranges(Subjects subjects, const Options& options);

/// Proves each function's range, and searches where it cannot. A shard takes whole functions.
Run prove_ranges(Subjects subjects, const Options& options);

}  // namespace plumbline::equiv
