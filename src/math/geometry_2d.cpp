// Orientation and intersections in the plane, for float and double.

#include <plumbline/geometry_2d.hpp>

#include "math/exact/predicates.hpp"
#include "math/kernels/lines_2d.hpp"
#include "math/kernels/segments_2d.hpp"
#include "math/kernels/turns.hpp"
#include "math/simd/single.hpp"

namespace plumbline {
namespace {

using exact::staged;

/// Orient2d without its test for equal points, which on a grid is a branch that is often missed.
struct SideOfLine {
  static constexpr int degree = 2;

  template <class Stage, class... Points>
  static int run(Stage& stage, const Points&... points) {
    return stage.sign(kernels::orientation(stage.lift(points)...));
  }
};

/// Out of line and by value, so that the points can stay in their registers until it is called.
template <class T>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE int orient_2d_fallback(Vec2<T> a, Vec2<T> b,
                                                            Vec2<T> c) noexcept {
  const auto turn = exact::attempt_semi_static<SideOfLine>(exact::bounds_of(a, b, c), a, b, c);
  return turn ? *turn : exact::decide_exactly<kernels::Orient2d, T>(a, b, c);
}

}  // namespace

template <class T, class>
int orient_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept {
  const auto turn = kernels::plain_turn(a, b, c);
  if (surely_nonzero(turn)) {
    return leading_sign(turn);
  }
  return orient_2d_fallback(a, b, c);
}

template <class T, class>
bool segment_test_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) noexcept {
  return simd::segment_test(p1, p2, q1, q2);
}

template <class T, class>
SegmentIntersection<T> segment_intersect_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                            Vec2<T> q2) noexcept {
  return simd::answer<kernels::SegmentIntersect2d, T>(p1, p2, q1, q2);
}

template <class T, class>
Intersection2d<T> line_intersect_2d(Vec2<T> o1, Vec2<T> d1, Vec2<T> o2, Vec2<T> d2) noexcept {
  return simd::answer<kernels::LineIntersect2d, T>(o1, d1, o2, d2);
}

template <class T, class>
Intersection2d<T> line_intersect_points_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                           Vec2<T> q2) noexcept {
  return simd::answer<kernels::LineIntersectPoints2d, T>(p1, p2, q1, q2);
}

template <class T, class>
Intersection2d<T> ray_intersect_2d(Vec2<T> o1, Vec2<T> d1, Vec2<T> o2, Vec2<T> d2,
                                   Given<std::optional<T>> s_max,
                                   Given<std::optional<T>> t_max) noexcept {
  return staged<kernels::RayIntersect2d, T>(o1, d1, o2, d2, s_max, t_max).result;
}

#define PLUMBLINE_INSTANTIATE(T)                                                             \
  template int orient_2d(Vec2<T>, Vec2<T>, Vec2<T>) noexcept;                                \
  template bool segment_test_2d(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>) noexcept;                \
  template SegmentIntersection<T> segment_intersect_2d(Vec2<T>, Vec2<T>, Vec2<T>,            \
                                                       Vec2<T>) noexcept;                    \
  template Intersection2d<T> line_intersect_2d(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>) noexcept; \
  template Intersection2d<T> line_intersect_points_2d(Vec2<T>, Vec2<T>, Vec2<T>,             \
                                                      Vec2<T>) noexcept;                     \
  template Intersection2d<T> ray_intersect_2d(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>,            \
                                              std::optional<T>, std::optional<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
