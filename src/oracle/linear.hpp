// Exact vectors, and linear systems by elimination.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "oracle/exact.hpp"

namespace plumbline::oracle {

template <std::size_t N>
using Vector = std::array<Exact, N>;

template <std::size_t N, class Function>
Vector<N> tabulate(const Function& component) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) { return Vector<N>{component(I)...}; }
  (std::make_index_sequence<N>());
}

template <std::size_t N>
Vector<N> operator+(const Vector<N>& a, const Vector<N>& b) {
  return tabulate<N>([&](std::size_t i) { return a[i] + b[i]; });
}

template <std::size_t N>
Vector<N> operator-(const Vector<N>& a, const Vector<N>& b) {
  return tabulate<N>([&](std::size_t i) { return a[i] - b[i]; });
}

template <std::size_t N>
Vector<N> operator*(const Vector<N>& v, const Exact& factor) {
  return tabulate<N>([&](std::size_t i) { return v[i] * factor; });
}

template <std::size_t N>
Exact dot(const Vector<N>& a, const Vector<N>& b) {
  Exact sum = a[0] * b[0];
  for (std::size_t i = 1; i < N; ++i) {
    sum = sum + a[i] * b[i];
  }
  return sum;
}

inline Exact cross(const Vector<2>& a, const Vector<2>& b) { return a[0] * b[1] - a[1] * b[0]; }

inline Vector<3> cross(const Vector<3>& a, const Vector<3>& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

template <std::size_t N>
bool is_zero(const Vector<N>& v) {
  for (const Exact& component : v) {
    if (!component.is_zero()) {
      return false;
    }
  }
  return true;
}

/// Within 2^-62 of the length.
template <std::size_t N>
long double norm(const Vector<N>& v) {
  return std::sqrt(dot(v, v).approximate());
}

/// origin + t direction.
template <std::size_t N>
std::array<Ratio, N> point_at(const Vector<N>& origin, const Vector<N>& direction, const Ratio& t) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::array<Ratio, N>{
        Ratio(origin[I] * t.denominator() + direction[I] * t.numerator(), t.denominator())...};
  }
  (std::make_index_sequence<N>());
}

using Matrix = std::vector<std::vector<Exact>>;

/// Of a square matrix, by expansion along the first row. For sizes up to 4.
Exact determinant(const Matrix& matrix);

struct Solution {
  std::size_t rank;
  bool consistent;

  /// A row for each unknown and a column for each right-hand side. Only at full rank.
  std::vector<std::vector<Ratio>> values;
};

/// Each row holds the coefficients of `unknowns` unknowns, then its right-hand sides.
Solution solve(Matrix rows, std::size_t unknowns);

}  // namespace plumbline::oracle
