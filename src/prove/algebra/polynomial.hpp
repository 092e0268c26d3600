// Polynomials in several variables, with rational coefficients.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "prove/algebra/integers.hpp"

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

/// The index of each variable of a polynomial, with its highest power.
using Powers = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// a + sign * b
Polynomial sum_of(const Polynomial& a, const Polynomial& b, int sign);
Polynomial product_of(const Polynomial& a, const Polynomial& b);

std::size_t degree_of(const Polynomial& p);
Int constant_in(const Polynomial& p);
Powers powers_in(const Polynomial& p);

}  // namespace plumbline::prove
