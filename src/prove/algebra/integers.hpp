// Integers of any size, and intervals of them.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace plumbline::prove {

using Int = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

inline Int power_of_two(unsigned exponent) { return Int(1) << exponent; }

inline bool is_power_of_two(const Int& x) { return x > 0 && lsb(x) == msb(x); }

inline Int floor_quotient(const Int& a, const Int& b) {
  const Int quotient = a / b;
  return (a < 0) != (b < 0) && quotient * b != a ? quotient - 1 : quotient;
}

inline Int ceiling_quotient(const Int& a, const Int& b) { return -floor_quotient(-a, b); }

/// From 0 to b - 1, for b > 0.
inline Int floor_remainder(const Int& a, const Int& b) { return a - floor_quotient(a, b) * b; }

/// The bits that hold x in two's complement, with the sign.
inline unsigned signed_bits(const Int& x) {
  const Int magnitude = x < 0 ? -x - 1 : x;
  return magnitude == 0 ? 1 : msb(magnitude) + 2;
}

/// It is empty if low > high.
struct Interval {
  Int low, high;

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool holds(const Int& x) const { return low <= x && x <= high; }
  [[nodiscard]] bool holds(const Interval& x) const { return low <= x.low && x.high <= high; }
  [[nodiscard]] Int magnitude() const { return std::max(abs(low), abs(high)); }
  [[nodiscard]] unsigned bits() const { return std::max(signed_bits(low), signed_bits(high)); }
};

inline Interval intersection(const Interval& a, const Interval& b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

inline Interval signed_range(unsigned bits) {
  return {-power_of_two(bits - 1), power_of_two(bits - 1) - 1};
}

inline Interval unsigned_range(unsigned bits) { return {0, power_of_two(bits) - 1}; }

/// The one number in `range` that has the same low bits as x. The range has 2^n numbers.
inline Int wrapped(const Int& x, const Interval& range) {
  return range.holds(x) ? x
                        : range.low + floor_remainder(x - range.low, range.high - range.low + 1);
}

}  // namespace plumbline::prove
