// An operation as the drivers see it, with its types erased. definition.hpp is the typed front.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/draw/draw.hpp"
#include "check/model/names.hpp"
#include "check/model/precision.hpp"

namespace plumbline::check {

/// What the oracle says an input is. Finding ids depend on `id`, so it must never change.
struct InputClass {
  std::string_view id;
  std::string_view phrase;

  /// False for input that most libraries rule out, and that `stable` therefore leaves alone.
  bool usual = true;
};

inline constexpr InputClass ordinary{"ordinary", "ordinary input"};
inline constexpr InputClass not_finite_input{"non_finite", "input that is not finite", false};
inline constexpr InputClass result_overflows{"overflow", "a result too large for the type", false};

enum class Demand : std::uint8_t {
  answer,      ///< The fields of `out`, and the invariants.
  any_answer,  ///< The same, but there are numbers that are not unique and so not in `out`.
  not_finite,  ///< Plain arithmetic must pass an infinity or a NaN on to some output.
  nothing,     ///< The input breaks a precondition, or plain arithmetic overflows on it.
};

struct Truth {
  InputClass input;
  BasicRecord<Expected> out;
  Demand demand = Demand::answer;

  /// The answer as a perfect subject would give it.
  [[nodiscard]] Record nearest() const;
};

/// How far a reply is from meeting an invariant. It may be `ulps` ulps of `scale` away.
struct Residual {
  Number error;
  Number scale;
  Number ulps;

  /// The largest input term, where `scale` is a result that can be far smaller. `stable` uses it.
  Number input_scale = 0;
};

struct Invariant {
  std::string_view name;
  std::string_view complaint;

  /// Whether it is one of the equations that define the answer, such as lying on both lines.
  bool defining;

  /// Empty if the reply lacks what it needs. The reply's numbers are finite.
  std::function<std::optional<Residual>(const Record& in, const Record& got, const Record& right,
                                        const Precision&)>
      measure;
};

/// Puts further cases to the subject on behalf of a relation.
class Caller {
 public:
  explicit Caller(Type type) : type_(type) {}
  virtual ~Caller() = default;

  [[nodiscard]] Type type() const { return type_; }

  /// Empty, so that the relation does not apply, if the type does not hold the input exactly, if
  /// the subject has no answer, or if the answer is out of range.
  virtual std::optional<Record> call(std::string_view op, const Record& in) = 0;

  template <class Op>
  std::optional<typename Op::template Out<Number>> run(typename Op::template In<Number> in) {
    const std::optional<Record> out = call(Op::name, pack(std::move(in)));
    if (!out) {
      return std::nullopt;
    }
    return unpack<typename Op::template Out<Number>>(*out);
  }

 private:
  Type type_;
};

/// Empty where a relation does not apply.
using Holds = std::optional<bool>;

struct Relation {
  std::string_view name;
  std::string_view complaint;
  std::function<Holds(const Record& in, const Record& out, Caller&)> holds;
};

/// A family of inputs built on purpose. Most of them fall in the class `reaches`, if it is set.
struct Regime {
  std::string_view name;
  std::optional<InputClass> reaches;
  std::function<Record(Draw&)> build;
};

enum class Guarantee : std::uint8_t { rounded, bounded };

struct Operation {
  std::string_view name;
  std::string_view summary;
  Guarantee guarantee = Guarantee::rounded;
  std::vector<Type> types{Type::f32, Type::f64};
  std::vector<Field> inputs, outputs;

  /// The output that a bare result stands for, and the kind that such a result claims.
  std::optional<std::size_t> main_output;
  std::optional<Kind> kind_of_main_output;

  /// The named constants of a bounded operation, in words.
  std::string bound;

  /// The time that a case takes, where a 2D predicate's is 1. It divides the default case count.
  unsigned cost = 1;

  /// Why fields that each have a right shape do not fit together, or empty.
  std::function<std::string_view(const Record& in)> malformed;

  /// For finite input.
  std::function<Truth(const Record& in, const Precision&)> answer;

  /// Whether no rounding can excuse a wrong decision here. The default is small integer input.
  std::function<bool(const Record& in, const Record& got)> on_boundary;

  /// Quantities that are zero where the input is parallel or singular.
  std::function<std::vector<Number>(const Record& in)> singularity = [](const Record&) {
    return std::vector<Number>();
  };

  /// Quantities of which one is zero where the reply's decision would be right.
  std::function<std::vector<Number>(const Record& in, const Record& got)> vanishing =
      [](const Record&, const Record&) { return std::vector<Number>(); };

  /// The size of a shape that may be far smaller than its distance, which a limited world must
  /// still hold; 0 if there is none.
  std::function<Number(const Record& in)> feature = [](const Record&) { return Number{0}; };

  /// Classes where `exact` picks one of many right answers, and `stable` takes any of them.
  std::vector<InputClass> not_unique;

  /// Whether unit input would leave the operation nothing to do.
  bool normalises = false;

  std::vector<Regime> regimes;
  std::vector<Invariant> invariants;
  std::vector<Relation> relations;

  [[nodiscard]] bool has_kind() const { return outputs.front().role == Role::kind; }
  [[nodiscard]] bool has_type(Type type) const;
  [[nodiscard]] bool is_unique(InputClass input) const;

  /// The right answer to any input, with the rules for `invalid` and `out_of_range` applied.
  [[nodiscard]] Truth truth(Type type, const Record& in) const;
};

class Catalog {
 public:
  explicit Catalog(std::vector<Operation> operations);

  [[nodiscard]] std::span<const Operation> operations() const { return operations_; }
  [[nodiscard]] Names names() const { return names_; }

  /// In any letter case. Throws InputError, with the nearest name.
  [[nodiscard]] const Operation& find(std::string_view name) const;

 private:
  std::vector<Operation> operations_;
  std::vector<std::string_view> names_;
};

/// One function under test. `function` tells apart a subject's several functions for an operation.
struct Target {
  const Operation* op;
  Type type;
  std::string function;

  bool operator==(const Target&) const = default;
};

/// Such as "quat_between/rotation f32".
std::string name_of(const Target& target);

/// A case that names no function is for all of a subject's functions, and the other way round.
bool is_for(const Target& asked, const Target& offered);

struct Case {
  Target target;
  Record in;
};

template <class N>
std::span<const N> numbers_of(const BasicRecord<N>& record, std::size_t field) {
  return std::span(record.numbers).subspan(record.slots[field].offset, record.slots[field].count);
}

bool all_finite(std::span<const Number> numbers);

/// Whether every number is an integer up to 64, for which the textbook's products are exact.
bool small_integers(const Record& record);

/// Sets the main output of an operation that has only one beside its kind.
void choose_sole_output(Operation& op);

/// Whether `number` is what a reply has in this output where the determinant was a NaN.
bool is_not_a_sign(const Field& output, Number number);

/// Whether a field is a decision: a kind, a flag or a sign.
bool is_decision(const Field& field);

}  // namespace plumbline::check
