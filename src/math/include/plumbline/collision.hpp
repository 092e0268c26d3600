// Whether shapes meet, and whether a point is inside a circumscribed circle or sphere.
//
// Every answer is exact for all finite input. Shapes are closed, so those that only touch do meet.
// Input that is not finite gives 0 or false. Integers may have their whole range.
#pragma once

#include <array>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// 1 if d is inside the circle through a, b and c, -1 if it is outside, and 0 if it is on it.
///
/// That holds where orient_2d(a, b, c) is 1. Swapping any two points flips the sign, which is that
/// of the determinant with the rows (x, y, x^2 + y^2) of a - d, b - d and c - d. Equal points give
/// 0. If a, b and c are in line, the sign tells d's side of that line.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] int incircle_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c, Vec2<T> d) noexcept;

template <class T, class = detail::IfInteger<T>, class = void>
[[nodiscard]] int incircle_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c, Vec2<T> d) noexcept;

/// 1 if e is inside the sphere through a, b, c and d, -1 if it is outside, and 0 if it is on it.
///
/// That holds where orient_3d(a, b, c, d) is 1. Swapping any two points flips the sign, which is
/// that of the determinant with the rows (x, y, z, -x^2 - y^2 - z^2) of a - e to d - e. Equal
/// points give 0, and so do five points in a plane or four on a circle. Shewchuk's orient3d and
/// insphere both have the opposite sign.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] int insphere_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d, Vec3<T> e) noexcept;

/// Whether two triangles share a point.
///
/// They may be coplanar. One with no area is the segment or the point that its corners span.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] bool triangle_triangle_3d(const Vec3<T>& a1, const Vec3<T>& b1, const Vec3<T>& c1,
                                        const Vec3<T>& a2, const Vec3<T>& b2,
                                        const Vec3<T>& c2) noexcept;

/// Whether a triangle shares a point with the solid box of the points from `min` to `max`.
///
/// The triangle may have no area, and the box may be flat. If `min` is above `max` on any axis, the
/// box is empty and meets nothing.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] bool triangle_box_3d(const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c,
                                   const Vec3<T>& min, const Vec3<T>& max) noexcept;

/// Whether two solid boxes share a point.
///
/// A box is the points center + t0 axes[0] + t1 axes[1] + t2 axes[2], with each t from -1 to 1. So
/// an axis is half an edge: a column of the box's rotation, times half its size. The axes need not
/// be orthogonal or independent, and may be zero.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] bool box_box_3d(Vec3<T> center1, const std::array<Vec3<T>, 3>& axes1, Vec3<T> center2,
                              const std::array<Vec3<T>, 3>& axes2) noexcept;

}  // namespace plumbline
