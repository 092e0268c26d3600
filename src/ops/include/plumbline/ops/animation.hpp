// The inputs and outputs of the curve and chain operations. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct BezierIn {
  std::vector<T> p0{}, p1{}, p2{}, p3{};
  T t{};

  template <class Visit>
  void fields(Visit&& field) {
    field("p0", Role::point, p0, Limits{{{1, 3}}});
    field("p1", Role::point, p1, Limits{{{1, 3}}});
    field("p2", Role::point, p2, Limits{{{1, 3}}});
    field("p3", Role::point, p3, Limits{{{1, 3}}});
    field("t", Role::parameter, t);
  }
};

/// Either `joints`, or `root` and `lengths`.
template <class T>
struct FabrikIn {
  std::optional<Rows<T>> joints{};
  std::optional<std::vector<T>> root{}, lengths{};
  std::vector<T> target{};
  int iterations{};
  T tolerance{};
  std::optional<bool> closed_form{};

  template <class Visit>
  void fields(Visit&& field) {
    field("joints", Role::point, joints, Limits{{{}, {2, 3}}});
    field("root", Role::point, root, Limits{{{2, 3}}});
    field("lengths", Role::length, lengths);
    field("target", Role::point, target, Limits{{{2, 3}}});
    field("iterations", Role::integer, iterations);
    field("tolerance", Role::length, tolerance);
    field("closed_form", Role::flag, closed_form);
  }
};

template <class T>
struct BezierOut {
  std::optional<std::vector<T>> point{}, derivative{};

  auto& main_output() { return point; }

  template <class Visit>
  void fields(Visit&& field) {
    field("point", Role::point, point, Limits{{{1, 3}}});
    field("derivative", Role::vector, derivative, Limits{{{1, 3}}});
  }
};

template <class T>
struct FabrikOut {
  std::optional<Kind> kind{};
  std::optional<Rows<T>> joints{};
  std::optional<T> error{};
  std::optional<int> iterations{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("joints", Role::point, joints, Limits{{{0, max_list + 1}, {2, 3}}});
    field("error", Role::length, error);
    field("iterations", Role::integer, iterations);
  }
};

struct BezierCubic : Signature<BezierIn, BezierOut> {
  static constexpr std::string_view name = "bezier_cubic";
};

struct Fabrik : Signature<FabrikIn, FabrikOut> {
  static constexpr std::string_view name = "fabrik";
};

}  // namespace plumbline::ops
