// What the operations' declarations share. C++17.
//
// An operation is a struct with a `name` and the templates In<T> and Out<T>. Every output is
// optional, since a subject may leave out what it does not compute.
//
// An Out may name the `main_output()` that a bound function can return in its place. Its
// `main_kind` is the kind that such a result implies, where that is not just `ok`.
#pragma once

#include <plumbline/ops/fields.hpp>

namespace plumbline::ops {

template <template <class> class Input, template <class> class Output>
struct Signature {
  template <class T>
  using In = Input<T>;

  template <class T>
  using Out = Output<T>;
};

/// The type of a parameter along a segment, which is no integer even where the points are.
template <class T>
using Real = std::conditional_t<std::is_integral_v<T>, double, T>;

/// Rows of one length, which the case decides.
template <class T>
using Rows = std::vector<std::vector<T>>;

template <class T>
struct SignOut {
  std::optional<int> sign{};

  auto& main_output() { return sign; }

  template <class Visit>
  void fields(Visit&& field) {
    field("sign", Role::sign, sign);
  }
};

template <class T>
struct Point3dOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> point{};

  auto& main_output() { return point; }
  static constexpr Kind main_kind = Kind::point;

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("point", Role::point, point);
  }
};

}  // namespace plumbline::ops
