// A point against a segment or a triangle in space. Everything here is rounded (see math.hpp).
// A distance is to the exact closest point, before that is rounded.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// `point` is a + t (b - a).
template <class T>
struct SegmentPoint {
  Kind kind;
  T t;
  Vec3<T> point;
  T distance;
};

template <class T>
struct TrianglePoint {
  Kind kind;
  Vec3<T> point;
  T distance;
};

/// The point a + u (b - a) + v (c - a). So u is the weight of b, and v that of c.
template <class T>
struct Barycentric {
  Kind kind;
  T u, v;
};

/// The point of the closed segment from a to b that is closest to p. A segment of zero length is a
/// point, and gives t = 0.
///
/// Kinds: `ok`.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SegmentPoint<T> closest_point_segment_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b) noexcept;

/// The point of a closed triangle that is closest to p. A triangle with no area is the segment or
/// the point that its corners span. The order of the corners makes no difference.
///
/// Kinds: `ok`.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] TrianglePoint<T> closest_point_triangle_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b,
                                                         Vec3<T> c) noexcept;

/// The weights of p's projection onto a triangle's plane. They are not clamped to the triangle.
/// Each is rounded by itself, so u + v may pass 1 by an ulp for a point on the edge from b to c.
///
/// Kinds: `ok`; `degenerate`, for a triangle with no area.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Barycentric<T> barycentric_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept;

}  // namespace plumbline
