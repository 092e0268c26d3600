// Two perpendicular unit vectors from two directions, for cameras, joints and normals.
//
// It first tries the plain formula in double, and keeps the result if little of it has cancelled
// and no square has left the range. All other input goes to the exact stages.
#pragma once

#include <cmath>
#include <plumbline/types.hpp>
#include <type_traits>

#include "math/convert.hpp"
#include "math/exact/vector.hpp"

namespace plumbline::frames {

/// Named components stay in registers, where g++ keeps an array that a loop walks in memory.
using Triple = exact::V3<double>;

/// A plain result serves if its square is at least this share of its terms' square. For double that
/// magnifies rounding 3 times. For float it does so 2^24 times, which is still 1/32 of its own.
template <class T>
inline constexpr double least_share = std::is_same_v<T, float> ? 0x1p-48 : 1.0 / 9;

/// Whether a square is so far inside the range that underflow in its terms does not matter, and
/// that a product of three such squares is in range too. It is false for an infinity and a NaN.
/// `is_ordinary` of unit_inl.hpp is narrower, since it must also serve lanes of floats.
inline bool is_safe_square(double square) { return square > 0x1p-250 && square < 0x1p250; }

template <class T>
Triple difference(Vec3<T> a, Vec3<T> b) {
  return {double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z};
}

inline bool is_zero(const Triple& v) { return v.x == 0 && v.y == 0 && v.z == 0; }

inline Triple over(const Triple& v, double divisor) {
  return {v.x / divisor, v.y / divisor, v.z / divisor};
}

/// `v`, of any finite length, at unit length. Zero stays zero.
Triple unit_or_zero(Triple v);

/// The plain products of two vectors.
struct Products {
  Products(const Triple& a, const Triple& b)
      : normal(cross(a, b)), square(dot(normal, normal)), inner(dot(a, b)) {}

  /// |a|^2 |b|^2.
  [[nodiscard]] double total_square() const { return square + inner * inner; }

  /// Whether the normal is good enough for a result of type T.
  template <class T>
  [[nodiscard]] bool are_accurate() const {
    return is_safe_square(square) && square >= least_share<T> * total_square();
  }

  [[nodiscard]] Triple unit_normal() const { return over(normal, std::sqrt(square)); }

  Triple normal;
  double square, inner;
};

/// Two perpendicular unit vectors. Each is zero where the exact vector is.
struct Frame {
  Triple aim, normal;
};

Frame exact_frame(Vec3<double> from, Vec3<double> to, Vec3<double> side_from, Vec3<double> side_to);

/// The direction from `from` to `to`, and that of its cross product with the way from `side_from`
/// to `side_to`. Both are zero if a point is not finite.
template <class T>
Frame frame_of(Vec3<T> from, Vec3<T> to, Vec3<T> side_from, Vec3<T> side_to) {
  const Triple aim = difference(to, from);
  const Products products(aim, difference(side_to, side_from));
  const double square = dot(aim, aim);
  if (products.are_accurate<T>() && is_safe_square(square)) {
    return {over(aim, std::sqrt(square)), products.unit_normal()};
  }
  using convert::in_double;
  return exact_frame(in_double(from), in_double(to), in_double(side_from), in_double(side_to));
}

}  // namespace plumbline::frames
