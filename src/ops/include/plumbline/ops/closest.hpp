// The inputs and outputs of the operations on closest points. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct PointSegmentIn {
  Vec3<T> p{}, a{}, b{};

  template <class Visit>
  void fields(Visit&& field) {
    field("p", Role::point, p);
    field("a", Role::point, a);
    field("b", Role::point, b);
  }
};

template <class T>
struct PointTriangleIn {
  Vec3<T> p{}, a{}, b{}, c{};

  template <class Visit>
  void fields(Visit&& field) {
    field("p", Role::point, p);
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
  }
};

/// Each body is the convex hull of its points.
template <class T>
struct ConvexHullsIn {
  std::vector<Vec3<T>> points1{}, points2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("points1", Role::point, points1, Limits{{{1, 64}}});
    field("points2", Role::point, points2, Limits{{{1, 64}}});
  }
};

template <class T>
struct SegmentPointOut {
  std::optional<Kind> kind{};
  std::optional<T> t{};
  std::optional<Vec3<T>> point{};
  std::optional<T> distance{};

  auto& main_output() { return point; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("t", Role::parameter, t);
    field("point", Role::point, point);
    field("distance", Role::length, distance);
  }
};

template <class T>
struct TrianglePointOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> point{};
  std::optional<T> distance{};

  auto& main_output() { return point; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("point", Role::point, point);
    field("distance", Role::length, distance);
  }
};

template <class T>
struct BarycentricOut {
  std::optional<Kind> kind{};
  std::optional<T> u{}, v{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("u", Role::parameter, u);
    field("v", Role::parameter, v);
  }
};

template <class T>
struct ConvexDistanceOut {
  std::optional<Kind> kind{};
  std::optional<T> distance{};
  std::optional<Vec3<T>> point1{}, point2{};

  auto& main_output() { return distance; }
  static constexpr Kind main_kind = Kind::apart;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("distance", Role::length, distance);
    field("point1", Role::point, point1);
    field("point2", Role::point, point2);
  }
};

struct ClosestPointSegment3d : Signature<PointSegmentIn, SegmentPointOut> {
  static constexpr std::string_view name = "closest_point_segment_3d";
};

struct ClosestPointTriangle3d : Signature<PointTriangleIn, TrianglePointOut> {
  static constexpr std::string_view name = "closest_point_triangle_3d";
};

struct Barycentric3d : Signature<PointTriangleIn, BarycentricOut> {
  static constexpr std::string_view name = "barycentric_3d";
};

struct ConvexDistance3d : Signature<ConvexHullsIn, ConvexDistanceOut> {
  static constexpr std::string_view name = "convex_distance_3d";
};

}  // namespace plumbline::ops
