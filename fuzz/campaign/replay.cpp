#include "fuzz/campaign/replay.hpp"

#include "engine/conventions.hpp"
#include "engine/shrink/clearance.hpp"
#include "engine/shrink/shrink.hpp"
#include "engine/shrink/simplify.hpp"
#include "engine/tally.hpp"
#include "os/interrupt.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

constexpr std::array<std::string_view, 1> only_regime{"replayed"};

bool is_lost(const Reply& reply) {
  return reply.status == Reply::Status::crashed || reply.status == Reply::Status::hung;
}

/// Records every call that crashes or hangs. The verdict does not show those that a relation made,
/// since a relation treats them as having no answer.
class CrashWatcher : public Subject {
 public:
  explicit CrashWatcher(Subject& subject) : subject_(subject) {}

  [[nodiscard]] const SubjectInfo& info() const override { return subject_.info(); }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    std::vector<Reply> replies = subject_.run(target, inputs);
    for (std::size_t i = 0; i < replies.size(); ++i) {
      if (is_lost(replies[i])) {
        lost.push_back({target, inputs[i]});
      }
    }
    return replies;
  }

  std::vector<Case> lost;

 private:
  Subject& subject_;
};

/// Judges and counts the cases that one build of the subject answers.
struct BuildTally {
  BuildTally(Subject& subject, const Target& target, const Contract& contract)
      : judge(subject, target, contract), tally(subject.info().name, target, only_regime) {}

  /// Leaves out a finding that `result` has already.
  void add_to(Result& result) const {
    result.rows.push_back(tally.row());
    result.rows.back().contract = judge.contract();

    for (Finding& finding : tally.findings()) {
      const auto same = [id = finding.id()](const Finding& other) { return other.id() == id; };
      if (std::none_of(result.findings.begin(), result.findings.end(), same)) {
        Example& smallest = finding.smallest;
        smallest.trial = engine::shrink(judge, std::move(smallest.trial));
        smallest.clearance = engine::clearance_of(judge, smallest.trial);
        smallest.complexity = engine::complexity(smallest.trial.in, finding.target.type);
        finding.replay = replay_arguments(judge.subject(), judge.contract());
        result.findings.push_back(std::move(finding));
      }
    }
  }

  Judge judge;
  engine::Tally tally;
};

}  // namespace

Replay replay(const FuzzedSubject& builds, const Target& target, std::span<const KnownCase> cases) {
  Subject& subject = *builds.ordinary.subject;
  const Contract contract = builds.ordinary.contract.for_type(target.type);
  CrashWatcher watched(*builds.sanitized);
  BuildTally ordinary(subject, target, contract);
  BuildTally sanitized(watched, target, contract);

  Replay replayed;
  const auto replay_case = [&](std::size_t i) {
    const KnownCase& known = cases[i];
    watched.lost.clear();
    const Trial checked = sanitized.judge.try_one(known.in);
    if (watched.lost.empty()) {
      replayed.survived.push_back(known.in);
    } else if (!is_lost(checked.reply)) {
      replayed.lost_calls.push_back(watched.lost.front());
    }

    // Our own subjects run in this process, which must not meet a case that crashes.
    const bool safe = watched.lost.empty() || subject.info().is_external;
    const Trial plain = safe ? ordinary.judge.try_one(known.in) : checked;
    const bool only_checked =
        checked.verdict.fault &&
        (!safe || !plain.verdict.fault || (is_lost(checked.reply) && !is_lost(plain.reply)));

    if (only_checked) {
      sanitized.tally.add(checked, 0, i, known.origin);
    }
    if (!only_checked || (safe && plain.verdict.fault)) {
      ordinary.tally.add(plain, 0, i, known.origin);
    }
    if (!checked.verdict.fault && !plain.verdict.fault) {
      replayed.passed.push_back(known);
    }
  };
  os::unless_interrupted([&] {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      replay_case(i);
    }
  });

  ordinary.add_to(replayed.result);
  sanitized.add_to(replayed.result);
  if (!replayed.result.findings.empty() && replayed.survived.size() == cases.size()) {
    replayed.result.rows.front().convention =
        engine::mismatched_convention(subject, target).value_or("");
  }
  return replayed;
}

}  // namespace plumbline::fuzz
