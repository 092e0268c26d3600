// Turns a result into reports and an exit status. The JSON result is made first, and every other
// form is rendered from it, so `plumbline report` gives the same files later.
#pragma once

#include <functional>
#include <string_view>

#include "check/judge/result.hpp"
#include "cli/arguments.hpp"
#include "engine/baseline/baseline.hpp"

namespace plumbline::cli {

/// Whether the option names a form of the result, as --json does.
bool is_output(std::string_view option);

/// Refuses, before a long run, a result file that cannot be written or that has another use: as an
/// input, as another form, or as --save.
void check_destinations(const Arguments& arguments);

/// What a command adds to the result of its subjects.
struct Supplement {
  /// Printed before and after that result.
  std::string heading, verdict;
  std::function<void(format::Json& result)> add_to_json;

  /// Whether the command has findings of its own, as `rig` has in a model.
  bool has_findings = false;

  /// Whether there was anything to put to the subjects.
  bool has_cases = true;

  /// Whether an update accepted a loss, which is work enough for a run that checked no case.
  bool accepted_loss = false;

  /// For a shard: further values that must agree between shards, by name.
  std::map<std::string, std::string> identity{};

  /// For a shard: further members for its `shard`.
  format::Json for_merge = format::Json::object();

  /// For a shard: the result before it was finalized, which is what `merge` joins.
  check::Result* unfinalized = nullptr;

  /// For a shard: what the stored cases of its baseline showed.
  std::optional<std::vector<engine::Replay>> replays{};

  /// Adds what only pictures need. It is called only for --json and --html.
  std::function<void(format::Json& result)> add_picture_data{};
};

/// Writes the forms that were asked for, and prints `text` unless one of them takes its place. Then
/// it throws RunError if the result has an `error`.
ExitStatus write_reports(const format::Json& result, const Arguments& arguments,
                         const std::string& text);

/// Prints the result and writes its files. Then it throws RunError if the run was interrupted,
/// checked nothing, or would be clean though a subject had troubles.
ExitStatus report_result(const check::Result& result, const Arguments& arguments,
                         const Supplement& supplement = {});

}  // namespace plumbline::cli
