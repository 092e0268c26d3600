// Quadratic equations, and the round shapes that lead to them. Every function takes all finite
// input, its kind is exact, and its numbers are within the bounds of <plumbline/bounds.hpp>.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// The kind says how many of the roots are used.
template <class T>
struct Roots {
  Kind kind;
  T roots[2];
};

/// The kind says how many of the points are used.
template <class T>
struct CirclePoints {
  Kind kind;
  Vec2<T> points[2];
};

/// The hit is at o + t d. The normal has unit length and points out of the solid.
template <class T>
struct SurfaceHit {
  Kind kind;
  T t;
  Vec3<T> normal;
};

/// The real roots of a x^2 + b x + c, ascending. Any coefficient may be zero, and their products
/// may be beyond the type's range.
///
/// Kinds: `two`, which may round to equal numbers; `one`, for a double root or where a is zero;
/// `none`; `all`, where every coefficient is zero; `out_of_range`, if either root is.
/// Accuracy: each root is within bounds::quadratic_roots_ulps of itself.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Roots<T> quadratic_roots(T a, Given<T> b, Given<T> c) noexcept;

/// Where the outlines of two circles meet. A radius of zero is a point.
///
/// Kinds: `two`, of which the first is to the left of the line from center1 to center2; `point`,
/// where they touch; `none`, also for one inside the other; `coincident`, for equal centres and
/// radii; `degenerate`, for a negative radius.
/// Accuracy: each coordinate is within bounds::circle_circle_2d_ulps of itself.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] CirclePoints<T> circle_circle_2d(Vec2<T> center1, Given<T> radius1, Vec2<T> center2,
                                               Given<T> radius2) noexcept;

/// Where the ray o + t d, for t >= 0, first meets the surface of a capsule: the points within
/// `radius` of the segment ab. From inside, that is where it leaves, and from the surface t is 0.
/// The direction needs no unit length. With a = b the capsule is a sphere. With no radius it is a
/// segment, and the normal points back along the ray.
///
/// Kinds: `hit`, also for a ray that only touches; `none`; `degenerate`, for a zero direction or a
/// negative radius.
/// Accuracy: bounds::ray_rod_ulps of t, and bounds::ray_rod_normal_ulps of 1 for the normal.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SurfaceHit<T> ray_capsule_3d(Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b,
                                           Given<T> radius) noexcept;

/// The same for a cylinder with flat caps at a and b. On a rim, the normal is the cap's or the
/// side's.
///
/// Kinds: `hit`; `none`; `degenerate`, also for a = b.
/// Accuracy: as ray_capsule_3d.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SurfaceHit<T> ray_cylinder_3d(Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b,
                                            Given<T> radius) noexcept;

}  // namespace plumbline
