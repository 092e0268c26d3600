// Where a command's progress and results go.
#pragma once

#include <chrono>
#include <string_view>

#include "check/judge/result.hpp"
#include "cli/commands.hpp"
#include "engine/baseline.hpp"

namespace plumbline::cli {

/// Writes to standard output at once. Throws RunError if it cannot.
void print(std::string_view text);

/// One line on standard error, in the place of any progress line.
void warn(std::string_view message);

/// One line on standard error, with an estimate of the time left. On a terminal it keeps being
/// rewritten.
class Progress {
 public:
  /// What a file or a pipe gets: nothing, or a line now and then.
  enum class Elsewhere : bool { silent, logged };

  explicit Progress(Elsewhere elsewhere = Elsewhere::silent);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view step, std::uint64_t done, std::uint64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool logged_;
  Clock::time_point next_;

  // The estimate goes by the rate since this step was first shown.
  std::string step_;
  Clock::time_point start_;
  std::uint64_t done_at_start_ = 0;
};

/// Whether the option names a form of the result, as --json does.
bool is_output(std::string_view option);

/// Refuses, before a long run, a result file that cannot be written or that has another use: as an
/// input, as another form, or as --save.
void check_destinations(const Arguments& arguments);

/// What a command found besides the subjects' results.
struct Supplement {
  /// Printed before and after those results.
  std::string heading, verdict;
  std::function<void(format::Json& result)> add_to_json;
  bool has_findings = false;

  /// Whether there was anything to put to the subjects.
  bool has_cases = true;

  /// Whether an update accepted a loss, which is work enough for a run that checked no case.
  bool accepted_loss = false;

  /// For a shard: what else must agree between shards, by name; further members for its `shard`;
  /// the result that `merge` is to join, if that is not the delivered one; and what the stored
  /// cases of its baseline showed.
  std::map<std::string, std::string> identity{};
  format::Json for_merge = format::Json::object();
  check::Result* unsettled = nullptr;
  std::optional<std::vector<engine::Replay>> replays{};

  /// Adds what only pictures need. It is called if the result is stored or drawn.
  std::function<void(format::Json& result)> add_probes{};
};

/// Writes the forms that were asked for, and prints `text` unless one of them takes its place. Then
/// it throws RunError if the result has an `error`.
ExitStatus publish(const format::Json& result, const Arguments& arguments, const std::string& text);

/// Prints the result and writes its files. Then it throws RunError if the run was interrupted,
/// checked nothing, or would be clean though a subject had troubles.
ExitStatus deliver(const check::Result& result, const Arguments& arguments,
                   const Supplement& supplement = {});

}  // namespace plumbline::cli
