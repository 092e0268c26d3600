// `plumbline audit`: judges subjects on drawn cases, or on those of --input.
#include <algorithm>

#include "check/model/errors.hpp"
#include "cli/baselines.hpp"
#include "cli/causes.hpp"
#include "cli/commands/commands.hpp"
#include "cli/finish.hpp"
#include "cli/hosts.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "engine/summary/finalize.hpp"
#include "format/members.hpp"
#include "os/interrupt.hpp"
#include "subjects/process/definitions.hpp"
#include "subjects/recorded.hpp"

namespace plumbline::cli {
namespace {

/// An interruption may cut a line short, which is no fault of the input.
std::optional<format::StoredCase> next_case(format::CaseReader& reader) {
  try {
    return os::interrupted() ? std::nullopt : reader.next();
  } catch (const check::InputError&) {
    if (os::interrupted()) {
      return std::nullopt;
    }
    throw;
  }
}

check::Result run(std::span<const engine::TestedSubject> tested_subjects,
                  engine::AuditOptions options, const engine::CaseSource& source = {}) {
  Progress progress;
  options.stopped = os::interrupted;
  options.progress = progress.callback();
  return source ? engine::audit(tested_subjects, source, options)
                : engine::audit(tested_subjects, options);
}

/// The operations and types that the options leave in.
std::vector<check::Target> chosen_targets(const engine::AuditOptions& options,
                                          const Arguments& arguments) {
  const engine::Selection& selection = options.selection;
  std::vector<check::Target> targets;
  for (const check::Operation& op : arguments.catalog.operations()) {
    for (const check::Type type : op.types) {
      const check::World world = contract_of(arguments, {}).for_type(type).world();
      if (options.cases != 0 && selection.includes(op, type) &&
          !selection.regimes_of({op, type, world}).empty()) {
        targets.push_back({&op, type, {}});
      }
    }
  }
  return targets;
}

check::Result run_drawn(std::span<const engine::TestedSubject> tested_subjects,
                        const engine::AuditOptions& options, const Arguments& arguments) {
  check::Result result = run(tested_subjects, options);
  result.chosen = chosen_targets(options, arguments);
  return result;
}

/// Null if there is none.
subjects::Recorded* recorded_among(std::span<const engine::TestedSubject> tested_subjects) {
  for (const engine::TestedSubject& tested : tested_subjects) {
    if (auto* recorded = dynamic_cast<subjects::Recorded*>(tested.subject)) {
      return recorded;
    }
  }
  return nullptr;
}

/// Adds the operations that the program which wrote the answers defines.
void add_recorded_definitions(format::CaseReader& reader, check::Catalog& catalog) {
  if (const format::Json* greeting = reader.opening_greeting()) {
    format::with_error_prefix(reader.name() + ": the greeting", [&] {
      for (const format::Json& definition : format::items_at(*greeting, "defines")) {
        subjects::add_definition(catalog, definition);
      }
    });
  }
}

/// Every shard reads all the cases, so that `merge` can tell whether they were the same.
check::Result run_input(std::span<const engine::TestedSubject> tested_subjects,
                        const engine::AuditOptions& options, format::CaseReader& reader,
                        Supplement& supplement) {
  std::string& digest = supplement.identity["--input"];
  subjects::Recorded* recorded = recorded_among(tested_subjects);
  std::vector<check::Target> chosen;
  const auto choose = [&](const check::Target& target) {
    if (options.selection.includes(*target.op, target.type) &&
        std::find(chosen.begin(), chosen.end(), target) == chosen.end()) {
      for (const engine::TestedSubject& tested : tested_subjects) {
        require_guarantees(tested, target);
      }
      chosen.push_back(target);
    }
  };

  check::Result result = run(tested_subjects, options, [&] {
    std::optional<format::StoredCase> stored = next_case(reader);
    if (recorded != nullptr) {
      recorded->learn(reader, stored);
    }
    if (!stored) {
      return stored;
    }

    const auto& [target, in] = stored->content;
    choose(target);
    if (options.shard) {
      format::Json whole = format::write_case(target, in);
      if (stored->expected) {
        whole.add("out", format::write_record(*stored->expected, target.op->outputs, target.type));
      }
      digest = std::to_string(check::stable_hash(digest + whole.dump()));
    }
    return stored;
  });

  if (recorded != nullptr) {
    // A case that the program had no function for has no line.
    for (const check::Target& target : recorded->unbound()) {
      choose(target);
    }
    const std::vector<std::string> notes = recorded->notes();
    result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  }
  result.chosen = std::move(chosen);
  return result;
}

/// A baseline made from one run would lack the faults that one run often misses, and the next seed
/// would report them as new. Its worst errors would be too small as well. So it is made from
/// eight seeds.
void add_rare_findings(std::span<const engine::TestedSubject> tested_subjects,
                       engine::AuditOptions options, check::Result& result) {
  constexpr int further_seeds = 7;
  options.before = nullptr;
  options.keep_records = false;
  for (int i = 0; i < further_seeds && !result.findings.empty() && !os::interrupted(); ++i) {
    options.seed += 0x9e3779b97f4a7c15;
    for (check::Finding& found : run(tested_subjects, options).findings) {
      const auto same = std::ranges::find(result.findings, found.id(), &check::Finding::id);
      if (same == result.findings.end()) {
        result.findings.push_back(std::move(found));
      } else if (found.worst.trial.verdict.error.absolute >
                 same->worst.trial.verdict.error.absolute) {
        same->worst = std::move(found.worst);
      }
    }
  }
}

}  // namespace

ExitStatus audit(const Arguments& given) {
  Arguments arguments = given;
  if (arguments.input && (arguments.cases || !arguments.regimes.empty())) {
    throw check::InputError(
        "--cases and --regime choose generated cases, so they do not go with --input");
  }

  engine::AuditOptions options = audit_options_of(before_opening(arguments));
  if (arguments.shard) {
    options.shard = shard_of(arguments);
  }
  check_destinations(arguments);
  check_explainable(arguments);
  engine::Baseline baseline = baseline_of(arguments);
  options.before = &baseline.records();
  options.keep_records = arguments.update_baseline;

  std::optional<format::CaseReader> reader;
  if (arguments.input) {
    reader.emplace(*arguments.input, arguments.catalog, warn);
  }

  if (arguments.hosts) {
    // Refuses a bad contract here, and not on every host.
    contract_of(arguments, {});
    return run_on_hosts(arguments, {several_shards});
  }

  os::catch_interrupts();
  auto subjects = open_subjects(arguments);
  if (reader &&
      std::ranges::any_of(subjects, [](const auto& subject) { return subject->info().recorded; })) {
    add_recorded_definitions(*reader, arguments.catalog);
  }
  // Its entries for the operations that the subjects define can be read only now.
  if (arguments.catalog.names().size() > given.catalog.names().size()) {
    baseline = baseline_of(arguments);
  }
  options.selection = selection_of(arguments);
  add_ours_beside_libraries(subjects, arguments);
  const std::vector<engine::TestedSubject> tested_subjects = with_contracts(subjects, arguments);

  Supplement supplement;
  check::Result raw = reader ? run_input(tested_subjects, options, *reader, supplement)
                             : run_drawn(tested_subjects, options, arguments);
  check::Result result = options.shard ? engine::finalized(raw) : raw;
  supplement.unfinalized = &raw;
  if (arguments.update_baseline && !reader) {
    add_rare_findings(tested_subjects, options, result);
  }

  compare_with_baseline(baseline, tested_subjects, !reader && arguments.regimes.empty(), arguments,
                        result, supplement);
  return finish_run(std::move(result), subjects, arguments, supplement);
}

}  // namespace plumbline::cli
