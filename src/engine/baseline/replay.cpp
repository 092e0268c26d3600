// Runs a baseline's stored cases again, so that a known fault is seen even if the run missed it.
#include <algorithm>
#include <cfloat>

#include "engine/baseline/baseline.hpp"
#include "engine/baseline/missing.hpp"
#include "engine/baseline/regressions.hpp"
#include "os/interrupt.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

bool has_grown(const Result& result, const std::string& id, double error) {
  return std::ranges::any_of(result.findings, [&](const Finding& f) {
    return f.id() == id && f.worst.trial.verdict.error.absolute > error_growth * error;
  });
}

/// Null if the run has no subject of that name.
Subject* subject_named(std::span<const TestedSubject> tested_subjects, const std::string& name) {
  const auto found = std::ranges::find_if(tested_subjects, [&](const TestedSubject& tested) {
    return tested.subject->info().name == name;
  });
  return found == tested_subjects.end() ? nullptr : found->subject;
}

}  // namespace

/// Empty if the function answers neither case, since declining a case does not fix it.
std::optional<Replay> Baseline::replay(const Entry& entry, const Judge& judge) {
  Replay replay{entry.id, {}};
  bool answered = false;
  for (const Record* in : {&entry.worst, &entry.smallest.in}) {
    Example example{judge.try_one(*in), "the baseline"};
    const Outcome outcome = example.trial.verdict.outcome;
    answered =
        answered || outcome != Outcome::skipped || !is_unanswered(example.trial.verdict.skip);
    if (judge.contract().strict_expected) {
      example.trial.verdict = judge.without_excuses(example.trial);
    }
    if (const Error& error = example.trial.verdict.error;
        in == &entry.worst && error.absolute > 0) {
      replay.known_ulps = std::min<Number>(error.ulps * entry.error / error.absolute, FLT_MAX);
    }
    if (!example.trial.verdict.fault) {
      continue;
    }

    Finding finding{
        entry.subject, judge.target(), 1,
        example,       example,        replay_arguments(judge.subject(), judge.contract())};
    const bool same_key = finding.id() == entry.id;
    replay.grown =
        replay.grown || (same_key && in == &entry.worst &&
                         example.trial.verdict.error.absolute > error_growth * entry.error);

    // Other roundings can give a stored case another symptom. Only a crash, a hang or a NaN is
    // news, and a NaN is none where a convention stands for all of the function's findings.
    const bool fatal = example.trial.reply.status != Reply::Status::answered;
    const bool non_finite =
        finding.fault().fault_class == FaultClass::non_finite && entry.check != convention_check;
    if (same_key || fatal || non_finite || finding.fault().check == convention_check) {
      replay.findings.push_back(std::move(finding));
    }
  }
  return answered ? std::optional(std::move(replay)) : std::nullopt;
}

/// Whether the function answered in the baseline, and now declines its stored cases and drawn ones.
/// The run's own cases cannot tell, since the function may always have declined those.
bool Baseline::has_stopped_answering(Subject& subject, const Row& row) const {
  const CaseRecord* drawn = records_.find(row.subject, row.target, true);
  const CaseRecord* stored = records_.find(row.subject, row.target, false);
  const std::vector<const Entry*> entries = entries_of(row);
  const bool answered = drawn != nullptr && !drawn->marks.empty()
                            ? drawn->outputs != 0
                            : !entries.empty() || (stored != nullptr && stored->outputs != 0);
  const auto is_answered = [&](const Entry* entry) {
    return replay(*entry, {subject, row.target, entry->replay_contract(row.contract)}).has_value();
  };
  return answered && std::ranges::none_of(entries, is_answered) &&
         !answers_a_drawn_case(Judge(subject, row.target, row.contract).meeting_preconditions(),
                               drawn);
}

std::vector<Replay> Baseline::replay(const Result& result,
                                     std::span<const TestedSubject> tested_subjects) const {
  std::vector<Replay> replays;
  for (const Entry& entry : entries_) {
    const Row* row = judged_row(result, entry.subject, entry.smallest.target);
    Subject* subject = subject_named(tested_subjects, entry.subject);
    if (row == nullptr || subject == nullptr) {
      continue;
    }

    std::optional<Replay> shown;
    if (!subject->info().recorded) {
      const Judge judge(*subject, row->target, entry.replay_contract(row->contract));
      os::unless_interrupted([&] { shown = replay(entry, judge); });
    } else if (has_grown(result, entry.id, entry.error)) {
      // It cannot be asked again. So no entry of it is called fixed, and growth is judged by the
      // run's own worst error.
      shown = Replay{entry.id, {}, true};
    }
    if (shown) {
      replays.push_back(std::move(*shown));
    }
  }

  for (const Row& row : result.rows) {
    Subject* subject = subject_named(tested_subjects, row.subject);
    bool stopped = false;
    if (subject != nullptr && !subject->info().recorded && answered_nothing(row)) {
      os::unless_interrupted([&] { stopped = has_stopped_answering(*subject, row); });
    }
    if (stopped) {
      replays.push_back({.id = no_answer_loss(row).id(), .findings = {}, .answers_nothing = true});
    }
  }
  return replays;
}

}  // namespace plumbline::engine
