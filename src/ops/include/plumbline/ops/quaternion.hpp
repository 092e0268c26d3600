// The inputs and outputs of the quaternion operations. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct AxisAngleIn {
  Vec3<T> axis{};
  T angle{};

  template <class Visit>
  void fields(Visit&& field) {
    field("axis", Role::axis, axis);
    field("angle", Role::angle, angle);
  }
};

template <class T>
struct NormalizeIn {
  Quat<T> q{};

  template <class Visit>
  void fields(Visit&& field) {
    field("q", Role::quaternion, q);
  }
};

template <class T>
struct ProductIn {
  Quat<T> a{}, b{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::quaternion, a);
    field("b", Role::quaternion, b);
  }
};

template <class T>
struct RotateIn {
  Quat<T> q{};
  Vec3<T> v{};

  template <class Visit>
  void fields(Visit&& field) {
    field("q", Role::rotation, q);
    field("v", Role::vector, v);
  }
};

template <class T>
struct SlerpIn {
  Quat<T> a{}, b{};
  T t{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::quaternion, a);
    field("b", Role::quaternion, b);
    field("t", Role::parameter, t);
  }
};

template <class T>
struct BetweenIn {
  Vec3<T> source{}, target{};

  template <class Visit>
  void fields(Visit&& field) {
    field("source", Role::axis, source);
    field("target", Role::axis, target);
  }
};

template <class T>
struct RotationIn {
  Quat<T> q{};

  template <class Visit>
  void fields(Visit&& field) {
    field("q", Role::rotation, q);
  }
};

template <class T>
struct RotationMatrixIn {
  Mat3<T> matrix{};

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::rotation_matrix, matrix);
  }
};

template <class T>
struct EulerIn {
  Vec3<T> angles{};

  template <class Visit>
  void fields(Visit&& field) {
    field("angles", Role::angle, angles);
  }
};

template <class T>
struct QuatOut {
  std::optional<Kind> kind{};
  std::optional<Quat<T>> q{};

  auto& main_output() { return q; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("q", Role::rotation, q);
  }
};

template <class T>
struct NormalizeOut {
  std::optional<Kind> kind{};
  std::optional<Quat<T>> q{};

  auto& main_output() { return q; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("q", Role::quaternion, q);
  }
};

template <class T>
struct ProductOut {
  std::optional<Quat<T>> q{};

  auto& main_output() { return q; }

  template <class Visit>
  void fields(Visit&& field) {
    field("q", Role::quaternion, q);
  }
};

template <class T>
struct RotateOut {
  std::optional<Vec3<T>> v{};

  auto& main_output() { return v; }

  template <class Visit>
  void fields(Visit&& field) {
    field("v", Role::vector, v);
  }
};

template <class T>
struct RotationMatrixOut {
  std::optional<Mat3<T>> matrix{};

  auto& main_output() { return matrix; }

  template <class Visit>
  void fields(Visit&& field) {
    field("matrix", Role::rotation_matrix, matrix);
  }
};

template <class T>
struct RotationOut {
  std::optional<Quat<T>> q{};

  auto& main_output() { return q; }

  template <class Visit>
  void fields(Visit&& field) {
    field("q", Role::rotation, q);
  }
};

template <class T>
struct AxisAngleOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> axis{};
  std::optional<T> angle{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("axis", Role::axis, axis);
    field("angle", Role::angle, angle);
  }
};

template <class T>
struct EulerOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> angles{};

  auto& main_output() { return angles; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("angles", Role::angle, angles);
  }
};

struct QuatFromAxisAngle : Signature<AxisAngleIn, QuatOut> {
  static constexpr std::string_view name = "quat_from_axis_angle";
};

struct QuatNormalize : Signature<NormalizeIn, NormalizeOut> {
  static constexpr std::string_view name = "quat_normalize";
};

struct QuatMultiply : Signature<ProductIn, ProductOut> {
  static constexpr std::string_view name = "quat_multiply";
};

struct QuatRotate : Signature<RotateIn, RotateOut> {
  static constexpr std::string_view name = "quat_rotate";
};

struct QuatSlerp : Signature<SlerpIn, QuatOut> {
  static constexpr std::string_view name = "quat_slerp";
};

struct QuatBetween : Signature<BetweenIn, QuatOut> {
  static constexpr std::string_view name = "quat_between";
};

struct QuatToMatrix : Signature<RotationIn, RotationMatrixOut> {
  static constexpr std::string_view name = "quat_to_matrix";
};

struct QuatFromMatrix : Signature<RotationMatrixIn, QuatOut> {
  static constexpr std::string_view name = "quat_from_matrix";
};

struct QuatToAxisAngle : Signature<NormalizeIn, AxisAngleOut> {
  static constexpr std::string_view name = "quat_to_axis_angle";
};

struct QuatFromEuler : Signature<EulerIn, RotationOut> {
  static constexpr std::string_view name = "quat_from_euler";
};

struct QuatToEuler : Signature<NormalizeIn, EulerOut> {
  static constexpr std::string_view name = "quat_to_euler";
};

}  // namespace plumbline::ops
