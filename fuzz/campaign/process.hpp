// Runs one fuzzing process to its end.
#pragma once

#include <optional>

#include "fuzz/folder.hpp"
#include "fuzz/job.hpp"
#include "subjects/process/worker.hpp"

namespace plumbline::fuzz {

/// libFuzzer's exit status is no part of it, since that can be 0 after a crash.
struct Ending {
  /// Its last report. The executions go up to the very end, and the rest may lag behind a crash.
  Report report;

  /// Whether it left an artifact. If it neither did that nor finished, `cause` says what is known.
  bool crashed = false;
  std::string cause;
};

/// It ends at once when the program's `stopped` comes true.
Ending run_process(const subjects::Program& program, const Folder& folder, const Job& job);

}  // namespace plumbline::fuzz
