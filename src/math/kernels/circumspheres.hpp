// A point against the circle or the sphere through others: the determinant of the rows
// (p, |p|^2), for the steps p from that point to the others, expanded along its last column.
#pragma once

#include <plumbline/types.hpp>

#include "math/exact/vector.hpp"

namespace plumbline::kernels {

struct Incircle2d {
  static constexpr int degree = 4;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static int run(Stage& stage, Vec2<T> a, Vec2<T> b, Vec2<T> c, Vec2<T> d) {
    const auto to_a = stage.lift(a) - stage.lift(d);
    const auto to_b = stage.lift(b) - stage.lift(d);
    const auto to_c = stage.lift(c) - stage.lift(d);
    const auto square = [](const auto& v) { return v.x * v.x + v.y * v.y; };
    return stage.sign(square(to_a) * cross(to_b, to_c) + square(to_b) * cross(to_c, to_a) +
                      square(to_c) * cross(to_a, to_b));
  }
};

struct Insphere3d {
  static constexpr int degree = 5;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static int run(Stage& stage, const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c,
                 const Vec3<T>& d, const Vec3<T>& e) {
    const auto to_a = stage.lift(a) - stage.lift(e);
    const auto to_b = stage.lift(b) - stage.lift(e);
    const auto to_c = stage.lift(c) - stage.lift(e);
    const auto to_d = stage.lift(d) - stage.lift(e);

    // The four volumes share the six areas that are seen along z.
    const auto area = [](const auto& p, const auto& q) { return p.x * q.y - p.y * q.x; };
    const auto ab = area(to_a, to_b);
    const auto ac = area(to_a, to_c);
    const auto ad = area(to_a, to_d);
    const auto bc = area(to_b, to_c);
    const auto bd = area(to_b, to_d);
    const auto cd = area(to_c, to_d);

    const auto bcd = to_b.z * cd - to_c.z * bd + to_d.z * bc;
    const auto acd = to_a.z * cd - to_c.z * ad + to_d.z * ac;
    const auto abd = to_a.z * bd - to_b.z * ad + to_d.z * ab;
    const auto abc = to_a.z * bc - to_b.z * ac + to_c.z * ab;
    return stage.sign((dot(to_a, to_a) * bcd - dot(to_b, to_b) * acd) +
                      (dot(to_c, to_c) * abd - dot(to_d, to_d) * abc));
  }
};

}  // namespace plumbline::kernels
