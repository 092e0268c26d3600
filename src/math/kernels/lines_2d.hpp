// Lines and rays in the plane, by perp-dot products.
#pragma once

#include <optional>
#include <plumbline/geometry_2d.hpp>

#include "math/kernels/common.hpp"
#include "math/kernels/formulas.hpp"

namespace plumbline::kernels {

template <class T, class Stage, class Origin, class Direction>
Intersection2d<T> intersect_lines(Stage& stage, const Origin& o1, const Direction& d1,
                                  const Origin& o2, const Direction& d2) {
  const auto at = crossing(o1, d1, o2, d2);
  if (stage.sign(at.turn) == 0) {
    return only<Intersection2d<T>>(stage.sign(at.s) == 0 ? Kind::coincident : Kind::parallel);
  }

  // If the other line runs along an axis, its length is a factor of both cross products. Leaving
  // it out keeps a difference of inputs exact, and that is often a tie.
  const auto parameter = [&](const auto& scaled, const auto& way, const Direction& own,
                             const Direction& other) {
    if (surely_zero(other.x)) {
      return stage.quotient(way.x, own.x);
    }
    if (surely_zero(other.y)) {
      return stage.quotient(way.y, own.y);
    }
    return stage.quotient(scaled, at.turn);
  };
  return {Kind::point, parameter(at.s, o2 - o1, d1, d2), parameter(at.t, o1 - o2, d2, d1),
          stage.point(at.point, at.turn)};
}

struct LineIntersect2d {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static Intersection2d<T> run(Stage& stage, Vec2<T> o1, Vec2<T> d1, Vec2<T> o2, Vec2<T> d2) {
    if (is_null(d1) || is_null(d2)) {
      return only<Intersection2d<T>>(Kind::degenerate);
    }
    return intersect_lines<T>(stage, stage.lift(o1), stage.lift(d1), stage.lift(o2),
                              stage.lift(d2));
  }
};

struct LineIntersectPoints2d {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static Intersection2d<T> run(Stage& stage, Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
    if (same(p1, p2) || same(q1, q2)) {
      return only<Intersection2d<T>>(Kind::degenerate);
    }

    const auto d1 = stage.lift(p2) - stage.lift(p1);
    const auto d2 = stage.lift(q2) - stage.lift(q1);

    // Lines through one point cross there or coincide. The formulas would get zeros by
    // cancellation.
    const bool at_p1 = same(p1, q1) || same(p1, q2);
    const bool at_p2 = same(p2, q1) || same(p2, q2);
    if (at_p1 || at_p2) {
      if ((at_p1 && at_p2) || stage.sign(cross(d1, d2)) == 0) {
        return only<Intersection2d<T>>(Kind::coincident);
      }
      const Vec2<T> joint = at_p1 ? p1 : p2;
      return {Kind::point, at_p1 ? T{0} : T{1}, same(joint, q1) ? T{0} : T{1}, as_result(joint)};
    }
    return intersect_lines<T>(stage, stage.lift(p1), d1, stage.lift(q1), d2);
  }
};

template <class T>
struct Ray {
  Vec2<T> origin, direction;
  std::optional<T> limit;
};

/// Two rays on one line. Places on it are measured from the first origin, along an axis that the
/// line is not perpendicular to, in the sense of the first ray.
template <class Stage, class T>
Intersection2d<T> intersect_collinear_rays(Stage& stage, const Ray<T>& one, const Ray<T>& two) {
  const bool use_x = one.direction.x != 0;
  const T sense = (use_x ? one.direction.x : one.direction.y) > 0 ? 1 : -1;
  const auto along = [&](const Vec2<T>& v) { return stage.lift(sense * (use_x ? v.x : v.y)); };

  const auto speed1 = along(one.direction);
  const auto speed2 = along(two.direction);
  const auto end1 = speed1 * stage.lift(one.limit.value_or(0));
  const auto start2 = along(two.origin) - along(one.origin);
  const auto end2 = start2 + speed2 * stage.lift(two.limit.value_or(0));

  // Ray 2 comes into ray 1 at one of its own ends, with this parameter there.
  const auto enter = [&](const auto& place, T t) -> Intersection2d<T> {
    const int room = one.limit ? stage.sign(end1 - place) : 1;
    if (room < 0) {
      return only<Intersection2d<T>>(Kind::none);
    }
    const auto point = stage.lift(two.origin) + stage.lift(two.direction) * stage.lift(t);
    return {room == 0 || two.limit == 0 ? Kind::point : Kind::overlap,
            stage.quotient(place, speed1),
            exact::plus_zero(t),
            {stage.rounded(point.x), stage.rounded(point.y)}};
  };

  const int sense2 = stage.sign(speed2);
  const int start_side = stage.sign(start2);
  const int end_side = two.limit ? stage.sign(end2) : sense2;
  if (start_side > 0 && end_side > 0) {
    return sense2 > 0 ? enter(start2, 0) : enter(end2, two.limit.value_or(0));
  }
  if (start_side < 0 && end_side < 0) {
    return only<Intersection2d<T>>(Kind::none);
  }

  const bool goes_on = one.limit != 0 && (start_side > 0 || end_side > 0);
  return {goes_on ? Kind::overlap : Kind::point, 0, stage.quotient(-start2, speed2),
          as_result(one.origin)};
}

struct RayIntersect2d {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static Intersection2d<T> run(Stage& stage, Vec2<T> o1, Vec2<T> d1, Vec2<T> o2, Vec2<T> d2,
                               std::optional<T> s_max, std::optional<T> t_max) {
    const auto miss = only<Intersection2d<T>>(Kind::none);
    if (is_null(d1) || is_null(d2)) {
      return only<Intersection2d<T>>(Kind::degenerate);
    }
    if (s_max.value_or(0) < 0 || t_max.value_or(0) < 0) {
      return miss;
    }

    const auto offset = stage.lift(o2) - stage.lift(o1);
    const auto denominator = cross(stage.lift(d1), stage.lift(d2));
    const auto s = cross(offset, stage.lift(d2));
    const auto t = cross(offset, stage.lift(d1));

    const int turn = stage.sign(denominator);
    if (turn == 0) {
      return stage.sign(s) == 0
                 ? intersect_collinear_rays(stage, Ray<T>{o1, d1, s_max}, Ray<T>{o2, d2, t_max})
                 : miss;
    }

    const auto outside = [&](const auto& parameter, std::optional<T> limit) {
      return stage.sign(parameter) == -turn ||
             (limit && stage.sign(parameter - denominator * stage.lift(*limit)) == turn);
    };
    if (outside(s, s_max) || outside(t, t_max)) {
      return miss;
    }
    return intersect_lines<T>(stage, stage.lift(o1), stage.lift(d1), stage.lift(o2),
                              stage.lift(d2));
  }
};

}  // namespace plumbline::kernels
