#include "engine/run.hpp"

#include <algorithm>

#include "check/judge/code_judge.hpp"
#include "engine/conventions.hpp"
#include "engine/shrink/clearance.hpp"
#include "engine/shrink/shrink.hpp"
#include "engine/summary/finalize.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// A function that crashes or hangs may be given up on at any case, so its record has none.
CaseRecord record_of(const FunctionRun& function) {
  CaseRecord record = function.tally.crashed_or_hung() ? CaseRecord() : function.log->record();
  record.seed = function.seed;
  return record;
}

Row finished_row(const FunctionRun& function) {
  Row row = function.tally.row();
  row.contract = function.judge.contract();
  if (row.target.op->code) {
    row.target.op->code->describe(row);
  }
  if (row.counts[Outcome::failed] != 0 && !function.tally.crashed_or_hung()) {
    row.convention = mismatched_convention(*function.subject, row.target).value_or("");
  }
  return row;
}

/// Notes each --op that matches none of a subject's functions.
void note_operations_not_offered(std::span<const TestedSubject> tested_subjects,
                                 const Selection& selection, std::vector<std::string>& notes) {
  for (const TestedSubject& tested : tested_subjects) {
    const SubjectInfo& subject = tested.subject->info();
    for (const std::string& glob : selection.globs_without(subject.targets)) {
      notes.push_back(subject.name + " has no function for --op " + quote(glob) +
                      " in the types chosen, so that never ran.");
    }
  }
}

}  // namespace

const CaseRecord* record_for(const TestedSubject& tested, const Target& target, bool drawn,
                             const AuditOptions& options) {
  const CaseRecord* record = options.before == nullptr
                                 ? nullptr
                                 : options.before->find(tested.subject->info().name, target, drawn);
  const bool usable = record != nullptr && !record->marks.empty() &&
                      record->terms == judging_terms(tested.contract.for_type(target.type));
  return usable ? record : nullptr;
}

void for_each_target(std::span<const TestedSubject> tested_subjects, const Selection& selection,
                     const std::function<void(const TestedSubject&, const Target&)>& visit) {
  for (const TestedSubject& tested : tested_subjects) {
    std::vector<Target> targets = tested.subject->info().targets;
    std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
      return std::tie(a.op->place, a.function, a.type) < std::tie(b.op->place, b.function, b.type);
    });
    for (const Target& target : targets) {
      if (selection.includes(*target.op, target.type)) {
        visit(tested, target);
      }
    }
  }
}

void Run::add_changes(std::vector<CaseChanges>& all) const {
  for (const FunctionRun& function : functions) {
    if (std::optional<CaseChanges> changes =
            function.log ? function.log->changes() : std::nullopt) {
      all.push_back(std::move(*changes));
    }
  }
}

Result Run::finish(std::span<const TestedSubject> tested_subjects, Result result) {
  result.seed = options_.seed;
  result.filters = options_.selection.options();
  add_changes(result.changes);
  note_operations_not_offered(tested_subjects, options_.selection, result.notes);
  for (const TestedSubject& tested : tested_subjects) {
    result.subjects.push_back(tested.subject->info());
  }
  for (const FunctionRun& function : functions) {
    if (function.tally.row().counts.cases() != 0) {
      result.rows.push_back(finished_row(function));
      if (options_.keep_records && function.log) {
        result.rows.back().record = record_of(function);
      }
    }
    for (Finding& finding : function.tally.findings()) {
      finding.replay = replay_arguments(function.judge.subject(), function.judge.contract());
      result.findings.push_back(std::move(finding));
    }
    for (BuiltInRemark& remark : function.tally.built_ins()) {
      remark.cases.replay = replay_arguments(function.judge.subject(), function.judge.contract());
      if (!function.judge.subject().strict_built_ins) {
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
  return options_.shard ? result : finalized(std::move(result));
}

void Run::shrink_all(std::vector<Finding>& findings) {
  done_ = 0;
  in_parallel(findings.size(), [&](std::uint64_t i) {
    Finding& finding = findings[i];
    for (const FunctionRun& function : functions) {
      const SubjectInfo& subject = function.judge.subject();
      // Not shrunk: a wrong `out` in a file, a reply that cannot be asked for again, and a case
      // whose point is that it breaks a precondition.
      const bool stays =
          finding.replay.empty() || subject.recorded || finding.fault().check == drifted_check;
      if (!stays && subject.name == finding.subject && function.judge.target() == finding.target) {
        const Judge judge = function.judge.meeting_preconditions();
        finding.smallest.trial = shrink(judge, finding.smallest.trial);
        finding.smallest.clearance = clearance_of(judge, finding.smallest.trial);
      }
    }
    advance("shrinking findings", 1, findings.size(), [] {});
  });
}

}  // namespace plumbline::engine
