// Judges one reply: deals with refusals, crashes and input that is ruled out, and hands the rest to
// a contract.

#include <algorithm>
#include <cmath>

#include "check/judge/code_judge.hpp"
#include "check/judge/compare.hpp"
#include "check/judge/preconditions.hpp"
#include "check/judge/standards.hpp"

namespace plumbline::check {
namespace {

/// For plain arithmetic on input that is not finite, which must pass that on to some output.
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

bool has_no_sign(const Operation& op, const Record& got) {
  return got.slots[0].count != 0 && is_not_a_sign(op.outputs.front(), got.numbers.front());
}

/// Numbers that come with a refusal mean nothing.
Verdict judge_finiteness(const Hearing& hearing) {
  const Operation& op = *hearing.target.op;
  const Record& got = hearing.reply.out;
  if (!has_any_field(got)) {
    return skipped_because(Skip::no_output);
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

  return skipped_because(has_any_field(got) ? Skip::no_oracle : Skip::no_output);
}

Verdict judge_within(ReplyScope scope, const Hearing& hearing, const Contract& contract) {
  const Reply::Status status = hearing.reply.status;
  if (scope == ReplyScope::nothing) {
    return not_asked(hearing.truth);
  }
  if (status == Reply::Status::declined) {
    return skipped_because(hearing.reply.unusable ? Skip::unusable : Skip::declined);
  }
  if (status != Reply::Status::answered) {
    return status == Reply::Status::hung ? failed(hearing, "reply", FaultClass::hang, "hangs")
                                         : failed(hearing, "reply", FaultClass::crash, "crashes");
  }
  if (const auto& code = hearing.target.op->code) {
    return scope == ReplyScope::all ? code->judge({&hearing, 1}, contract.tolerance).front()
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
  if (scope != ReplyScope::all) {
    return judge_finiteness(hearing);
  }
  if (hearing.truth.demand == Demand::not_finite) {
    return judge_propagation(hearing);
  }
  return contract.standard == Standard::stable ? judge_stable(hearing, contract.tolerance)
                                               : judge_exact(hearing, contract.tolerance);
}

}  // namespace

ReplyScope reply_scope(const Target& target, const Record& in, const Truth& truth,
                       const Contract& contract) {
  if (contract.standard == Standard::exact) {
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
  const ReplyScope scope = reply_scope(hearing.target, hearing.in, hearing.truth, contract);
  Verdict verdict = judge_within(scope, hearing, contract);

  // It is a finding of its own, so that accepting it hides no such fault on valid input.
  if (scope == ReplyScope::drifted && verdict.fault) {
    verdict.fault->check = drifted_check;
    verdict.fault->symptom += ", when a precondition is broken";
  }
  return verdict;
}

}  // namespace plumbline::check
