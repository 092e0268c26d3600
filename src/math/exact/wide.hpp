// The wide stage: a double-double for the value, and a third double for the sum of all lost bits.
//
// That third stays zero while no bit is lost, so this stage is exact for input with few bits, and
// can prove a zero or a tie there. For other input it carries about 100 bits to a rounding test.
#pragma once

#include <optional>

#include "math/exact/floating.hpp"
#include "math/exact/plain.hpp"
#include "math/exact/vector.hpp"

namespace plumbline::exact {

/// The true value is within `error` of `high + low`, and `high` is that sum rounded.
struct Wide {
  double high, low, error;
};

/// An input of this stage. It has a type of its own, to spare the work on a low part of zero.
struct WideInput {
  double value;

  operator Wide() const { return {value, 0, 0}; }
};

inline Wide wide(Split parts, double error = 0) { return {parts.high, parts.low, error}; }

inline bool surely_zero(Wide a) { return a.high == 0 && a.error == 0; }
inline bool surely_nonzero(Wide a) { return std::fabs(a.high) > a.error * bound_slack; }
inline int leading_sign(Wide a) { return sign_of(a.high); }

inline WideInput operator-(WideInput a) { return {-a.value}; }
inline Wide operator+(WideInput a, WideInput b) { return wide(two_sum(a.value, b.value)); }
inline Wide operator-(WideInput a, WideInput b) { return a + -b; }
inline Wide operator*(WideInput a, WideInput b) { return wide(two_product(a.value, b.value)); }

inline Wide operator-(Wide a) { return {-a.high, -a.low, a.error}; }
inline Wide absolute(Wide a) { return a.high < 0 ? -a : a; }
inline WideInput absolute(WideInput a) { return {std::fabs(a.value)}; }

inline Wide operator+(Wide a, Wide b) {
  const Split highs = two_sum(a.high, b.high);
  const Split lows = two_sum(a.low, b.low);
  const Split middle = two_sum(highs.low, lows.high);

  const double discarded = std::fabs(lows.low) + std::fabs(middle.low);
  return wide(two_sum(highs.high, middle.high), a.error + b.error + discarded);
}

inline Wide operator-(Wide a, Wide b) { return a + -b; }

inline Wide operator*(Wide a, WideInput b) {
  const Split highs = two_product(a.high, b.value);
  const double mixed = a.low * b.value;
  const Split middle = two_sum(highs.low, mixed);

  // A power of two only moves the exponent, so `mixed` is then exact.
  const double rounding = has_empty_fraction(b.value) ? 0 : roundoff * std::fabs(mixed);
  const double discarded = rounding + std::fabs(middle.low);
  return wide(two_sum(highs.high, middle.high), a.error * std::fabs(b.value) + discarded);
}

inline Wide operator*(WideInput a, Wide b) { return b * a; }

inline Wide operator*(Wide a, Wide b) {
  const Split highs = two_product(a.high, b.high);
  const double left = a.high * b.low;
  const double right = a.low * b.high;
  const Split middle = two_sum(highs.low, left + right);

  const double discarded = 2 * roundoff * (std::fabs(left) + std::fabs(right)) +
                           std::fabs(middle.low) + std::fabs(a.low * b.low);
  const double inherited = a.error * (std::fabs(b.high) + b.error) + b.error * std::fabs(a.high);
  return wide(two_sum(highs.high, middle.high), inherited + discarded);
}

/// Splits the sum, without error, into the total of the leading parts and six remainders. If that
/// total cancels, all seven are small, and so is what their sum discards.
inline Wide dot_plus(const V3<WideInput>& a, const V3<WideInput>& b, WideInput c) {
  double total = c.value;
  Wide rest{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Split product = two_product(a[axis].value, b[axis].value);
    const Split sum = two_sum(total, product.high);
    total = sum.high;
    rest = rest + wide(two_sum(sum.low, product.low));
  }
  return rest + WideInput{total};
}

/// A quotient or a root is no multiple of the inputs' quantum, so its far digits can underflow
/// unseen. With n above 2^-900 and the quotient above 2^-800, they are below this share of it, even
/// if subnormals are flushed.
inline constexpr double unseen_share = 0x1p-116;

/// Needs d to a quarter of its size, so that the factors cover dividing by the true d instead.
inline Wide operator/(Wide n, Wide d) {
  const double first = n.high / d.high;
  const Wide rest = n - d * WideInput{first};
  const double second = rest.high / d.high;

  const bool is_exact = surely_zero(rest) && d.low == 0 && d.error == 0;
  const double unseen = is_exact ? 0 : unseen_share * std::fabs(first);
  const double inherited = 2 * (rest.error + std::fabs(second) * d.error) / std::fabs(d.high);
  return wide(two_sum(first, second), inherited + unseen + 4 * roundoff * std::fabs(second));
}

/// One Newton step from the root of a positive `high`. It overshoots by step^2 / (2 root).
inline Wide square_root(Wide a) {
  const double first = std::sqrt(a.high);
  const Wide rest = a - WideInput{first} * WideInput{first};
  const double step = rest.high / (2 * first);

  const double unseen = surely_zero(rest) ? 0 : unseen_share * first;
  const double error = (rest.error + step * step) / first + 4 * roundoff * std::fabs(step);
  return wide(two_sum(first, step), error + unseen);
}

template <class T>
std::optional<T> rounded_value(Wide a) {
  if (a.error == 0 && (a.low == 0 || std::is_same_v<T, double>)) {
    return static_cast<T>(a.high);
  }

  if constexpr (std::is_same_v<T, float>) {
    return float_within(a.high, std::fabs(a.low) + a.error);
  } else {
    const double reach = reach_around(a.low, a.error);
    const double below = a.high + (a.low - reach);
    const double above = a.high + (a.low + reach);
    return below == above ? std::optional(above) : std::nullopt;
  }
}

/// n / d, if d is known well enough and the quotient's low part and error cannot underflow.
inline std::optional<Wide> safe_quotient(Wide n, Wide d) {
  if (!(std::fabs(d.high) > 4 * d.error)) {
    return std::nullopt;
  }
  if (surely_zero(n)) {
    return n;
  }

  const double size = std::fabs(n.high / d.high);
  if (!(size > 0x1p-800 && size < 0x1p800)) {
    return std::nullopt;
  }

  // Dividing by a power of two is exact, and so keeps a tie, unless the low part underflows. It
  // would then not come back when multiplied.
  if (has_empty_fraction(d.high) && d.low == 0 && d.error == 0 && n.error == 0) {
    const double low = n.low / d.high;
    if (low * d.high == n.low) {
      return Wide{n.high / d.high, low, 0};
    }
  }
  return n / d;
}

template <class T>
std::optional<T> rounded_quotient(Wide n, Wide d) {
  const auto quotient = safe_quotient(n, d);
  return quotient ? rounded_value<T>(*quotient) : std::nullopt;
}

template <class T>
std::optional<T> rounded_root(Wide n, Wide d) {
  const auto square = safe_quotient(n, d);
  if (square && surely_zero(*square)) {
    return T{0};
  }
  return square && square->high > 0 ? rounded_value<T>(square_root(*square)) : std::nullopt;
}

template <class T>
std::optional<V3<double>> accurate_direction(const V3<Wide>& v) {
  const double size = std::fabs(v.x.high) + std::fabs(v.y.high) + std::fabs(v.z.high);
  if (v.x.error + v.y.error + v.z.error > direction_accuracy<T> * size) {
    return std::nullopt;
  }
  return V3{v.x.high, v.y.high, v.z.high};
}

}  // namespace plumbline::exact
