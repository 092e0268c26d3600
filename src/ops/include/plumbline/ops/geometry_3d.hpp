// The inputs and outputs of the operations on lines, planes and convex bodies in space. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct Tetrahedron3dIn {
  Vec3<T> a{}, b{}, c{}, d{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
    field("d", Role::point, d);
  }
};

template <class T>
struct Lines3dIn {
  Vec3<T> o1{}, d1{}, o2{}, d2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o1", Role::point, o1);
    field("d1", Role::direction, d1);
    field("o2", Role::point, o2);
    field("d2", Role::direction, d2);
  }
};

template <class T>
struct Segments3dIn {
  Vec3<T> p1{}, p2{}, q1{}, q2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("p1", Role::point, p1);
    field("p2", Role::point, p2);
    field("q1", Role::point, q1);
    field("q2", Role::point, q2);
  }
};

template <class T>
struct LinePlaneIn {
  Vec3<T> o{}, d{};
  Plane<T> plane{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o", Role::point, o);
    field("d", Role::direction, d);
    field("plane", Role::plane, plane);
  }
};

template <class T>
struct PlaneIn {
  Plane<T> plane{};

  template <class Visit>
  void fields(Visit&& field) {
    field("plane", Role::plane, plane);
  }
};

template <class T>
struct ThreePlanesIn {
  std::array<Plane<T>, 3> planes{};

  template <class Visit>
  void fields(Visit&& field) {
    field("planes", Role::plane, planes);
  }
};

template <class T>
struct ThreePlanesPointsIn {
  std::array<Vec3<T>, 3> normals{}, points{};

  template <class Visit>
  void fields(Visit&& field) {
    field("normals", Role::direction, normals);
    field("points", Role::point, points);
  }
};

/// The oracle's time is quadratic in the planes, hence their lower limit.
template <class T>
struct PolytopeIn {
  std::vector<Plane<T>> planes{};

  template <class Visit>
  void fields(Visit&& field) {
    field("planes", Role::plane, planes, Limits{{{0, 10'000}}});
  }
};

template <class T>
struct KdopFitIn {
  std::vector<Vec3<T>> points{};
  int k{};

  template <class Visit>
  void fields(Visit&& field) {
    field("points", Role::point, points);
    field("k", Role::integer, k);
  }
};

template <class T>
struct SlabsIn {
  std::vector<T> min{}, max{};

  template <class Visit>
  void fields(Visit&& field) {
    field("min", Role::vector, min);
    field("max", Role::vector, max);
  }
};

template <class T>
struct ClosestOut {
  std::optional<Kind> kind{};
  std::optional<T> s{}, t{};
  std::optional<Vec3<T>> point1{}, point2{};
  std::optional<T> distance{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("s", Role::parameter, s);
    field("t", Role::parameter, t);
    field("point1", Role::point, point1);
    field("point2", Role::point, point2);
    field("distance", Role::length, distance);
  }
};

template <class T>
struct LinePlaneOut {
  std::optional<Kind> kind{};
  std::optional<T> t{};
  std::optional<Vec3<T>> point{};

  auto& main_output() { return point; }
  static constexpr Kind main_kind = Kind::point;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("t", Role::parameter, t);
    field("point", Role::point, point);
  }
};

template <class T>
struct CornersOut {
  std::optional<Kind> kind{};
  std::optional<std::vector<Vec3<T>>> corners{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("corners", Role::point, corners);
  }
};

template <class T>
struct SlabsOut {
  std::optional<Kind> kind{};
  std::optional<std::vector<T>> min{}, max{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("min", Role::vector, min);
    field("max", Role::vector, max);
  }
};

struct Orient3d : Signature<Tetrahedron3dIn, SignOut> {
  static constexpr std::string_view name = "orient_3d";
};

struct LineClosest3d : Signature<Lines3dIn, ClosestOut> {
  static constexpr std::string_view name = "line_closest_3d";
};

struct SegmentClosest3d : Signature<Segments3dIn, ClosestOut> {
  static constexpr std::string_view name = "segment_closest_3d";
};

struct LinePlane3d : Signature<LinePlaneIn, LinePlaneOut> {
  static constexpr std::string_view name = "line_plane_3d";
};

struct PlanePoint : Signature<PlaneIn, Point3dOut> {
  static constexpr std::string_view name = "plane_point";
};

struct ThreePlanes : Signature<ThreePlanesIn, Point3dOut> {
  static constexpr std::string_view name = "three_planes";
};

struct ThreePlanesPoints : Signature<ThreePlanesPointsIn, Point3dOut> {
  static constexpr std::string_view name = "three_planes_points";
};

struct PolytopeCorners : Signature<PolytopeIn, CornersOut> {
  static constexpr std::string_view name = "polytope_corners";
};

struct KdopFit : Signature<KdopFitIn, SlabsOut> {
  static constexpr std::string_view name = "kdop_fit";
};

struct KdopCorners : Signature<SlabsIn, CornersOut> {
  static constexpr std::string_view name = "kdop_corners";
};

}  // namespace plumbline::ops
