// The inputs and outputs of the operations in the plane. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct Triangle2dIn {
  Vec2<T> a{}, b{}, c{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
  }
};

template <class T>
struct Segments2dIn {
  Vec2<T> p1{}, p2{}, q1{}, q2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("p1", Role::point, p1);
    field("p2", Role::point, p2);
    field("q1", Role::point, q1);
    field("q2", Role::point, q2);
  }
};

template <class T>
struct Lines2dIn {
  Vec2<T> o1{}, d1{}, o2{}, d2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o1", Role::point, o1);
    field("d1", Role::direction, d1);
    field("o2", Role::point, o2);
    field("d2", Role::direction, d2);
  }
};

template <class T>
struct Rays2dIn {
  Vec2<T> o1{}, d1{}, o2{}, d2{};
  std::optional<T> s_max{}, t_max{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o1", Role::point, o1);
    field("d1", Role::direction, d1);
    field("o2", Role::point, o2);
    field("d2", Role::direction, d2);
    field("s_max", Role::parameter, s_max);
    field("t_max", Role::parameter, t_max);
  }
};

template <class T>
struct HitOut {
  std::optional<bool> hit{};

  auto& main_output() { return hit; }

  template <class Visit>
  void fields(Visit&& field) {
    field("hit", Role::flag, hit);
  }
};

template <class T>
struct Intersection2dOut {
  std::optional<Kind> kind{};
  std::optional<T> s{}, t{};
  std::optional<Vec2<T>> point{};

  auto& main_output() { return point; }
  static constexpr Kind main_kind = Kind::point;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("s", Role::parameter, s);
    field("t", Role::parameter, t);
    field("point", Role::point, point);
  }
};

template <class T>
struct SegmentIntersectionOut {
  std::optional<Kind> kind{};
  std::optional<Real<T>> s{}, t{};
  std::optional<Vec2<T>> point{}, end{};

  auto& main_output() { return point; }
  static constexpr Kind main_kind = Kind::point;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("s", Role::parameter, s);
    field("t", Role::parameter, t);
    field("point", Role::point, point);
    field("end", Role::point, end);
  }
};

struct Orient2d : Signature<Triangle2dIn, SignOut> {
  static constexpr std::string_view name = "orient_2d";
};

struct SegmentTest2d : Signature<Segments2dIn, HitOut> {
  static constexpr std::string_view name = "segment_test_2d";
};

struct SegmentIntersect2d : Signature<Segments2dIn, SegmentIntersectionOut> {
  static constexpr std::string_view name = "segment_intersect_2d";
};

struct LineIntersect2d : Signature<Lines2dIn, Intersection2dOut> {
  static constexpr std::string_view name = "line_intersect_2d";
};

struct LineIntersectPoints2d : Signature<Segments2dIn, Intersection2dOut> {
  static constexpr std::string_view name = "line_intersect_points_2d";
};

struct RayIntersect2d : Signature<Rays2dIn, Intersection2dOut> {
  static constexpr std::string_view name = "ray_intersect_2d";
};

}  // namespace plumbline::ops
