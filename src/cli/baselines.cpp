#include "cli/baselines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

#include "check/model/errors.hpp"
#include "cli/output.hpp"
#include "engine/summary/row_notes.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "format/serialize.hpp"
#include "os/interrupt.hpp"

namespace plumbline::cli {
namespace {

using namespace format;

Json replay_json(const engine::Replay& replay) {
  return Json::object()
      .add("id", Json::of(replay.id))
      .add("grown", Json::flag(replay.grown))
      .add("answers_nothing", Json::flag(replay.answers_nothing))
      .add("known_ulps", write_number(replay.known_ulps, check::Type::f64))
      .add("findings", array_of(replay.findings, serialize_finding));
}

engine::Replay read_replay(const Json& object, const check::Catalog& catalog) {
  engine::Replay replay{text_at(object, "id"),
                        {},
                        is_set(object, "grown"),
                        optional_number(object, "known_ulps"),
                        is_set(object, "answers_nothing")};
  for (const Json& finding : items_at(object, "findings")) {
    replay.findings.push_back(deserialize_finding(finding, catalog));
  }
  return replay;
}

engine::Baseline read_baseline(const std::string& path, const check::Catalog& catalog) {
  std::ifstream file = open_file(path);
  return {file, path, catalog};
}

/// A wrong `out` in the user's own file is theirs to mend, so it still fails the run.
void accept_findings(const engine::Baseline& baseline, const Arguments& arguments,
                     check::Result& result) {
  const std::string& path = *arguments.baseline;

  // Another run may have updated the file since this one read it.
  update_file(path, [&] {
    return std::filesystem::is_regular_file(path)
               ? read_baseline(path, arguments.catalog).updated(result, baseline)
               : baseline.updated(result);
  });

  for (const check::Loss& loss : std::exchange(result.losses, {})) {
    result.notes.push_back(
        fmt::format("Accepted: {} {} {}.", loss.subject, name_of(loss.target), loss.symptom));
  }
  result.notes.push_back("Updated " + path + ".");
  for (check::Finding& finding : result.findings) {
    finding.standing = finding.replay.empty() ? finding.standing : check::Standing::known;
  }
}

/// Why the run is too incomplete to replace what the baseline holds, or empty.
std::string_view reason_not_to_update(const check::Result& result,
                                      std::span<const engine::TestedSubject> tested_subjects) {
  if (os::interrupted()) {
    return "the run was interrupted";
  }
  const auto ends_early = [](const engine::TestedSubject& tested) {
    return tested.subject->info().recorded && !tested.subject->troubles().empty();
  };
  if (std::ranges::any_of(tested_subjects, ends_early)) {
    return "the answers end early";
  }
  const auto is_unusable = [](const check::Row& r) { return !engine::unusable_replies(r).empty(); };
  if (std::ranges::any_of(result.rows, is_unusable)) {
    return "some replies were unusable";
  }
  return result.total().judged() == 0 && result.losses.empty() ? "nothing was checked" : "";
}

/// The user's earlier cases are not stored, so their record cannot be brought up to date.
void note_shorter_records(const engine::CaseRecords& records, check::Result& result) {
  for (const check::Row& row : result.rows) {
    const check::CaseRecord* old = records.of(row);
    if (old != nullptr && row.record && row.record->marks.size() < old->marks.size()) {
      result.notes.push_back(fmt::format("The record of {} {} had {} cases, and now has {}.",
                                         row.subject, name_of(row.target), old->marks.size(),
                                         row.record->marks.size()));
    }
  }
}

}  // namespace

engine::Baseline baseline_of(const Arguments& arguments) {
  if (arguments.update_baseline && !arguments.baseline) {
    throw check::InputError("--update-baseline needs --baseline FILE");
  }
  if (arguments.update_baseline && (arguments.shard || arguments.hosts)) {
    throw check::InputError(
        "--update-baseline needs the whole run on one machine, without --shard or --hosts");
  }
  if (arguments.update_baseline) {
    check_writable(*arguments.baseline);
  }
  if (!arguments.baseline ||
      (arguments.update_baseline && !std::filesystem::exists(*arguments.baseline))) {
    return {};
  }
  return read_baseline(*arguments.baseline, arguments.catalog);
}

void compare_with_baseline(const engine::Baseline& baseline,
                           std::span<const engine::TestedSubject> tested_subjects, bool whole_run,
                           const Arguments& arguments, check::Result& result,
                           Supplement& supplement) {
  if (!arguments.baseline) {
    return;
  }
  if (arguments.shard || os::interrupted()) {
    // Only the whole run shows what is missing.
    result.chosen.clear();
  }

  const std::vector<engine::Replay> replays = baseline.replay(result, tested_subjects);
  baseline.compare(result, replays, whole_run);
  if (arguments.shard) {
    const std::string text = baseline.text();
    supplement.identity["--baseline"] = fmt::format("{:016x}", check::stable_hash(text));
    supplement.for_merge.add("baseline", Json::of(text));
    supplement.replays = replays;
  }
  if (!arguments.update_baseline) {
    baseline.add_notes(result);
  } else if (const std::string_view reason = reason_not_to_update(result, tested_subjects);
             !reason.empty()) {
    result.notes.push_back(
        fmt::format("{} was not updated, since {}.", *arguments.baseline, reason));
  } else {
    supplement.accepted_loss = !result.losses.empty();
    note_shorter_records(baseline.records(), result);
    accept_findings(baseline, arguments, result);
  }
}

Json replays_json(std::span<const engine::Replay> replays) {
  return array_of(replays, replay_json);
}

std::optional<ReplayedBaseline> stored_baseline(const std::vector<ResultFile>& shards,
                                                const check::Catalog& catalog) {
  const Json* text = shards.front().shard().find("baseline");
  if (text == nullptr) {
    return std::nullopt;
  }

  std::istringstream file(text->text);
  ReplayedBaseline stored{{file, shards.front().name, catalog}, {}};
  for (const ResultFile& shard : shards) {
    for (const Json& replay : items_at(shard.shard(), "replays")) {
      stored.replays.push_back(read_replay(replay, catalog));
    }
  }
  return stored;
}

}  // namespace plumbline::cli
