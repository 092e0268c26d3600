// Symbolic integers: polynomials in a function's inputs, with no limit on their size.
//
// A result that is not a polynomial, such as a remainder, becomes a further variable. Coefficients
// may be fractions, so x >> 4 is (x - r) / 16 with r = x mod 16, and the two stay related.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "prove/algebra/operators.hpp"
#include "prove/algebra/polynomial.hpp"

namespace plumbline::prove {

struct Term;

/// A symbolic integer: a term, or a constant if `term` is null.
struct Expr {
  Expr(Int value = 0) : constant(std::move(value)) {}
  Expr(int value) : constant(value) {}
  explicit Expr(const Term* of) : term(of) {}

  [[nodiscard]] bool is(const Int& value) const { return term == nullptr && constant == value; }
  [[nodiscard]] bool is_constant() const { return term == nullptr; }

  Int constant;
  const Term* term = nullptr;
};

/// A value that depends on the inputs. Two with the same polynomial are the same object.
struct Term {
  std::uint32_t id;
  const Polynomial* polynomial;

  /// The operation that first gave it. For an input, `left` is the index of that input.
  Operator op;
  Expr left, right;
  std::uint32_t depth;

  /// The term is (scale * form + offset) / denominator. So x - y and 2y - 2x + 5 share the form
  /// x - y, and what a branch says of one is known of the other.
  const Coefficients* form;
  Int scale, offset;

  /// Its values for any input that the function's types allow.
  Interval range;

  Powers powers;
};

/// Makes and owns terms. Each function throws TooLarge or Unsupported if they outgrow the limits.
class Algebra {
 public:
  Algebra() = default;
  Algebra(const Algebra&) = delete;
  Algebra& operator=(const Algebra&) = delete;

  /// A variable for the next input.
  Expr input(Interval range);

  Expr apply(Operator op, const Expr& a, const Expr& b);
  Expr add(const Expr& a, const Expr& b) { return apply(Operator::add, a, b); }
  Expr subtract(const Expr& a, const Expr& b) { return apply(Operator::subtract, a, b); }
  Expr multiply(const Expr& a, const Expr& b) { return apply(Operator::multiply, a, b); }

  [[nodiscard]] const std::vector<const Term*>& inputs() const { return inputs_; }
  [[nodiscard]] const Term& variable(std::uint32_t index) const { return *variables_[index]; }

 private:
  using Key = std::tuple<Operator, std::uint32_t, Int, std::uint32_t, Int>;

  Expr computed(Operator op, const Expr& a, const Expr& b);
  Expr divided(Operator op, const Expr& a, const Int& divisor);
  Expr masked(Operator op, const Expr& a, const Int& mask);
  Expr new_variable(Operator op, const Expr& a, const Expr& b, Interval range);
  Expr opaque(Operator op, const Expr& a, const Expr& b);
  Expr interned(Polynomial polynomial, Operator op, const Expr& a, const Expr& b, Interval range);

  std::deque<Term> terms_;
  std::map<Polynomial, const Term*> by_polynomial_;
  std::set<Coefficients> forms_;
  std::map<Key, Expr> results_;
  std::vector<const Term*> inputs_, variables_;
  std::size_t monomials_ = 0;
};

Interval range_of(const Expr& value);

/// The greatest power of two that is known to divide it, as an exponent.
unsigned trailing_zeros(const Expr& value);

/// The values of terms at one concrete input.
class Evaluation {
 public:
  explicit Evaluation(const std::vector<Int>& point) : point_(point) {}

  const Int& of(const Expr& value);

 private:
  const std::vector<Int>& point_;
  std::unordered_map<const Term*, Int> known_;
};

/// Sets `inputs[i]` for each input i that the value depends on.
void mark_inputs(const Expr& value, std::vector<bool>& inputs);

}  // namespace plumbline::prove
