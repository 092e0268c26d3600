#include "engine/stored_cases.hpp"

#include "check/judge/preconditions.hpp"
#include "check/judge/relations.hpp"
#include "engine/baseline/case_records.hpp"
#include "os/interrupt.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::StoredCase;

/// The input numbers that are put to a subject at once, unless one case has more. An interruption
/// can lose them all.
constexpr std::size_t numbers_at_once = 2048;

/// Judges a case's own `out` as if it were a subject's reply.
Trial judge_expected(const StoredCase& stored, Truth truth) {
  const auto& [target, in] = stored.content;
  Trial trial{in, {Reply::Status::answered, *stored.expected, {}}, std::move(truth), {}};
  trial.verdict = judge_reply({target, in, trial.truth, trial.reply, true}, {});
  return trial;
}

bool has_right_out(const Target& target, const StoredCase& stored, const Trial& trial) {
  // A subject that assumes unit directions was asked another case.
  const Record& in = stored.content.in;
  Truth truth = trial.in.numbers == in.numbers ? trial.truth : target.truth(in);
  return judge_expected(stored, std::move(truth)).verdict.outcome == Outcome::passed;
}

bool is_let_through(const Verdict& verdict) {
  return !verdict.fault && verdict.outcome != Outcome::skipped;
}

/// `stable` excuses rounding, and skips degenerate input. For a case whose `out` the oracle
/// confirms, --strict-expected does neither. Without it, an excused wrong reply is only listed.
void compare_with_expected(Subject& subject, const Judge& judge, const StoredCase& stored,
                           StoredTrial& tried) {
  Trial& trial = tried.trial;
  Contract contract = judge.contract();
  const bool ask_now = contract.strict_expected && !contract.degenerate &&
                       trial.verdict.outcome == Outcome::skipped &&
                       trial.verdict.skip == Skip::degenerate;
  if (!(ask_now || is_let_through(trial.verdict)) ||
      !has_right_out(judge.target(), stored, trial)) {
    return;
  }

  if (ask_now) {
    contract.degenerate = true;
    trial = Judge(subject, judge.target(), contract).try_one(stored.content.in);
  }
  Verdict strict = judge.without_excuses(trial);
  if (strict.fault && contract.strict_expected) {
    trial.verdict = std::move(strict);
  } else {
    tried.excused_expected = strict.fault.has_value();
  }
}

StoredTrial with_remarks(Subject& subject, const Judge& judge, const StoredCase& stored,
                         Trial trial) {
  const bool stable = judge.contract().kind == ContractKind::stable;
  StoredTrial tried{std::move(trial)};
  if (stable && stored.expected && !judge.subject().recorded) {
    compare_with_expected(subject, judge, stored, tried);
  }

  // Under `exact`, most such input has a right answer like any other.
  if ((stable && judge.contract().as_given) || tried.trial.truth.demand == Demand::nothing) {
    tried.broken_precondition =
        broken_precondition(judge.target(), tried.trial.in, tried.trial.truth);
  }
  return tried;
}

/// A test for leaks also asks about the neighbouring shapes. This answers from the recorded lines.
class RecordedNeighbours : public Subject {
 public:
  RecordedNeighbours(const SubjectInfo& info, const StoredCase& stored)
      : info_(info), stored_(stored) {}

  [[nodiscard]] const SubjectInfo& info() const override { return info_; }
  [[nodiscard]] bool lacked_any() const { return lacked_any_; }

  std::vector<Reply> run(const Target&, std::span<const Record> inputs) override {
    std::vector<Reply> replies;
    replies.reserve(inputs.size());
    for (const Record& in : inputs) {
      replies.push_back(reply_to(in));
    }
    return replies;
  }

 private:
  Reply reply_to(const Record& in) {
    for (const format::Neighbour& neighbour : stored_.neighbours) {
      if (neighbour.asked.in.numbers == in.numbers) {
        return neighbour.reply;
      }
    }
    lacked_any_ = true;
    return {Reply::Status::declined, {}, {}};
  }

  const SubjectInfo& info_;
  const StoredCase& stored_;
  bool lacked_any_ = false;
};

StoredTrial try_recorded(Subject& subject, const Judge& judge, const StoredCase& stored) {
  Trial trial = judge.judged(stored.content.in, stored.recorded_reply());
  RecordedNeighbours neighbours(judge.subject(), stored);
  check_relations(neighbours, judge.target(), judge.contract(), std::array{&trial});

  std::optional<Fault>& fault = trial.verdict.fault;
  if (fault && neighbours.lacked_any()) {
    fault->symptom += ", which is no fault if a neighbour is hit, but the file has no neighbours";
  }
  StoredTrial tried = with_remarks(subject, judge, stored, std::move(trial));
  tried.lacks_neighbours = neighbours.lacked_any();
  return tried;
}

/// The trials of the first few of the places.
std::vector<Trial> try_next(const Judge& judge, std::span<const StoredCase> cases,
                            std::span<const std::size_t> places) {
  std::vector<Record> inputs;
  std::size_t numbers = 0;
  for (const std::size_t place : places) {
    numbers += cases[place].content.in.numbers.size();
    if (numbers > numbers_at_once && !inputs.empty()) {
      break;
    }
    inputs.push_back(cases[place].content.in);
  }
  return judge.try_all(std::move(inputs));
}

}  // namespace

bool is_case_of(const Judge& judge, const StoredCase& stored) {
  const Target& asked = stored.content.target;
  return judge.subject().recorded ? asked == judge.target() : is_for(asked, judge.target());
}

std::vector<StoredTrial> try_stored(Subject& subject, const Judge& judge,
                                    std::span<const StoredCase> cases,
                                    std::span<const std::size_t> places) {
  std::vector<StoredTrial> tried;
  os::unless_interrupted([&] {
    while (tried.size() < places.size()) {
      if (judge.subject().recorded) {
        tried.push_back(try_recorded(subject, judge, cases[places[tried.size()]]));
        continue;
      }
      for (Trial& trial : try_next(judge, cases, places.subspan(tried.size()))) {
        tried.push_back(
            with_remarks(subject, judge, cases[places[tried.size()]], std::move(trial)));
      }
    }
  });
  return tried;
}

void count_stored(Tally& tally, const StoredCase& stored, StoredTrial tried, std::uint64_t order) {
  if (tried.excused_expected) {
    tally.remark(Topic::excused_expected, order, stored.origin);
  }
  if (tried.lacks_neighbours) {
    tally.remark(Topic::no_neighbours, order, stored.origin);
  }
  if (!tried.broken_precondition.empty()) {
    tally.remark(Topic::broken_precondition, order,
                 stored.origin + ": " + tried.broken_precondition);
  }
  tally.add(std::move(tried.trial), 0, order, stored.origin);
}

void ExpectedAnswers::check(const StoredCase& stored, std::uint64_t order) {
  const Target target{stored.content.target.op, stored.content.target.type, {}};
  Trial trial;
  if (!os::unless_interrupted([&] {
        trial = judge_expected(stored, stored.content.target.truth(stored.content.in));
      })) {
    return;
  }

  const std::lock_guard lock(mutex_);
  tallies_.try_emplace({target.op->place, target.type}, "expected", target, stored_regimes)
      .first->second.add(std::move(trial), 0, order, stored.origin);
}

void ExpectedAnswers::add_findings(Result& result) const {
  for (const auto& entry : tallies_) {
    for (Finding& finding : entry.second.findings()) {
      result.findings.push_back(std::move(finding));
    }
  }
}

}  // namespace plumbline::engine
