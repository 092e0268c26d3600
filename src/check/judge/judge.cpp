#include "check/judge/judge.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/code_judge.hpp"
#include "check/judge/compare.hpp"
#include "check/judge/preconditions.hpp"
#include "check/judge/relations.hpp"
#include "check/judge/result.hpp"
#include "check/judge/standards.hpp"
#include "check/judge/undeclared.hpp"

namespace plumbline::check {
namespace {

Verdict judge_propagation(const Hearing& hearing) {
  const Record& got = hearing.reply.out;
  if (!all_finite(got.numbers)) {
    return {};
  }

  // The output that would have shown it may be one that the subject leaves out.
  const auto slots = std::span(got.slots).first(hearing.target.op->outputs.size());
  return std::all_of(slots.begin(), slots.end(), [](const Slot& slot) { return slot.present; })
             ? failed(hearing, "propagation", FaultClass::invariant, "gives only finite numbers")
             : with_outcome(Outcome::skipped);
}

/// How much of a reply is judged. On degenerate or drifted input, it need only be finite.
enum class Scope : std::uint8_t { nothing, degenerate, drifted, all };

Scope scope_of(const Target& target, const Record& in, const Truth& truth,
               const Contract& contract) {
  if (contract.standard == Standard::exact) {
    return truth.demand == Demand::nothing ? Scope::nothing : Scope::all;
  }

  // A finding of --degenerate must keep its check when its case is replayed with --input.
  const bool asked_anyway = contract.degenerate && !is_usual_input(*target.op, truth);
  if (contract.as_given && !asked_anyway && !broken_precondition(target, in, truth).empty()) {
    return Scope::drifted;
  }
  if (is_usual_input(*target.op, truth)) {
    return Scope::all;
  }

  // No finite reply can be asked of these two.
  const bool hopeless =
      truth.input.id == not_finite_input.id || truth.input.id == result_overflows.id;
  return contract.degenerate && !hopeless ? Scope::degenerate : Scope::nothing;
}

Verdict skipped(Skip reason) {
  Verdict verdict = with_outcome(Outcome::skipped);
  verdict.skip = reason;
  return verdict;
}

Verdict not_asked(const Truth& truth) {
  if (truth.input.id == result_overflows.id) {
    return skipped(Skip::overflow);
  }
  if (truth.input.id == outside_domain.id) {
    return skipped(Skip::no_value);
  }
  return skipped(truth.demand == Demand::nothing ? Skip::precondition : Skip::degenerate);
}

bool has_no_sign(const Operation& op, const Record& got) {
  return got.slots[0].count != 0 && is_not_a_sign(op.outputs.front(), got.numbers.front());
}

/// Numbers that come with a refusal mean nothing.
Verdict judge_finiteness(const Hearing& hearing) {
  const Operation& op = *hearing.target.op;
  const Record& got = hearing.reply.out;
  if (!has_any_field(got)) {
    return skipped(Skip::no_output);
  }
  return says_no_numbers(op, got) || all_finite(got.numbers) ? Verdict{}
                                                             : failed_as_not_finite(hearing);
}

/// An infinity may be the right answer, for all that is known.
Verdict judge_without_oracle(const Hearing& hearing) {
  const Operation& op = *hearing.target.op;
  const Record& got = hearing.reply.out;
  for (std::size_t field = 0; field < op.outputs.size() && !says_no_numbers(op, got); ++field) {
    for (const Number x : numbers_of(got, field)) {
      if (std::isnan(x) || is_not_a_sign(op.outputs[field], x)) {
        return failed(hearing, "value", FaultClass::non_finite, "gives NaN");
      }
    }
  }

  return skipped(has_any_field(got) ? Skip::no_oracle : Skip::no_output);
}

Verdict judge_within(Scope scope, const Hearing& hearing, const Contract& contract) {
  const Reply::Status status = hearing.reply.status;
  if (scope == Scope::nothing) {
    return not_asked(hearing.truth);
  }
  if (status == Reply::Status::declined) {
    return skipped(hearing.reply.unusable ? Skip::unusable : Skip::declined);
  }
  if (status != Reply::Status::answered) {
    return status == Reply::Status::hung ? failed(hearing, "reply", FaultClass::hang, "hangs")
                                         : failed(hearing, "reply", FaultClass::crash, "crashes");
  }
  if (const auto& code = hearing.target.op->code) {
    return scope == Scope::all ? code->judge({&hearing, 1}, contract.tolerance).front()
                               : judge_finiteness(hearing);
  }
  if (!hearing.target.op->answer) {
    return judge_without_oracle(hearing);
  }

  // A NaN is the natural determinant of input that is not finite.
  if (has_no_sign(*hearing.target.op, hearing.reply.out)) {
    return hearing.truth.input.id == not_finite_input.id ? Verdict{}
                                                         : failed_as_not_finite(hearing);
  }
  if (scope != Scope::all) {
    return judge_finiteness(hearing);
  }
  if (hearing.truth.demand == Demand::not_finite) {
    return judge_propagation(hearing);
  }
  return contract.standard == Standard::stable ? judge_stable(hearing, contract.tolerance)
                                               : judge_exact(hearing, contract.tolerance);
}

void blame_built_in(Verdict& verdict, BuiltInError error, bool is_strict) {
  verdict.built_in = std::make_shared<BuiltInFault>(BuiltInFault{*verdict.fault, std::move(error)});
  if (is_strict) {
    verdict.fault->check = lasting(std::string(built_in_check) + verdict.built_in->error.name);
  } else {
    verdict.outcome = Outcome::excused;
    verdict.fault.reset();
  }
}

}  // namespace

Verdict failed_decision(const Hearing& hearing, std::size_t field) {
  const Operation& op = *hearing.target.op;
  const Record& got = hearing.reply.out;
  const FaultClass fault_class =
      op.on_boundary(hearing.in, got) ? FaultClass::boundary : FaultClass::wrong_decision;
  return {Outcome::failed,
          {},
          Fault{op.outputs[field].name, fault_class,
                describe_decision(op, hearing.truth, got, field), field}};
}

Verdict failed_value(const Hearing& hearing, std::size_t field, Error error, Number allowed) {
  const std::string name(hearing.target.op->outputs[field].name);
  Verdict verdict =
      failed(hearing, "value", FaultClass::inaccurate, "is inaccurate in " + name, error);
  verdict.fault->field = field;
  verdict.fault->allowed = allowed;
  return verdict;
}

Verdict failed_as_not_finite(const Hearing& hearing) {
  return failed(hearing, "value", FaultClass::non_finite, "gives NaN or infinity");
}

Verdict judge_reply(const Hearing& hearing, const Contract& contract) {
  const Scope scope = scope_of(hearing.target, hearing.in, hearing.truth, contract);
  Verdict verdict = judge_within(scope, hearing, contract);

  // It is a finding of its own, so that accepting it hides no such fault on valid input.
  if (scope == Scope::drifted && verdict.fault) {
    verdict.fault->check = drifted_check;
    verdict.fault->symptom += ", when a precondition is broken";
  }
  return verdict;
}

Record Judge::prepared(Record in) const {
  if (contract_.standard == Standard::exact) {
    return in;
  }
  if (!contract_.as_given) {
    in = with_usual_preconditions(*target_.op, target_.type, std::move(in));
  }
  return subject().assumes_unit ? with_unit_directions(*target_.op, target_.type, std::move(in))
                                : in;
}

Trial Judge::judged(Record in, Reply reply) const {
  Trial trial{std::move(in), std::move(reply), {}, {}};
  trial.truth = target_.truth(trial.in);
  trial.verdict =
      judge_reply({target_, trial.in, trial.truth, trial.reply, subject().terse}, contract_);
  return trial;
}

Verdict Judge::without_excuses(const Trial& trial) const {
  const Outcome outcome = trial.verdict.outcome;
  if (contract_.standard != Standard::stable || outcome == Outcome::failed ||
      outcome == Outcome::skipped) {
    return trial.verdict;
  }
  return judge_stable({target_, trial.in, trial.truth, trial.reply, subject().terse},
                      contract_.tolerance, Excuses::refused);
}

Judge Judge::meeting_preconditions() const {
  Judge judge = *this;
  judge.contract_.as_given = false;
  return judge;
}

std::vector<Trial> Judge::try_all(std::vector<Record> inputs) const {
  std::vector<Trial> trials(inputs.size());

  // A case that will not be judged is not asked, since it may break an assertion of the subject's.
  std::vector<Trial*> asked;
  std::vector<Record> questions;
  asked.reserve(inputs.size());
  questions.reserve(inputs.size());
  for (Record& in : inputs) {
    in = prepared(std::move(in));
  }
  std::vector<Truth> truths = target_.truths(inputs, Asked::as_a_case);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Trial& trial = trials[i];
    trial.in = std::move(inputs[i]);
    trial.truth = std::move(truths[i]);
    if (scope_of(target_, trial.in, trial.truth, contract_) == Scope::nothing) {
      trial.verdict = not_asked(trial.truth);
    } else {
      asked.push_back(&trial);
      questions.push_back(std::move(trial.in));
    }
  }

  std::vector<Reply> replies =
      asked.empty() ? std::vector<Reply>() : subject_.run(target_, questions);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    Trial& trial = *asked[i];
    trial.in = std::move(questions[i]);
    trial.reply = std::move(replies[i]);
  }
  judge_replies(asked);
  check_relations(subject_, target_, contract_, asked);
  if (subject().device) {
    blame_built_ins(asked);
  }
  for (Trial* trial : asked) {
    blame_convention(*trial);
  }
  return trials;
}

/// An oracle in another process is asked about all of them at once.
void Judge::judge_replies(std::span<Trial* const> trials) const {
  std::vector<Trial*> together;
  std::vector<Hearing> hearings;
  for (Trial* trial : trials) {
    const Hearing hearing{target_, trial->in, trial->truth, trial->reply, subject().terse};
    if (target_.op->code && trial->reply.status == Reply::Status::answered &&
        scope_of(target_, trial->in, trial->truth, contract_) == Scope::all) {
      together.push_back(trial);
      hearings.push_back(hearing);
    } else {
      trial->verdict = judge_reply(hearing, contract_);
    }
  }

  std::vector<Verdict> verdicts = hearings.empty()
                                      ? std::vector<Verdict>()
                                      : target_.op->code->judge(hearings, contract_.tolerance);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    Trial& trial = *together[i];
    trial.verdict = std::move(verdicts[i]);
    if (trial.verdict.fault && trial.verdict.fault->instead) {
      trial.truth.out = trial.verdict.fault->instead->out;
    }
  }
}

/// A failed relation is about other calls than the trial's own, so no correction excuses it.
void Judge::blame_built_ins(std::span<Trial* const> trials) const {
  std::vector<Trial*> failures;
  std::vector<Record> inputs;
  std::vector<Reply> replies;
  for (Trial* trial : trials) {
    const std::optional<Fault>& fault = trial->verdict.fault;
    if (fault && fault->related.empty() && trial->reply.status == Reply::Status::answered) {
      failures.push_back(trial);
      inputs.push_back(trial->in);
      replies.push_back(trial->reply);
    }
  }

  std::vector<std::optional<Correction>> corrections =
      subject_.corrections(target_, inputs, replies);
  for (std::size_t i = 0; i < failures.size(); ++i) {
    if (corrections.empty()) {
      failures[i]->reply = {Reply::Status::declined, {}, "interrupted"};
      failures[i]->verdict = skipped(Skip::declined);
    } else if (corrections[i] && accepts(*failures[i], corrections[i]->reply)) {
      blame_built_in(failures[i]->verdict, std::move(corrections[i]->error),
                     subject().strict_built_ins);
    }
  }
}

bool Judge::accepts(const Trial& trial, const Reply& other) const {
  // A fault of a learned check has put another answer in the trial's truth.
  const Outcome outcome =
      trial.verdict.fault->instead
          ? judged(trial.in, other).verdict.outcome
          : judge_reply({target_, trial.in, trial.truth, other, subject().terse}, contract_)
                .outcome;
  return outcome == Outcome::passed || outcome == Outcome::excused;
}

/// A leak stays a leak, even where it comes from a convention.
void Judge::blame_convention(Trial& trial) const {
  std::optional<Fault>& fault = trial.verdict.fault;
  if (!fault || !undeclared_ || target_.op->conventions.empty() || !fault->related.empty() ||
      trial.verdict.built_in || trial.reply.status != Reply::Status::answered) {
    return;
  }

  std::call_once(undeclared_->asked,
                 [this] { undeclared_->conventions = undeclared_conventions(subject_, target_); });
  if (undeclared_->conventions == 0) {
    return;
  }

  Target other = target_;
  other.conventions |= undeclared_->conventions;
  const Truth truth = other.truth(trial.in);
  if (!judge_reply({other, trial.in, truth, trial.reply, subject().terse}, contract_).fault) {
    fault = {convention_check, FaultClass::invariant,
             describe_undeclared(*target_.op, undeclared_->conventions)};
  }
}

Judge Judge::as_declared() const {
  Judge judge = *this;
  judge.undeclared_ = nullptr;
  return judge;
}

Trial Judge::try_one(Record in) const {
  std::vector<Record> inputs;
  inputs.push_back(std::move(in));
  return std::move(try_all(std::move(inputs)).front());
}

}  // namespace plumbline::check
