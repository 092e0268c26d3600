// Everyday vector, matrix and quaternion arithmetic. It is plain floating point, compiled with the
// caller's flags, and the rest of the library does not depend on it.
#pragma once

#include <cmath>
#include <plumbline/quaternion.hpp>
#include <plumbline/scalar.hpp>
#include <plumbline/transform.hpp>
#include <plumbline/types.hpp>

namespace plumbline {
namespace detail {

template <class T, class F>
constexpr Vec2<T> zip(Vec2<T> a, Vec2<T> b, F f) {
  return {f(a.x, b.x), f(a.y, b.y)};
}

template <class T, class F>
constexpr Vec3<T> zip(Vec3<T> a, Vec3<T> b, F f) {
  return {f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)};
}

template <class T, class F>
constexpr Vec4<T> zip(Vec4<T> a, Vec4<T> b, F f) {
  return {f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)};
}

template <class T, class F>
constexpr Quat<T> zip(Quat<T> a, Quat<T> b, F f) {
  return {f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)};
}

/// A Vec2, Vec3, Vec4 or Quat.
template <class V, class T = decltype(V::x)>
using IfComponents = std::enable_if_t<is_one_of<V, Vec2<T>, Vec3<T>, Vec4<T>, Quat<T>>>;

// With a concept, these functions win over a user's own `template <class V> dot(V, V)`.
#ifdef PLUMBLINE_CXX20
template <class V>
concept Components = std::is_void_v<IfComponents<V>>;

#define PLUMBLINE_COMPONENTS(V) detail::Components V
#else
#define PLUMBLINE_COMPONENTS(V) class V, class = detail::IfComponents<V>
#endif

}  // namespace detail

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr V operator+(V a, V b) noexcept {
  return detail::zip(a, b, [](auto x, auto y) { return x + y; });
}

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr V operator-(V a, V b) noexcept {
  return detail::zip(a, b, [](auto x, auto y) { return x - y; });
}

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr V operator-(V v) noexcept {
  return detail::zip(v, v, [](auto x, auto) { return -x; });
}

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr V operator*(V v, decltype(V::x) factor) noexcept {
  return detail::zip(v, v, [factor](auto x, auto) { return x * factor; });
}

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr V operator*(decltype(V::x) factor, V v) noexcept {
  return v * factor;
}

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr V operator/(V v, decltype(V::x) divisor) noexcept {
  return detail::zip(v, v, [divisor](auto x, auto) { return x / divisor; });
}

template <PLUMBLINE_COMPONENTS(V)>
constexpr V& operator+=(V& a, V b) noexcept {
  return a = a + b;
}

template <PLUMBLINE_COMPONENTS(V)>
constexpr V& operator-=(V& a, V b) noexcept {
  return a = a - b;
}

template <PLUMBLINE_COMPONENTS(V)>
constexpr V& operator*=(V& v, decltype(V::x) factor) noexcept {
  return v = v * factor;
}

template <PLUMBLINE_COMPONENTS(V)>
constexpr V& operator/=(V& v, decltype(V::x) divisor) noexcept {
  return v = v / divisor;
}

/// Component by component, so q and -q differ.
template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr bool operator==(V a, V b) noexcept {
  bool equal = true;
  detail::zip(a, b, [&equal](auto x, auto y) {
    equal = equal && x == y;
    return x;
  });
  return equal;
}

template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr auto dot(V a, V b) noexcept {
  decltype(V::x) sum = 0;
  detail::zip(a, b, [&sum](auto x, auto y) { return sum += x * y; });
  return sum;
}

/// The root of dot(v, v), which must neither overflow nor underflow.
template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] auto length(V v) noexcept {
  return std::sqrt(dot(v, v));
}

/// v / length(v). A zero vector gives NaN.
template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] V normalize(V v) noexcept {
  return v / length(v);
}

/// The perp-dot product. For its exact sign, use orient_2d.
template <class T>
[[nodiscard]] constexpr T cross(Vec2<T> a, Vec2<T> b) noexcept {
  return a.x * b.y - a.y * b.x;
}

template <class T>
[[nodiscard]] constexpr Vec3<T> cross(Vec3<T> a, Vec3<T> b) noexcept {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The opposite turn, for a unit quaternion.
template <class T>
[[nodiscard]] constexpr Quat<T> conjugate(Quat<T> q) noexcept {
  return {-q.x, -q.y, -q.z, q.w};
}

template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Quat<T> operator*(Quat<T> a, Quat<T> b) noexcept {
  return quat_multiply(a, b);
}

template <class T, class = detail::IfScalar<T>>
constexpr Quat<T>& operator*=(Quat<T>& a, Quat<T> b) noexcept {
  return a = a * b;
}

template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Vec3<T> operator*(Quat<T> q, Vec3<T> v) noexcept {
  return quat_rotate(q, v);
}

template <class T, std::size_t N>
[[nodiscard]] constexpr Mat<T, N> identity() noexcept {
  Mat<T, N> result{};
  for (std::size_t i = 0; i < N; ++i) {
    result.rows[i][i] = 1;
  }
  return result;
}

template <class T, std::size_t N>
[[nodiscard]] constexpr Mat<T, N> transpose(const Mat<T, N>& matrix) noexcept {
  Mat<T, N> result{};
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t j = 0; j < N; ++j) {
      result.rows[i][j] = matrix.rows[j][i];
    }
  }
  return result;
}

template <class T, std::size_t N>
[[nodiscard]] constexpr bool operator==(const Mat<T, N>& a, const Mat<T, N>& b) noexcept {
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t j = 0; j < N; ++j) {
      if (a.rows[i][j] != b.rows[i][j]) {
        return false;
      }
    }
  }
  return true;
}

// C++20 derives these from ==.
#ifndef PLUMBLINE_CXX20
template <PLUMBLINE_COMPONENTS(V)>
[[nodiscard]] constexpr bool operator!=(V a, V b) noexcept {
  return !(a == b);
}

template <class T, std::size_t N>
[[nodiscard]] constexpr bool operator!=(const Mat<T, N>& a, const Mat<T, N>& b) noexcept {
  return !(a == b);
}
#endif

/// The product that applies `b` first, then `a`.
template <class T, std::size_t N, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Mat<T, N> operator*(const Mat<T, N>& a, const Mat<T, N>& b) noexcept {
  Mat<T, N> result{};
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t k = 0; k < N; ++k) {
      for (std::size_t j = 0; j < N; ++j) {
        result.rows[i][j] += a.rows[i][k] * b.rows[k][j];
      }
    }
  }
  return result;
}

template <class T, std::size_t N, class = detail::IfScalar<T>>
constexpr Mat<T, N>& operator*=(Mat<T, N>& a, const Mat<T, N>& b) noexcept {
  return a = a * b;
}

template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Vec3<T> operator*(const Mat3<T>& matrix, Vec3<T> v) noexcept {
  return transform_2d(matrix, v);
}

template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Vec4<T> operator*(const Mat4<T>& matrix, Vec4<T> v) noexcept {
  return transform_3d(matrix, v);
}

}  // namespace plumbline

#undef PLUMBLINE_COMPONENTS
