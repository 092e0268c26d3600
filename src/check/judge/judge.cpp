#include "check/judge/judge.hpp"

#include "check/judge/code_judge.hpp"
#include "check/judge/contract_rules.hpp"
#include "check/judge/preconditions.hpp"
#include "check/judge/relations.hpp"
#include "check/judge/result.hpp"
#include "check/judge/undeclared_conventions.hpp"

namespace plumbline::check {
namespace {

void blame_built_in(Verdict& verdict, BuiltInError error, bool is_strict) {
  verdict.built_in = std::make_shared<BuiltInFault>(BuiltInFault{*verdict.fault, std::move(error)});
  if (is_strict) {
    verdict.fault->check = interned(std::string(built_in_check) + verdict.built_in->error.name);
  } else {
    verdict.outcome = Outcome::excused;
    verdict.fault.reset();
  }
}

}  // namespace

Record Judge::prepared(Record in) const {
  if (contract_.kind == ContractKind::exact) {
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
      judge_reply({target_, trial.in, trial.truth, trial.reply, subject().is_external}, contract_);
  return trial;
}

Verdict Judge::without_excuses(const Trial& trial) const {
  const Outcome outcome = trial.verdict.outcome;
  if (contract_.kind != ContractKind::stable || outcome == Outcome::failed ||
      outcome == Outcome::skipped) {
    return trial.verdict;
  }
  return judge_stable({target_, trial.in, trial.truth, trial.reply, subject().is_external},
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
    if (reply_scope(target_, trial.in, trial.truth, contract_) == ReplyScope::nothing) {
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
  std::vector<Submission> submissions;
  for (Trial* trial : trials) {
    const Submission submission{target_, trial->in, trial->truth, trial->reply,
                                subject().is_external};
    if (target_.op->code && trial->reply.status == Reply::Status::answered &&
        reply_scope(target_, trial->in, trial->truth, contract_) == ReplyScope::all) {
      together.push_back(trial);
      submissions.push_back(submission);
    } else {
      trial->verdict = judge_reply(submission, contract_);
    }
  }

  std::vector<Verdict> verdicts = submissions.empty()
                                      ? std::vector<Verdict>()
                                      : target_.op->code->judge(submissions, contract_.tolerance);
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
      failures[i]->verdict = skipped_because(Skip::declined);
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
          : judge_reply({target_, trial.in, trial.truth, other, subject().is_external}, contract_)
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
  if (!judge_reply({other, trial.in, truth, trial.reply, subject().is_external}, contract_).fault) {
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
