// A whole campaign: replay what is known, search, and confirm what the search found.
#pragma once

#include <filesystem>

#include "fuzz/campaign/replay.hpp"

namespace plumbline::fuzz {

struct Campaign {
  /// Its selection, seed, jobs, shard, `stopped` and `progress`.
  engine::AuditOptions options;

  /// Where its state is kept.
  std::filesystem::path root;

  /// For the search, on the clock.
  os::Seconds time;

  /// The user's own cases, which are judged as they are.
  std::vector<format::StoredCase> given{};

  /// Regression cases and other seeds. They are first brought into each contract's world.
  std::vector<format::StoredCase> seeds{};

  /// Called between the search and the confirming, which should follow an interruption too.
  std::function<void()> search_ended = [] {};
};

/// The result has yet to be `settled`, as that of a shard has.
check::Result run_campaign(std::span<const Contender> contenders, const Campaign& campaign);

}  // namespace plumbline::fuzz
