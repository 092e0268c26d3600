// orient_3d, and where planes meet lines and each other.

#include "math/kernels/planes.hpp"

#include <plumbline/geometry_3d.hpp>

#include "math/exact/predicates.hpp"
#include "math/simd/single.hpp"

namespace plumbline {
namespace {

template <class T>
PLUMBLINE_NOINLINE int orient_3d_fallback(const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c,
                                          const Vec3<T>& d) noexcept {
  if (kernels::two_edges_along_an_axis<T>({a, b, c, d})) {
    return 0;
  }
  return exact::decide_exactly<kernels::Orient3d, T>(a, b, c, d);
}

}  // namespace

template <class T, class>
PLUMBLINE_FLATTEN int orient_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) noexcept {
  const exact::Bounds bounds = exact::bounds_of(a, b, c, d);
  if (!unequal(bounds.min, bounds.max).all()) {
    return 0;  // They share a coordinate, as the points of a floor or a wall do.
  }
  if (const auto side = exact::attempt_semi_static<kernels::SideOfPlane>(bounds, a, b, c, d)) {
    return *side;
  }
  return orient_3d_fallback(a, b, c, d);
}

template <class T, class>
LinePlaneIntersection<T> line_plane_3d(Vec3<T> o, Vec3<T> d, Plane<T> plane) noexcept {
  return simd::answer<kernels::LinePlane3d, T>(o, d, plane);
}

template <class T, class>
PointResult<Vec3<T>> plane_point(Plane<T> plane) noexcept {
  return simd::answer<kernels::PlanePoint, T>(plane);
}

template <class T, class>
PointResult<Vec3<T>> three_planes(Plane<T> a, Plane<T> b, Plane<T> c) noexcept {
  return simd::answer<kernels::ThreePlanes, T>(a, b, c);
}

template <class T, class>
PointResult<Vec3<T>> three_planes_points(const std::array<Vec3<T>, 3>& normals,
                                         const std::array<Vec3<T>, 3>& points) noexcept {
  return simd::answer<kernels::ThreePlanesPoints, T>(normals, points);
}

#define PLUMBLINE_INSTANTIATE(T)                                                        \
  template int orient_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;                  \
  template LinePlaneIntersection<T> line_plane_3d(Vec3<T>, Vec3<T>, Plane<T>) noexcept; \
  template PointResult<Vec3<T>> plane_point(Plane<T>) noexcept;                         \
  template PointResult<Vec3<T>> three_planes(Plane<T>, Plane<T>, Plane<T>) noexcept;    \
  template PointResult<Vec3<T>> three_planes_points(const std::array<Vec3<T>, 3>&,      \
                                                    const std::array<Vec3<T>, 3>&) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
