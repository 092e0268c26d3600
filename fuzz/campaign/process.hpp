// Starts one libFuzzer process on a function, and waits for it to end.
#pragma once

#include <string>

#include "fuzz/corpus/store.hpp"
#include "fuzz/runtime/messages.hpp"
#include "subjects/process/worker.hpp"

namespace plumbline::fuzz {

/// libFuzzer's exit status is never consulted, since it can be 0 after a crash.
struct ProcessOutcome {
  /// Its last report. After a crash, only the count of executions is sure to be up to date.
  SearchReport report;

  /// Whether it left an artifact. If it neither did that nor finished, `cause` says what is known.
  bool crashed = false;
  std::string cause;
};

/// It ends at once when the program's `stopped` comes true.
ProcessOutcome run_process(const subjects::Program& program, const FunctionStore& store,
                           const SearchRequest& request);

}  // namespace plumbline::fuzz
