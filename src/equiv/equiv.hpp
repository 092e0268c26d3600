// Checks of integer geometry: whole grids, and the search for a safe range.
#pragma once

#include "engine/audit.hpp"
#include "equiv/study.hpp"

namespace plumbline::equiv {

inline constexpr std::uint64_t default_side = 4;

struct Options {
  /// Its `cases` and `seed` belong to the search.
  engine::AuditOptions run;

  Scale scale{};
  std::optional<check::Type> against{};

  /// The values on each axis of the grid.
  std::uint64_t side = default_side;

  /// Whether orient_3d gets a smaller side, so that it has no more inputs than the segments have.
  bool small_cube = false;
};

using Subjects = std::span<check::Subject* const>;

/// Checks every input of each lattice. The result is the same for any `jobs`, and is still to be
/// settled (engine/settle.hpp).
Run check_grids(Subjects subjects, const Options& options);

/// Searches for each function's safe range. A shard takes whole functions.
Run find_ranges(Subjects subjects, const Options& options);

}  // namespace plumbline::equiv
