// The oracle's exact numbers. It shares no code, derivation or big-number backend with the math
// library, so that the two cannot have the same fault.
//
//   exact      integers times powers of two, on GMP, and fractions of them
//   ball       MPFR enclosures, for roots and trigonometry
//   rounding   from an exact number to a float, a double or an integer
//   linear     vectors and linear systems
//   convex     whether small convex shapes meet
//
// Boost stays out of this header, because every file in properties/ includes it.
#pragma once

#include <compare>
#include <cstddef>
#include <utility>

#include "oracle/limbs.hpp"

namespace plumbline::oracle {

/// An integer times a power of two: closed under +, - and *, and it needs no gcd.
class Exact {
 public:
  Exact() = default;

  /// Throws std::domain_error for an infinity or a NaN.
  Exact(long double value) {
    const auto narrow = static_cast<double>(value);
    if (narrow == value) {
      set(narrow);
    } else {
      set_long(value);
    }
  }

  static Exact one() {
    Exact result;
    *result.digits_.allocate(1) = 1;
    return result;
  }

  friend Exact operator-(Exact a) {
    a.negative_ = !a.negative_;
    return a;
  }
  friend Exact operator+(const Exact& a, const Exact& b);
  friend Exact operator-(const Exact& a, const Exact& b);
  friend Exact operator*(const Exact& a, const Exact& b);

  [[nodiscard]] bool is_zero() const { return digits_.size() == 0; }
  [[nodiscard]] int sign() const { return static_cast<int>(!is_zero()) * (negative_ ? -1 : 1); }

  /// The e with 2^(e-1) <= |this| < 2^e. Not for zero.
  [[nodiscard]] long binade() const;

  /// The weight, as an exponent, of a bit at or below the lowest that is set.
  [[nodiscard]] long last_place() const { return exponent_; }

  [[nodiscard]] Exact times_power_of_two(long exponent) const;

  /// Within 2^-63 of the value, if a long double can be that large.
  [[nodiscard]] long double approximate() const;

 private:
  friend struct Backend;

  void set(double value);
  void set_long(long double value);
  static Exact sum(const Exact& a, const Exact& b, bool subtract);

  Limbs digits_;
  long exponent_ = 0;
  bool negative_ = false;
};

inline std::strong_ordering operator<=>(const Exact& a, const Exact& b) {
  return (a - b).sign() <=> 0;
}

inline bool operator==(const Exact& a, const Exact& b) { return (a - b).is_zero(); }

inline Exact abs(const Exact& a) { return a.sign() < 0 ? -a : a; }

/// A fraction that is never reduced. Its denominator is positive.
class Ratio {
 public:
  Ratio() : denominator_(Exact::one()) {}
  Ratio(long double value) : numerator_(value), denominator_(Exact::one()) {}
  Ratio(Exact value) : numerator_(std::move(value)), denominator_(Exact::one()) {}

  /// Throws std::domain_error for a zero denominator.
  Ratio(Exact numerator, Exact denominator);

  [[nodiscard]] const Exact& numerator() const { return numerator_; }
  [[nodiscard]] const Exact& denominator() const { return denominator_; }
  [[nodiscard]] int sign() const { return numerator_.sign(); }

  /// Within 2^-61 of the value.
  [[nodiscard]] long double approximate() const;

  friend Ratio operator+(const Ratio& a, const Ratio& b);
  friend Ratio operator-(const Ratio& a, const Ratio& b);
  friend Ratio operator*(const Ratio& a, const Ratio& b);
  friend Ratio operator/(const Ratio& a, const Ratio& b);
  friend std::strong_ordering operator<=>(const Ratio& a, const Ratio& b);
  friend bool operator==(const Ratio& a, const Ratio& b) { return std::is_eq(a <=> b); }

 private:
  Exact numerator_, denominator_;
};

}  // namespace plumbline::oracle
