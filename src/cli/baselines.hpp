// The baseline that a command was given, and how shards hand it on to `merge`.
#pragma once

#include "cli/shards.hpp"
#include "engine/baseline/baseline.hpp"

namespace plumbline::cli {

/// Empty without --baseline. Throws InputError.
engine::Baseline baseline_of(const Arguments& arguments);

/// Marks the findings that the baseline knows, and does --update-baseline. A shard's result is
/// given the baseline and its replays, so that `merge` needs no subject. Only `merge` can tell that
/// a recorded case has regressed or that a function is missing. `whole_run` is as in
/// Baseline::compare.
void compare_with_baseline(const engine::Baseline& baseline,
                           std::span<const engine::TestedSubject> tested_subjects, bool whole_run,
                           const Arguments& arguments, check::Result& result,
                           Supplement& supplement);

struct ReplayedBaseline {
  engine::Baseline baseline;
  std::vector<engine::Replay> replays;
};

/// Throws InputError.
std::optional<ReplayedBaseline> stored_baseline(const std::vector<ResultFile>& shards,
                                                const check::Catalog& catalog);

/// For a shard, so that `stored_baseline` can read them.
format::Json replays_json(std::span<const engine::Replay> replays);

}  // namespace plumbline::cli
