// The inputs and outputs of the affine and homogeneous operations. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct Compose2dIn {
  Vec2<T> translation{}, scale{};
  T angle{};

  template <class Visit>
  void fields(Visit&& field) {
    field("translation", Role::vector, translation);
    field("scale", Role::scale, scale);
    field("angle", Role::angle, angle);
  }
};

template <class T>
struct Compose3dIn {
  Vec3<T> translation{}, scale{};
  Quat<T> rotation{};

  template <class Visit>
  void fields(Visit&& field) {
    field("translation", Role::vector, translation);
    field("scale", Role::scale, scale);
    field("rotation", Role::rotation, rotation);
  }
};

template <class T>
struct Decompose3dIn {
  Mat4<T> matrix{};

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::transform, matrix);
  }
};

template <class T>
struct Transform2dIn {
  Mat3<T> matrix{};
  Vec3<T> v{};

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::transform, matrix);
    field("v", Role::homogeneous, v);
  }
};

template <class T>
struct Transform3dIn {
  Mat4<T> matrix{};
  Vec4<T> v{};

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::transform, matrix);
    field("v", Role::homogeneous, v);
  }
};

template <class T>
struct Divide2dIn {
  Vec3<T> v{};
  std::optional<T> min_w{};

  template <class Visit>
  void fields(Visit&& field) {
    field("v", Role::homogeneous, v);
    field("min_w", Role::parameter, min_w);
  }
};

template <class T>
struct Divide3dIn {
  Vec4<T> v{};
  std::optional<T> min_w{};

  template <class Visit>
  void fields(Visit&& field) {
    field("v", Role::homogeneous, v);
    field("min_w", Role::parameter, min_w);
  }
};

template <class T>
struct InverseIn {
  Rows<T> matrix{};

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::matrix, matrix, Limits{{{3, 4}, {3, 4}}});
  }
};

template <class T>
struct Transform2dOut {
  std::optional<Mat3<T>> matrix{};

  auto& main_output() { return matrix; }

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::transform, matrix);
  }
};

template <class T>
struct Transform3dOut {
  std::optional<Mat4<T>> matrix{};

  auto& main_output() { return matrix; }

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::transform, matrix);
  }
};

template <class T>
struct Homogeneous2dOut {
  std::optional<Vec3<T>> v{};

  auto& main_output() { return v; }

  template <class Visit>
  void fields(Visit&& field) {
    field("v", Role::homogeneous, v);
  }
};

template <class T>
struct Homogeneous3dOut {
  std::optional<Vec4<T>> v{};

  auto& main_output() { return v; }

  template <class Visit>
  void fields(Visit&& field) {
    field("v", Role::homogeneous, v);
  }
};

template <class T>
struct Point2dOut {
  std::optional<Kind> kind{};
  std::optional<Vec2<T>> point{};

  auto& main_output() { return point; }
  static constexpr Kind main_kind = Kind::point;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("point", Role::point, point);
  }
};

template <class T>
struct InverseOut {
  std::optional<Kind> kind{};
  std::optional<Rows<T>> matrix{};

  auto& main_output() { return matrix; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("matrix", Role::matrix, matrix, Limits{{{3, 4}, {3, 4}}});
  }
};

template <class T>
struct Decompose3dOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> translation{}, scale{};
  std::optional<Quat<T>> rotation{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("translation", Role::vector, translation);
    field("scale", Role::scale, scale);
    field("rotation", Role::rotation, rotation);
  }
};

struct AffineCompose2d : Signature<Compose2dIn, Transform2dOut> {
  static constexpr std::string_view name = "affine_compose_2d";
};

struct AffineCompose3d : Signature<Compose3dIn, Transform3dOut> {
  static constexpr std::string_view name = "affine_compose_3d";
};

struct AffineDecompose3d : Signature<Decompose3dIn, Decompose3dOut> {
  static constexpr std::string_view name = "affine_decompose_3d";
};

struct Transform2d : Signature<Transform2dIn, Homogeneous2dOut> {
  static constexpr std::string_view name = "transform_2d";
};

struct Transform3d : Signature<Transform3dIn, Homogeneous3dOut> {
  static constexpr std::string_view name = "transform_3d";
};

struct PerspectiveDivide2d : Signature<Divide2dIn, Point2dOut> {
  static constexpr std::string_view name = "perspective_divide_2d";
};

struct PerspectiveDivide3d : Signature<Divide3dIn, Point3dOut> {
  static constexpr std::string_view name = "perspective_divide_3d";
};

struct MatrixInverse : Signature<InverseIn, InverseOut> {
  static constexpr std::string_view name = "matrix_inverse";
};

}  // namespace plumbline::ops
