// What the branches of one path say about its values.
#pragma once

#include <optional>

#include "prove/algebra.hpp"

namespace plumbline::prove {

struct Fact {
  enum class Relation : std::uint8_t { at_least, at_most, equal, unequal };

  const Term* term;
  Relation relation;
  Int bound;

  [[nodiscard]] bool holds_for(const Int& value) const;
};

class Facts {
 public:
  void add(const Fact& fact);

  /// The part of `range` that the facts about this very term, or one of its form, leave.
  [[nodiscard]] Interval narrowed(const Term& term, Interval range) const;

  [[nodiscard]] bool rules_out_zero(const Term& term) const;

  /// True only if no input meets them all, which is shown by adding multiples of them. Each
  /// monomial counts as a variable of its own. It adds its cost to `work`.
  [[nodiscard]] bool contradict_each_other(std::uint64_t& work) const;

 private:
  /// Of a form's value.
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
