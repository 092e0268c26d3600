// `plumbline merge`: joins the results of shards, and gives the verdict on the whole run.
#include "cli/commands/merge.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "check/model/errors.hpp"
#include "cli/baselines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/equiv.hpp"
#include "cli/shards.hpp"
#include "cli/subjects.hpp"
#include "engine/pictures/picture_data.hpp"
#include "engine/summary/finalize.hpp"
#include "format/members.hpp"
#include "format/serialize.hpp"
#include "subjects/process/definitions.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using namespace format;

using Subjects = std::vector<std::unique_ptr<Subject>>;

/// The subjects that `merge` can run: those that come with the tool. A result file is data, and
/// must start no program that it names.
std::vector<std::string> built_in(const std::vector<SubjectInfo>& subjects) {
  std::vector<std::string> names;
  for (const SubjectInfo& subject : subjects) {
    const std::vector<std::string>& words = subject.arguments;
    if (!words.empty() && words.back() == subject.name && subject.name != recorded_subject &&
        std::count(words.begin(), words.end(), "--") == 0 &&
        subject.name.find_first_of("./") == std::string::npos) {
      names.push_back(subject.name);
    }
  }
  return names;
}

/// Hosts are not given the baseline, so the recorded cases of `--input` run here once more.
std::vector<CaseChanges> compare_input(std::span<const engine::TestedSubject> tested_subjects,
                                       const Arguments& arguments, engine::AuditOptions options) {
  format::CaseReader reader(*arguments.input, arguments.catalog, [](const std::string&) {});
  std::map<std::string, std::uint64_t> counts;
  const auto next = [&] {
    std::optional<format::StoredCase> stored = reader.next();
    while (stored && ++counts[name_of(stored->content.target)] > engine::most_recorded) {
      stored = reader.next();
    }
    return stored;
  };
  options.selection = selection_of(arguments);
  return engine::audit(tested_subjects, next, options).changes;
}

/// Runs the cases of a baseline that the shards did not have. It also replaces the result's
/// `changes`, which are not of this baseline. With --hosts the subjects are open already.
std::vector<engine::Replay> replay_here(const engine::Baseline& baseline, Arguments arguments,
                                        bool whole_run, Result& result, Subjects& opened) {
  result.changes.clear();
  if (!arguments.hosts) {
    arguments.subjects = built_in(result.subjects);
    if (arguments.subjects.size() < result.subjects.size()) {
      result.notes.emplace_back(
          "The baseline's stored cases were not replayed on your own code, so no entry of it is "
          "listed as fixed, and no grown error or newly failing case as worse. Give the shards "
          "--baseline too.");
    }
    if (arguments.subjects.empty()) {
      return {};
    }
    opened = open_subjects(arguments);
  }
  const std::vector<engine::TestedSubject> tested_subjects = with_contracts(opened, arguments);
  engine::AuditOptions options;
  options.before = &baseline.records();
  if (whole_run) {
    result.changes = engine::compare_again(tested_subjects, result.rows, options);
  } else if (arguments.hosts && arguments.input && arguments.command == "audit" &&
             !baseline.records().all().empty() && std::filesystem::exists(*arguments.input)) {
    result.changes = compare_input(tested_subjects, arguments, options);
  }
  return baseline.replay(result, tested_subjects);
}

/// The one given to `merge`, or else the one that the shards were given.
void apply_baseline(const std::vector<ResultFile>& shards, const Arguments& arguments,
                    bool whole_run, Result& result, Subjects& opened) {
  std::optional<ReplayedBaseline> stored = stored_baseline(shards, arguments.catalog);
  if (arguments.baseline) {
    engine::Baseline given = baseline_of(arguments);
    if (!stored || stored->baseline.text() != given.text()) {
      std::vector<engine::Replay> replays =
          replay_here(given, arguments, whole_run, result, opened);
      stored = {std::move(given), std::move(replays)};
    }
  }
  if (stored) {
    stored->baseline.compare(result, stored->replays, whole_run);
    stored->baseline.add_notes(result);
  }
}

/// It adds the shard's own operations to the catalog.
Result result_in(const ResultFile& shard, Catalog& catalog) {
  return format::with_error_prefix(shard.name + ": shard", [&] {
    subjects::add_written_definitions(catalog, items_at(shard.shard(), "defines"));
    return deserialize_result(member(shard.shard(), "state"), catalog);
  });
}

}  // namespace

Supplement picture_data_of(const std::vector<ResultFile>& shards, const Result& result) {
  Supplement supplement;
  supplement.add_picture_data = [&](Json& json) {
    std::vector<const Json*> results(shards.size());
    std::transform(shards.begin(), shards.end(), results.begin(),
                   [](const ResultFile& shard) { return &shard.json; });
    engine::copy_picture_data(results, result, json);
  };
  return supplement;
}

ExitStatus merge_shards(std::vector<ResultFile> shards, Arguments arguments) {
  check_shards(shards);

  // A baseline is replayed with the subjects' own oracles, so their definitions come first.
  Subjects opened;
  if (arguments.hosts && arguments.baseline) {
    opened = open_subjects(arguments);
  }
  std::vector<Result> states(shards.size());
  std::transform(shards.begin(), shards.end(), states.begin(),
                 [&](const ResultFile& shard) { return result_in(shard, arguments.catalog); });
  Result result = engine::join(states);

  const Json& run = member(shards.front().shard(), "run");
  if (optional_text(run, "command") == "equiv") {
    return report_merged_equiv(shards, std::move(result), arguments);
  }
  if (const Json* scanned = shards.front().json.find("scanned")) {
    arguments.scanned = *scanned;
  }
  const bool audited = optional_text(run, "command") == "audit" || arguments.scanned;
  if (audited || optional_text(run, "command") == "fuzz") {
    result = engine::finalized(std::move(result));
  }
  apply_baseline(shards, arguments,
                 audited && run.find("--input") == nullptr && run.find("--regime") == nullptr,
                 result, opened);

  // A baseline's replay may have found what no shard did.
  engine::put_in_order(result);
  Supplement supplement = picture_data_of(shards, result);
  supplement.add_picture_data = [&, copy = supplement.add_picture_data](Json& json) {
    copy(json);
    engine::Cores cores(0, [] { return false; });
    engine::add_picture_data(opened, result, cores, json);
  };
  return report_result(result, arguments, supplement);
}

ExitStatus merge(const Arguments& arguments) {
  check_destinations(arguments);
  std::vector<ResultFile> shards(arguments.files.size());
  std::transform(arguments.files.begin(), arguments.files.end(), shards.begin(), read_result);
  return merge_shards(std::move(shards), arguments);
}

}  // namespace plumbline::cli
