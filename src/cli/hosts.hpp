// Runs a command in shards on other machines. GNU parallel does the scheduling and the retries.
#pragma once

#include <filesystem>

#include "cli/commands.hpp"

namespace plumbline::cli {

/// Enough that the other hosts share a dead one's work. Each shard repeats a little of the run.
inline constexpr std::uint64_t several_shards = 3;

struct HostWork {
  /// More than one evens out slow and dead hosts, but multiplies a limit such as --time.
  std::uint64_t shards_per_host = 1;

  /// Each shard gets a copy of this folder as its --corpus. Afterwards the folder gets every file
  /// that a shard added or changed, and loses every file that one removed. So name files by their
  /// contents, or let only one shard write each.
  std::optional<std::filesystem::path> corpus{};
};

/// Runs the command as it was typed, but for its local options (shards.hpp), and delivers the
/// merged result. Check the arguments first: a mistake would otherwise be tried on every host.
ExitStatus run_on_hosts(const Arguments& arguments, const HostWork& work);

}  // namespace plumbline::cli
