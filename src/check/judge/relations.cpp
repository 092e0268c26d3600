#include "check/judge/relations.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/contract_rules.hpp"

namespace plumbline::check {
namespace {

template <class T>
bool all_values_of(std::span<const Number> numbers) {
  // A difference from infinity is never zero. One sum is faster than a branch for each number.
  Number lost = 0;
  for (const Number x : numbers) {
    lost += std::fabs(x - static_cast<T>(x));
  }
  return lost == 0;
}

bool holds_exactly(Type type, std::span<const Number> numbers) {
  if (is_integer(type)) {
    return std::all_of(numbers.begin(), numbers.end(),
                       [type](Number x) { return round_to(type, x) == x; });
  }
  return type == Type::f32 ? all_values_of<float>(numbers) : all_values_of<double>(numbers);
}

bool is_usable(const Operation& op, const Reply& reply) {
  const Record& out = reply.out;
  return reply.status == Reply::Status::answered && all_finite(out.numbers) &&
         !(op.has_kind() && out.slots[0].present &&
           out.numbers[0] == static_cast<int>(Kind::out_of_range));
}

/// Gets each reply from `ask`.
class RelatedCaller : public Caller {
 public:
  using Ask = std::function<Reply(const Target&, const Record&)>;

  RelatedCaller(const SubjectInfo& subject, const Target& origin, Ask ask)
      : Caller(origin.type, origin.conventions),
        subject_(subject),
        origin_(origin),
        ask_(std::move(ask)) {}

  std::optional<Record> call(std::string_view op, const Record& in) override {
    const Target* target = op == origin_.op->name ? &origin_ : offered(op);
    if (target == nullptr || !holds_exactly(type(), in.numbers)) {
      return std::nullopt;
    }

    Reply reply = ask_(*target, in);
    if (!is_usable(*target->op, reply)) {
      return std::nullopt;
    }
    if (log != nullptr) {
      log->push_back({{*target, in}, reply.out});
    }
    return std::move(reply.out);
  }

  std::vector<RelatedCall>* log = nullptr;

 private:
  [[nodiscard]] const Target* offered(std::string_view op) const {
    for (const Target& target : subject_.targets) {
      if (target.type == type() && target.op->name == op) {
        return &target;
      }
    }
    return nullptr;
  }

  const SubjectInfo& subject_;
  const Target& origin_;
  Ask ask_;
};

bool has_finite_answer(const Trial& trial) {
  const std::string_view input = trial.truth.input.id;
  return input != not_finite_input.id && input != result_overflows.id;
}

void fail_relation(const Target& target, const Relation& relation, Trial& trial) {
  const Submission submission{target, trial.in, trial.truth, trial.reply, false};
  trial.verdict.outcome = Outcome::failed;
  trial.verdict.fault =
      failed(submission, relation.name, FaultClass::invariant, relation.complaint).fault;
}

void check_equal_bits(const Target& target, RelatedCaller& caller, Trial& trial) {
  const std::vector<Relation>& relations = target.op->relations;
  for (std::size_t i = 0; i < relations.size() && !trial.verdict.fault; ++i) {
    const Relation& relation = relations[i];
    const Holds holds = relation.seam ? Holds() : relation.holds(trial.in, trial.reply.out, caller);
    trial.verdict.relations_applied |= holds ? 1U << i : 0;
    if (holds == false) {
      fail_relation(target, relation, trial);

      // Once more, to show the other calls: this one's own reply is right.
      caller.log = &trial.verdict.fault->related;
      relation.holds(trial.in, trial.reply.out, caller);
      caller.log = nullptr;
    }
  }
}

/// Under `stable`, a shape may leave its very edge to its neighbour.
bool may_be_left_to_neighbour(const Contract& contract, const Trial& trial) {
  return contract.kind == ContractKind::stable && trial.verdict.fault &&
         trial.verdict.fault->fault_class == FaultClass::boundary;
}

/// The relation runs twice: once to collect its calls, and once with their replies.
void check_seam(Subject& subject, const Target& target, const Contract& contract, std::size_t place,
                std::span<Trial* const> trials) {
  const Relation& relation = target.op->relations[place];
  std::vector<Record> questions;
  RelatedCaller collector(subject.info(), target, [&](const Target&, const Record& in) {
    questions.push_back(in);
    return Reply{Reply::Status::declined, {}, {}};
  });

  std::vector<Trial*> asking;
  for (Trial* trial : trials) {
    const std::size_t before = questions.size();
    const bool open = trial->verdict.fault ? may_be_left_to_neighbour(contract, *trial)
                                           : trial->verdict.outcome != Outcome::skipped;
    if (open && has_finite_answer(*trial) && is_usable(*target.op, trial->reply)) {
      relation.holds(trial->in, trial->reply.out, collector);
    }
    if (questions.size() != before) {
      asking.push_back(trial);
    }
  }
  if (asking.empty()) {
    return;
  }

  std::vector<Reply> replies = subject.run(target, questions);
  auto next = replies.begin();
  RelatedCaller caller(subject.info(), target,
                       [&](const Target&, const Record&) { return std::move(*next++); });
  for (Trial* trial : asking) {
    std::vector<RelatedCall> calls;
    caller.log = &calls;
    const Holds holds = relation.holds(trial->in, trial->reply.out, caller);

    if (holds == true && trial->verdict.fault) {
      trial->verdict = with_outcome(Outcome::excused);
    } else if (holds == false && !trial->verdict.fault) {
      fail_relation(target, relation, *trial);
      trial->verdict.fault->related = std::move(calls);
    }
    trial->verdict.relations_applied |= holds ? 1U << place : 0;
  }
}

}  // namespace

void check_relations(Subject& subject, const Target& target, const Contract& contract,
                     std::span<Trial* const> trials) {
  // Most relations ask for equal bits, which only the exact contract promises. A subject in another
  // process would pay a round trip for each, to learn nothing that the oracle has not said.
  if (contract.kind == ContractKind::exact && contract.tolerance == 0 &&
      !subject.info().is_external) {
    RelatedCaller caller(subject.info(), target, [&](const Target& other, const Record& in) {
      return subject.run_one(other, in);
    });
    for (Trial* trial : trials) {
      if (trial->verdict.outcome == Outcome::passed && has_finite_answer(*trial)) {
        check_equal_bits(target, caller, *trial);
      }
    }
  }

  for (std::size_t place = 0; place < target.op->relations.size(); ++place) {
    if (target.op->relations[place].seam) {
      check_seam(subject, target, contract, place, trials);
    }
  }
}

std::vector<Record> seam_questions(const Target& target, const Record& in) {
  std::vector<Record> questions;
  const SubjectInfo nobody;
  RelatedCaller collector(nobody, target, [&](const Target&, const Record& asked) {
    questions.push_back(asked);
    return Reply{Reply::Status::declined, {}, {}};
  });

  for (const Relation& relation : target.op->relations) {
    for (std::size_t kind = 0; relation.seam && kind < kind_names().size(); ++kind) {
      Record out;
      out.numbers = {static_cast<Number>(kind)};
      out.slots[0] = {0, 1, {}, true};
      relation.holds(in, out, collector);
    }
  }
  return questions;
}

}  // namespace plumbline::check
