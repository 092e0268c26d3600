// The inputs and outputs of the operations on capsules, cylinders, circles and quadratics. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

/// A ray, and a capsule or a cylinder about the axis from a to b.
template <class T>
struct RayRodIn {
  Vec3<T> o{}, d{}, a{}, b{};
  T radius{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o", Role::point, o);
    field("d", Role::direction, d);
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("radius", Role::length, radius);
  }
};

template <class T>
struct CirclesIn {
  Vec2<T> center1{};
  T radius1{};
  Vec2<T> center2{};
  T radius2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("center1", Role::point, center1);
    field("radius1", Role::length, radius1);
    field("center2", Role::point, center2);
    field("radius2", Role::length, radius2);
  }
};

/// a x^2 + b x + c. The coefficients scale together, as lengths do, and may be negative.
template <class T>
struct QuadraticIn {
  T a{}, b{}, c{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::length, a);
    field("b", Role::length, b);
    field("c", Role::length, c);
  }
};

template <class T>
struct RayRodOut {
  std::optional<Kind> kind{};
  std::optional<T> t{};
  std::optional<Vec3<T>> normal{};

  static constexpr Kind hit_kind = Kind::hit;

  auto& main_output() { return t; }
  static constexpr Kind main_kind = hit_kind;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("t", Role::parameter, t);
    field("normal", Role::axis, normal);
  }
};

template <class T>
struct CirclePointsOut {
  std::optional<Kind> kind{};
  std::optional<std::vector<Vec2<T>>> points{};

  auto& main_output() { return points; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("points", Role::point, points, Limits{{{0, 2}}});
  }
};

template <class T>
struct RootsOut {
  std::optional<Kind> kind{};
  std::optional<std::vector<T>> roots{};

  auto& main_output() { return roots; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("roots", Role::parameter, roots, Limits{{{0, 2}}});
  }
};

struct RayCapsule3d : Signature<RayRodIn, RayRodOut> {
  static constexpr std::string_view name = "ray_capsule_3d";
};

struct RayCylinder3d : Signature<RayRodIn, RayRodOut> {
  static constexpr std::string_view name = "ray_cylinder_3d";
};

struct CircleCircle2d : Signature<CirclesIn, CirclePointsOut> {
  static constexpr std::string_view name = "circle_circle_2d";
};

struct QuadraticRoots : Signature<QuadraticIn, RootsOut> {
  static constexpr std::string_view name = "quadratic_roots";
};

}  // namespace plumbline::ops
