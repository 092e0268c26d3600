// `plumbline fuzz`. An audit draws its cases blind; a campaign keeps those that reach new code or a
// larger error and mutates them, under the sanitizers. The oracle, the contracts and the finding
// ids are the audit's.
//
// 1. Build. clang instruments the subject alone, and links it with fuzz/runtime (program.hpp).
// 2. Replay the user's cases, the regression cases (regressions.hpp) and every earlier finding.
// 3. Search. Each function gets libFuzzer processes of its own (process.hpp), which go on after a
//    wrong answer and are started again after a crash or a hang. They use fuzz/mutation to change
//    cases, and fuzz/corpus to choose and store those worth keeping.
// 4. Confirm. Each failure is replayed in another process and shrunk (replay.hpp).
//
// The time is shared evenly among the functions, and covers only the search. How far that gets
// depends on the machine, so unlike an audit, a campaign does not repeat exactly.
//
// A run with no finding still fails if some function's search checked no case, if a process ended
// and left no case to blame, if a failure did not replay, or if the disk became full.
#pragma once

#include <filesystem>

#include "fuzz/campaign/replay.hpp"

namespace plumbline::fuzz {

struct Campaign {
  /// Only its selection, seed, jobs, shard, `stopped` and `progress` are used.
  engine::AuditOptions options;

  /// The folder of --corpus. Each contract and world needs one of its own.
  std::filesystem::path root;

  /// The wall-clock time for the search. With 0, the campaign only replays.
  os::Seconds time;

  /// The user's own cases, which are judged as they are.
  std::vector<format::StoredCase> given{};

  /// Regression cases and other seeds. They are first brought into each contract's world.
  std::vector<format::StoredCase> seeds{};

  /// Called when the search has ended. Confirming follows, even if Ctrl-C ended the search.
  std::function<void()> search_ended = [] {};
};

/// The result has yet to be finalized, as that of a shard has.
check::Result run_campaign(std::span<const FuzzedSubject> fuzzed, const Campaign& campaign);

}  // namespace plumbline::fuzz
