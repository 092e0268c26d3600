// The big stage: an integer times a power of two, exact over the whole exponent range.
#pragma once

// Boost's Karatsuba product takes scratch space from the heap, and this library promises not to.
#define BOOST_MP_KARATSUBA_CUTOFF 100000

// An old Boost, such as 1.74, would use std::unary_function, which libc++ no longer has.
#ifndef BOOST_NO_CXX98_FUNCTION_BASE
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

#include <boost/multiprecision/cpp_int.hpp>
#include <limits>
#include <optional>

#include "math/exact/floating.hpp"
#include "math/exact/vector.hpp"

namespace plumbline::exact {

template <unsigned Width>
using BoostInt = boost::multiprecision::number<
    boost::multiprecision::cpp_int_backend<Width, Width, boost::multiprecision::signed_magnitude,
                                           boost::multiprecision::unchecked, void>,
    boost::multiprecision::et_off>;

/// A number cut to 62 bits or more: its magnitude lies in [digits, digits + 1) * 2^exponent.
struct Truncated {
  std::uint64_t digits = 0;
  int exponent = 0;
  bool negative = false;
  bool inexact = false;
};

/// Rounds to nearest, ties to even, through the subnormals and up to infinity.
template <class T>
T round_truncated(const Truncated& number);

template <unsigned Width>
class Big {
 public:
  Big() = default;
  explicit Big(double input);

  Big operator-() const;
  Big operator+(const Big& other) const;
  Big operator-(const Big& other) const;
  Big operator*(const Big& other) const;

  [[nodiscard]] int sign() const { return integer_.sign(); }

  /// The least e with |this| < 2^e, or the least int for zero.
  [[nodiscard]] int binade() const;

  [[nodiscard]] Truncated divided_by(const Big& divisor) const;
  [[nodiscard]] Truncated root_of_quotient(const Big& divisor) const;

 private:
  struct Quotient;

  [[nodiscard]] Quotient divide(const Big& divisor, int exponent) const;

  BoostInt<Width> integer_;
  int exponent_ = 0;
};

// Few widths, so that each is compiled once. They set the stack that the last stage uses.
extern template class Big<2048>;
extern template class Big<8704>;
extern template class Big<13312>;
extern template class Big<24576>;

inline constexpr int narrow_width = 2048;

/// A polynomial of degree d spans at most d times the bits of its inputs. 256 more cover the
/// carries of its sums and the shift before a division.
constexpr int needed_width(int degree, int input_bits) { return degree * input_bits + 256; }

/// Enough for any input of type T.
template <class T>
constexpr unsigned big_width(int degree) {
  using Limits = std::numeric_limits<T>;
  const int needed =
      needed_width(degree, Limits::max_exponent - Limits::min_exponent + Limits::digits);
  for (const int width : {narrow_width, 8704, 13312, 24576}) {
    if (needed <= width) {
      return static_cast<unsigned>(width);
    }
  }
  return 0;
}

template <unsigned W>
Big<W> absolute(const Big<W>& a) {
  return a.sign() < 0 ? -a : a;
}

template <unsigned W>
bool surely_zero(const Big<W>& a) {
  return a.sign() == 0;
}

template <unsigned W>
bool surely_nonzero(const Big<W>& a) {
  return a.sign() != 0;
}

template <unsigned W>
int leading_sign(const Big<W>& a) {
  return a.sign();
}

template <class T, unsigned W>
std::optional<T> rounded_quotient(const Big<W>& n, const Big<W>& d) {
  return round_truncated<T>(n.divided_by(d));
}

template <class T, unsigned W>
std::optional<T> rounded_value(const Big<W>& a) {
  return rounded_quotient<T>(a, Big<W>(1));
}

template <class T, unsigned W>
std::optional<T> rounded_root(const Big<W>& n, const Big<W>& d) {
  return round_truncated<T>(n.root_of_quotient(d));
}

template <class T, unsigned W>
std::optional<V3<double>> accurate_direction(const V3<Big<W>>& v) {
  const int top = std::max({v.x.binade(), v.y.binade(), v.z.binade()});
  const auto scaled = [top](const Big<W>& component) {
    Truncated number = component.divided_by(Big<W>(1));
    number.exponent -= component.sign() == 0 ? 0 : top;
    // Where subnormals are read as zero, the sum makes them zero. glibc's atan2 would give -pi for
    // pi.
    return plus_zero(round_truncated<double>(number));
  };
  return V3{scaled(v.x), scaled(v.y), scaled(v.z)};
}

}  // namespace plumbline::exact
