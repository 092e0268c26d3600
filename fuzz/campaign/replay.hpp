// Judges single cases with both builds of a subject. Only this makes a finding.
#pragma once

#include "engine/audit.hpp"
#include "fuzz/campaign/sanitized.hpp"

namespace plumbline::fuzz {

struct Contender {
  engine::Entrant ordinary;
  Sanitized* sanitized;

  /// The path of its exact twin, if it has one, for the searching processes to start.
  std::string twin{};
};

struct KnownCase {
  check::Record in;
  std::string origin;
};

struct Replay {
  /// One row, and the shrunk findings. Each is the ordinary subject's wherever that shows it, since
  /// it then replays without clang.
  check::Result result;

  /// The cases that failed in neither build, and those that neither crashed nor hung.
  std::vector<KnownCase> passed;
  std::vector<check::Record> survived;

  /// Calls that a relation made, and that crashed or hung.
  std::vector<check::Case> lost_calls;
};

Replay replay(const Contender& contender, const check::Target& target,
              std::span<const KnownCase> cases);

}  // namespace plumbline::fuzz
