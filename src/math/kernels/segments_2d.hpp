// Orientation and segments in the plane.
//
// Antonio's test compares d and e with 0 and with f. Each of d, e, d - f and e - f is the
// orientation of one segment with an end of the other, and is computed as such: the differences
// then carry no cancellation, and a shared endpoint gives a structural zero.
#pragma once

#include <algorithm>
#include <plumbline/geometry_2d.hpp>

#include "math/kernels/common.hpp"
#include "math/kernels/lines_2d.hpp"

namespace plumbline::kernels {

struct Orient2d {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static int run(Stage& stage, Vec2<T> a, Vec2<T> b, Vec2<T> c) {
    return same(a, b) ? 0 : stage.sign(orientation(stage.lift(a), stage.lift(b), stage.lift(c)));
  }
};

template <class T>
bool boxes_touch(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
  const auto ranges_touch = [](T a1, T a2, T b1, T b2) {
    return std::max(a1, a2) >= std::min(b1, b2) && std::max(b1, b2) >= std::min(a1, a2);
  };
  return ranges_touch(p1.x, p2.x, q1.x, q2.x) && ranges_touch(p1.y, p2.y, q1.y, q2.y);
}

struct SegmentTest2d {
  static constexpr int degree = 2;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static bool run(Stage& stage, Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
    if (same(p1, q1) || same(p1, q2) || same(p2, q1) || same(p2, q2)) {
      return true;
    }
    return boxes_touch(p1, p2, q1, q2) &&
           Orient2d::run(stage, q1, q2, p1) * Orient2d::run(stage, q1, q2, p2) <= 0 &&
           Orient2d::run(stage, p1, p2, q1) * Orient2d::run(stage, p1, p2, q2) <= 0;
  }
};

/// The parameter of a point that is known to lie on the segment.
template <class Stage, class T>
auto parameter_on(Stage& stage, Vec2<T> from, Vec2<T> to, Vec2<T> point) {
  using Parameter = decltype(SegmentIntersection<T>::s);
  if (same(point, from) || same(point, to)) {
    return same(point, from) ? Parameter{0} : Parameter{1};
  }

  const auto part = stage.lift(point) - stage.lift(from);
  const auto whole = stage.lift(to) - stage.lift(from);
  return from.x != to.x ? stage.quotient(part.x, whole.x) : stage.quotient(part.y, whole.y);
}

struct SegmentIntersect2d {
  static constexpr int degree = 3;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static SegmentIntersection<T> run(Stage& stage, Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
    if (!boxes_touch(p1, p2, q1, q2)) {
      return only<SegmentIntersection<T>>(Kind::none);
    }

    const int p1_side = Orient2d::run(stage, q1, q2, p1);
    const int p2_side = Orient2d::run(stage, q1, q2, p2);
    const int q1_side = Orient2d::run(stage, p1, p2, q1);
    const int q2_side = Orient2d::run(stage, p1, p2, q2);
    if (p1_side * p2_side > 0 || q1_side * q2_side > 0) {
      return only<SegmentIntersection<T>>(Kind::none);
    }

    if (p1_side * p2_side * q1_side * q2_side != 0) {
      return proper_crossing(stage, p1, p2, q1, q2);
    }

    // Whatever they share now starts and ends at an endpoint.
    Stretch<T> shared{};
    if (p1_side == 0 && p2_side == 0) {
      shared = collinear_overlap(p1, p2, q1, q2);
    } else if (p1_side == 0 || p2_side == 0) {
      shared.start = shared.end = p1_side == 0 ? p1 : p2;
    } else {
      shared.start = shared.end = q1_side == 0 ? q1 : q2;
    }

    const bool single = same(shared.start, shared.end);
    return {single ? Kind::point : Kind::overlap, parameter_on(stage, p1, p2, shared.start),
            parameter_on(stage, q1, q2, shared.start), as_result(shared.start),
            single ? Vec2<T>{} : as_result(shared.end)};
  }

 private:
  template <class T>
  struct Stretch {
    Vec2<T> start, end;
  };

  template <class Stage, class T>
  static SegmentIntersection<T> proper_crossing(Stage& stage, Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                                Vec2<T> q2) {
    const auto at = crossing(stage.lift(p1), stage.lift(p2) - stage.lift(p1), stage.lift(q1),
                             stage.lift(q2) - stage.lift(q1));
    return {Kind::point,
            stage.quotient(at.s, at.turn),
            stage.quotient(at.t, at.turn),
            stage.point(at.point, at.turn),
            {}};
  }

  /// For segments in line whose boxes touch. Along a line, points are in order of (x, y).
  template <class T>
  static Stretch<T> collinear_overlap(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
    const auto before = [](Vec2<T> a, Vec2<T> b) { return a.x != b.x ? a.x < b.x : a.y < b.y; };
    const Vec2<T> low = std::max(std::min(p1, p2, before), std::min(q1, q2, before), before);
    const Vec2<T> high = std::min(std::max(p1, p2, before), std::max(q1, q2, before), before);
    return before(p1, p2) ? Stretch<T>{low, high} : Stretch<T>{high, low};
  }
};

}  // namespace plumbline::kernels
