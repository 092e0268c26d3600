// Plain arithmetic on vectors, and elimination.
#pragma once

#include <algorithm>
#include <cmath>
#include <plumbline/sdk.hpp>

namespace plumbline::sound {

template <class T>
Vec2<T> minus(Vec2<T> a, Vec2<T> b) {
  return {a.x - b.x, a.y - b.y};
}

template <class T>
Vec3<T> minus(Vec3<T> a, Vec3<T> b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
Vec3<T> scaled(Vec3<T> v, T k) {
  return {v.x * k, v.y * k, v.z * k};
}

template <class T>
Vec2<T> along(Vec2<T> o, Vec2<T> d, T t) {
  return {o.x + t * d.x, o.y + t * d.y};
}

template <class T>
Vec3<T> along(Vec3<T> o, Vec3<T> d, T t) {
  return {o.x + t * d.x, o.y + t * d.y, o.z + t * d.z};
}

template <class T>
T inner(Vec3<T> a, Vec3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
T outer(Vec2<T> a, Vec2<T> b) {
  return a.x * b.y - a.y * b.x;
}

template <class T>
Vec3<T> outer(Vec3<T> a, Vec3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T magnitude(Vec3<T> v) {
  return std::hypot(v.x, v.y, v.z);
}

template <class T>
Vec3<T> direction_of(Vec3<T> v) {
  const T size = magnitude(v);
  return {v.x / size, v.y / size, v.z / size};
}

template <class T>
std::array<T, 3> axes_of(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

/// Gaussian elimination with partial pivoting. Each row has its right-hand sides after the square
/// part, and they become the solution. False if a pivot is zero.
template <class T>
bool solve(ops::Rows<T>& rows) {
  const std::size_t size = rows.size();
  const auto subtract = [&](std::size_t row, std::size_t pivot, T factor) {
    for (std::size_t j = pivot; j < rows[row].size(); ++j) {
      rows[row][j] -= factor * rows[pivot][j];
    }
  };

  for (std::size_t k = 0; k < size; ++k) {
    const auto smaller = [k](const auto& a, const auto& b) {
      return std::fabs(a[k]) < std::fabs(b[k]);
    };
    std::swap(rows[k], *std::max_element(rows.begin() + static_cast<std::ptrdiff_t>(k), rows.end(),
                                         smaller));
    if (rows[k][k] == 0) {
      return false;
    }
    for (std::size_t i = k + 1; i < size; ++i) {
      subtract(i, k, rows[i][k] / rows[k][k]);
    }
  }

  for (std::size_t k = size; k-- > 0;) {
    const T pivot = rows[k][k];
    for (T& x : rows[k]) {
      x /= pivot;
    }
    for (std::size_t i = 0; i < k; ++i) {
      subtract(i, k, rows[i][k]);
    }
  }
  return true;
}

}  // namespace plumbline::sound
