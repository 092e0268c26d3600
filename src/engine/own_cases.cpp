#include "engine/own_cases.hpp"

#include "check/judge/preconditions.hpp"
#include "engine/audit.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::StoredCase;

/// Judges a case's own `out` as if it were a subject's reply.
Trial judge_expected(const StoredCase& stored) {
  const auto& [target, in] = stored.content;
  Trial trial{
      in, {Reply::Status::answered, *stored.expected, {}}, target.op->truth(target.type, in), {}};
  trial.verdict = judge_reply({target, in, trial.truth, trial.reply, true}, {});
  return trial;
}

/// The fault that `stable` let through, in a case whose `out` is right. Empty if there is none.
std::optional<Verdict> fault_against_expected(const Judge& judge, const StoredCase& stored,
                                              const Trial& trial) {
  const Outcome outcome = trial.verdict.outcome;
  if (!stored.expected || judge.subject().recorded ||
      judge.contract().standard != Standard::stable ||
      (outcome != Outcome::excused && outcome != Outcome::passed) ||
      judge_expected(stored).verdict.outcome != Outcome::passed) {
    return std::nullopt;
  }
  Verdict verdict = judge.without_excuses(trial);
  return verdict.fault ? std::optional(std::move(verdict)) : std::nullopt;
}

}  // namespace

std::vector<Trial> try_stored(const Judge& judge, std::span<const StoredCase> cases,
                              std::span<const std::size_t> places) {
  std::vector<Trial> trials;
  std::vector<Record> inputs;
  for (const std::size_t place : places) {
    const StoredCase& stored = cases[place];
    if (judge.subject().recorded) {
      trials.push_back(judge.judged(
          stored.content.in, stored.expected ? format::read_answer(stored.out, judge.target())
                                             : format::unusable_reply("no out")));
    } else {
      inputs.push_back(stored.content.in);
    }
  }
  return inputs.empty() ? trials : judge.try_all(std::move(inputs));
}

void count_stored(const Judge& judge, Tally& tally, const StoredCase& stored, Trial& trial,
                  std::uint64_t order) {
  if (std::optional<Verdict> strict = fault_against_expected(judge, stored, trial)) {
    if (judge.contract().strict_expected) {
      trial.verdict = std::move(*strict);
    } else {
      tally.remark(Topic::excused_expected, order, stored.origin);
    }
  }

  // Under `exact`, most such input has a right answer like any other.
  const bool lenient = judge.contract().standard == Standard::stable && judge.contract().as_given;
  if (lenient || trial.truth.demand == Demand::nothing) {
    const std::string broken = broken_precondition(judge.target(), trial.in, trial.truth);
    if (!broken.empty()) {
      tally.remark(Topic::broken_precondition, order, stored.origin + ": " + broken);
    }
  }
  tally.add(trial, 0, order, stored.origin);
}

void Expectations::check(const StoredCase& stored, std::uint64_t order) {
  const Target target{stored.content.target.op, stored.content.target.type, {}};
  Trial trial = judge_expected(stored);

  const std::lock_guard lock(mutex_);
  tallies_.try_emplace({target.op, target.type}, std::string(expected_answers), target, own_input)
      .first->second.add(std::move(trial), 0, order, stored.origin);
}

void Expectations::add_findings(Result& result) const {
  for (const auto& entry : tallies_) {
    for (Finding& finding : entry.second.findings()) {
      result.findings.push_back(std::move(finding));
    }
  }
}

}  // namespace plumbline::engine
