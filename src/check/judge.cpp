#include "check/judge.hpp"

#include <algorithm>
#include <cmath>

#include "check/compare.hpp"

namespace plumbline::check {
namespace {

Verdict failed(std::string_view check, FaultClass fault_class, std::string symptom,
               Error error = {}) {
  return {Outcome::failed, error, Fault{check, fault_class, std::move(symptom)}};
}

Verdict with_outcome(Outcome outcome) { return {outcome, {}, std::nullopt}; }

std::string on(const Truth& truth) { return " for " + std::string(truth.input.phrase); }

Outcome compare_number(const Operation& op, Number got, const Expected& expected) {
  if (op.guarantee == Guarantee::rounded) {
    const bool same =
        got == expected.nearest && std::signbit(got) == std::signbit(expected.nearest);
    return same ? Outcome::passed : Outcome::failed;
  }

  const Number excess = distance(got, expected) - expected.ulps * expected.ulp;
  if (excess + expected.radius <= 0) {
    return Outcome::passed;
  }
  return excess > expected.radius ? Outcome::failed : Outcome::undecided;
}

/// A rounded field's error is in ulps of its largest number, and a bounded one's of its scale.
Verdict compare_field(const Target& target, const Truth& truth, const Record& got,
                      std::size_t field) {
  const Field& output = target.op->outputs[field];
  const auto numbers = numbers_of(got, field);
  const auto expected = numbers_of(truth.out, field);

  Number largest = 0;
  for (const Expected& number : expected) {
    largest = std::max(largest, std::fabs(number.nearest));
  }
  const Number field_ulp = ulp_of(type_of(output, target.type), largest);

  Verdict verdict;
  bool only_zero_signs = true;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Number error = distance(numbers[i], expected[i]);
    const Number ulps = error / (expected[i].ulp == 0 ? field_ulp : expected[i].ulp);
    verdict.error = {std::max(verdict.error.ulps, ulps), std::max(verdict.error.absolute, error)};

    const Outcome outcome = compare_number(*target.op, numbers[i], expected[i]);
    only_zero_signs = only_zero_signs && numbers[i] == expected[i].nearest;
    if (outcome != Outcome::passed && verdict.outcome != Outcome::failed) {
      verdict.outcome = outcome;
    }
  }

  if (verdict.outcome != Outcome::failed) {
    return verdict;
  }
  const std::string name(output.name);
  return only_zero_signs
             ? failed("zero_sign", FaultClass::inaccurate, "gives -0 in " + name + on(truth))
             : failed("value", FaultClass::inaccurate, "gives an inexact " + name + on(truth),
                      verdict.error);
}

/// Keeps the largest error and the gravest outcome. A wrong number outranks a wrong sign of zero.
void absorb(Verdict& total, Verdict part) {
  total.error = {std::max(total.error.ulps, part.error.ulps),
                 std::max(total.error.absolute, part.error.absolute)};

  if (part.fault &&
      (!total.fault || (total.fault->check == "zero_sign" && part.fault->check == "value"))) {
    total.fault = std::move(part.fault);
  }
  if (total.outcome == Outcome::skipped || total.fault || part.outcome == Outcome::undecided) {
    total.outcome = total.fault ? Outcome::failed : part.outcome;
  }
}

void check_invariants(const Target& target, const Record& in, const Truth& truth, const Record& got,
                      Verdict& verdict) {
  const Precision precision(target.type, 128);
  const Record right = truth.nearest();
  for (const Invariant& invariant : target.op->invariants) {
    const std::optional<Residual> residual = invariant.measure(in, got, right, precision);
    if (!residual) {
      continue;
    }

    const Number ulps = residual->error / precision.ulp(residual->scale);
    if (!(ulps <= residual->ulps)) {
      verdict = failed(invariant.name, FaultClass::invariant,
                       std::string(invariant.complaint) + on(truth), {ulps, residual->error});
      return;
    }

    // An answer that is not unique has no other measure of its error.
    const bool unique = truth.demand != Demand::any_answer;
    absorb(verdict,
           {Outcome::passed, unique ? Error{} : Error{ulps, residual->error}, std::nullopt});
  }
}

Verdict judge_answer(const Target& target, const Record& in, const Truth& truth,
                     const Record& reply, bool terse) {
  const Operation& op = *target.op;
  if (const auto field = wrong_decision(op, truth, reply, terse)) {
    return failed(op.outputs[*field].name,
                  op.on_boundary(in, reply) ? FaultClass::boundary : FaultClass::wrong_decision,
                  describe_decision(op, truth, reply, *field));
  }

  const bool decided = is_decision(op.outputs.front()) && in_both(truth, reply, 0);
  Verdict verdict = with_outcome(decided ? Outcome::passed : Outcome::skipped);
  if (!has_numbers(op, truth)) {
    return verdict;
  }
  if (!all_finite(reply.numbers)) {
    return failed("value", FaultClass::non_finite, "gives NaN or infinity" + on(truth));
  }

  const Record got = aligned(op, truth, reply);
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (in_both(truth, got, field) && !is_decision(op.outputs[field])) {
      absorb(verdict, compare_field(target, truth, got, field));
    }
  }
  if (!verdict.fault) {
    check_invariants(target, in, truth, got, verdict);
  }
  return verdict;
}

class SubjectCaller : public Caller {
 public:
  SubjectCaller(Subject& subject, const Target& origin)
      : Caller(origin.type), subject_(subject), origin_(origin) {}

  std::optional<Record> call(std::string_view op, const Record& in) override {
    const Target* target = op == origin_.op->name ? &origin_ : offered(op);
    const auto exact = [this](Number x) { return std::isfinite(x) && round_to(type(), x) == x; };
    if (target == nullptr || !std::all_of(in.numbers.begin(), in.numbers.end(), exact)) {
      return std::nullopt;
    }

    Reply reply = subject_.run_one(*target, in);
    if (reply.status != Reply::Status::answered || !all_finite(reply.out.numbers) ||
        (target->op->has_kind() && reply.out.slots[0].present &&
         reply.out.numbers[0] == static_cast<int>(Kind::out_of_range))) {
      return std::nullopt;
    }
    return std::move(reply.out);
  }

 private:
  [[nodiscard]] const Target* offered(std::string_view op) const {
    for (const Target& target : subject_.info().targets) {
      if (target.type == type() && target.op->name == op) {
        return &target;
      }
    }
    return nullptr;
  }

  Subject& subject_;
  const Target& origin_;
};

}  // namespace

Verdict judge_reply(const Hearing& hearing, const Contract&) {
  const auto& [target, in, truth, reply, terse] = hearing;
  if (reply.status == Reply::Status::declined || truth.demand == Demand::nothing) {
    return with_outcome(Outcome::skipped);
  }
  if (reply.status != Reply::Status::answered) {
    const bool hung = reply.status == Reply::Status::hung;
    return failed("reply", hung ? FaultClass::hang : FaultClass::crash,
                  (hung ? "hangs" : "crashes") + on(truth));
  }

  if (truth.demand != Demand::not_finite) {
    return judge_answer(target, in, truth, reply.out, terse);
  }
  if (!all_finite(reply.out.numbers)) {
    return {};
  }

  // The output that would have shown it may be one that the subject leaves out.
  const auto slots = std::span(reply.out.slots).first(target.op->outputs.size());
  return std::all_of(slots.begin(), slots.end(), [](const ops::Slot& slot) { return slot.present; })
             ? failed("propagation", FaultClass::invariant, "gives only finite numbers" + on(truth))
             : with_outcome(Outcome::skipped);
}

std::vector<Trial> Judge::try_all(std::vector<Record> inputs) const {
  std::vector<Reply> replies = subject_.run(target_, inputs);

  std::vector<Trial> trials;
  trials.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Truth truth = target_.op->truth(target_.type, inputs[i]);
    Verdict verdict =
        judge_reply({target_, inputs[i], truth, replies[i], subject().terse}, contract_);
    trials.push_back(
        {std::move(inputs[i]), std::move(replies[i]), std::move(truth), std::move(verdict)});
    check_relations(trials.back());
  }
  return trials;
}

Trial Judge::try_one(Record in) const {
  std::vector<Record> inputs;
  inputs.push_back(std::move(in));
  return std::move(try_all(std::move(inputs)).front());
}

void Judge::check_relations(Trial& trial) const {
  const std::string_view input = trial.truth.input.id;
  if (trial.verdict.outcome != Outcome::passed || input == not_finite_input.id ||
      input == result_overflows.id) {
    return;
  }

  SubjectCaller caller(subject_, target_);
  const std::vector<Relation>& relations = target_.op->relations;
  for (std::size_t i = 0; i < relations.size() && !trial.verdict.fault; ++i) {
    const Holds holds = relations[i].holds(trial.in, trial.reply.out, caller);
    trial.verdict.relations_applied |= holds ? 1U << i : 0;
    if (holds == false) {
      trial.verdict.outcome = Outcome::failed;
      trial.verdict.fault = {relations[i].name, FaultClass::invariant,
                             std::string(relations[i].complaint) + on(trial.truth)};
    }
  }
}

}  // namespace plumbline::check
