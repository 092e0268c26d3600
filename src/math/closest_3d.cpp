#include "math/kernels/closest_3d.hpp"

#include <plumbline/geometry_3d.hpp>

#include "math/quick/single.hpp"

namespace plumbline {

template <class T, class>
ClosestPoints<T> line_closest_3d(Vec3<T> o1, Vec3<T> d1, Vec3<T> o2, Vec3<T> d2) noexcept {
  return quick::answer<kernels::LineClosest3d, T>(o1, d1, o2, d2);
}

template <class T, class>
ClosestPoints<T> segment_closest_3d(Vec3<T> p1, Vec3<T> p2, Vec3<T> q1, Vec3<T> q2) noexcept {
  return quick::answer<kernels::SegmentClosest3d, T>(p1, p2, q1, q2);
}

#define PLUMBLINE_INSTANTIATE(T)                                                          \
  template ClosestPoints<T> line_closest_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept; \
  template ClosestPoints<T> segment_closest_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
