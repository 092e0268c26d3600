#include "prove/algebra.hpp"

#include <algorithm>
#include <set>

#include "prove/failures.hpp"

namespace plumbline::prove {
namespace {

/// A product with more terms than this, or a higher degree, is not multiplied out.
constexpr std::size_t largest_product = 4096;
constexpr std::size_t highest_degree = 8;

/// These bound the depth of recursion, and the size of a number.
constexpr std::uint32_t deepest_term = 1000;
constexpr unsigned most_bits = 4096;

Int bitwise(Operator op, const Int& a, const Int& b) {
  const unsigned bits = std::max(signed_bits(a), signed_bits(b));
  const Int x = wrapped(a, unsigned_range(bits));
  const Int y = wrapped(b, unsigned_range(bits));
  const Int result = op == Operator::bit_and ? x & y : op == Operator::bit_or ? x | y : x ^ y;
  return wrapped(result, signed_range(bits));
}

Interval hull(const std::vector<Int>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {*low, *high};
}

/// For each sign of the divisor, a quotient is monotonic in both arguments.
Interval quotients(const Interval& a, const Interval& b) {
  std::vector<Int> values;
  for (const Int& divisor : {b.low, b.high, Int(-1), Int(0), Int(1)}) {
    if (b.holds(divisor)) {
      values.push_back(applied(Operator::quotient, a.low, divisor));
      values.push_back(applied(Operator::quotient, a.high, divisor));
    }
  }
  return hull(values);
}

Interval bitwise(Operator op, const Interval& a, const Interval& b) {
  Interval any = signed_range(std::max(a.bits(), b.bits()));
  if (op != Operator::bit_and) {
    return {a.low >= 0 && b.low >= 0 ? 0 : any.low, any.high};
  }
  if (a.low >= 0 || b.low >= 0) {
    return {0, std::min(a.low >= 0 ? a.high : any.high, b.low >= 0 ? b.high : any.high)};
  }
  return any;
}

Polynomial polynomial_of(const Whole& value) {
  if (!value.is_constant()) {
    return *value.term->polynomial;
  }
  return value.is(0) ? Polynomial() : Polynomial{{{Monomial(), value.constant}}};
}

Polynomial reduced(Polynomial p) {
  std::erase_if(p.coefficients, [](const auto& entry) { return entry.second == 0; });
  Int divisor = p.denominator;
  for (auto entry = p.coefficients.begin(); entry != p.coefficients.end() && divisor != 1;
       ++entry) {
    divisor = gcd(divisor, abs(entry->second));
  }
  for (auto& entry : p.coefficients) {
    entry.second /= divisor;
  }
  p.denominator /= divisor;
  return p;
}

/// a + sign b
Polynomial sum_of(const Polynomial& a, const Polynomial& b, int sign) {
  Polynomial sum{{}, a.denominator * b.denominator};
  for (const auto& [monomial, coefficient] : a.coefficients) {
    sum.coefficients[monomial] = coefficient * b.denominator;
  }
  for (const auto& [monomial, coefficient] : b.coefficients) {
    sum.coefficients[monomial] += sign * coefficient * a.denominator;
  }
  return reduced(std::move(sum));
}

Polynomial product_of(const Polynomial& a, const Polynomial& b) {
  Polynomial product{{}, a.denominator * b.denominator};
  for (const auto& [one, x] : a.coefficients) {
    for (const auto& [other, y] : b.coefficients) {
      Monomial both = one + other;
      std::sort(both.begin(), both.end());
      product.coefficients[both] += x * y;
    }
  }
  return reduced(std::move(product));
}

std::size_t degree_of(const Polynomial& p) {
  std::size_t degree = 0;
  for (const auto& entry : p.coefficients) {
    degree = std::max(degree, entry.first.size());
  }
  return degree;
}

bool is_too_large_to_multiply(const Polynomial& a, const Polynomial& b) {
  return a.coefficients.size() * b.coefficients.size() > largest_product ||
         degree_of(a) + degree_of(b) > highest_degree;
}

Int constant_in(const Polynomial& p) {
  const auto found = p.coefficients.find({});
  return found == p.coefficients.end() ? 0 : found->second;
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> powers_in(const Polynomial& p) {
  std::map<std::uint32_t, std::uint32_t> powers;
  for (const auto& entry : p.coefficients) {
    for (const char32_t variable : entry.first) {
      const auto power = std::count(entry.first.begin(), entry.first.end(), variable);
      powers[variable] = std::max<std::uint32_t>(powers[variable], power);
    }
  }
  return {powers.begin(), powers.end()};
}

Interval range_of(Operator op, const Whole& a, const Whole& b) {
  return applied(op, range_of(a), range_of(b));
}

void require_small(const Int& x) {
  if (x != 0 && msb(abs(x)) > most_bits) {
    throw Unfollowed{"computes a number of more than " + std::to_string(most_bits) + " bits"};
  }
}

int precedence_of(Operator op) {
  switch (op) {
    case Operator::input:
      return 3;
    case Operator::add:
    case Operator::subtract:
      return 1;
    case Operator::multiply:
    case Operator::quotient:
    case Operator::remainder:
      return 2;
    default:
      return 0;
  }
}

/// In brackets if it binds less tightly than `least`. It stops once `text` is longer than `room`.
void append_formula(const Whole& value, int least, const std::vector<std::string>& names,
                    std::size_t room, std::string& text) {
  if (text.size() > room) {
    return;
  }
  if (value.is_constant() || value.term->op == Operator::input) {
    text += value.is_constant() ? value.constant.str()
                                : names.at(static_cast<std::size_t>(value.term->left.constant));
    return;
  }

  constexpr std::array symbols{"",     " + ",   " - ", " * ", " / ", " % ",
                               " >> ", " mod ", " & ", " | ", " ^ "};
  const Term& term = *value.term;
  const int own = precedence_of(term.op);
  const bool is_negation = term.op == Operator::subtract && term.left.is(0);
  const bool is_shift = term.op == Operator::floor && is_power_of_two(term.right.constant);
  const Operator shown = term.op == Operator::floor && !is_shift ? Operator::quotient : term.op;

  text += own < least ? "(" : "";
  if (!is_negation) {
    append_formula(term.left, own == 0 ? 2 : own, names, room, text);
  }
  text += is_negation ? "-" : symbols[static_cast<std::size_t>(shown)];
  append_formula(is_shift ? Whole(Int(msb(term.right.constant))) : term.right,
                 own == 0 ? 2 : own + 1, names, room, text);
  text += own < least ? ")" : "";
}

}  // namespace

bool Polynomial::operator<(const Polynomial& other) const {
  return denominator != other.denominator ? denominator < other.denominator
                                          : coefficients < other.coefficients;
}

Int applied(Operator op, const Int& a, const Int& b) {
  switch (op) {
    case Operator::add:
      return a + b;
    case Operator::subtract:
      return a - b;
    case Operator::multiply:
      return a * b;
    case Operator::quotient:
      return b == 0 ? b : a / b;
    case Operator::remainder:
      return b == 0 ? b : a % b;
    case Operator::floor:
      return floor_quotient(a, b);
    case Operator::modulo:
      return floor_remainder(a, b);
    default:
      return bitwise(op, a, b);
  }
}

Interval applied(Operator op, const Interval& a, const Interval& b) {
  if (a.low == a.high && b.low == b.high) {
    const Int value = applied(op, a.low, b.low);
    return {value, value};
  }

  switch (op) {
    case Operator::add:
      return {a.low + b.low, a.high + b.high};
    case Operator::subtract:
      return {a.low - b.high, a.high - b.low};
    case Operator::multiply:
      return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Operator::quotient:
      return quotients(a, b);
    case Operator::remainder: {
      const Int most = std::max<Int>(b.magnitude() - 1, 0);
      return common({-most, most}, {std::min<Int>(a.low, 0), std::max<Int>(a.high, 0)});
    }
    case Operator::floor:
      return {floor_quotient(a.low, b.low), floor_quotient(a.high, b.low)};
    case Operator::modulo:
      return floor_quotient(a.low, b.low) == floor_quotient(a.high, b.low)
                 ? Interval{floor_remainder(a.low, b.low), floor_remainder(a.high, b.low)}
                 : Interval{0, b.low - 1};
    default:
      return bitwise(op, a, b);
  }
}

Interval range_of(const Whole& value) {
  return value.is_constant() ? Interval{value.constant, value.constant} : value.term->range;
}

unsigned trailing_zeros(const Whole& value) {
  if (value.is_constant()) {
    return value.is(0) ? 0 : lsb(abs(value.constant));
  }
  const Term& term = *value.term;
  return term.polynomial->denominator == 1 ? lsb(gcd(abs(term.scale), abs(term.offset))) : 0;
}

Whole Algebra::input(Interval range) {
  Whole input = new_variable(Operator::input, Int(inputs_.size()), 0, std::move(range));
  inputs_.push_back(input.term);
  return input;
}

Whole Algebra::apply(Operator op, const Whole& a, const Whole& b) {
  if (a.is_constant() && b.is_constant()) {
    Int result = applied(op, a.constant, b.constant);
    require_small(result);
    return result;
  }

  const auto id_of = [](const Whole& value) { return value.is_constant() ? 0 : value.term->id; };
  Key key{op, id_of(a), a.constant, id_of(b), b.constant};
  if (const auto found = results_.find(key); found != results_.end()) {
    return found->second;
  }
  if (++monomials_ > most_monomials) {
    throw TooLarge{"has polynomials of more than " + std::to_string(most_monomials) + " terms"};
  }
  return results_.emplace(std::move(key), computed(op, a, b)).first->second;
}

Whole Algebra::computed(Operator op, const Whole& a, const Whole& b) {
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

Whole Algebra::divided(Operator op, const Whole& a, const Int& divisor) {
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

  const Whole rest =
      apply(op == Operator::floor ? Operator::modulo : Operator::remainder, a, divisor);
  const Polynomial reciprocal{{{Monomial(), divisor < 0 ? -1 : 1}}, abs(divisor)};
  return interned(product_of(sum_of(*term.polynomial, polynomial_of(rest), -1), reciprocal), op, a,
                  divisor, range_of(op, a, divisor));
}

Whole Algebra::masked(Operator op, const Whole& a, const Int& mask) {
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

Whole Algebra::opaque(Operator op, const Whole& a, const Whole& b) {
  return new_variable(op, a, b, range_of(op, a, b));
}

Whole Algebra::new_variable(Operator op, const Whole& a, const Whole& b, Interval range) {
  const Monomial itself(1, static_cast<char32_t>(variables_.size()));
  Whole variable = interned({{{itself, 1}}}, op, a, b, std::move(range));
  variables_.push_back(variable.term);
  return variable;
}

Whole Algebra::interned(Polynomial polynomial, Operator op, const Whole& a, const Whole& b,
                        Interval range) {
  if (degree_of(polynomial) == 0) {
    return constant_in(polynomial);
  }
  if (const auto found = by_polynomial_.find(polynomial); found != by_polynomial_.end()) {
    return Whole(found->second);
  }

  const auto depth_of = [](const Whole& x) { return x.is_constant() ? 0 : x.term->depth; };
  const std::uint32_t depth = std::max(depth_of(a), depth_of(b)) + 1;
  if (depth > deepest_term) {
    throw Unfollowed{"has a chain of more than " + std::to_string(deepest_term) + " operations"};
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
  return Whole(term);
}

const Int& Evaluation::of(const Whole& value) {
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

void mark_inputs(const Whole& value, std::vector<bool>& inputs) {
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

std::string formula_of(const Whole& value, const std::vector<std::string>& names,
                       std::size_t room) {
  std::string text;
  append_formula(value, 0, names, room, text);
  return text.size() > room ? "" : text;
}

}  // namespace plumbline::prove
