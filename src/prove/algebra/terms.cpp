#include "prove/algebra/terms.hpp"

#include <algorithm>

#include "prove/giving_up.hpp"

namespace plumbline::prove {
namespace {

/// A product with more terms than this, or a higher degree, is not multiplied out.
constexpr std::size_t most_product_terms = 4096;
constexpr std::size_t highest_degree = 8;

/// These bound the depth of recursion, and the size of a number.
constexpr std::uint32_t deepest_term = 1000;
constexpr unsigned most_bits = 4096;

Polynomial polynomial_of(const Expr& value) {
  if (!value.is_constant()) {
    return *value.term->polynomial;
  }
  return value.is(0) ? Polynomial() : Polynomial{{{Monomial(), value.constant}}};
}

bool is_too_large_to_multiply(const Polynomial& a, const Polynomial& b) {
  return a.coefficients.size() * b.coefficients.size() > most_product_terms ||
         degree_of(a) + degree_of(b) > highest_degree;
}

Interval range_of(Operator op, const Expr& a, const Expr& b) {
  return applied(op, range_of(a), range_of(b));
}

void require_small(const Int& x) {
  if (x != 0 && msb(abs(x)) > most_bits) {
    throw Unsupported{"computes a number of " + more_than(most_bits, "bits")};
  }
}

}  // namespace

Interval range_of(const Expr& value) {
  return value.is_constant() ? Interval{value.constant, value.constant} : value.term->range;
}

unsigned trailing_zeros(const Expr& value) {
  if (value.is_constant()) {
    return value.is(0) ? 0 : lsb(abs(value.constant));
  }
  const Term& term = *value.term;
  return term.polynomial->denominator == 1 ? lsb(gcd(abs(term.scale), abs(term.offset))) : 0;
}

Expr Algebra::input(Interval range) {
  Expr input = new_variable(Operator::input, Int(inputs_.size()), 0, std::move(range));
  inputs_.push_back(input.term);
  return input;
}

Expr Algebra::apply(Operator op, const Expr& a, const Expr& b) {
  if (a.is_constant() && b.is_constant()) {
    Int result = applied(op, a.constant, b.constant);
    require_small(result);
    return result;
  }

  const auto id_of = [](const Expr& value) { return value.is_constant() ? 0 : value.term->id; };
  Key key{op, id_of(a), a.constant, id_of(b), b.constant};
  if (const auto found = results_.find(key); found != results_.end()) {
    return found->second;
  }
  if (++monomials_ > most_monomials) {
    throw TooLarge{"has polynomials of " + more_than(most_monomials, "terms")};
  }
  return results_.emplace(std::move(key), computed(op, a, b)).first->second;
}

Expr Algebra::computed(Operator op, const Expr& a, const Expr& b) {
  const Polynomial p = polynomial_of(a);
  const Polynomial q = polynomial_of(b);
  switch (op) {
    case Operator::add:
    case Operator::subtract:
      return interned(sum_of(p, q, op == Operator::add ? 1 : -1), op, a, b, range_of(op, a, b));
    case Operator::multiply:
      if (!a.is_constant() && !b.is_constant() && is_too_large_to_multiply(p, q)) {
        return opaque(op, a, b);
      }
      return interned(product_of(p, q), op, a, b, range_of(op, a, b));
    case Operator::quotient:
    case Operator::remainder:
    case Operator::floor:
    case Operator::modulo:
      if (a.is(0) || b.is(0)) {
        return 0;
      }
      return b.is_constant() ? divided(op, a, b.constant) : opaque(op, a, b);
    default:
      if (a.is_constant()) {
        return apply(op, b, a);
      }
      return b.is_constant() ? masked(op, a, b.constant) : opaque(op, a, b);
  }
}

Expr Algebra::divided(Operator op, const Expr& a, const Int& divisor) {
  const Term& term = *a.term;
  if (op == Operator::remainder || op == Operator::modulo) {
    const bool varies_by_multiples = term.polynomial->denominator == 1 && term.scale % divisor == 0;
    if (abs(divisor) == 1 || (varies_by_multiples && term.offset % divisor == 0)) {
      return 0;
    }
    if (varies_by_multiples && op == Operator::modulo) {
      return floor_remainder(term.offset, divisor);
    }
    return opaque(op, a, divisor);
  }

  const Expr rest =
      apply(op == Operator::floor ? Operator::modulo : Operator::remainder, a, divisor);
  const Polynomial reciprocal{{{Monomial(), divisor < 0 ? -1 : 1}}, abs(divisor)};
  return interned(product_of(sum_of(*term.polynomial, polynomial_of(rest), -1), reciprocal), op, a,
                  divisor, range_of(op, a, divisor));
}

Expr Algebra::masked(Operator op, const Expr& a, const Int& mask) {
  if (op == Operator::bit_and && is_power_of_two(mask + 1)) {
    return apply(Operator::modulo, a, mask + 1);
  }
  if (op == Operator::bit_and && is_power_of_two(-mask)) {
    return multiply(apply(Operator::floor, a, -mask), -mask);
  }
  if (op == Operator::bit_xor && mask == -1) {
    return subtract(mask, a);
  }
  return op != Operator::bit_and && mask == 0 ? a : opaque(op, a, mask);
}

Expr Algebra::opaque(Operator op, const Expr& a, const Expr& b) {
  return new_variable(op, a, b, range_of(op, a, b));
}

Expr Algebra::new_variable(Operator op, const Expr& a, const Expr& b, Interval range) {
  const Monomial itself(1, static_cast<char32_t>(variables_.size()));
  Expr variable = interned({{{itself, 1}}}, op, a, b, std::move(range));
  variables_.push_back(variable.term);
  return variable;
}

Expr Algebra::interned(Polynomial polynomial, Operator op, const Expr& a, const Expr& b,
                       Interval range) {
  if (degree_of(polynomial) == 0) {
    return constant_in(polynomial);
  }
  if (const auto found = by_polynomial_.find(polynomial); found != by_polynomial_.end()) {
    return Expr(found->second);
  }

  const auto depth_of = [](const Expr& x) { return x.is_constant() ? 0 : x.term->depth; };
  const std::uint32_t depth = std::max(depth_of(a), depth_of(b)) + 1;
  if (depth > deepest_term) {
    throw Unsupported{"has a chain of " + more_than(deepest_term, "operations")};
  }
  require_small(range.magnitude());
  require_small(polynomial.denominator);
  monomials_ += polynomial.coefficients.size();

  Coefficients form = polynomial.coefficients;
  form.erase(Monomial());
  Int scale = 0;
  for (const auto& entry : form) {
    scale = gcd(scale, abs(entry.second));
  }
  scale = form.begin()->second < 0 ? -scale : scale;
  for (auto& entry : form) {
    entry.second /= scale;
  }

  auto& [stored, term] = *by_polynomial_.emplace(std::move(polynomial), nullptr).first;
  term = &terms_.emplace_back(Term{static_cast<std::uint32_t>(terms_.size() + 1), &stored, op, a, b,
                                   depth, &*forms_.insert(std::move(form)).first, scale,
                                   constant_in(stored), std::move(range), powers_in(stored)});
  return Expr(term);
}

const Int& Evaluation::of(const Expr& value) {
  if (value.is_constant()) {
    return value.constant;
  }
  const Term& term = *value.term;
  if (term.op == Operator::input) {
    return point_[static_cast<std::size_t>(term.left.constant)];
  }
  if (const auto found = known_.find(&term); found != known_.end()) {
    return found->second;
  }
  return known_.emplace(&term, applied(term.op, of(term.left), of(term.right))).first->second;
}

void mark_inputs(const Expr& value, std::vector<bool>& inputs) {
  std::set<const Term*> seen{nullptr};
  for (std::vector<const Term*> open{value.term}; !open.empty();) {
    const Term* term = open.back();
    open.pop_back();
    if (!seen.insert(term).second) {
      continue;
    }
    if (term->op == Operator::input) {
      inputs[static_cast<std::size_t>(term->left.constant)] = true;
    }
    open.insert(open.end(), {term->left.term, term->right.term});
  }
}

}  // namespace plumbline::prove
