// Vectors of any length as arrays, for the bounded operations. They are scaled by powers of two
// where a square would leave the range.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "math/exact/extended.hpp"

namespace plumbline::exact {

/// The e that puts the largest magnitude in [2^e, 2^(e+1)); 0 if all are zero.
template <std::size_t Size>
int top_exponent(const std::array<double, Size>& v) {
  double largest = 0;
  for (const double x : v) {
    largest = std::max(largest, std::fabs(x));
  }
  return largest == 0 ? 0 : std::ilogb(largest);
}

template <std::size_t Size>
std::array<double, Size> scaled(std::array<double, Size> v, int exponent) {
  for (double& x : v) {
    x = std::ldexp(x, exponent);
  }
  return v;
}

/// A power of two times `v` whose largest magnitude is in [1, 2), unless all are zero.
template <std::size_t Size>
std::array<double, Size> near_one(const std::array<double, Size>& v) {
  return scaled(v, -top_exponent(v));
}

/// A power of two times `v` whose squares neither overflow nor, where they matter, underflow.
template <std::size_t Size>
std::array<double, Size> in_range(const std::array<double, Size>& v) {
  double size = 0;
  for (const double x : v) {
    size += std::fabs(x);
  }
  return size > 0x1p-200 && size < 0x1p200 ? v : near_one(v);
}

/// Summed in pairs, so that four terms meet two roundings.
template <class N, std::size_t Size>
N dot(const std::array<N, Size>& a, const std::array<N, Size>& b) {
  std::array<N, 2> sums{a[0] * b[0], a[1] * b[1]};
  for (std::size_t i = 2; i < Size; ++i) {
    sums[i % 2] = sums[i % 2] + a[i] * b[i];
  }
  return sums[0] + sums[1];
}

/// For components whose squares are in range, or too small to matter.
template <class N, std::size_t Size>
N length(const std::array<N, Size>& v) {
  const N square = dot(v, v);
  return leading(square) > 0 ? square_root(square) : as<N>(0);
}

/// For components of any size.
template <std::size_t Size>
double safe_length(const std::array<double, Size>& v) {
  const double square = dot(v, v);
  if (square > 0x1p-400 && square < 0x1p400) {
    return std::sqrt(square);
  }
  const int exponent = top_exponent(v);
  return std::ldexp(length(scaled(v, -exponent)), exponent);
}

template <class N, std::size_t Size>
std::array<N, Size> widened(const std::array<double, Size>& v) {
  std::array<N, Size> result{};
  std::transform(v.begin(), v.end(), result.begin(), as<N>);
  return result;
}

template <class N, std::size_t Size>
std::array<N, Size> divided(std::array<N, Size> v, const N& divisor) {
  for (N& x : v) {
    x = x / divisor;
  }
  return v;
}

/// `v`, of any non-zero length, at unit length and in the precision of N.
template <class N, std::size_t Size>
std::array<N, Size> unit(const std::array<double, Size>& v) {
  const std::array<N, Size> result = widened<N>(in_range(v));
  return divided(result, length(result));
}

/// a x + b y.
template <class N, std::size_t Size>
std::array<N, Size> combine(const N& a, std::array<N, Size> x, const N& b,
                            const std::array<N, Size>& y) {
  for (std::size_t i = 0; i < Size; ++i) {
    x[i] = a * x[i] + b * y[i];
  }
  return x;
}

template <std::size_t Size>
bool all_zero(const std::array<double, Size>& v) {
  return std::all_of(v.begin(), v.end(), [](double x) { return x == 0; });
}

/// A vector exactly perpendicular to `v`, and not zero unless v is.
template <std::size_t Size>
std::array<double, Size> perpendicular(const std::array<double, Size>& v) {
  const auto by_size = [](double a, double b) { return std::fabs(a) < std::fabs(b); };
  const auto i =
      static_cast<std::size_t>(std::max_element(v.begin(), v.end(), by_size) - v.begin());
  const std::size_t j = (i + 1) % Size;

  std::array<double, Size> result{};
  result[i] = -v[j];
  result[j] = v[i];
  return result;
}

}  // namespace plumbline::exact
