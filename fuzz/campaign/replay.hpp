// Judges stored cases with both builds of a subject, and shrinks those that fail. A failure that a
// search saw becomes a finding only here, once it has happened again in another process.
#pragma once

#include "engine/audit.hpp"
#include "fuzz/campaign/sanitized.hpp"

namespace plumbline::fuzz {

/// The two builds of a subject: the one that an audit would use, and the one that is fuzzed.
struct FuzzedSubject {
  engine::TestedSubject ordinary;
  Sanitized* sanitized;

  /// The path of its exact build, if it has one, for the searching processes to start.
  std::string exact_build{};
};

/// `origin` says in a report where the case came from.
struct KnownCase {
  check::Record in;
  std::string origin;
};

struct Replay {
  /// One row, and the shrunk findings. A finding is taken from the ordinary build if that shows it,
  /// since it then replays without clang. The replay command of any other has --sanitize.
  check::Result result;

  /// The cases that failed in neither build, and those that neither crashed nor hung.
  std::vector<KnownCase> passed;
  std::vector<check::Record> survived;

  /// Calls that a relation made, and that crashed or hung.
  std::vector<check::Case> lost_calls;
};

Replay replay(const FuzzedSubject& builds, const check::Target& target,
              std::span<const KnownCase> cases);

}  // namespace plumbline::fuzz
