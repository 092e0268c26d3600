// The inputs and outputs of the operations on polygons. C++17.
#pragma once

#include <plumbline/ops/rings.hpp>
#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct PointInPolygonIn {
  std::vector<Vec2<T>> polygon{};
  Vec2<T> p{};
  std::optional<Rings<T>> holes{};

  template <class Visit>
  void fields(Visit&& field) {
    field("polygon", Role::point, polygon);
    field("p", Role::point, p);
    visit_rings(field, "holes", holes);
  }
};

template <class T>
struct PointInTriangleIn {
  Vec2<T> p{}, a{}, b{}, c{};

  template <class Visit>
  void fields(Visit&& field) {
    field("p", Role::point, p);
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
  }
};

template <class T>
struct PolygonIn {
  std::vector<Vec2<T>> polygon{};

  template <class Visit>
  void fields(Visit&& field) {
    field("polygon", Role::point, polygon);
  }
};

template <class T>
struct Points2dIn {
  std::vector<Vec2<T>> points{};

  template <class Visit>
  void fields(Visit&& field) {
    field("points", Role::point, points);
  }
};

template <class T>
struct PolygonWithHolesIn {
  std::vector<Vec2<T>> polygon{};
  std::optional<Rings<T>> holes{};

  template <class Visit>
  void fields(Visit&& field) {
    field("polygon", Role::point, polygon);
    visit_rings(field, "holes", holes);
  }
};

/// `operation` is 0 for the intersection, 1 for the union, and 2 for a without b.
template <class T>
struct PolygonBooleanIn {
  std::vector<Vec2<T>> a{}, b{};
  int operation{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("operation", Role::integer, operation);
  }
};

template <class T>
struct LocationOut {
  std::optional<Kind> kind{};

  auto& main_output() { return kind; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
  }
};

template <class T>
struct PolygonAreaOut {
  std::optional<Kind> kind{};
  std::optional<T> area{};
  std::optional<Vec2<T>> centroid{};

  auto& main_output() { return area; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("area", Role::area, area);
    field("centroid", Role::point, centroid);
  }
};

template <class T>
struct HullOut {
  std::optional<std::vector<Vec2<T>>> hull{};

  auto& main_output() { return hull; }

  template <class Visit>
  void fields(Visit&& field) {
    field("hull", Role::point, hull);
  }
};

/// An index counts through the polygon's corners, and then through each hole's.
template <class T>
struct TrianglesOut {
  std::optional<std::vector<std::array<int, 3>>> triangles{};

  auto& main_output() { return triangles; }

  template <class Visit>
  void fields(Visit&& field) {
    field("triangles", Role::integer, triangles);
  }
};

template <class T>
struct RingsOut {
  std::optional<Rings<T>> rings{};

  auto& main_output() { return rings; }

  template <class Visit>
  void fields(Visit&& field) {
    visit_rings(field, "rings", rings);
  }
};

struct PointInPolygon2d : Signature<PointInPolygonIn, LocationOut> {
  static constexpr std::string_view name = "point_in_polygon_2d";
};

struct PointInTriangle2d : Signature<PointInTriangleIn, LocationOut> {
  static constexpr std::string_view name = "point_in_triangle_2d";
};

struct PolygonArea2d : Signature<PolygonIn, PolygonAreaOut> {
  static constexpr std::string_view name = "polygon_area_2d";
};

struct ConvexHull2d : Signature<Points2dIn, HullOut> {
  static constexpr std::string_view name = "convex_hull_2d";
};

struct TriangulatePolygon2d : Signature<PolygonWithHolesIn, TrianglesOut> {
  static constexpr std::string_view name = "triangulate_polygon_2d";
};

struct PolygonBoolean2d : Signature<PolygonBooleanIn, RingsOut> {
  static constexpr std::string_view name = "polygon_boolean_2d";
};

}  // namespace plumbline::ops
