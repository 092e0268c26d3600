// Each function that takes lists, as a C++17 program sees it: with detail::View for std::span.
//
// The library is C++20 and its headers are C++17, and one build serves both. So a function's name
// for the linker must not depend on the standard. A public header says SpanOf<X> for a list, and
// `class = detail::IfScalar<T>` in place of a concept. The definition says std::span<X> and
// `class`, and gets a second form here.
#include <plumbline/animation.hpp>
#include <plumbline/batch.hpp>
#include <plumbline/polygons.hpp>
#include <plumbline/polytope.hpp>
#include <plumbline/skinning.hpp>

namespace plumbline {
namespace {

template <class X>
using In = detail::View<const X>;

template <class X>
using Out = detail::View<X>;

template <class X>
std::span<X> span(detail::View<X> view) {
  return {view.data(), view.size()};
}

}  // namespace

/// A list of views is no list of spans, so this asks about one ring at a time.
template <class T, class>
Kind point_in_polygon_2d(Given<In<Vec2<T>>> polygon, Vec2<T> p,
                         Given<In<In<Vec2<T>>>> holes) noexcept {
  Kind all = point_in_polygon_2d<T>(span(polygon), p);
  for (const In<Vec2<T>> hole : holes) {
    const Kind ring = point_in_polygon_2d<T>(span(hole), p);
    if (all == Kind::invalid || ring == Kind::invalid) {
      return Kind::invalid;
    }
    if (all == Kind::boundary || ring == Kind::boundary) {
      all = Kind::boundary;
    } else {
      all = all == ring ? Kind::outside : Kind::inside;
    }
  }
  return all;
}

template <class T, class>
PolygonArea<T> polygon_area_2d(In<Vec2<T>> polygon) noexcept {
  return polygon_area_2d<T>(span(polygon));
}

template <class T, class>
HullSize convex_hull_2d(In<Vec2<T>> points, Out<Vec2<T>> hull) noexcept {
  return convex_hull_2d<T>(span(points), span(hull));
}

template <class T, class>
Corners<T> polytope_corners(In<Plane<T>> planes) {
  return polytope_corners<T>(span(planes));
}

template <class T, class>
Kdop<T> kdop_fit(In<Vec3<T>> points, int k) noexcept {
  return kdop_fit<T>(span(points), k);
}

template <class T, class>
Corners<T> kdop_corners(In<T> min, In<T> max) {
  return kdop_corners<T>(span(min), span(max));
}

template <class Point, class T, class>
FabrikResult<T> fabrik(Given<In<Point>> joints, Point target, int iterations, Given<T> tolerance,
                       Given<Out<Point>> posed, FabrikFinish finish) noexcept {
  return fabrik(span(joints), target, iterations, tolerance, span(posed), finish);
}

template <class Point, class T, class>
FabrikResult<T> fabrik(Point root, Given<In<T>> lengths, Point target, int iterations,
                       Given<T> tolerance, Given<Out<Point>> posed, FabrikFinish finish) noexcept {
  return fabrik(root, span(lengths), target, iterations, tolerance, span(posed), finish);
}

template <class T, class>
SkinnedVertex<T> skin_vertex(Vec3<T> position, Vec3<T> normal, Vec4<T> tangent, In<int> joints,
                             Given<In<T>> weights, Given<In<Mat4<T>>> palette,
                             const Mat4<T>& object_to_world) noexcept {
  return skin_vertex(position, normal, tangent, span(joints), span(weights), span(palette),
                     object_to_world);
}

#define PLUMBLINE_ON_ANY_GRID(T)                                                              \
  template Kind point_in_polygon_2d<T, void>(In<Vec2<T>>, Vec2<T>, In<In<Vec2<T>>>) noexcept; \
  template HullSize convex_hull_2d<T, void>(In<Vec2<T>>, Out<Vec2<T>>) noexcept;

#define PLUMBLINE_CHAIN(Point, T)                                                          \
  template FabrikResult<T> fabrik<Point, T, void>(In<Point>, Point, int, T, Out<Point>,    \
                                                  FabrikFinish) noexcept;                  \
  template FabrikResult<T> fabrik<Point, T, void>(Point, In<T>, Point, int, T, Out<Point>, \
                                                  FabrikFinish) noexcept;

#define PLUMBLINE_SINGLE(T)                                                                 \
  PLUMBLINE_ON_ANY_GRID(T)                                                                  \
  PLUMBLINE_CHAIN(Vec2<T>, T)                                                               \
  PLUMBLINE_CHAIN(Vec3<T>, T)                                                               \
  template PolygonArea<T> polygon_area_2d<T, void>(In<Vec2<T>>) noexcept;                   \
  template Corners<T> polytope_corners<T, void>(In<Plane<T>>);                              \
  template Kdop<T> kdop_fit<T, void>(In<Vec3<T>>, int) noexcept;                            \
  template Corners<T> kdop_corners<T, void>(In<T>, In<T>);                                  \
  template SkinnedVertex<T> skin_vertex<T, void>(Vec3<T>, Vec3<T>, Vec4<T>, In<int>, In<T>, \
                                                 In<Mat4<T>>, const Mat4<T>&) noexcept;     \
  Kind skin_palette(In<Mat4<T>> locals, In<int> parents, In<Mat4<T>> inverse_binds,         \
                    Out<Mat4<T>> palette) noexcept {                                        \
    return skin_palette(span(locals), span(parents), span(inverse_binds), span(palette));   \
  }

PLUMBLINE_SINGLE(float)
PLUMBLINE_SINGLE(double)
PLUMBLINE_ON_ANY_GRID(std::int32_t)
PLUMBLINE_ON_ANY_GRID(std::int64_t)

namespace batch {

#define PLUMBLINE_BATCH(T)                                                                      \
  Kind segment_test_2d(In<Vec2<T>> p1, In<Vec2<T>> p2, In<Vec2<T>> q1, In<Vec2<T>> q2,          \
                       Out<std::uint8_t> hits) noexcept {                                       \
    return segment_test_2d(span(p1), span(p2), span(q1), span(q2), span(hits));                 \
  }                                                                                             \
  Kind segment_test_2d(Vec2<T> p1, Vec2<T> p2, In<Vec2<T>> q1, In<Vec2<T>> q2,                  \
                       Out<std::uint8_t> hits) noexcept {                                       \
    return segment_test_2d(p1, p2, span(q1), span(q2), span(hits));                             \
  }                                                                                             \
  Kind segment_intersect_2d(In<Vec2<T>> p1, In<Vec2<T>> p2, In<Vec2<T>> q1, In<Vec2<T>> q2,     \
                            Out<SegmentIntersection<T>> results) noexcept {                     \
    return segment_intersect_2d(span(p1), span(p2), span(q1), span(q2), span(results));         \
  }                                                                                             \
  Kind line_intersect_2d(In<Vec2<T>> o1, In<Vec2<T>> d1, In<Vec2<T>> o2, In<Vec2<T>> d2,        \
                         Out<Intersection2d<T>> results) noexcept {                             \
    return line_intersect_2d(span(o1), span(d1), span(o2), span(d2), span(results));            \
  }                                                                                             \
  Kind three_planes(In<Plane<T>> a, In<Plane<T>> b, In<Plane<T>> c,                             \
                    Out<PointResult<Vec3<T>>> results) noexcept {                               \
    return three_planes(span(a), span(b), span(c), span(results));                              \
  }                                                                                             \
  Kind line_closest_3d(In<Vec3<T>> o1, In<Vec3<T>> d1, In<Vec3<T>> o2, In<Vec3<T>> d2,          \
                       Out<ClosestPoints<T>> results) noexcept {                                \
    return line_closest_3d(span(o1), span(d1), span(o2), span(d2), span(results));              \
  }                                                                                             \
  Kind segment_closest_3d(In<Vec3<T>> p1, In<Vec3<T>> p2, In<Vec3<T>> q1, In<Vec3<T>> q2,       \
                          Out<ClosestPoints<T>> results) noexcept {                             \
    return segment_closest_3d(span(p1), span(p2), span(q1), span(q2), span(results));           \
  }                                                                                             \
  Kind ray_triangle_3d(Vec3<T> o, Vec3<T> d, In<Vec3<T>> a, In<Vec3<T>> b, In<Vec3<T>> c,       \
                       Out<TriangleHit<T>> hits) noexcept {                                     \
    return ray_triangle_3d(o, d, span(a), span(b), span(c), span(hits));                        \
  }                                                                                             \
  Kind ray_box_3d(Vec3<T> o, Vec3<T> d, In<Vec3<T>> min, In<Vec3<T>> max,                       \
                  Out<BoxHit<T>> hits) noexcept {                                               \
    return ray_box_3d(o, d, span(min), span(max), span(hits));                                  \
  }                                                                                             \
  Kind ray_sphere_3d(Vec3<T> o, Vec3<T> d, In<Vec3<T>> center, In<T> radius,                    \
                     Out<SphereHit<T>> hits) noexcept {                                         \
    return ray_sphere_3d(o, d, span(center), span(radius), span(hits));                         \
  }                                                                                             \
  Kind quat_normalize(In<Quat<T>> q, Out<QuatResult<T>> results) noexcept {                     \
    return quat_normalize(span(q), span(results));                                              \
  }                                                                                             \
  Kind quat_slerp(In<Quat<T>> a, In<Quat<T>> b, In<T> t, Out<QuatResult<T>> results) noexcept { \
    return quat_slerp(span(a), span(b), span(t), span(results));                                \
  }                                                                                             \
  Kind quat_slerp(In<Quat<T>> a, In<Quat<T>> b, T t, Out<QuatResult<T>> results) noexcept {     \
    return quat_slerp(span(a), span(b), t, span(results));                                      \
  }                                                                                             \
  Kind affine_compose_3d(In<Vec3<T>> translation, In<Vec3<T>> scale, In<Quat<T>> rotation,      \
                         Out<Mat4<T>> results) noexcept {                                       \
    return affine_compose_3d(span(translation), span(scale), span(rotation), span(results));    \
  }                                                                                             \
  Kind transform_2d(const Mat3<T>& matrix, In<Vec3<T>> v, Out<Vec3<T>> results) noexcept {      \
    return transform_2d(matrix, span(v), span(results));                                        \
  }                                                                                             \
  Kind transform_3d(const Mat4<T>& matrix, In<Vec4<T>> v, Out<Vec4<T>> results) noexcept {      \
    return transform_3d(matrix, span(v), span(results));                                        \
  }                                                                                             \
  Kind skin_vertex(In<Vec3<T>> positions, In<Vec3<T>> normals, In<Vec4<T>> tangents,            \
                   In<int> joints, In<T> weights, In<Mat4<T>> palette,                          \
                   const Mat4<T>& object_to_world, Out<SkinnedVertex<T>> results) noexcept {    \
    return skin_vertex(span(positions), span(normals), span(tangents), span(joints),            \
                       span(weights), span(palette), object_to_world, span(results));           \
  }

PLUMBLINE_BATCH(float)
PLUMBLINE_BATCH(double)

}  // namespace batch
}  // namespace plumbline
