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

/// An Evidence, in the operation's own structs.
template <class In, class Out>
struct Facts {
  In in;
  Out got, right;
  Precision precision;
  Conventions conventions;
};

template <class Op>
class Definition {
 public:
  using In = typename Op::template In<Number>;
  using Out = typename Op::template Out<Number>;
  using Exactly = Answer<typename Op::template Out<Expected>>;
  using Seen = Facts<In, Out>;
  using Measure = std::optional<Residual> (*)(const Seen&);

  Definition(std::string_view summary, Exactly (*answer)(const In&, const Precision&))
      : Definition(summary) {
    op_.answer = [answer](const Record& in, const Precision& precision, Conventions) {
      return packed(answer(unpack<In>(in), precision));
    };
  }

  /// For an operation whose answer depends on what the function declares.
  Definition(std::string_view summary, Exactly (*answer)(const In&, const Precision&, Conventions),
             std::vector<Convention> conventions)
      : Definition(summary) {
    op_.conventions = std::move(conventions);
    op_.answer = [answer](const Record& in, const Precision& precision, Conventions followed) {
      return packed(answer(unpack<In>(in), precision, followed));
    };
  }

  Definition& kinds(std::vector<Kind> with_numbers, std::vector<Kind> without_numbers = {}) {
    op_.kinds_with_numbers = std::move(with_numbers);
    op_.kinds_without_numbers = std::move(without_numbers);
    return *this;
  }

  /// Of the inputs or outputs that have these names.
  Definition& range(std::initializer_list<std::string_view> names, Interval range) {
    for (const std::string_view name : names) {
      set_range(op_, name, range);
    }
    return *this;
  }

  /// `scale` completes "within `ulps` ulps of".
  Definition& bounded(double ulps, std::string_view scale) {
    op_.guarantee = Guarantee::bounded;
    op_.bound += (op_.bound.empty() ? "" : "; ") + std::to_string(static_cast<int>(ulps)) +
                 (ulps == 1 ? " ulp of " : " ulps of ") + std::string(scale);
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
    op_.malformed = [why, of_shape = op_.malformed](const Record& in) {
      const std::string_view reason = of_shape(in);
      return reason.empty() ? why(unpack<In>(in)) : reason;
    };
    return *this;
  }

  Definition& on_boundary(bool (*test)(const Record& in, const Record& got)) {
    op_.on_boundary = test;
    return *this;
  }

  Definition& unrounded(bool (*test)(const In&, const Out& got, bool whole, Conventions)) {
    op_.unrounded = [test](const Record& in, const Record& got, bool whole, Conventions followed) {
      return test(unpack<In>(in), unpack<Out>(got), whole, followed);
    };
    return *this;
  }

  Definition& singularity(Number (*quantity)(const In&)) {
    op_.singularity = [quantity](const Record& in) {
      return std::vector{quantity(unpack<In>(in))};
    };
    return *this;
  }

  /// For an answer that is made of pieces, and is sensitive wherever two of them meet.
  Definition& singularities(std::vector<Number> (*quantities)(const In&)) {
    op_.singularity = [quantities](const Record& in) { return quantities(unpack<In>(in)); };
    return *this;
  }

  Definition& margins(Margins (*of)(const In&, Kind claimed)) {
    op_.margins = [of](const Record& in, Kind claimed, Conventions) {
      return of(unpack<In>(in), claimed);
    };
    return *this;
  }

  Definition& margins(Margins (*of)(const In&, Kind claimed, Conventions)) {
    op_.margins = [of](const Record& in, Kind claimed, Conventions followed) {
      return of(unpack<In>(in), claimed, followed);
    };
    return *this;
  }

  Definition& margin_is_clearance() {
    op_.margin_is_clearance = true;
    return *this;
  }

  Definition& features(std::vector<Number> (*sizes)(const In&)) {
    op_.features = [sizes](const Record& in) { return sizes(unpack<In>(in)); };
    return *this;
  }

  Definition& not_unique(std::vector<InputClass> classes) {
    op_.not_unique = std::move(classes);
    return *this;
  }

  Definition& by_certificate() {
    op_.by_certificate = true;
    return *this;
  }

  Definition& equations_first() {
    op_.equations_first = true;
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
    return add_invariant(name, complaint, Strength::conditioned, measure);
  }

  /// An invariant that defines the answer.
  Definition& equation(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, Strength::defining, measure);
  }

  /// Of the equation just added. See Invariant::separable.
  Definition& separable() {
    op_.invariants.back().separable = true;
    return *this;
  }

  /// An invariant of the outputs alone, which every input's answer meets.
  Definition& always(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, Strength::universal, measure);
  }

  Definition& relation(std::string_view name, std::string_view complaint,
                       Holds (*holds)(const In&, const Out&, Caller&)) {
    op_.relations.push_back(
        {name, complaint, [holds](const Record& in, const Record& out, Caller& caller) {
           return holds(unpack<In>(in), unpack<Out>(out), caller);
         }});
    return *this;
  }

  /// See Relation::seam.
  Definition& seam(std::string_view name, std::string_view complaint,
                   Holds (*holds)(const In&, const Out&, Caller&)) {
    relation(name, complaint, holds).op_.relations.back().seam = true;
    return *this;
  }

  /// These outputs are in steps of the input `from`, or of the way from `from` to `to`.
  Definition& along(std::initializer_list<std::string_view> outputs, std::string_view from,
                    std::string_view to = {}) {
    for (const std::string_view output : outputs) {
      op_.gauges.push_back(gauge_along(op_, output, from, to));
    }
    return *this;
  }

  /// The residuals of these invariants are distances.
  Definition& in_world_units(std::initializer_list<std::string_view> invariants) {
    for (const std::string_view name : invariants) {
      op_.gauges.push_back({name, Unit::world});
    }
    return *this;
  }

  /// The error of these outputs or invariants is an angle.
  Definition& in_degrees(std::initializer_list<std::string_view> names,
                         Number (*degrees)(const Seen&)) {
    for (const std::string_view name : names) {
      op_.gauges.push_back({name, Unit::degrees,
                            [degrees](const Evidence& seen) { return degrees(facts_of(seen)); }});
    }
    return *this;
  }

  /// See Remedy::faults.
  Definition& fix(std::vector<std::string_view> faults, std::string_view advice) {
    op_.remedies.push_back({std::move(faults), advice});
    return *this;
  }

  /// For every other finding, so it comes last.
  Definition& fix(std::string_view advice) { return fix({}, advice); }

  Definition& phrase(std::string_view (*of)(const In&, InputClass)) {
    op_.phrase = [of](const Record& in, InputClass input) { return of(unpack<In>(in), input); };
    return *this;
  }

  operator Operation() { return std::move(op_); }

 private:
  explicit Definition(std::string_view summary)
      : op_(operation_with(Op::name, summary, fields_of<In>(), fields_of<Out>(),
                           main_output_of<Out>())) {}

  static Truth packed(Exactly exact) {
    return {exact.input, pack<Expected>(std::move(exact.out)), exact.demand};
  }

  static Seen facts_of(const Evidence& seen) {
    return {unpack<In>(seen.in), unpack<Out>(seen.got), unpack<Out>(seen.right), seen.precision,
            seen.conventions};
  }

  Definition& add_regime(std::string_view name, std::optional<InputClass> reaches, Build build) {
    op_.regimes.push_back(
        {name, reaches, [typed = std::move(build)](Draw& draw) { return pack(typed(draw)); }});
    return *this;
  }

  Definition& add_invariant(std::string_view name, std::string_view complaint, Strength strength,
                            Measure measure) {
    op_.invariants.push_back({name, complaint, strength,
                              [measure](const Evidence& seen) { return measure(facts_of(seen)); }});
    return *this;
  }

  Operation op_;
};

}  // namespace plumbline::check
