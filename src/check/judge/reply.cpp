// Judges one reply: deals with refusals, crashes and input that is ruled out, and hands the rest to
// a contract.

#include <algorithm>
#include <cmath>

#include "check/judge/code_judge.hpp"
#include "check/judge/compare.hpp"
#include "check/judge/contract_rules.hpp"
#include "check/judge/preconditions.hpp"

namespace plumbline::check {
namespace {

/// For plain arithmetic on input that is not finite, which must pass that on to some output.
Verdict judge_propagation(const Submission& submission) {
  const Record& got = submission.reply.out;
  if (!all_finite(got.numbers)) {
    return {};
  }

  // The output that would have shown it may be one that the subject leaves out.
  const auto slots = std::span(got.slots).first(submission.target.op->outputs.size());
  return std::all_of(slots.begin(), slots.end(), [](const Slot& slot) { return slot.present; })
             ? failed(submission, "propagation", FaultClass::invariant, "gives only finite numbers")
             : with_outcome(Outcome::skipped);
}

bool has_no_sign(const Operation& op, const Record& got) {
  return got.slots[0].count != 0 && is_not_a_sign(op.outputs.front(), got.numbers.front());
}

/// Numbers that come with a refusal mean nothing.
Verdict judge_finiteness(const Submission& submission) {
  const Operation& op = *submission.target.op;
  const Record& got = submission.reply.out;
  if (!has_any_field(got)) {
    return skipped_because(Skip::no_output);
  }
  return says_no_numbers(op, got) || all_finite(got.numbers) ? Verdict{}
                                                             : failed_as_not_finite(submission);
}

/// An infinity may be the right answer, for all that is known.
Verdict judge_without_oracle(const Submission& submission) {
  const Operation& op = *submission.target.op;
  const Record& got = submission.reply.out;
  for (std::size_t field = 0; field < op.outputs.size() && !says_no_numbers(op, got); ++field) {
    for (const Number x : numbers_of(got, field)) {
      if (std::isnan(x) || is_not_a_sign(op.outputs[field], x)) {
        return failed(submission, "value", FaultClass::non_finite, "gives NaN");
      }
    }
  }

  return skipped_because(has_any_field(got) ? Skip::no_oracle : Skip::no_output);
}

Verdict judge_within(ReplyScope scope, const Submission& submission, const Contract& contract) {
  const Reply::Status status = submission.reply.status;
  if (scope == ReplyScope::nothing) {
    return not_asked(submission.truth);
  }
  if (status == Reply::Status::declined) {
    return skipped_because(submission.reply.unusable ? Skip::unusable : Skip::declined);
  }
  if (status != Reply::Status::answered) {
    return status == Reply::Status::hung
               ? failed(submission, "reply", FaultClass::hang, "hangs")
               : failed(submission, "reply", FaultClass::crash, "crashes");
  }
  if (const auto& code = submission.target.op->code) {
    return scope == ReplyScope::all ? code->judge({&submission, 1}, contract.tolerance).front()
                                    : judge_finiteness(submission);
  }
  if (!submission.target.op->answer) {
    return judge_without_oracle(submission);
  }

  // A NaN is the natural determinant of input that is not finite.
  if (has_no_sign(*submission.target.op, submission.reply.out)) {
    return submission.truth.input.id == not_finite_input.id ? Verdict{}
                                                            : failed_as_not_finite(submission);
  }
  if (scope != ReplyScope::all) {
    return judge_finiteness(submission);
  }
  if (submission.truth.demand == Demand::not_finite) {
    return judge_propagation(submission);
  }
  return contract.kind == ContractKind::stable ? judge_stable(submission, contract.tolerance)
                                               : judge_exact(submission, contract.tolerance);
}

}  // namespace

ReplyScope reply_scope(const Target& target, const Record& in, const Truth& truth,
                       const Contract& contract) {
  if (contract.kind == ContractKind::exact) {
    return truth.demand == Demand::nothing ? ReplyScope::nothing : ReplyScope::all;
  }

  // A finding of --degenerate must keep its check when its case is replayed with --input.
  const bool asked_anyway = contract.degenerate && !is_usual_input(*target.op, truth);
  if (contract.as_given && !asked_anyway && !broken_precondition(target, in, truth).empty()) {
    return ReplyScope::drifted;
  }
  if (is_usual_input(*target.op, truth)) {
    return ReplyScope::all;
  }

  // No finite reply can be asked of these two.
  const bool hopeless =
      truth.input.id == not_finite_input.id || truth.input.id == result_overflows.id;
  return contract.degenerate && !hopeless ? ReplyScope::degenerate : ReplyScope::nothing;
}

Verdict not_asked(const Truth& truth) {
  if (truth.input.id == result_overflows.id) {
    return skipped_because(Skip::overflow);
  }
  if (truth.input.id == outside_domain.id) {
    return skipped_because(Skip::no_value);
  }
  return skipped_because(truth.demand == Demand::nothing ? Skip::precondition : Skip::degenerate);
}

Verdict failed_decision(const Submission& submission, std::size_t field) {
  const Operation& op = *submission.target.op;
  const Record& got = submission.reply.out;
  const FaultClass fault_class =
      op.on_boundary(submission.in, got) ? FaultClass::boundary : FaultClass::wrong_decision;
  return {Outcome::failed,
          {},
          Fault{op.outputs[field].name, fault_class,
                describe_decision(op, submission.truth, got, field), field}};
}

Verdict failed_value(const Submission& submission, std::size_t field, Error error, Number allowed) {
  const std::string name(submission.target.op->outputs[field].name);
  Verdict verdict =
      failed(submission, "value", FaultClass::inaccurate, "is inaccurate in " + name, error);
  verdict.fault->field = field;
  verdict.fault->allowed = allowed;
  return verdict;
}

Verdict failed_as_not_finite(const Submission& submission) {
  return failed(submission, "value", FaultClass::non_finite, "gives NaN or infinity");
}

Verdict judge_reply(const Submission& submission, const Contract& contract) {
  const ReplyScope scope =
      reply_scope(submission.target, submission.in, submission.truth, contract);
  Verdict verdict = judge_within(scope, submission, contract);

  // It is a finding of its own, so that accepting it hides no such fault on valid input.
  if (scope == ReplyScope::drifted && verdict.fault) {
    verdict.fault->check = drifted_check;
    verdict.fault->symptom += ", when a precondition is broken";
  }
  return verdict;
}

}  // namespace plumbline::check
