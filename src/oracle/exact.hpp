// Exact numbers. Boost stays out of this header, because every property file includes it.
#pragma once

#include <compare>
#include <cstddef>
#include <utility>

namespace plumbline::oracle {

/// An integer times a power of two: closed under +, - and *, and it needs no gcd.
class Exact {
 public:
  Exact();

  /// Throws std::domain_error for an infinity or a NaN.
  Exact(long double value);

  Exact(const Exact& other);
  Exact(Exact&& other) noexcept;
  Exact& operator=(const Exact& other);
  Exact& operator=(Exact&& other) noexcept;
  ~Exact();

  friend Exact operator-(Exact a);
  friend Exact operator+(const Exact& a, const Exact& b);
  friend Exact operator-(const Exact& a, const Exact& b);
  friend Exact operator*(const Exact& a, const Exact& b);

  [[nodiscard]] int sign() const;
  [[nodiscard]] bool is_zero() const { return sign() == 0; }

  /// The e with 2^(e-1) <= |this| < 2^e. Not for zero.
  [[nodiscard]] long binade() const;

  /// The weight, as an exponent, of a bit at or below the lowest that is set.
  [[nodiscard]] long last_place() const { return exponent_; }

  [[nodiscard]] Exact times_power_of_two(long exponent) const;

  /// Within 2^-63 of the value, if a long double can be that large.
  [[nodiscard]] long double approximate() const;

 private:
  friend struct Backend;

  alignas(void*) std::byte integer_[16];
  long exponent_ = 0;
};

inline std::strong_ordering operator<=>(const Exact& a, const Exact& b) {
  return (a - b).sign() <=> 0;
}

inline bool operator==(const Exact& a, const Exact& b) { return (a - b).is_zero(); }

inline Exact abs(const Exact& a) { return a.sign() < 0 ? -a : a; }

/// A fraction that is never reduced. Its denominator is positive.
class Ratio {
 public:
  Ratio(long double value = 0) : numerator_(value), denominator_(1) {}
  Ratio(Exact value) : numerator_(std::move(value)), denominator_(1) {}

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
