// The plain stage: one double for the value, with a forward error bound derived at compile time.
//
// Let M be the expression evaluated exactly with every operand replaced by its magnitude, where a
// sum or difference of two inputs counts as one operand. If nothing underflows, an expression in
// which no term meets more than K roundings is within ((1 + u)^K - 1) M of the truth. A sum meets
// one rounding more than its worse operand, and a product one more than both operands together.
#pragma once

#include <algorithm>
#include <optional>

#include "math/exact/floating.hpp"
#include "math/exact/vector.hpp"

namespace plumbline::exact {

/// `Degree` is the polynomial degree in the inputs, which fixes the range that is safe.
template <int Degree, int Roundings>
struct Plain {
  static_assert(Roundings <= most_roundings);
  static constexpr int degree = Degree;
  static constexpr double relative_error = Roundings * roundoff * bound_slack;

  double value;
  double magnitude;

  [[nodiscard]] double error() const { return relative_error * magnitude; }
};

inline Plain<1, 0> plain(double input) { return {input, std::fabs(input)}; }

template <int D, int K>
Plain<D, K> operator-(Plain<D, K> a) {
  return {-a.value, a.magnitude};
}

template <int Da, int Ka, int Db, int Kb>
Plain<std::max(Da, Db), std::max(Ka, Kb) + 1> operator+(Plain<Da, Ka> a, Plain<Db, Kb> b) {
  const double sum = a.value + b.value;
  return {sum, Ka + Kb == 0 ? std::fabs(sum) : a.magnitude + b.magnitude};
}

template <int Da, int Ka, int Db, int Kb>
auto operator-(Plain<Da, Ka> a, Plain<Db, Kb> b) {
  return a + -b;
}

template <int Da, int Ka, int Db, int Kb>
Plain<Da + Db, Ka + Kb + 1> operator*(Plain<Da, Ka> a, Plain<Db, Kb> b) {
  return {a.value * b.value, a.magnitude * b.magnitude};
}

/// It needs no sure sign, in any stage: two numbers' sizes are no further apart than the numbers
/// are, so the error bound stays as it is.
template <int D, int K>
Plain<D, K> absolute(Plain<D, K> a) {
  return {std::fabs(a.value), a.magnitude};
}

template <int D, int K>
bool surely_zero(Plain<D, K> a) {
  return a.magnitude == 0;
}

template <int D, int K>
bool surely_nonzero(Plain<D, K> a) {
  return std::fabs(a.value) > a.error();
}

template <int D, int K>
int leading_sign(Plain<D, K> a) {
  return sign_of(a.value);
}

/// `error`, widened so that the rounded value - reach and value + reach still enclose the truth.
inline double reach_around(double value, double error) {
  return (error + 2 * roundoff * std::fabs(value)) * bound_slack;
}

/// The float that everything within `error` of `value` rounds to, if there is one.
inline std::optional<float> float_within(double value, double error) {
  const double reach = reach_around(value, error);
  const auto below = static_cast<float>(value - reach);
  const auto above = static_cast<float>(value + reach);
  return below == above ? std::optional(above) : std::nullopt;
}

struct Estimate {
  double value, error;
};

/// Needs d to half its size, so that the factor 2 covers dividing by the true d instead.
template <int Dn, int Kn, int Dd, int Kd>
std::optional<Estimate> estimate_quotient(Plain<Dn, Kn> n, Plain<Dd, Kd> d) {
  if (!(std::fabs(d.value) > 2 * d.error())) {
    return std::nullopt;
  }

  const double inverse = 1 / d.value;
  const double quotient = n.value * inverse;
  const double inherited = 2 * (n.error() + std::fabs(quotient) * d.error()) * std::fabs(inverse);
  return Estimate{quotient, inherited + 2 * roundoff * std::fabs(quotient)};
}

// One double has bits to spare for rounding to float, and none for rounding to double.

template <class T, int Dn, int Kn, int Dd, int Kd>
std::optional<T> rounded_quotient(Plain<Dn, Kn> n, Plain<Dd, Kd> d) {
  if constexpr (std::is_same_v<T, float>) {
    if (const auto quotient = estimate_quotient(n, d)) {
      return float_within(quotient->value, quotient->error);
    }
  }
  return std::nullopt;
}

template <class T, int D, int K>
std::optional<T> rounded_value(Plain<D, K> a) {
  if constexpr (std::is_same_v<T, float>) {
    return float_within(a.value, a.error());
  }
  return std::nullopt;
}

/// sqrt(n / d). A root moves by no more than its argument's error divided by the root.
template <class T, int Dn, int Kn, int Dd, int Kd>
std::optional<T> rounded_root(Plain<Dn, Kn> n, Plain<Dd, Kd> d) {
  if constexpr (std::is_same_v<T, float>) {
    const auto square = estimate_quotient(n, d);
    if (square && square->value > DBL_MIN) {
      const double root = std::sqrt(square->value);
      return float_within(root, square->error / root + roundoff * root);
    }
  }
  return std::nullopt;
}

template <class T, int D, int K>
std::optional<V3<double>> accurate_direction(const V3<Plain<D, K>>& v) {
  const double size = std::fabs(v.x.value) + std::fabs(v.y.value) + std::fabs(v.z.value);
  const double error = v.x.error() + v.y.error() + v.z.error();
  if (error > direction_accuracy<T> * size) {
    return std::nullopt;
  }
  return V3{v.x.value, v.y.value, v.z.value};
}

}  // namespace plumbline::exact
