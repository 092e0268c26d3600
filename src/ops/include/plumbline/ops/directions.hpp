// The inputs and outputs of the operations on directions, frames and cameras. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct Vector3dIn {
  Vec3<T> v{};

  template <class Visit>
  void fields(Visit&& field) {
    field("v", Role::direction, v);
  }
};

template <class T>
struct Vectors3dIn {
  Vec3<T> a{}, b{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::direction, a);
    field("b", Role::direction, b);
  }
};

template <class T>
struct NormalIn {
  Vec3<T> normal{};

  template <class Visit>
  void fields(Visit&& field) {
    field("normal", Role::axis, normal);
  }
};

template <class T>
struct Triangle3dIn {
  Vec3<T> a{}, b{}, c{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
  }
};

template <class T>
struct LookAtIn {
  Vec3<T> eye{}, target{}, up{};

  template <class Visit>
  void fields(Visit&& field) {
    field("eye", Role::point, eye);
    field("target", Role::point, target);
    field("up", Role::axis, up);
  }
};

template <class T>
struct UnitVectorOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> v{};

  auto& main_output() { return v; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("v", Role::axis, v);
  }
};

template <class T>
struct AngleOut {
  std::optional<Kind> kind{};
  std::optional<T> angle{};

  auto& main_output() { return angle; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("angle", Role::angle, angle);
  }
};

template <class T>
struct BasisOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> tangent{}, bitangent{};

  auto& main_output() { return tangent; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("tangent", Role::axis, tangent);
    field("bitangent", Role::axis, bitangent);
  }
};

template <class T>
struct TriangleNormalOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> normal{};
  std::optional<T> area{};

  auto& main_output() { return normal; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("normal", Role::axis, normal);
    field("area", Role::area, area);
  }
};

template <class T>
struct ViewOut {
  std::optional<Kind> kind{};
  std::optional<Mat4<T>> matrix{};

  auto& main_output() { return matrix; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("matrix", Role::transform, matrix);
  }
};

struct Normalize3d : Signature<Vector3dIn, UnitVectorOut> {
  static constexpr std::string_view name = "normalize_3d";
};

struct AngleBetween3d : Signature<Vectors3dIn, AngleOut> {
  static constexpr std::string_view name = "angle_between_3d";
};

struct Basis3d : Signature<NormalIn, BasisOut> {
  static constexpr std::string_view name = "basis_3d";
};

struct TriangleNormal3d : Signature<Triangle3dIn, TriangleNormalOut> {
  static constexpr std::string_view name = "triangle_normal_3d";
};

struct LookAt : Signature<LookAtIn, ViewOut> {
  static constexpr std::string_view name = "look_at";
};

}  // namespace plumbline::ops
