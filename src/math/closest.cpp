// Closest points among points, lines, segments and triangles in space, and barycentric weights.

#include <plumbline/closest.hpp>
#include <plumbline/geometry_3d.hpp>

#include "math/kernels/closest_3d.hpp"
#include "math/kernels/closest_point.hpp"
#include "math/simd/single.hpp"

namespace plumbline {

template <class T, class>
SegmentPoint<T> closest_point_segment_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b) noexcept {
  return simd::answer<kernels::ClosestPointSegment3d, T>(p, a, b);
}

template <class T, class>
TrianglePoint<T> closest_point_triangle_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept {
  return simd::answer<kernels::ClosestPointTriangle3d, T>(p, a, b, c);
}

template <class T, class>
Barycentric<T> barycentric_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept {
  return simd::answer<kernels::Barycentric3d, T>(p, a, b, c);
}

template <class T, class>
ClosestPoints<T> line_closest_3d(Vec3<T> o1, Vec3<T> d1, Vec3<T> o2, Vec3<T> d2) noexcept {
  return simd::answer<kernels::LineClosest3d, T>(o1, d1, o2, d2);
}

template <class T, class>
ClosestPoints<T> segment_closest_3d(Vec3<T> p1, Vec3<T> p2, Vec3<T> q1, Vec3<T> q2) noexcept {
  return simd::answer<kernels::SegmentClosest3d, T>(p1, p2, q1, q2);
}

#define PLUMBLINE_INSTANTIATE(T)                                                          \
  template SegmentPoint<T> closest_point_segment_3d(Vec3<T>, Vec3<T>, Vec3<T>) noexcept;  \
  template TrianglePoint<T> closest_point_triangle_3d(Vec3<T>, Vec3<T>, Vec3<T>,          \
                                                      Vec3<T>) noexcept;                  \
  template Barycentric<T> barycentric_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;    \
  template ClosestPoints<T> line_closest_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept; \
  template ClosestPoints<T> segment_closest_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
