// Rays against triangles, boxes and spheres.
#pragma once

#include <limits>
#include <optional>
#include <plumbline/rays.hpp>

#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline::kernels {

struct RayTriangle3d {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static TriangleHit<T> run(Stage& stage, Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b, Vec3<T> c) {
    const auto between = [&](Vec3<T> from, Vec3<T> to) {
      return stage.lift(to) - stage.lift(from);
    };
    const auto normal = cross(between(a, b), between(a, c));
    if (is_null(d) || same(b, c) || stage.is_zero(normal)) {
      return only<TriangleHit<T>>(Kind::degenerate);
    }

    // From a corner, the sums below would cancel instead of giving a structural zero.
    const bool from_corner = same(o, a) || same(o, b) || same(o, c);
    const auto depth = dot(between(o, a), normal);
    const auto slope = dot(stage.lift(d), normal);
    const int facing = stage.sign(slope);
    if (facing == 0) {
      const bool in_plane = from_corner || stage.sign(depth) == 0;
      return only<TriangleHit<T>>(in_plane ? Kind::coplanar : Kind::none);
    }
    if (from_corner) {
      return {Kind::point, 0, same(o, b) ? T{1} : T{0}, same(o, c) ? T{1} : T{0}};
    }

    // The weight of the corner opposite an edge. Its exact sign is what the edge's other triangle
    // sees too, so the ray is inside one of them.
    const auto weight = [&](Vec3<T> from, Vec3<T> to) {
      return dot(stage.lift(d), cross(between(o, from), between(from, to)));
    };
    const auto u = weight(c, a);
    const auto v = weight(a, b);
    if (stage.sign(u) == -facing || stage.sign(v) == -facing ||
        stage.sign(weight(b, c)) == -facing || stage.sign(depth) == -facing) {
      return only<TriangleHit<T>>(Kind::none);
    }
    return {Kind::point, stage.quotient(depth, slope), stage.quotient(u, slope),
            stage.quotient(v, slope)};
  }
};

struct RayBox3d {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static BoxHit<T> run(Stage& stage, Vec3<T> o, Vec3<T> d, Vec3<T> min, Vec3<T> max) {
    if (is_null(d) || min.x > max.x || min.y > max.y || min.z > max.z) {
      return only<BoxHit<T>>(Kind::degenerate);
    }

    Crossing<T> enter{0, 0, 1};
    std::optional<Crossing<T>> exit;
    for (T Vec3<T>::*axis : {&Vec3<T>::x, &Vec3<T>::y, &Vec3<T>::z}) {
      if (d.*axis == 0) {
        if (o.*axis < min.*axis || o.*axis > max.*axis) {
          return only<BoxHit<T>>(Kind::none);
        }
        continue;
      }

      const bool rising = d.*axis > 0;
      const T sense = rising ? 1 : -1;
      const Crossing<T> near{sense * (rising ? min : max).*axis, sense * o.*axis, sense * d.*axis};
      const Crossing<T> far{sense * (rising ? max : min).*axis, near.origin, near.speed};
      enter = is_before(stage, enter, near) ? near : enter;
      exit = !exit || is_before(stage, far, *exit) ? far : *exit;
    }

    if (is_before(stage, *exit, enter)) {
      return only<BoxHit<T>>(Kind::none);
    }
    return {Kind::hit, stage.quotient(way(stage, enter), stage.lift(enter.speed)),
            stage.quotient(way(stage, *exit), stage.lift(exit->speed))};
  }

 private:
  /// The parameter (face - origin) / speed, with the axis turned so that the speed is positive.
  template <class T>
  struct Crossing {
    T face, origin, speed;
  };

  template <class Stage, class T>
  static auto way(const Stage& stage, const Crossing<T>& crossing) {
    return stage.lift(crossing.face) - stage.lift(crossing.origin);
  }

  template <class Stage, class T>
  static bool is_before(Stage& stage, const Crossing<T>& a, const Crossing<T>& b) {
    // The two faces of a flat box would cancel instead of giving a structural zero.
    if (a.origin == b.origin && a.speed == b.speed) {
      return a.face < b.face;
    }
    return stage.sign(way(stage, a) * stage.lift(b.speed) - way(stage, b) * stage.lift(a.speed)) <
           0;
  }
};

/// A ray meets a sphere where a t^2 - 2 b t + c = 0. Of the two forms of a root, (b + s) / a and
/// c / (b - s) with s^2 = b^2 - a c, this takes the one that adds numbers of one sign.
///
/// `t` is a double, and may be past the largest T by its rounding errors alone.
struct RaySphere3d {
  static constexpr int degree = 4;

  template <class Stage, class T>
  static SphereHit<double> run(Stage& stage, Vec3<T> o, Vec3<T> d, Vec3<T> center, T radius) {
    if (is_null(d) || radius < 0) {
      return only<SphereHit<double>>(Kind::degenerate);
    }

    const auto direction = stage.lift(d);
    const auto offset = stage.lift(center) - stage.lift(o);
    const auto radius_squared = stage.lift(radius) * stage.lift(radius);
    const auto a = dot(direction, direction);
    const auto b = dot(offset, direction);
    const auto c = dot(offset, offset) - radius_squared;
    const int outside = stage.sign(c);
    if (outside == 0) {
      return {Kind::hit, 0};
    }

    // By Lagrange's identity. b^2 - a c would lose a distant sphere to the slower stages.
    const auto aside = cross(offset, direction);
    const auto s_squared = a * radius_squared - dot(aside, aside);
    const bool approaching = stage.sign(b) > 0;
    if (outside > 0 && (!approaching || stage.sign(s_squared) < 0)) {
      return only<SphereHit<double>>(Kind::none);
    }

    // No rounded part is larger than t, so none overflows unless t does.
    if (outside > 0) {
      return {Kind::hit, over_sum(stage.quotient(c, b + b), stage.root(s_squared, b * b))};
    }
    if (approaching) {
      return {Kind::hit, double{stage.quotient(b, a)} + stage.root(s_squared, a * a)};
    }
    const auto twice = s_squared + s_squared;
    return {Kind::hit, over_sum(stage.root(c * c, twice + twice), stage.root(b * b, s_squared))};
  }
};

/// For a ray that hits: whether its t is at least `high + low`.
struct SphereIsBeyond {
  static constexpr int degree = 4;

  template <class Stage, class T>
  static bool run(Stage& stage, Vec3<T> o, Vec3<T> d, Vec3<T> center, T radius, T high, T low) {
    const auto side = [&](const auto& v) {
      return stage.sign(dot(v, v) - stage.lift(radius) * stage.lift(radius));
    };
    const auto offset = stage.lift(center) - stage.lift(o);
    const auto rest = offset - stage.lift(d) * (stage.lift(high) + stage.lift(low));
    return side(offset) < 0 ? side(rest) <= 0
                            : side(rest) >= 0 && stage.sign(dot(rest, stage.lift(d))) >= 0;
  }
};

}  // namespace plumbline::kernels
