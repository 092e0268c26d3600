// The ray o + t d, for t >= 0, against solids. The direction needs no unit length, and every
// boundary is closed. Each kind is exact, and a zero direction is `degenerate`.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// The hit is at o + t d, which is a + u (b - a) + v (c - a).
template <class T>
struct TriangleHit {
  Kind kind;
  T t, u, v;
};

template <class T>
struct BoxHit {
  Kind kind;
  T t_enter, t_exit;
};

template <class T>
struct SphereHit {
  Kind kind;
  T t;
};

/// Where a ray meets a triangle, from either side. No ray slips between triangles that share an
/// edge or a corner. Rounded.
///
/// Kinds: `point`; `none`; `coplanar`, for any ray in the triangle's plane; `degenerate`, also for
/// a triangle with no area.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] TriangleHit<T> ray_triangle_3d(Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b,
                                             Vec3<T> c) noexcept;

/// The part of a ray that is in an axis-aligned box, which may be flat. From inside, `t_enter` is
/// 0. Rounded.
///
/// Kinds: `hit`; `none`; `degenerate`, also where `min` is above `max`.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] BoxHit<T> ray_box_3d(Vec3<T> o, Vec3<T> d, Vec3<T> min, Vec3<T> max) noexcept;

/// Where a ray first meets a sphere's surface, which from inside is where it leaves. A radius of
/// zero is a point.
///
/// Kinds: `hit`; `none`; `degenerate`, also for a negative radius.
/// Accuracy: bounds::ray_sphere_3d_ulps of t.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SphereHit<T> ray_sphere_3d(Vec3<T> o, Vec3<T> d, Vec3<T> center,
                                         Given<T> radius) noexcept;

}  // namespace plumbline
