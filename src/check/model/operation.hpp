// An operation as the drivers see it, with its types erased. definition.hpp is the typed front.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/model/convention.hpp"
#include "check/model/names.hpp"
#include "check/model/precision.hpp"

namespace plumbline::check {

class CodeJudge;
class Draw;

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

/// The two classes of an operation that has no oracle, by what its fields' roles allow.
inline constexpr InputClass valid_input{"valid", "valid input"};
inline constexpr InputClass outside_roles{"outside_roles",
                                          "input that its roles or ranges rule out", false};

/// Where the user's own code divides by zero or overflows its type, in exact arithmetic too.
inline constexpr InputClass outside_domain{"outside_domain", "a pole of its formula", false};

enum class Demand : std::uint8_t {
  answer,      ///< The fields of `out`, and the invariants.
  any_answer,  ///< The same, but there are numbers that are not unique and so not in `out`.
  not_finite,  ///< Plain arithmetic must pass an infinity or a NaN on to some output.
  nothing,     ///< The input breaks a precondition, or plain arithmetic overflows on it.
  unknown,     ///< There is no oracle to ask.
};

struct Truth {
  InputClass input;
  BasicRecord<Expected> out;
  Demand demand = Demand::answer;

  /// A hash of the decisions that the code which gave it made, or 0 if it made none.
  std::uint64_t path = 0;

  /// The answer as a perfect subject would give it.
  [[nodiscard]] Record nearest() const;
};

/// A nearby input has been moved off a case by a few ulps, and so need not keep to its roles.
enum class Asked : bool { as_a_case, nearby };

/// How far a reply is from meeting an invariant. It may be `ulps` ulps of `scale` away.
struct Residual {
  Number error;
  Number scale;
  Number ulps;

  /// The largest input term, where `scale` is a result that can be far smaller. `stable` uses it.
  Number input_scale = 0;
};

/// What `stable` makes of an invariant where the input's rounding moves the answer far.
enum class Strength : std::uint8_t {
  conditioned,  ///< It gets as much more room as the numbers do.
  defining,     ///< The same, and it vouches for an answer that cannot be compared with the truth.
  universal,    ///< It holds for every input, and so conditioning never relaxes it.
};

/// A reply, with all that an invariant may look at. `right` is the oracle's answer, rounded.
struct Evidence {
  const Record& in;
  const Record& got;
  const Record& right;
  Precision precision;
  Conventions conventions = 0;
};

struct Invariant {
  std::string_view name;
  std::string_view complaint;
  Strength strength;

  /// Empty if the reply lacks what it needs. The reply's numbers are finite.
  std::function<std::optional<Residual>(const Evidence&)> measure;

  /// Whether the usual algorithms find the outputs apart, as two quotients, so that near a
  /// singularity each may meet the equation while they disagree with each other.
  bool separable = false;
};

/// How far an input is from having some decision. It has the decision, or is on the border of
/// those that do, where all the quantities of one of the lists are zero.
using Margins = std::vector<std::vector<Number>>;

/// Puts further cases to the subject on behalf of a relation.
class Caller {
 public:
  Caller(Type type, Conventions conventions) : type_(type), conventions_(conventions) {}
  virtual ~Caller() = default;

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] Conventions conventions() const { return conventions_; }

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
  Conventions conventions_;
};

/// Empty where a relation does not apply.
using Holds = std::optional<bool>;

struct Relation {
  std::string_view name;
  std::string_view complaint;
  std::function<Holds(const Record& in, const Record& out, Caller&)> holds;

  /// Whether it is about the seam between neighbouring shapes, which no rounding may open. Every
  /// subject is held to it under either contract, in batches, so its calls must be of the same
  /// operation and must not depend on each other's replies.
  bool seam = false;
};

/// A family of inputs built on purpose. Most of them fall in the class `reaches`, if it is set.
struct Regime {
  std::string_view name;
  std::optional<InputClass> reaches;
  std::function<Record(Draw&)> build;

  /// Whether its cases depend on the subject's code. Such a regime comes after the default ones if
  /// there are no others. Its cases are not rescaled, stressed or recorded in a baseline.
  bool from_code = false;
};

enum class Unit : std::uint8_t { none, world, degrees };

/// How to state the error of an output or an invariant in a unit that people know.
struct Gauge {
  std::string_view name;
  Unit unit;

  /// Null if the error is in that unit already.
  std::function<Number(const Evidence&)> size{};
};

/// The known remedy for a kind of fault.
struct Remedy {
  /// Each is a check, a class of fault or a class of input, or several such as "kind/behind". The
  /// remedy is for a finding that has all the parts of one of them. With none, it is for any.
  std::vector<std::string_view> faults;
  std::string_view advice;
};

enum class Guarantee : std::uint8_t { rounded, bounded };

/// A definition as a subject gave it, and the strings that the operation's names are views of.
struct DefinitionText {
  std::string whole;
  std::deque<std::string> names;
};

struct Operation {
  std::string_view name;
  std::string_view summary;

  /// Null for a built-in operation.
  std::shared_ptr<const DefinitionText> defined_as;

  /// In its catalog, which is the order of the reports.
  std::size_t place = 0;

  Guarantee guarantee = Guarantee::rounded;
  std::vector<Type> types{Type::f32, Type::f64};
  std::vector<Field> inputs, outputs;

  /// The kinds that come with numbers, and the others beside `invalid` and `out_of_range`.
  std::vector<Kind> kinds_with_numbers, kinds_without_numbers;

  std::vector<Convention> conventions;

  std::optional<MainOutput> main_output;

  /// The named constants of a bounded operation, in words.
  std::string bound;

  /// The time that a case takes, where a 2D predicate's is 1. It divides the default case count.
  unsigned cost = 1;

  /// Why fields that each have a right shape do not fit together, or empty.
  std::function<std::string_view(const Record& in)> malformed;

  /// The oracle, for finite input. Without one, only a NaN, a crash or a hang is a finding.
  std::function<Truth(const Record& in, const Precision&, Conventions)> answer;

  /// The oracle of an operation whose answers come from running code in another process, which
  /// takes many inputs at once.
  std::function<std::vector<Truth>(Type, std::span<const Record>, Asked)> answers;

  /// What judges the replies of such an operation, in place of the contracts' usual rules.
  std::shared_ptr<CodeJudge> code;

  /// Whether a wrong decision has the class `boundary`. The default is small integer input.
  /// Finding ids depend on it, so it must never change.
  std::function<bool(const Record& in, const Record& got)> on_boundary;

  /// Whether the usual algorithms decide this case with no rounding, so that nothing excuses the
  /// reply's decision. `whole` says that `in` has been scaled to small whole numbers. Left out, it
  /// is `on_boundary`.
  std::function<bool(const Record& in, const Record& got, bool whole, Conventions)> unrounded;

  /// Quantities that are zero where the answer jumps, or grows without bound.
  std::function<std::vector<Number>(const Record& in)> singularity = [](const Record&) {
    return std::vector<Number>();
  };

  /// For a decision that the input does not have. A flag is `hit` or `none`, and a sign is `ok`.
  /// With no margins, nearby inputs are searched for the decision.
  std::function<Margins(const Record& in, Kind claimed, Conventions)> margins =
      [](const Record&, Kind, Conventions) { return Margins(); };

  /// The inputs are the points of two bodies, and the one margin is their gap or their depth.
  bool margin_is_clearance = false;

  /// The sizes of shapes that may be far smaller than their distance, which a limited world must
  /// still hold.
  std::function<std::vector<Number>(const Record& in)> features = [](const Record&) {
    return std::vector<Number>();
  };

  /// Classes where `exact` picks one of many right answers, and `stable` takes any of them.
  std::vector<InputClass> not_unique;

  /// Whether any reply that meets the invariants is right, under either contract. The oracle's
  /// numbers are then only an example.
  bool by_certificate = false;

  /// Whether, at a singularity, numbers that break an equation are the finding, rather than the
  /// wrong decision that they come with. Finding ids depend on it.
  bool equations_first = false;

  /// Whether unit input would leave the operation nothing to do.
  bool normalises = false;

  /// With none, a Generator has the default regimes, which know nothing of `malformed`.
  std::vector<Regime> regimes;

  std::vector<Invariant> invariants;
  std::vector<Relation> relations;

  std::vector<Gauge> gauges;

  /// The first that fits a finding is its fix.
  std::vector<Remedy> remedies;

  /// Better words for a case than its class has, or empty. Only reports ask.
  std::function<std::string_view(const Record& in, InputClass)> phrase;

  [[nodiscard]] bool has_kind() const { return outputs.front().role == Role::kind; }
  [[nodiscard]] bool has_type(Type type) const;
  [[nodiscard]] bool is_unique(InputClass input) const;

  [[nodiscard]] bool can_give(Kind kind) const;
  [[nodiscard]] bool has_numbers(Kind kind) const;

  /// The singularities, and the margins of a miss: where the hard cases are.
  [[nodiscard]] std::vector<Number> borders(const Record& in) const;

  /// The right answer to any input, with the rules for `invalid` and `out_of_range` applied.
  [[nodiscard]] Truth truth(Type type, const Record& in, Conventions followed = 0) const;
  [[nodiscard]] std::vector<Truth> truths(Type type, std::span<const Record> cases,
                                          Conventions followed, Asked asked) const;
};

/// An operation keeps its address for as long as any copy of its catalog lives, so targets from a
/// catalog and from a copy that was added to can be compared.
class Catalog {
 public:
  Catalog() = default;
  explicit Catalog(std::vector<Operation> operations);

  /// Throws InputError if the name is taken.
  void add(Operation op);

  [[nodiscard]] std::span<const std::reference_wrapper<const Operation>> operations() const {
    return operations_;
  }
  [[nodiscard]] Names names() const { return names_; }

  /// In any letter case. Throws InputError, with the nearest name.
  [[nodiscard]] const Operation& find(std::string_view name) const;

 private:
  std::vector<std::shared_ptr<const Operation>> owned_;
  std::vector<std::reference_wrapper<const Operation>> operations_;
  std::vector<std::string_view> names_;
};

/// One function under test. `function` tells apart a subject's several functions for an operation.
struct Target {
  const Operation* op;
  Type type;
  std::string function;

  /// What the function has declared. It is the same function whatever it declares.
  Conventions conventions = 0;

  [[nodiscard]] Truth truth(const Record& in) const { return op->truth(type, in, conventions); }

  [[nodiscard]] std::vector<Truth> truths(std::span<const Record> inputs, Asked asked) const {
    return op->truths(type, inputs, conventions, asked);
  }

  bool operator==(const Target& other) const {
    return op == other.op && type == other.type && function == other.function;
  }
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

/// What the roles alone say of an input.
Truth without_oracle(const Operation& op, Type type, const Record& in);

/// An operation with all that follows from its fields alone. With no `main_output`, an output that
/// is the only one beside the kind is the main one.
Operation operation_with(std::string_view name, std::string_view summary, std::vector<Field> inputs,
                         std::vector<Field> outputs, std::optional<MainOutput> main_output = {});

/// Adds the convention of this name. Throws InputError if `op` has none such, or if it clashes.
Conventions with_convention(const Operation& op, Conventions followed, std::string_view name);

std::vector<std::string_view> convention_names(const Operation& op, Conventions followed);

void set_range(Operation& op, std::string_view field, Interval range);

/// For an output that counts steps along the input `from`, or along the way from `from` to `to`.
Gauge gauge_along(const Operation& op, std::string_view output, std::string_view from,
                  std::string_view to);

/// Whether `number` is what a reply has in this output where the determinant was a NaN.
bool is_not_a_sign(const Field& output, Number number);

/// Whether a field is a decision: a kind, a flag or a sign.
bool is_decision(const Field& field);

}  // namespace plumbline::check
