// Floating-point primitives for the compiled part of the library.
//
// That part must not call an inline function that a user may also instantiate, such as
// std::isfinite or our own operators: the linker could keep the user's fast-math or fused copy.
// It is compiled with -ffp-contract=off, so that it fuses only where it says so.
#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(_M_FP_CONTRACT) || FLT_EVAL_METHOD != 0
#error "Plumbline's sources need IEEE arithmetic: no -ffast-math, /fp:fast, /fp:contract or x87."
#endif

#if defined(_MSC_VER) && _MSC_VER < 1930 && !defined(__clang__)
#error "Plumbline needs Visual Studio 2022 or later. Earlier ones fuse products under /fp:precise."
#endif

namespace plumbline::exact {

/// The largest relative error of one rounding in double. Comments call it u.
inline constexpr double roundoff = 0x1p-53;

/// Error bounds are themselves rounded, and leave out second-order terms. This factor covers both
/// within the two limits below, as tests/proofs shows.
inline constexpr double bound_slack = 1 + 0x1p-30;

/// The most operations that one term of a polynomial may pass through: where its bound is derived
/// at compile time, and where it is kept at run time.
inline constexpr int most_roundings = 64;
inline constexpr int most_running_steps = 1 << 18;

/// A filter with no range test adds this to the magnitude of each difference of doubles. What
/// underflow or flushing takes from the difference, or from a product of two, is then far below one
/// rounding of its magnitude. Differences of floats and their products never underflow in double.
inline constexpr double least_difference = 0x1p-450;

/// How near, relative to its size, a vector must be known to serve as a direction in type T.
template <class T>
inline constexpr double direction_accuracy = std::numeric_limits<T>::epsilon() / 64.0;

/// An unsigned integer of T's width.
template <class T>
using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// The bits of |x|, which order as magnitudes do, with infinity and NaN last.
template <class T>
constexpr Bits<T> magnitude_bits(T x) {
  return std::bit_cast<Bits<T>>(x) & (~Bits<T>{0} >> 1);
}

template <class T>
constexpr bool is_finite(T x) {
  return magnitude_bits(x) < magnitude_bits(std::numeric_limits<T>::infinity());
}

/// Turns -0 into +0.
template <class T>
constexpr T plus_zero(T x) {
  return x + T{0};
}

constexpr int sign_of(double x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// A number rounds to infinity in T from the largest T plus this on.
template <class T>
inline constexpr double half_last_ulp = power_of_two(std::numeric_limits<T>::max_exponent -
                                                     std::numeric_limits<T>::digits - 1);

/// For zero or a normal number: whether it is zero or plus or minus a power of two.
constexpr bool has_empty_fraction(double x) { return std::bit_cast<std::uint64_t>(x) << 12 == 0; }

/// A rounded result and what the rounding lost: `high + low` is exact.
struct Split {
  double high, low;
};

inline Split two_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// Exact if both factors are below 2^995 and the low part does not underflow.
inline Split two_product(double a, double b) {
  const double product = a * b;
  // MinGW's fma rounds more than once, and is called where the compiler does not inline it.
#if defined(FP_FAST_FMA) && !defined(__MINGW32__)
  return {product, std::fma(a, b, -product)};
#else
  const auto halves = [](double x) {
    const double spread = (0x1p27 + 1) * x;
    const double high = spread - (spread - x);
    return Split{high, x - high};
  };
  const Split x = halves(a);
  const Split y = halves(b);
  return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
#endif
}

}  // namespace plumbline::exact
