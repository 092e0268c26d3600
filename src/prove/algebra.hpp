// Integer values as polynomials in a function's inputs, with no limit on their size.
//
// What is no polynomial, such as a remainder, becomes a further variable. Coefficients may be
// fractions, so x >> 4 is (x - r) / 16 with r = x mod 16, and the two stay related.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "prove/integers.hpp"

namespace plumbline::prove {

/// The indices of its variables in rising order, each as often as its power. The empty one is 1.
using Monomial = std::u32string;

/// No coefficient is 0.
using Coefficients = std::map<Monomial, Int>;

/// In lowest terms, with a positive denominator. Its value is always an integer.
struct Polynomial {
  Coefficients coefficients;
  Int denominator = 1;

  bool operator<(const Polynomial& other) const;
};

struct Term;

/// A term, or else a constant.
struct Whole {
  Whole(Int value = 0) : constant(std::move(value)) {}
  Whole(int value) : constant(value) {}
  explicit Whole(const Term* of) : term(of) {}

  [[nodiscard]] bool is(const Int& value) const { return term == nullptr && constant == value; }
  [[nodiscard]] bool is_constant() const { return term == nullptr; }

  Int constant;
  const Term* term = nullptr;
};

/// `quotient` and `remainder` are C's, and give 0 for a divisor of 0. `floor` and `modulo` round
/// down, and take a positive constant.
enum class Operator : std::uint8_t {
  input,
  add,
  subtract,
  multiply,
  quotient,
  remainder,
  floor,
  modulo,
  bit_and,
  bit_or,
  bit_xor,
};

Int applied(Operator op, const Int& a, const Int& b);

/// An interval that holds every such result.
Interval applied(Operator op, const Interval& a, const Interval& b);

/// A value that depends on the inputs. Two with the same polynomial are the same object.
struct Term {
  std::uint32_t id;
  const Polynomial* polynomial;

  /// How it was first computed. An input has its place as `left`.
  Operator op;
  Whole left, right;
  std::uint32_t depth;

  /// It is (scale form + offset) / denominator. Terms that differ only by a constant factor and a
  /// constant summand share a form, so what a branch says of one is known of them all.
  const Coefficients* form;
  Int scale, offset;

  /// For any input of the function's types.
  Interval range;

  /// The variables of its polynomial, each with its highest power.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> powers;
};

/// Owns its terms. Each function throws TooLarge or Unfollowed if they outgrow the limits.
class Algebra {
 public:
  Algebra() = default;
  Algebra(const Algebra&) = delete;
  Algebra& operator=(const Algebra&) = delete;

  /// The next input.
  Whole input(Interval range);

  Whole apply(Operator op, const Whole& a, const Whole& b);
  Whole add(const Whole& a, const Whole& b) { return apply(Operator::add, a, b); }
  Whole subtract(const Whole& a, const Whole& b) { return apply(Operator::subtract, a, b); }
  Whole multiply(const Whole& a, const Whole& b) { return apply(Operator::multiply, a, b); }

  [[nodiscard]] const std::vector<const Term*>& inputs() const { return inputs_; }
  [[nodiscard]] const Term& variable(std::uint32_t index) const { return *variables_[index]; }

 private:
  using Key = std::tuple<Operator, std::uint32_t, Int, std::uint32_t, Int>;

  Whole computed(Operator op, const Whole& a, const Whole& b);
  Whole divided(Operator op, const Whole& a, const Int& divisor);
  Whole masked(Operator op, const Whole& a, const Int& mask);
  Whole new_variable(Operator op, const Whole& a, const Whole& b, Interval range);
  Whole opaque(Operator op, const Whole& a, const Whole& b);
  Whole interned(Polynomial polynomial, Operator op, const Whole& a, const Whole& b,
                 Interval range);

  std::deque<Term> terms_;
  std::map<Polynomial, const Term*> by_polynomial_;
  std::set<Coefficients> forms_;
  std::map<Key, Whole> results_;
  std::vector<const Term*> inputs_, variables_;
  std::size_t monomials_ = 0;
};

Interval range_of(const Whole& value);

/// The greatest power of two that is known to divide it, as an exponent.
unsigned trailing_zeros(const Whole& value);

/// Terms at one input.
class Evaluation {
 public:
  explicit Evaluation(const std::vector<Int>& point) : point_(point) {}

  const Int& of(const Whole& value);

 private:
  const std::vector<Int>& point_;
  std::unordered_map<const Term*, Int> known_;
};

/// Marks the inputs that it depends on.
void mark_inputs(const Whole& value, std::vector<bool>& inputs);

/// As it was computed, such as "(b.x - a.x) * 2". Empty if that takes over `room` characters.
std::string formula_of(const Whole& value, const std::vector<std::string>& names, std::size_t room);

}  // namespace plumbline::prove
