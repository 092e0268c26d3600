// An operation as the drivers see it, with the types of its structs erased, and the catalog of
// them.
//
//   definition.hpp   the typed builder with which an operation is written; read it first
//   field, record    the description of an input or output, and its numbers
//   truth, checks    the oracle's answer; invariants and relations
//   groups, scene    which numbers belong together, and how a whole input moves and scales
//   subject          the code under test
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/model/checks.hpp"
#include "check/model/names.hpp"
#include "check/model/truth.hpp"

namespace plumbline::check {

class CodeJudge;
class Draw;

/// A family of inputs built on purpose. Most of them fall in the class `reaches`, if it is set.
struct Regime {
  std::string_view name;
  std::optional<InputClass> reaches;
  std::function<Record(Draw&)> build;

  /// Whether its cases depend on the subject's code. Such a regime comes after all others, and does
  /// not replace the default ones. Its cases are not rescaled or stressed. A baseline's record
  /// leaves them out, so that the record outlives a change to that code.
  bool from_code = false;
};

enum class Unit : std::uint8_t { none, world, degrees };

/// How to state the error of an output or an invariant in a unit that people know.
struct ErrorUnit {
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

/// For an operation that a subject defines: the text that it sent, and the storage for the names.
struct DefinitionText {
  std::string whole;
  std::deque<std::string> names;
};

/// Most members are described at the method of Definition that sets them.
struct Operation {
  std::string_view name;
  std::string_view summary;

  /// Null for a built-in operation.
  std::shared_ptr<const DefinitionText> defined_as;

  /// Its index in the catalog, whose order is that of the reports.
  std::size_t place = 0;

  Guarantee guarantee = Guarantee::rounded;
  std::vector<Type> types{Type::f32, Type::f64};
  std::vector<Field> inputs, outputs;

  /// See Definition::also_integers. It is 0 where it is not known, as for a user's own function.
  int degree = 0;

  /// The kinds that come with numbers, and the others beside `invalid` and `out_of_range`.
  std::vector<Kind> kinds_with_numbers, kinds_without_numbers;

  std::vector<Convention> conventions;

  std::optional<MainOutput> main_output;

  /// The error bounds of a bounded operation, in words.
  std::string bound;

  unsigned cost = 1;
  std::function<std::string_view(const Record& in)> malformed;

  /// The oracle, for finite input. Without one, only a NaN, a crash or a hang is a finding, and any
  /// other reply is skipped for the reason `no_oracle`.
  std::function<Truth(const Record& in, const Precision&, Conventions)> answer;

  /// The oracle of an operation whose answers come from running code in another process, which
  /// takes many inputs at once.
  std::function<std::vector<Truth>(Type, std::span<const Record>, Asked)> answers;

  /// What judges the replies of such an operation, in place of the contracts' usual rules.
  std::shared_ptr<CodeJudge> code;

  std::function<bool(const Record& in, const Record& got)> on_boundary;
  std::function<bool(const Record& in, const Record& got, bool whole, Conventions)> unrounded;

  std::function<std::vector<Number>(const Record& in)> singularity = [](const Record&) {
    return std::vector<Number>();
  };
  std::function<Margins(const Record& in, Kind claimed, Conventions)> margins =
      [](const Record&, Kind, Conventions) { return Margins(); };
  bool margin_is_clearance = false;

  std::function<std::vector<Number>(const Record& in)> features = [](const Record&) {
    return std::vector<Number>();
  };

  std::vector<InputClass> not_unique;
  bool by_certificate = false;
  bool equations_first = false;
  bool normalises = false;

  std::vector<Regime> regimes;
  std::vector<Invariant> invariants;
  std::vector<Relation> relations;

  std::vector<ErrorUnit> error_units;
  std::vector<Remedy> remedies;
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
ErrorUnit error_unit_along(const Operation& op, std::string_view output, std::string_view from,
                           std::string_view to);

}  // namespace plumbline::check
