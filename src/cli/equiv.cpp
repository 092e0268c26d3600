#include "cli/equiv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/model/errors.hpp"
#include "cli/hosts.hpp"
#include "cli/subjects.hpp"
#include "engine/settle.hpp"
#include "equiv/equiv.hpp"
#include "equiv/overflow.hpp"
#include "equiv/report.hpp"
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

void refuse_clashes(const Arguments& arguments) {
  if (arguments.find_range && arguments.grid) {
    throw InputError("--grid and --find-range are two checks; run one after the other");
  }
  if (!arguments.find_range && (arguments.cases || arguments.seed)) {
    throw InputError("--cases and --seed belong to --find-range; a grid is checked whole");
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
    if (equiv::has_grids(op)) {
      possible.push_back(op.name);
      chosen = chosen || any_type.includes(op, Type::i32);
      if (!arguments.ops.empty() && any_type.includes(op, Type::i32)) {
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
  options.small_cube = arguments.ops.empty();
  if (arguments.shard) {
    options.run.shard = shard_of(arguments);
  }
  if (arguments.ubsan && !arguments.find_range) {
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
               bool find_range) {
  std::vector<Subject*> subjects(opened.size());
  std::transform(opened.begin(), opened.end(), subjects.begin(),
                 [](const auto& subject) { return subject.get(); });

  Progress progress(Progress::Elsewhere::logged);
  options.run.progress = [&](std::string_view step, std::uint64_t done, std::uint64_t total) {
    progress.show(step, done, total);
  };
  return (find_range ? equiv::find_ranges : equiv::check_grids)(subjects, options);
}

Result with_notes(Result result, const std::vector<equiv::Study>& studies) {
  result = engine::settled(std::move(result));
  const std::vector<std::string> notes = equiv::notes_on(studies);
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  return result;
}

}  // namespace

ExitStatus check_equiv(const Arguments& given) {
  Arguments arguments = given;
  const equiv::Options options = options_of(arguments);
  check_destinations(arguments);
  if (arguments.hosts) {
    return run_on_hosts(arguments, {several_shards});
  }

  os::catch_interrupts();
  const auto subjects = open_subjects(arguments);
  equiv::Run done = run(subjects, options, arguments.find_range);
  if (arguments.ubsan) {
    equiv::note_overflowing_lines(done.result);
  }
  const Result result = with_notes(done.result, done.studies);

  Supplement supplement;
  supplement.add_to_json = [&](format::Json& json) {
    equiv::add_to_json(done.studies, result, json);
  };
  supplement.for_merge.add("studies", equiv::write_studies(done.studies));
  supplement.unsettled = &done.result;
  return conclude(result, subjects, arguments, supplement);
}

ExitStatus deliver_merged_equiv(const std::vector<ResultFile>& shards, Result joined,
                                const Arguments& arguments) {
  if (arguments.baseline) {
    throw InputError("--baseline does not go with the shards of equiv");
  }

  std::vector<equiv::Study> studies;
  for (const ResultFile& shard : shards) {
    try {
      equiv::add_studies(studies, format::member(format::member(shard.json, "shard"), "studies"),
                         arguments.catalog);
    } catch (const InputError& error) {
      throw InputError(shard.name + ": shard: " + error.what());
    }
  }

  const Result result = with_notes(std::move(joined), studies);
  Supplement supplement = probes_of(shards, result);
  supplement.add_to_json = [&](format::Json& json) { equiv::add_to_json(studies, result, json); };
  return deliver(result, arguments, supplement);
}

}  // namespace plumbline::cli
