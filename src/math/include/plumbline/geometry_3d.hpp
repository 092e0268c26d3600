// Lines, segments and planes in space. Everything here is rounded (see math.hpp).
// No normal or direction needs unit length.
#pragma once

#include <array>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// `point` is a Vec2 or a Vec3.
template <class Point>
struct PointResult {
  Kind kind;
  Point point;
};

/// `distance` is between the exact points, before they are rounded.
template <class T>
struct ClosestPoints {
  Kind kind;
  T s, t;
  Vec3<T> point1, point2;
  T distance;
};

template <class T>
struct LinePlaneIntersection {
  Kind kind;
  T t;
  Vec3<T> point;
};

/// The sign of det(b - a, c - a, d - a): 1 if a, b, c turn left as seen from d, 0 if coplanar.
///
/// Input that is not finite gives 0.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] int orient_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) noexcept;

template <class T, class = detail::IfInteger<T>, class = void>
[[nodiscard]] int orient_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) noexcept;

/// The closest points of the lines o1 + s d1 and o2 + t d2, also where the usual divisor
/// |d1 x d2|^2 would leave the range.
///
/// Kinds: `skew`; `intersecting`; `parallel` and `coincident`, which take s = 0; `degenerate`, for
/// a zero direction.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] ClosestPoints<T> line_closest_3d(Vec3<T> o1, Vec3<T> d1, Vec3<T> o2,
                                               Vec3<T> d2) noexcept;

/// The closest points of two closed segments. A tie takes the smallest s, then the smallest t.
///
/// After one parameter is clamped, the other is projected again. Clamping both separately is wrong.
/// Kinds: `ok`.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] ClosestPoints<T> segment_closest_3d(Vec3<T> p1, Vec3<T> p2, Vec3<T> q1,
                                                  Vec3<T> q2) noexcept;

/// Where the line o + t d meets a plane.
///
/// Kinds: `point`; `parallel`; `coincident`; `degenerate`, for a zero direction or normal.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] LinePlaneIntersection<T> line_plane_3d(Vec3<T> o, Vec3<T> d, Plane<T> plane) noexcept;

/// The point of a plane that is nearest the origin.
///
/// Kinds: `point`; `degenerate`, for a zero normal.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] PointResult<Vec3<T>> plane_point(Plane<T> plane) noexcept;

/// What three planes have in common.
///
/// The rank is exact, so a zero determinant is told apart as a prism (`none`) or a pencil (`line`).
/// The offsets are used as they are: the usual point -d n of a plane needs a unit normal.
/// Kinds: `point`, the only one with numbers; `line`; `plane`; `none`; `degenerate`, for a zero
/// normal.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] PointResult<Vec3<T>> three_planes(Plane<T> a, Plane<T> b, Plane<T> c) noexcept;

/// The same for planes given by a normal and a point. Their offsets are not rounded.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] PointResult<Vec3<T>> three_planes_points(
    const std::array<Vec3<T>, 3>& normals, const std::array<Vec3<T>, 3>& points) noexcept;

}  // namespace plumbline
