// Where a command's progress and results go.
#pragma once

#include <chrono>
#include <string_view>

#include "check/result.hpp"
#include "cli/commands.hpp"

namespace plumbline::cli {

/// Writes to standard output at once. Throws RunError if it cannot.
void print(std::string_view text);

/// One line on standard error that keeps being rewritten, and only if that is a terminal.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view step, std::uint64_t done, std::uint64_t total);

 private:
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_;
};

/// Refuses, before a long run, a result file that cannot be written or that is the input.
void check_destinations(const Arguments& arguments);

/// What a command found besides the subjects' results.
struct Supplement {
  /// Printed before and after those results.
  std::string heading, verdict;
  std::function<void(format::Json& result)> add_to_json;
  bool has_findings = false;

  /// Whether there was anything to put to the subjects.
  bool has_cases = true;
};

/// Prints the result and writes its files. A run that checked nothing throws RunError.
ExitStatus deliver(const check::Result& result, const Arguments& arguments,
                   const Supplement& supplement = {});

}  // namespace plumbline::cli
