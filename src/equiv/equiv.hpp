// Checks of integer geometry: whole grids, and a safe range by a search or by a proof.
#pragma once

#include "engine/audit.hpp"
#include "equiv/study.hpp"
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
  bool small_cube = false;

  /// For a proof, by the name of the subject.
  std::map<std::string, Source> sources{};
};

using Subjects = std::span<check::Subject* const>;

/// Checks every input of each lattice. The result is the same for any `jobs`, and is still to be
/// settled (engine/settle.hpp).
Run check_grids(Subjects subjects, const Options& options);

/// Searches for each function's safe range. A shard takes whole functions.
Run find_ranges(Subjects subjects, const Options& options);

/// Proves each function's range, and searches where it cannot. A shard takes whole functions.
Run prove_ranges(Subjects subjects, const Options& options);

}  // namespace plumbline::equiv
