#include <plumbline/closest.hpp>

#include "math/kernels/feet.hpp"
#include "math/quick/single.hpp"

namespace plumbline {

template <class T, class>
SegmentPoint<T> closest_point_segment_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b) noexcept {
  return quick::answer<kernels::ClosestPointSegment3d, T>(p, a, b);
}

template <class T, class>
TrianglePoint<T> closest_point_triangle_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept {
  return quick::answer<kernels::ClosestPointTriangle3d, T>(p, a, b, c);
}

template <class T, class>
Barycentric<T> barycentric_3d(Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept {
  return quick::answer<kernels::Barycentric3d, T>(p, a, b, c);
}

#define PLUMBLINE_INSTANTIATE(T)                                                         \
  template SegmentPoint<T> closest_point_segment_3d(Vec3<T>, Vec3<T>, Vec3<T>) noexcept; \
  template TrianglePoint<T> closest_point_triangle_3d(Vec3<T>, Vec3<T>, Vec3<T>,         \
                                                      Vec3<T>) noexcept;                 \
  template Barycentric<T> barycentric_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
