// The closest point on a segment, on a triangle, and on a triangle's plane.
//
// As in closest_3d.hpp, a coordinate that equals an input's is copied, and each test is made from
// the corner where it is a structural zero.
#pragma once

#include <plumbline/closest.hpp>

#include "math/kernels/closest_3d.hpp"

namespace plumbline::kernels {

/// Whether a step from `from` toward `to` comes nearer to p.
template <class Stage, class T>
bool leads_nearer(Stage& stage, const Vec3<T>& p, const Vec3<T>& from, const Vec3<T>& to) {
  const auto start = stage.lift(from);
  return stage.sign(dot(stage.lift(p) - start, stage.lift(to) - start)) > 0;
}

template <class Stage, class T>
ClosestPoints<T> point_to_edge(Stage& stage, const Vec3<T>& p, const Vec3<T>& a, const Vec3<T>& b) {
  return point_to_line(stage, p, T{0}, Line{a, stage.lift(b) - stage.lift(a)});
}

struct ClosestPointSegment3d {
  static constexpr int degree = 4;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static SegmentPoint<T> run(Stage& stage, Vec3<T> p, Vec3<T> a, Vec3<T> b) {
    const bool past_a = leads_nearer(stage, p, a, b);
    const ClosestPoints<T> pair = past_a && leads_nearer(stage, p, b, a)
                                      ? point_to_edge(stage, p, a, b)
                                      : point_to_point(stage, p, T{0}, past_a ? b : a, T(past_a));
    return {Kind::ok, pair.t, pair.point2, pair.distance};
  }
};

/// A point is the closest if no step into the triangle comes nearer. That test of a corner or an
/// edge holds with no area too, and one of them then passes it.
struct ClosestPointTriangle3d {
  static constexpr int degree = 6;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static TrianglePoint<T> run(Stage& stage, Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) {
    const std::array corners{a, b, c, a, b};
    std::array<bool, 3> forward{};
    std::array<bool, 3> backward{};
    for (std::size_t i = 0; i < 3; ++i) {
      forward[i] = leads_nearer(stage, p, corners[i], corners[i + 1]);
      backward[i] = leads_nearer(stage, p, corners[i], corners[i + 2]);
      if (!forward[i] && !backward[i]) {
        return second_of(point_to_point(stage, p, T{0}, corners[i], T{0}));
      }
    }

    for (std::size_t i = 0; i < 3; ++i) {
      if (forward[i] && backward[(i + 1) % 3] &&
          !is_inward(stage, p, corners[i], corners[i + 1], corners[i + 2])) {
        return second_of(point_to_edge(stage, p, corners[i], corners[i + 1]));
      }
    }
    return on_face(stage, p, a, b, c);
  }

 private:
  template <class T>
  static TrianglePoint<T> second_of(const ClosestPoints<T>& pair) {
    return {Kind::ok, pair.point2, pair.distance};
  }

  template <class T>
  static int shared_coordinates(const Vec3<T>& a, const Vec3<T>& b) {
    return (a.x == b.x ? 1 : 0) + (a.y == b.y ? 1 : 0) + (a.z == b.z ? 1 : 0);
  }

  /// Whether p is on the same side of an edge as the third corner is. Either end gives the same
  /// normal, so it is taken from the one with more structural zeros on the way to that corner.
  template <class Stage, class T>
  static bool is_inward(Stage& stage, const Vec3<T>& p, const Vec3<T>& from, const Vec3<T>& to,
                        const Vec3<T>& third) {
    const bool by_far_end = shared_coordinates(to, third) > shared_coordinates(from, third);
    const auto end = stage.lift(by_far_end ? to : from);
    const auto edge = stage.lift(to) - stage.lift(from);
    const auto normal = cross(edge, stage.lift(third) - end);
    return stage.sign(dot(cross(edge, stage.lift(p) - end), normal)) > 0;
  }

  template <class Stage, class T>
  static TrianglePoint<T> on_face(Stage& stage, const Vec3<T>& p, const Vec3<T>& a,
                                  const Vec3<T>& b, const Vec3<T>& c) {
    const auto ab = stage.lift(b) - stage.lift(a);
    const auto ac = stage.lift(c) - stage.lift(a);
    const auto offset = stage.lift(p) - stage.lift(a);
    const auto normal = cross(ab, ac);
    const auto span = dot(normal, normal);
    const auto height = dot(offset, normal);
    const auto scaled_foot = stage.lift(p) * span - normal * height;

    const auto foot = [&](std::size_t axis) {
      const bool level = surely_zero(ab[axis]) && surely_zero(ac[axis]);
      return level ? coordinate(a, axis) : stage.quotient(scaled_foot[axis], span);
    };
    return {Kind::ok,
            {foot(0), foot(1), foot(2)},
            gap_length(stage, offset, normal, height * height, span)};
  }
};

/// Each weight is the signed area of a part of the triangle, as seen along the normal.
struct Barycentric3d {
  static constexpr int degree = 4;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static Barycentric<T> run(Stage& stage, Vec3<T> p, Vec3<T> a, Vec3<T> b, Vec3<T> c) {
    const auto ab = stage.lift(b) - stage.lift(a);
    const auto ac = stage.lift(c) - stage.lift(a);
    const auto normal = cross(ab, ac);
    if (same(b, c) || stage.is_zero(normal)) {
      return only<Barycentric<T>>(Kind::degenerate);
    }
    if (same(p, b) || same(p, c)) {
      return {Kind::ok, T(same(p, b)), T(same(p, c))};
    }

    const auto offset = stage.lift(p) - stage.lift(a);
    const auto span = dot(normal, normal);
    return {Kind::ok, stage.quotient(dot(cross(offset, ac), normal), span),
            stage.quotient(dot(cross(ab, offset), normal), span)};
  }
};

}  // namespace plumbline::kernels
