#include "prove/solver/bounds.hpp"

#include <algorithm>

namespace plumbline::prove {
namespace {

/// A volume has 2^12 corners, and the test for a circle 3^8 coefficients.
constexpr std::size_t most_coefficients = 1 << 13;

constexpr std::size_t most_remembered = 20'000;

Int factorial(std::size_t n) { return n < 2 ? Int(1) : n * factorial(n - 1); }

/// Row i has, for each k, the i-th Bernstein coefficient of x^k on the range, times degree!. That
/// is the mean of all products of k among `degree` numbers, of which i are the high end and the
/// others the low end.
std::vector<std::vector<Int>> bernstein_matrix(std::size_t degree, const Interval& range) {
  std::vector<std::vector<Int>> rows;
  for (std::size_t i = 0; i <= degree; ++i) {
    std::vector<Int> sums(degree + 1);
    sums[0] = 1;
    for (std::size_t taken = 0; taken < degree; ++taken) {
      for (std::size_t k = taken + 1; k > 0; --k) {
        sums[k] += sums[k - 1] * (taken < i ? range.high : range.low);
      }
    }
    for (std::size_t k = 0; k <= degree; ++k) {
      sums[k] *= factorial(k) * factorial(degree - k);
    }
    rows.push_back(std::move(sums));
  }
  return rows;
}

/// Changes the basis along one axis of the table, whose entries lie `stride` apart.
void transform(std::vector<Int>& table, std::size_t stride,
               const std::vector<std::vector<Int>>& matrix) {
  const std::size_t size = matrix.size();
  std::vector<Int> line(size);
  for (std::size_t block = 0; block < table.size(); block += stride * size) {
    for (std::size_t first = block; first < block + stride; ++first) {
      for (std::size_t k = 0; k < size; ++k) {
        line[k] = table[first + k * stride];
      }
      for (std::size_t i = 0; i < size; ++i) {
        Int& entry = table[first + i * stride];
        entry = 0;
        for (std::size_t k = 0; k < size; ++k) {
          if (!line[k].is_zero()) {
            entry += matrix[i][k] * line[k];
          }
        }
      }
    }
  }
}

/// A polynomial lies between its least and its greatest Bernstein coefficient. Where it is linear
/// in each variable, those are its values at the corners of the box, and so the bound is exact.
Interval bernstein_bound(const Term& term, const Box& ranges, std::size_t size) {
  std::map<char32_t, std::size_t> strides;
  std::size_t stride = 1;
  for (const auto& [variable, power] : term.powers) {
    strides[variable] = stride;
    stride *= power + 1;
  }

  std::vector<Int> table(size);
  for (const auto& [monomial, coefficient] : term.polynomial->coefficients) {
    std::size_t place = 0;
    for (const char32_t variable : monomial) {
      place += strides[variable];
    }
    table[place] = coefficient;
  }

  Int denominator = term.polynomial->denominator;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto [variable, power] = term.powers[i];
    transform(table, strides[variable], bernstein_matrix(power, ranges[i]));
    denominator *= factorial(power);
  }
  const auto [low, high] = std::minmax_element(table.begin(), table.end());
  return {ceiling_quotient(*low, denominator), floor_quotient(*high, denominator)};
}

bool is_variable(const Term& term, const Algebra& algebra) {
  return term.powers.size() == 1 && &algebra.variable(term.powers[0].first) == &term;
}

}  // namespace

std::optional<Interval> BernsteinBounds::bound(const Term& term, const Box& ranges) {
  std::size_t size = 1;
  for (const auto& entry : term.powers) {
    size *= entry.second + 1;
    if (size > most_coefficients) {
      return std::nullopt;
    }
  }

  std::pair<std::uint32_t, std::vector<Int>> key{term.id, {}};
  for (const Interval& range : ranges) {
    key.second.insert(key.second.end(), {range.low, range.high});
  }
  if (const auto found = known_.find(key); found != known_.end()) {
    return found->second;
  }
  if (known_.size() >= most_remembered) {
    known_.clear();
  }
  work += size * ranges.size();
  return known_.emplace(std::move(key), bernstein_bound(term, ranges, size)).first->second;
}

Interval Bounds::of(const Expr& value) {
  if (value.is_constant()) {
    return range_of(value);
  }
  const Term& term = *value.term;
  if (const auto found = known_.find(&term); found != known_.end()) {
    return found->second;
  }

  bernstein_.work += 10;
  Interval range = as_computed(term);
  if (effort_ == Effort::sharp && !is_empty_ && !is_variable(term, algebra_)) {
    range = intersection(range, as_polynomial(term));
  }
  range = condition_.narrowed(term, std::move(range));

  // With no input left, any bound is true. The arithmetic on intervals needs one that is not empty.
  if (range.empty()) {
    is_empty_ = true;
    range.high = range.low;
  }
  return known_.emplace(&term, std::move(range)).first->second;
}

Interval Bounds::as_computed(const Term& term) {
  if (term.op == Operator::input) {
    return box_[static_cast<std::size_t>(term.left.constant)];
  }

  const Interval left = of(term.left);
  Interval range = applied(term.op, left, of(term.right));
  if (term.op == Operator::multiply && term.left.term == term.right.term) {
    range.low = std::max<Int>(range.low, 0);
  }
  return range;
}

/// Monomial by monomial, which is exact if it is linear, and then by Bernstein coefficients.
Interval Bounds::as_polynomial(const Term& term) {
  Interval sum{0, 0};
  bool is_linear = true;
  for (const auto& [monomial, coefficient] : term.polynomial->coefficients) {
    Interval product{coefficient, coefficient};
    for (const char32_t variable : monomial) {
      product = applied(Operator::multiply, product, of(Expr(&algebra_.variable(variable))));
    }
    sum = applied(Operator::add, sum, product);
    is_linear = is_linear && monomial.size() < 2;
    bernstein_.work += 5 * monomial.size();
  }
  const Int& denominator = term.polynomial->denominator;
  Interval range{ceiling_quotient(sum.low, denominator), floor_quotient(sum.high, denominator)};
  if (is_linear) {
    return range;
  }

  Box ranges;
  for (const auto& entry : term.powers) {
    ranges.push_back(of(Expr(&algebra_.variable(entry.first))));
  }
  return intersection(range, bernstein_.bound(term, ranges).value_or(range));
}

}  // namespace plumbline::prove
