// The plain stage for formulas with loops: one double, with a running error bound.
//
// It needs no guard on the input's range. Each product allows for underflow, and after an overflow
// the error is infinite or NaN, which fails every test below.
#pragma once

#include <concepts>
#include <optional>

#include "math/exact/plain.hpp"

namespace plumbline::exact {

/// The true value is within `error` of `value`.
struct Running {
  /// Far more than underflow can cost one product, yet its square is no slow subnormal.
  static constexpr double underflow = 0x1p-500;

  double value;
  double error = 0;
};

inline Running operator+(Running a, Running b) {
  const double sum = a.value + b.value;
  return {sum, a.error + b.error + roundoff * std::fabs(sum)};
}

inline Running operator-(Running a, Running b) { return a + Running{-b.value, b.error}; }

inline Running operator*(Running a, Running b) {
  const double product = a.value * b.value;
  const double inherited = a.error * (std::fabs(b.value) + b.error) + b.error * std::fabs(a.value);
  return {product, inherited + roundoff * std::fabs(product) + Running::underflow};
}

inline bool surely_zero(Running a) { return a.value == 0 && a.error == 0; }
inline bool surely_nonzero(Running a) { return std::fabs(a.value) > a.error * bound_slack; }
inline int leading_sign(Running a) { return sign_of(a.value); }

/// Needs d to half its size, so that the factor 2 covers dividing by the true d instead.
template <std::same_as<float> T>
std::optional<T> rounded_quotient(Running n, Running d) {
  if (!(std::fabs(d.value) > 2 * d.error)) {
    return std::nullopt;
  }

  const double quotient = n.value / d.value;
  const double inherited = 2 * (n.error + std::fabs(quotient) * d.error) / std::fabs(d.value);
  return float_within(quotient, inherited + roundoff * std::fabs(quotient));
}

template <class T>
std::optional<V3<double>> accurate_direction(const V3<Running>& v) {
  const double size = std::fabs(v.x.value) + std::fabs(v.y.value) + std::fabs(v.z.value);
  if (!(v.x.error + v.y.error + v.z.error < direction_accuracy<T> * size && is_finite(size))) {
    return std::nullopt;
  }
  return V3{v.x.value, v.y.value, v.z.value};
}

}  // namespace plumbline::exact
