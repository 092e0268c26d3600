// The typed front of an Operation, with which each file in properties/ is written.
#pragma once

#include <plumbline/ops.hpp>
#include <utility>

#include "check/model/operation.hpp"

namespace plumbline::check {

/// `Out` is an operation's output struct over Expected.
template <class Out>
struct Answer {
  InputClass input;
  Out out;
  Demand demand = Demand::answer;
};

/// An answer that is a kind and no numbers.
template <class Out>
Answer<Out> only(InputClass input, Kind kind) {
  Answer<Out> answer{input, {}};
  answer.out.kind = kind;
  return answer;
}

/// What an invariant looks at. `right` is the oracle's answer, rounded.
template <class In, class Out>
struct Facts {
  In in;
  Out got, right;
  Precision precision;
};

template <class Op>
class Definition {
 public:
  using In = typename Op::template In<Number>;
  using Out = typename Op::template Out<Number>;
  using Exactly = Answer<typename Op::template Out<Expected>>;
  using Seen = Facts<In, Out>;
  using Measure = std::optional<Residual> (*)(const Seen&);

  Definition(std::string_view summary, Exactly (*answer)(const In&, const Precision&)) {
    op_.name = Op::name;
    op_.summary = summary;
    op_.inputs = fields_of<In>();
    op_.outputs = fields_of<Out>();
    choose_sole_output(op_);
    op_.malformed = [](const Record&) { return std::string_view(); };
    op_.on_boundary = [](const Record& in, const Record&) { return small_integers(in); };
    op_.answer = [answer](const Record& in, const Precision& precision) {
      Exactly exact = answer(unpack<In>(in), precision);
      return Truth{exact.input, pack<Expected>(std::move(exact.out)), exact.demand};
    };
  }

  /// `scale` completes "within `ulps` ulps of".
  Definition& bounded(double ulps, std::string_view scale) {
    op_.guarantee = Guarantee::bounded;
    op_.bound += (op_.bound.empty() ? "" : "; ") + std::to_string(static_cast<int>(ulps)) +
                 (ulps == 1 ? " ulp of " : " ulps of ") + std::string(scale);
    return *this;
  }

  /// For an operation with several outputs: what a bare result stands for, and the kind it claims.
  Definition& main_output(std::string_view name, std::optional<Kind> kind = {}) {
    for (std::size_t field = 0; field < op_.outputs.size(); ++field) {
      op_.main_output = op_.outputs[field].name == name ? field : op_.main_output;
    }
    op_.kind_of_main_output = kind;
    return *this;
  }

  Definition& also_integers() {
    op_.types.insert(op_.types.end(), {Type::i32, Type::i64});
    return *this;
  }

  Definition& cost(unsigned times) {
    op_.cost = times;
    return *this;
  }

  Definition& malformed(std::string_view (*why)(const In&)) {
    op_.malformed = [why](const Record& in) { return why(unpack<In>(in)); };
    return *this;
  }

  Definition& on_boundary(bool (*test)(const Record& in, const Record& got)) {
    op_.on_boundary = test;
    return *this;
  }

  /// It also stands for what vanishes when a subject decides otherwise, unless that is given.
  Definition& singularity(Number (*quantity)(const In&)) {
    op_.singularity = [quantity](const Record& in) {
      return std::vector{quantity(unpack<In>(in))};
    };
    op_.vanishing = [measure = op_.singularity](const Record& in, const Record&) {
      return measure(in);
    };
    return *this;
  }

  /// For an answer that is made of pieces, and is sensitive wherever two of them meet.
  Definition& singularities(std::vector<Number> (*quantities)(const In&)) {
    op_.singularity = [quantities](const Record& in) { return quantities(unpack<In>(in)); };
    return *this;
  }

  Definition& vanishing(std::vector<Number> (*quantities)(const In&, const Out& got)) {
    op_.vanishing = [quantities](const Record& in, const Record& got) {
      return quantities(unpack<In>(in), unpack<Out>(got));
    };
    return *this;
  }

  Definition& feature(Number (*size)(const In&)) {
    op_.feature = [size](const Record& in) { return size(unpack<In>(in)); };
    return *this;
  }

  Definition& not_unique(std::vector<InputClass> classes) {
    op_.not_unique = std::move(classes);
    return *this;
  }

  Definition& normalises() {
    op_.normalises = true;
    return *this;
  }

  using Build = std::function<In(Draw&)>;

  Definition& regime(std::string_view name, Build build) {
    return add_regime(name, std::nullopt, std::move(build));
  }

  /// A regime that is named for the class which it reaches.
  Definition& regime(InputClass reaches, Build build) {
    return add_regime(reaches.id, reaches, std::move(build));
  }

  Definition& invariant(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, false, measure);
  }

  /// An invariant that defines the answer.
  Definition& equation(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, true, measure);
  }

  Definition& relation(std::string_view name, std::string_view complaint,
                       Holds (*holds)(const In&, const Out&, Caller&)) {
    op_.relations.push_back(
        {name, complaint, [holds](const Record& in, const Record& out, Caller& caller) {
           return holds(unpack<In>(in), unpack<Out>(out), caller);
         }});
    return *this;
  }

  operator Operation() { return std::move(op_); }

 private:
  Definition& add_regime(std::string_view name, std::optional<InputClass> reaches, Build build) {
    op_.regimes.push_back(
        {name, reaches, [typed = std::move(build)](Draw& draw) { return pack(typed(draw)); }});
    return *this;
  }

  Definition& add_invariant(std::string_view name, std::string_view complaint, bool defining,
                            Measure measure) {
    op_.invariants.push_back(
        {name, complaint, defining,
         [measure](const Record& in, const Record& got, const Record& right,
                   const Precision& precision) {
           return measure({unpack<In>(in), unpack<Out>(got), unpack<Out>(right), precision});
         }});
    return *this;
  }

  Operation op_;
};

}  // namespace plumbline::check
