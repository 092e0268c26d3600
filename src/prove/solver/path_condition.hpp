// A path condition: the constraints that the branches of one path put on its values.
#pragma once

#include <optional>

#include "prove/algebra/terms.hpp"

namespace plumbline::prove {

struct Constraint {
  enum class Relation : std::uint8_t { at_least, at_most, equal, unequal };

  const Term* term;
  Relation relation;
  Int bound;

  [[nodiscard]] bool holds_for(const Int& value) const;
};

class PathCondition {
 public:
  void add(const Constraint& constraint);

  /// The part of `range` that is left by the constraints on terms of this term's form.
  [[nodiscard]] Interval narrowed(const Term& term, Interval range) const;

  [[nodiscard]] bool rules_out_zero(const Term& term) const;

  /// True only if no input meets all constraints, as Fourier-Motzkin elimination shows. Each
  /// monomial counts as a variable of its own. It adds its cost to `work`.
  [[nodiscard]] bool is_unsatisfiable(std::uint64_t& work) const;

 private:
  /// The bounds on one form's value, and the values that it cannot have.
  struct Known {
    const Coefficients* form;
    std::optional<Int> low{}, high{};
    std::vector<Int> holes{};

    void trim();
  };

  void add_for_dividend(const Term& term);
  [[nodiscard]] const Known* find(const Term& term) const;

  /// In the order of the path.
  std::vector<Known> known_;
};

}  // namespace plumbline::prove
