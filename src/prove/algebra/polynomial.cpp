#include "prove/algebra/polynomial.hpp"

#include <algorithm>

namespace plumbline::prove {
namespace {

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

}  // namespace

bool Polynomial::operator<(const Polynomial& other) const {
  return denominator != other.denominator ? denominator < other.denominator
                                          : coefficients < other.coefficients;
}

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

Int constant_in(const Polynomial& p) {
  const auto found = p.coefficients.find({});
  return found == p.coefficients.end() ? 0 : found->second;
}

Powers powers_in(const Polynomial& p) {
  std::map<std::uint32_t, std::uint32_t> powers;
  for (const auto& entry : p.coefficients) {
    for (const char32_t variable : entry.first) {
      const auto power = std::count(entry.first.begin(), entry.first.end(), variable);
      powers[variable] = std::max<std::uint32_t>(powers[variable], power);
    }
  }
  return {powers.begin(), powers.end()};
}

}  // namespace plumbline::prove
