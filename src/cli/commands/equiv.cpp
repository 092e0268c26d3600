// `plumbline equiv`: checks integer code on grids, or finds its safe range.
#include "cli/commands/equiv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/model/errors.hpp"
#include "cli/baselines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/merge.hpp"
#include "cli/finish.hpp"
#include "cli/hosts.hpp"
#include "cli/output.hpp"
#include "cli/provers.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "engine/summary/finalize.hpp"
#include "equiv/equiv.hpp"
#include "equiv/known_ranges.hpp"
#include "equiv/report.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "os/interrupt.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

Number step_of(const std::string& text, int fraction_bits) {
  char* end = nullptr;
  const Number step = std::ldexp(std::strtold(text.c_str(), &end), fraction_bits);
  if (*end != '\0' || !(step >= 1 && step <= 0x1p62L && step == std::floor(step))) {
    throw InputError(fmt::format("--step: expected a positive multiple of {}, found {}",
                                 std::ldexp(1.0, -fraction_bits), quote(text)));
  }
  return step;
}

Type float_type_of(const std::string& text) {
  const auto type = static_cast<Type>(look_up(text, type_names(), "type"));
  if (is_integer(type)) {
    throw InputError("--against: expected f32 or f64, found " + quote(text));
  }
  return type;
}

bool finds_ranges(const Arguments& arguments) { return arguments.find_range || arguments.prove; }

void refuse_clashes(const Arguments& arguments) {
  if (arguments.find_range && arguments.grid) {
    throw InputError("--grid and --find-range are two checks; run one after the other");
  }
  if (arguments.prove && (arguments.grid || arguments.find_range)) {
    throw InputError("--prove does not go with --grid or --find-range; run one after the other");
  }
  if (arguments.baseline && !finds_ranges(arguments)) {
    throw InputError("--baseline holds ranges, so it needs --prove or --find-range");
  }
  if (arguments.baseline && arguments.shard) {
    throw InputError("--baseline does not go with --shard here; give it to merge");
  }
  if (!finds_ranges(arguments) && (arguments.cases || arguments.seed)) {
    throw InputError(
        "--cases and --seed belong to --find-range and --prove; a grid is checked whole");
  }
  if (arguments.against && arguments.step) {
    throw InputError("--step does not go with --against");
  }
  for (const std::string& type : arguments.types) {
    if (arguments.against && !is_integer(static_cast<Type>(look_up(type, type_names(), "type")))) {
      throw InputError("with --against, --type names the integer version: i32 or i64");
    }
  }
}

/// Also refuses a grid that is too large for a named operation, before anything is compiled.
void check_operations(const Arguments& arguments, const equiv::Options& options) {
  const engine::Selection any_type(arguments.catalog, arguments.ops, {}, {});
  std::vector<std::string_view> possible;
  bool chosen = false;
  for (const Operation& op : arguments.catalog.operations()) {
    if (equiv::takes(op)) {
      possible.push_back(op.name);
      chosen = chosen || any_type.includes(op, Type::i32);
      if (!arguments.ops.empty() && !finds_ranges(arguments) && any_type.includes(op, Type::i32)) {
        equiv::require_countable(options.side, op);
      }
    }
  }
  if (!chosen) {
    throw InputError("--op: equiv takes only these operations: " + join(possible, ", "));
  }
}

equiv::Options options_of(Arguments arguments) {
  refuse_clashes(arguments);
  if (arguments.types.empty()) {
    arguments.types = {"i32", "i64"};
  }

  equiv::Options options{audit_options_of(arguments)};
  options.run.stopped = os::interrupted;
  options.limits_slow_grids = arguments.ops.empty();
  if (arguments.shard) {
    options.run.shard = shard_of(arguments);
  }
  if (arguments.ubsan && !finds_ranges(arguments)) {
    // Every overflow is a crash, and the order of those decides where the run gives up.
    options.run.jobs = 1;
  }
  if (arguments.grid) {
    options.side = whole_number("--grid", *arguments.grid, 2, UINT64_MAX);
  }
  if (arguments.against) {
    options.against = float_type_of(*arguments.against);
  }
  if (arguments.fraction_bits) {
    options.scale.fraction_bits = static_cast<int>(
        whole_number("--fraction-bits", *arguments.fraction_bits, 0, equiv::most_fraction_bits));
  }
  if (arguments.step) {
    options.scale.step = step_of(*arguments.step, options.scale.fraction_bits);
  }
  check_operations(arguments, options);
  return options;
}

equiv::Run run(std::span<const std::unique_ptr<Subject>> opened, equiv::Options options,
               const Arguments& arguments) {
  std::vector<Subject*> subjects(opened.size());
  std::transform(opened.begin(), opened.end(), subjects.begin(),
                 [](const auto& subject) { return subject.get(); });
  if (arguments.prove) {
    options.sources = sources_of(opened, arguments);
  }

  Progress progress(Progress::Elsewhere::logged);
  options.run.progress = progress.callback();
  if (arguments.prove) {
    return equiv::prove_ranges(subjects, options);
  }
  return (arguments.find_range ? equiv::find_ranges : equiv::check_grids)(subjects, options);
}

Result with_notes(Result result, const std::vector<equiv::FunctionSummary>& summaries) {
  result = engine::finalized(std::move(result));
  const std::vector<std::string> notes = equiv::notes_on(summaries);
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  result.losses = equiv::differences_in(summaries);
  return result;
}

equiv::KnownRanges ranges_in(const engine::Baseline& baseline, const Arguments& arguments) {
  return format::with_error_prefix(*arguments.baseline,
                                   [&] { return equiv::KnownRanges(baseline.ranges()); });
}

/// Compares the ranges with those of --baseline, or does --update-baseline.
void compare_ranges(const std::vector<equiv::FunctionSummary>& summaries, bool whole_run,
                    const Arguments& arguments, Result& result) {
  if (!arguments.baseline || os::interrupted()) {
    return;
  }
  if (arguments.update_baseline && !summaries.empty()) {
    // Another run may update the file at the same time.
    format::update_file(*arguments.baseline, [&] {
      engine::Baseline baseline = baseline_of(arguments);
      baseline.set_ranges(ranges_in(baseline, arguments).updated(summaries, whole_run, result));
      return baseline.text();
    });
    result.notes.push_back("Updated " + *arguments.baseline + ".");
  }
  ranges_in(baseline_of(arguments), arguments)
      .compare(summaries, whole_run, arguments.catalog, result);
}

}  // namespace

ExitStatus check_equiv(const Arguments& given) {
  Arguments arguments = given;
  options_of(before_opening(arguments));
  check_destinations(arguments);
  ranges_in(baseline_of(arguments), arguments);
  if (arguments.hosts) {
    return run_on_hosts(arguments, {several_shards});
  }

  os::catch_interrupts();
  const auto subjects = open_subjects(arguments);
  equiv::Run done = run(subjects, options_of(arguments), arguments);
  if (arguments.ubsan) {
    equiv::note_overflowing_lines(done.result);
  }
  Result result = with_notes(done.result, done.summaries);
  compare_ranges(done.summaries,
                 arguments.ops.empty() && arguments.types.empty() && !arguments.against, arguments,
                 result);

  Supplement supplement;
  supplement.add_to_json = [&](format::Json& json) {
    equiv::add_to_json(done.summaries, result, json);
  };
  supplement.for_merge.add("studies", equiv::write_summaries(done.summaries));
  supplement.unfinalized = &done.result;
  return finish_run(result, subjects, arguments, supplement);
}

ExitStatus report_merged_equiv(const std::vector<ResultFile>& shards, Result joined,
                               const Arguments& arguments) {
  const format::Json& given = format::member(shards.front().shard(), "run");
  if (arguments.baseline && given.find("--prove") == nullptr &&
      given.find("--find-range") == nullptr) {
    throw InputError("--baseline holds ranges, and these shards are of grids");
  }

  std::vector<equiv::FunctionSummary> summaries;
  for (const ResultFile& shard : shards) {
    format::with_error_prefix(shard.name + ": shard", [&] {
      equiv::add_summaries(summaries, format::member(shard.shard(), "studies"), arguments.catalog);
    });
  }

  Result result = with_notes(std::move(joined), summaries);
  const auto is_given = [&](const char* option) { return given.find(option) != nullptr; };
  compare_ranges(summaries,
                 std::ranges::none_of(std::array{"--op", "--type", "--against"}, is_given),
                 arguments, result);
  Supplement supplement = picture_data_of(shards, result);
  supplement.add_to_json = [&](format::Json& json) { equiv::add_to_json(summaries, result, json); };
  return report_result(result, arguments, supplement);
}

}  // namespace plumbline::cli
