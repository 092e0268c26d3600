#include "engine/run.hpp"

#include <algorithm>

#include "check/judge/code_judge.hpp"
#include "engine/clearance.hpp"
#include "engine/conventions.hpp"
#include "engine/settle.hpp"
#include "engine/shrink.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// A function that crashes or hangs may be given up on at any case, so its record has none.
CaseRecord record_of(const Lane& lane) {
  CaseRecord record = lane.tally.crashed_or_hung() ? CaseRecord() : lane.log->record();
  record.seed = lane.seed;
  return record;
}

Row finished_row(const Lane& lane) {
  Row row = lane.tally.row();
  row.contract = lane.judge.contract();
  if (row.target.op->code) {
    row.target.op->code->describe(row);
  }
  if (row.counts[Outcome::failed] != 0 && !lane.tally.crashed_or_hung()) {
    row.convention = mismatched_convention(*lane.subject, row.target).value_or("");
  }
  return row;
}

/// Of those that the user named. A glob that fits several is content with one of them.
void note_operations_not_offered(std::span<const Entrant> entrants, const Selection& selection,
                                 std::vector<std::string>& notes) {
  for (const Entrant& entrant : entrants) {
    const SubjectInfo& subject = entrant.subject->info();
    for (const std::string& glob : selection.globs_without(subject.targets)) {
      notes.push_back(subject.name + " has no function for --op " + quote(glob) +
                      " in the types chosen, so that never ran.");
    }
  }
}

}  // namespace

const CaseRecord* record_for(const Entrant& entrant, const Target& target, bool drawn,
                             const AuditOptions& options) {
  const CaseRecord* record =
      options.before == nullptr ? nullptr
                                : options.before->find(entrant.subject->info().name, target, drawn);
  const bool usable = record != nullptr && !record->marks.empty() &&
                      record->terms == judging_terms(entrant.contract.for_type(target.type));
  return usable ? record : nullptr;
}

void for_each_target(std::span<const Entrant> entrants, const Selection& selection,
                     const std::function<void(const Entrant&, const Target&)>& visit) {
  for (const Entrant& entrant : entrants) {
    std::vector<Target> targets = entrant.subject->info().targets;
    std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
      return std::tie(a.op->place, a.function, a.type) < std::tie(b.op->place, b.function, b.type);
    });
    for (const Target& target : targets) {
      if (selection.includes(*target.op, target.type)) {
        visit(entrant, target);
      }
    }
  }
}

void Run::add_changes(std::vector<CaseChanges>& all) const {
  for (const Lane& lane : lanes) {
    if (std::optional<CaseChanges> changes = lane.log ? lane.log->changes() : std::nullopt) {
      all.push_back(std::move(*changes));
    }
  }
}

Result Run::finish(std::span<const Entrant> entrants, Result result) {
  result.seed = options_.seed;
  result.filters = options_.selection.options();
  add_changes(result.changes);
  note_operations_not_offered(entrants, options_.selection, result.notes);
  for (const Entrant& entrant : entrants) {
    result.subjects.push_back(entrant.subject->info());
  }
  for (const Lane& lane : lanes) {
    if (lane.tally.row().counts.cases() != 0) {
      result.rows.push_back(finished_row(lane));
      if (options_.keep_records && lane.log) {
        result.rows.back().record = record_of(lane);
      }
    }
    for (Finding& finding : lane.tally.findings()) {
      finding.replay = replay_arguments(lane.judge.subject(), lane.judge.contract());
      result.findings.push_back(std::move(finding));
    }
    for (BuiltInRemark& remark : lane.tally.built_ins()) {
      remark.cases.replay = replay_arguments(lane.judge.subject(), lane.judge.contract());
      if (!lane.judge.subject().strict_built_ins) {
        remark.cases.replay.emplace_back(strict_built_ins_option);
      }
      result.built_ins.push_back(std::move(remark));
    }
  }

  // A shard cannot know which finding a convention will leave, so it shrinks them all.
  if (!options_.shard) {
    fold_conventions(result);
  }
  shrink_all(result.findings);
  return options_.shard ? result : settled(std::move(result));
}

void Run::shrink_all(std::vector<Finding>& findings) {
  done_ = 0;
  in_parallel(findings.size(), [&](std::uint64_t i) {
    Finding& finding = findings[i];
    for (const Lane& lane : lanes) {
      const SubjectInfo& subject = lane.judge.subject();
      const bool stays =
          finding.replay.empty() || subject.recorded || finding.fault().check == drifted_check;
      if (!stays && subject.name == finding.subject && lane.judge.target() == finding.target) {
        const Judge judge = lane.judge.meeting_preconditions();
        finding.smallest.trial = shrink(judge, finding.smallest.trial);
        finding.smallest.clearance = clearance_of(judge, finding.smallest.trial);
      }
    }
    advance("shrinking findings", 1, findings.size(), [] {});
  });
}

}  // namespace plumbline::engine
