// Rays against triangles, boxes and spheres.

#include "math/kernels/rays.hpp"

#include <algorithm>
#include <plumbline/rays.hpp>

#include "math/bounded/scalar.hpp"
#include "math/simd/rays.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

using exact::staged;

template <class T>
SphereHit<T> staged_sphere_hit(Vec3<T> o, Vec3<T> d, Vec3<T> center, T radius) {
  constexpr T largest = std::numeric_limits<T>::max();
  constexpr auto half_ulp = static_cast<T>(exact::half_last_ulp<T>);

  // A t that is not correctly rounded cannot tell on which side of overflow the true one is.
  const SphereHit<double> hit = staged<kernels::RaySphere3d, T>(o, d, center, radius).result;
  if (hit.t > largest / 2 &&
      staged<kernels::SphereIsBeyond, T>(o, d, center, radius, largest, half_ulp).result) {
    return {Kind::out_of_range, 0};
  }
  return {hit.kind, static_cast<T>(std::min<double>(hit.t, largest))};
}

/// It keeps subnormals, since a normal t may be the sum of two subnormal parts.
template <class T>
PLUMBLINE_NOINLINE SphereHit<T> sphere_hit_fallback(Vec3<T> o, Vec3<T> d, Vec3<T> center,
                                                    T radius) noexcept {
  return with_subnormals(staged_sphere_hit<T>, o, d, center, radius);
}

}  // namespace

template <class T, class>
TriangleHit<T> ray_triangle_3d(Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept {
  return simd::cast_ray<kernels::RayTriangle3d, T>(o, d, a, b, c);
}

template <class T, class>
BoxHit<T> ray_box_3d(Vec3<T> o, Vec3<T> d, Vec3<T> min, Vec3<T> max) noexcept {
  return simd::cast_ray<kernels::RayBox3d, T>(o, d, min, max);
}

template <class T, class>
SphereHit<T> ray_sphere_3d(Vec3<T> o, Vec3<T> d, Vec3<T> center, Given<T> radius) noexcept {
  return PLUMBLINE_FASTEST(ray_sphere<sphere_hit_fallback<T>>(o, d, center, radius));
}

#define PLUMBLINE_INSTANTIATE(T)                                                                 \
  template TriangleHit<T> ray_triangle_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept; \
  template BoxHit<T> ray_box_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;                    \
  template SphereHit<T> ray_sphere_3d(Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
