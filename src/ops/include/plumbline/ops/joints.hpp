// The inputs and outputs of the operations on the joints of a limb. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct SwingTwistIn {
  Quat<T> q{};
  Vec3<T> axis{};

  template <class Visit>
  void fields(Visit&& field) {
    field("q", Role::rotation, q);
    field("axis", Role::axis, axis);
  }
};

/// The joint between the bones bends towards the point `pole`.
template <class T>
struct TwoBoneIn {
  Vec3<T> root{};
  T length1{}, length2{};
  Vec3<T> target{}, pole{};

  template <class Visit>
  void fields(Visit&& field) {
    field("root", Role::point, root);
    field("length1", Role::length, length1);
    field("length2", Role::length, length2);
    field("target", Role::point, target);
    field("pole", Role::point, pole);
  }
};

template <class T>
struct SwingTwistOut {
  std::optional<Kind> kind{};
  std::optional<Quat<T>> swing{}, twist{};

  auto& main_output() { return twist; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("swing", Role::rotation, swing);
    field("twist", Role::rotation, twist);
  }
};

template <class T>
struct TwoBoneOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> middle{}, tip{};

  auto& main_output() { return middle; }

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("middle", Role::point, middle);
    field("tip", Role::point, tip);
  }
};

struct QuatSwingTwist : Signature<SwingTwistIn, SwingTwistOut> {
  static constexpr std::string_view name = "quat_swing_twist";
};

struct TwoBoneIk : Signature<TwoBoneIn, TwoBoneOut> {
  static constexpr std::string_view name = "two_bone_ik";
};

}  // namespace plumbline::ops
