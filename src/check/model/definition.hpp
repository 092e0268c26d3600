// The builder with which each file in properties/ defines its operation:
//
//   return Definition<ops::Example>("What it computes.", answer).fix("What to do about a fault.");
//
// That much is required. `answer` is the oracle: it takes finite input, and gives its class and the
// exact result. Every other method adds what is special, and says what holds if it is left out.
// Reading, writing, scaling, mutating and shrinking follow from the roles of the fields.
//
// Finding ids are hashes of the names of checks and input classes, and baselines store them, so
// never rename one. A `complaint` is read as "SUBJECT complaint for CLASS OF INPUT".
#pragma once

#include <plumbline/ops.hpp>
#include <utility>

#include "check/model/operation.hpp"

namespace plumbline::check {

/// A Truth in the operation's own struct. `Out` is that struct over Expected.
template <class Out>
struct Answer {
  InputClass input;
  Out out;
  Demand demand = Demand::answer;
};

/// What an invariant sees: an Evidence in the operation's own structs.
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
  using ExactAnswer = Answer<typename Op::template Out<Expected>>;
  using Seen = Facts<In, Out>;
  using Measure = std::optional<Residual> (*)(const Seen&);

  Definition(std::string_view summary, ExactAnswer (*answer)(const In&, const Precision&))
      : Definition(summary) {
    op_.answer = [answer](const Record& in, const Precision& precision, Conventions) {
      return packed(answer(unpack<In>(in), precision));
    };
  }

  /// For an operation that has `conventions`: other definitions of its answer, which a function may
  /// declare that it follows.
  Definition(std::string_view summary,
             ExactAnswer (*answer)(const In&, const Precision&, Conventions),
             std::vector<Convention> conventions)
      : Definition(summary) {
    op_.conventions = std::move(conventions);
    op_.answer = [answer](const Record& in, const Precision& precision, Conventions followed) {
      return packed(answer(unpack<In>(in), precision, followed));
    };
  }

  /// The kinds that come with numbers, and those that do not. `stable` excuses no other kind, but
  /// for `invalid` and `out_of_range`. Default: `ok` or the struct's `main_kind`, and `degenerate`.
  Definition& kinds(std::vector<Kind> with_numbers, std::vector<Kind> without_numbers = {}) {
    op_.kinds_with_numbers = std::move(with_numbers);
    op_.kinds_without_numbers = std::move(without_numbers);
    return *this;
  }

  /// The interval that these outputs are always in, such as t >= 0, or that these inputs keep to in
  /// a limited world. Default: an output that is a length is not negative.
  Definition& range(std::initializer_list<std::string_view> names, Interval range) {
    for (const std::string_view name : names) {
      set_range(op_, name, range);
    }
    return *this;
  }

  /// Says that a number may be "within `ulps` ulps of `scale`". The answer must give each number
  /// that bound, with Precision::within. Default: every number is correctly rounded.
  Definition& bounded(double ulps, std::string_view scale) {
    op_.guarantee = Guarantee::bounded;
    op_.bound += (op_.bound.empty() ? "" : "; ") + std::to_string(static_cast<int>(ulps)) +
                 (ulps == 1 ? " ulp of " : " ulps of ") + std::string(scale);
    return *this;
  }

  /// Default: only f32 and f64. `degree` is the most coordinates that the usual formula multiplies
  /// together, such as 2 for a cross product. A report uses it to tell when a product can overflow.
  Definition& also_integers(int degree) {
    op_.degree = degree;
    op_.types.insert(op_.types.end(), {Type::i32, Type::i64});
    return *this;
  }

  /// The time that a case takes, where a 2D predicate's is 1. It divides the default number of
  /// cases.
  Definition& cost(unsigned times) {
    op_.cost = times;
    return *this;
  }

  /// `why` says why fields that each have a right shape do not fit together, or is empty. The
  /// default regimes know nothing of this, so the operation then needs its own.
  Definition& malformed(std::string_view (*why)(const In&)) {
    op_.malformed = [why, of_shape = op_.malformed](const Record& in) {
      const std::string_view reason = of_shape(in);
      return reason.empty() ? why(unpack<In>(in)) : reason;
    };
    return *this;
  }

  /// Whether a wrong decision has the class `boundary`. Finding ids depend on it, so it must never
  /// change. Default: the input is small integers.
  Definition& on_boundary(bool (*test)(const Record& in, const Record& got)) {
    op_.on_boundary = test;
    return *this;
  }

  /// Whether the usual algorithms decide this case with no rounding, so that nothing excuses a
  /// wrong decision. `whole` says that the input has been scaled to small whole numbers. Some good
  /// algorithms divide, and so round even those. Default: `on_boundary`.
  Definition& unrounded(bool (*test)(const In&, const Out& got, bool whole, Conventions)) {
    op_.unrounded = [test](const Record& in, const Record& got, bool whole, Conventions followed) {
      return test(unpack<In>(in), unpack<Out>(got), whole, followed);
    };
    return *this;
  }

  /// A quantity that is zero where the answer jumps or grows without bound, such as a determinant.
  /// Within rounding of such a zero, the equations may excuse numbers that are far off.
  Definition& singularity(Number (*quantity)(const In&)) {
    op_.singularity = [quantity](const Record& in) {
      return std::vector{quantity(unpack<In>(in))};
    };
    return *this;
  }

  /// The same with several quantities, as for an answer that is made of pieces.
  Definition& singularities(std::vector<Number> (*quantities)(const In&)) {
    op_.singularity = [quantities](const Record& in) { return quantities(unpack<In>(in)); };
    return *this;
  }

  /// How far an input is from a decision that it does not have; see Margins. A flag is claimed as
  /// `hit` or `none`, and a sign as `ok`. Default, or if empty: nearby inputs are searched for it.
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

  /// Says that the inputs are all points of two bodies, and the first margin is the gap between
  /// them or the depth of their overlap. Such a margin is compared with the ulp of the scene, since
  /// where two directions tie no single number moves it.
  Definition& margin_is_clearance() {
    op_.margin_is_clearance = true;
    return *this;
  }

  /// The sizes of shapes that may be far smaller than their distance, such as a radius. A limited
  /// world keeps them above its smallest size, as it does lengths and the steps between points.
  Definition& features(std::vector<Number> (*sizes)(const In&)) {
    op_.features = [sizes](const Record& in) { return sizes(unpack<In>(in)); };
    return *this;
  }

  /// Classes of input where `exact` picks one of many right answers. `stable` takes any reply that
  /// meets the equations.
  Definition& not_unique(std::vector<InputClass> classes) {
    op_.not_unique = std::move(classes);
    return *this;
  }

  /// Says that under either contract any reply which meets the invariants is right, and the
  /// oracle's numbers are only an example. Only a single decision, such as a kind, is still
  /// compared.
  Definition& by_certificate() {
    op_.by_certificate = true;
    return *this;
  }

  /// At a singularity, reports a broken equation in place of the wrong decision that it comes with.
  /// It exists only to keep the ids of old findings; a new operation does not need it.
  Definition& equations_first() {
    op_.equations_first = true;
    return *this;
  }

  /// For an operation that normalises its input, which `stable` therefore must not do beforehand.
  Definition& normalises() {
    op_.normalises = true;
    return *this;
  }

  using Build = std::function<In(Draw&)>;

  /// A family of inputs that is built on purpose. The first must be plain random input. Default:
  /// the regimes of check/draw/default_regimes.hpp, which any regime here replaces.
  Definition& regime(std::string_view name, Build build) {
    return add_regime(name, std::nullopt, std::move(build));
  }

  /// A regime that draws every field in the same way, such as with `&Draw::point3`.
  template <class Value>
  Definition& regime(std::string_view name, Value (Draw::*each)()) {
    return regime(name, [each](Draw& draw) {
      In in;
      in.fields([&](std::string_view, Role, Value& member) { member = (draw.*each)(); });
      return in;
    });
  }

  /// A regime that is named for the class which most of its cases are in.
  Definition& regime(InputClass reaches, Build build) {
    return add_regime(reaches.id, reaches, std::move(build));
  }

  /// A residual of the reply that must be small. `stable` gives it more room where the input is
  /// ill-conditioned.
  Definition& invariant(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, Strength::conditioned, measure);
  }

  /// An invariant that defines the answer, such as "the point is on both lines".
  Definition& equation(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, Strength::defining, measure);
  }

  /// Lets ill-conditioned outputs meet the equation just added one at a time.
  Definition& separable() {
    op_.invariants.back().separable = true;
    return *this;
  }

  /// An invariant that holds for every input, such as unit length, so `stable` never relaxes it.
  Definition& always(std::string_view name, std::string_view complaint, Measure measure) {
    return add_invariant(name, complaint, Strength::universal, measure);
  }

  /// A rule across several calls, under `exact` only. The catalog adds one to each rounded
  /// operation that makes a decision: scaling by a power of two does not change it.
  Definition& relation(std::string_view name, std::string_view complaint,
                       Holds (*holds)(const In&, const Out&, Caller&)) {
    op_.relations.push_back(
        {name, complaint, [holds](const Record& in, const Record& out, Caller& caller) {
           return holds(unpack<In>(in), unpack<Out>(out), caller);
         }});
    return *this;
  }

  /// A relation that holds under both contracts. See Relation::seam.
  Definition& seam(std::string_view name, std::string_view complaint,
                   Holds (*holds)(const In&, const Out&, Caller&)) {
    relation(name, complaint, holds).op_.relations.back().seam = true;
    return *this;
  }

  /// Has reports state the error of these parameters as a distance. They count steps of the input
  /// `from`, or of the way from `from` to `to`. Default: an output's unit follows from its role.
  Definition& along(std::initializer_list<std::string_view> outputs, std::string_view from,
                    std::string_view to = {}) {
    for (const std::string_view output : outputs) {
      op_.error_units.push_back(error_unit_along(op_, output, from, to));
    }
    return *this;
  }

  /// The residuals of these invariants are distances. Default: a residual is a plain number.
  Definition& in_world_units(std::initializer_list<std::string_view> invariants) {
    for (const std::string_view name : invariants) {
      op_.error_units.push_back({name, Unit::world});
    }
    return *this;
  }

  /// The error of these outputs or invariants is an angle.
  Definition& in_degrees(std::initializer_list<std::string_view> names,
                         Number (*degrees)(const Seen&)) {
    for (const std::string_view name : names) {
      op_.error_units.push_back({name, Unit::degrees, [degrees](const Evidence& seen) {
                                   return degrees(facts_of(seen));
                                 }});
    }
    return *this;
  }

  /// The remedy for the faults that it names (see Remedy::faults), which are then one problem. The
  /// first remedy that fits a finding is its fix.
  Definition& fix(std::vector<std::string_view> faults, std::string_view advice) {
    op_.remedies.push_back({std::move(faults), advice});
    return *this;
  }

  /// The remedy for every other finding. It is required, and comes last.
  Definition& fix(std::string_view advice) { return fix({}, advice); }

  /// Better words for a case than its class has, such as "a nearly singular matrix", or empty.
  Definition& phrase(std::string_view (*of)(const In&, InputClass)) {
    op_.phrase = [of](const Record& in, InputClass input) { return of(unpack<In>(in), input); };
    return *this;
  }

  operator Operation() { return std::move(op_); }

 private:
  explicit Definition(std::string_view summary)
      : op_(operation_with(Op::name, summary, fields_of<In>(), fields_of<Out>(),
                           main_output_of<Out>())) {}

  static Truth packed(ExactAnswer exact) {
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
