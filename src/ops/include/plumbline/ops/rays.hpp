// The inputs and outputs of the operations on a ray and a solid. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct RayTriangleIn {
  Vec3<T> o{}, d{}, a{}, b{}, c{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o", Role::point, o);
    field("d", Role::direction, d);
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
  }
};

template <class T>
struct RayBoxIn {
  Vec3<T> o{}, d{}, min{}, max{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o", Role::point, o);
    field("d", Role::direction, d);
    field("min", Role::point, min);
    field("max", Role::point, max);
  }
};

template <class T>
struct RaySphereIn {
  Vec3<T> o{}, d{}, center{};
  T radius{};

  template <class Visit>
  void fields(Visit&& field) {
    field("o", Role::point, o);
    field("d", Role::direction, d);
    field("center", Role::point, center);
    field("radius", Role::length, radius);
  }
};

template <class T>
struct RayTriangleOut {
  std::optional<Kind> kind{};
  std::optional<T> t{}, u{}, v{};
  std::optional<Vec3<T>> normal{};

  static constexpr Kind hit_kind = Kind::point;

  auto& main_output() { return t; }
  static constexpr Kind main_kind = hit_kind;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("t", Role::parameter, t);
    field("u", Role::parameter, u);
    field("v", Role::parameter, v);
    field("normal", Role::axis, normal);
  }
};

template <class T>
struct RayBoxOut {
  std::optional<Kind> kind{};
  std::optional<T> t_enter{}, t_exit{};
  std::optional<Vec3<T>> normal{};

  static constexpr Kind hit_kind = Kind::hit;

  auto& main_output() { return t_enter; }
  static constexpr Kind main_kind = hit_kind;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("t_enter", Role::parameter, t_enter);
    field("t_exit", Role::parameter, t_exit);
    field("normal", Role::axis, normal);
  }
};

template <class T>
struct RaySphereOut {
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

struct RayTriangle3d : Signature<RayTriangleIn, RayTriangleOut> {
  static constexpr std::string_view name = "ray_triangle_3d";
};

struct RayBox3d : Signature<RayBoxIn, RayBoxOut> {
  static constexpr std::string_view name = "ray_box_3d";
};

struct RaySphere3d : Signature<RaySphereIn, RaySphereOut> {
  static constexpr std::string_view name = "ray_sphere_3d";
};

}  // namespace plumbline::ops
