// Runs a command in shards on other machines. GNU parallel gives each host one shard at a time, and
// tries a failed shard on another host.
//
// The subject's code and --input are not sent. A shard runs in the same folder as here if the host
// has it, and else in the login folder. It gets $CXX, $CXXFLAGS and $LDFLAGS. A host needs the same
// version of the tool, at the same path or on its PATH. The baseline stays here, so its recorded
// cases run once more on this machine.
#pragma once

#include <filesystem>

#include "cli/arguments.hpp"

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

/// Runs the command as it was typed, without the options that `is_local` names, and reports the
/// merged result. Check the arguments first: a mistake would otherwise be tried on every host.
ExitStatus run_on_hosts(const Arguments& arguments, const HostWork& work);

}  // namespace plumbline::cli
