// The baseline that a command was given, and how shards hand it on to `merge`.
#pragma once

#include "cli/shards.hpp"
#include "engine/baseline.hpp"

namespace plumbline::cli {

/// Empty without --baseline. Throws InputError.
engine::Baseline baseline_of(const Arguments& arguments);

/// Writes the result's findings to the baseline, and marks them as known. A wrong `out` in the
/// user's own file is theirs to mend, so it still fails the run.
void accept_findings(const engine::Baseline& baseline, const std::string& path,
                     check::Result& result);

struct ReplayedBaseline {
  engine::Baseline baseline;
  std::vector<engine::Replay> replays;
};

/// Has the shard's result carry the baseline and its replays, so that `merge` needs no subject.
void store_baseline(const ReplayedBaseline& replayed, Supplement& supplement);

/// Throws InputError.
std::optional<ReplayedBaseline> stored_baseline(const std::vector<ResultFile>& shards);

}  // namespace plumbline::cli
