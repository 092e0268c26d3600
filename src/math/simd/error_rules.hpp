// The error bounds of the SIMD filter, derived at compile time from the expression.
//
// A number there has a `high` part, which is the plain evaluation, and a `magnitude` M, which is
// the same evaluation with every operand replaced by its size, so that |high| <= M. A paired number
// also has a `low` part, the plain sum of what the roundings of `high` lost. With u = 2^-53, to
// first order and without underflow:
//
//   |exact - high| and |low| <= roundings u M        |exact - high - low| <= residue u^2 M
#pragma once

#include <algorithm>

#include "math/exact/floating.hpp"

namespace plumbline::simd {

/// A number's degree in the inputs, and the two coefficients of its bounds above.
struct Rule {
  int degree, roundings, residue;
};

/// Up to these, tests/proofs shows that exact::bound_slack covers the terms of higher order.
inline constexpr int most_roundings = 128;
inline constexpr int most_residue = 1 << 14;

inline constexpr Rule input_rule{1, 0, 0};

/// Holds for whichever of the two is chosen.
constexpr Rule either_rule(Rule a, Rule b) {
  return {std::max(a.degree, b.degree), std::max(a.roundings, b.roundings),
          std::max(a.residue, b.residue)};
}

/// The low parts are added to each other, then to the error of the high sum. Both additions round.
constexpr Rule sum_rule(Rule a, Rule b) {
  const Rule worse = either_rule(a, b);
  const int roundings = worse.roundings + 1;
  return {worse.degree, roundings, worse.residue + worse.roundings + roundings};
}

/// The product of the low parts is dropped, and two fused steps add the mixed products.
constexpr Rule product_rule(Rule a, Rule b) {
  const int roundings = a.roundings + b.roundings + 1;
  const int dropped = a.roundings * b.roundings;
  return {a.degree + b.degree, roundings,
          a.residue + b.residue + dropped + (b.roundings + 1) + roundings};
}

/// |exact - high| is below this times M.
constexpr double high_error(Rule rule) {
  return rule.roundings * exact::roundoff * exact::bound_slack;
}

/// More than underflow can cost products of degree 2, which are not multiplied again, and their
/// sum.
inline constexpr double underflow_floor = 8 * DBL_MIN;

/// A divisor's condition is its M over |high|. Past this, first-order bounds no longer serve.
inline constexpr double worst_condition = 0x1p30;

/// Times the numerator's M, the divisor's condition and 1 / |divisor|, this bounds the error of a
/// quotient of high parts. Six roundings belong to the inverse, the product, the ends of the
/// interval and their square roots. The factor 2 covers the terms of higher order.
constexpr double quotient_error(Rule n, Rule d) {
  return 2 * (n.roundings + d.roundings + 6) * exact::roundoff;
}

/// The same for paired numbers, with the condition squared. The remainder is rounded three times
/// and divided by the high part alone, which takes two roundings, and the interval's ends take one.
constexpr double paired_quotient_error(Rule n, Rule d) {
  const int remainder = n.roundings + d.roundings + 2;
  const int total = n.residue + d.residue + remainder * (d.roundings + 6);
  return 2 * total * exact::roundoff * exact::roundoff;
}

/// A paired square root is off by at most this times its argument's error over twice the root.
inline constexpr double paired_root_error = 8;

/// Stands in for a root of zero as a divisor. It is below the root of any error that is not zero.
inline constexpr double least_root = 0x1p-500;

/// Doubles must be zero or within 2^-reach to 2^reach. Then no polynomial of this degree overflows
/// or loses a bit to underflow, and a quotient's error bound is zero or above 2^-970.
constexpr int reach(int degree) { return (850 - 52 * degree) / (2 * degree); }

/// Up to this, floats need no such guard: a quotient that underflows in double is zero as a float.
inline constexpr int most_float_degree = 6;

/// If every input is a multiple of a power of two q <= 1, and M is below this times q^degree, then
/// every step is a multiple of q^degree that fits in a double, and `high` is exact.
inline constexpr double exact_multiples = 0x1p52;

}  // namespace plumbline::simd
