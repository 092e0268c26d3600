// The check that one would write without this suite: the formula again in Boost's cpp_rational, and
// a comparison with the library's answer. Each function says whether the two agree.
//
// It draws no cases, has no invariants or relations, and takes a number within an ulp as right.
#pragma once

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>
#include <plumbline/math.hpp>

namespace plumbline::bench::rational {

using Rational = boost::multiprecision::cpp_rational;

struct Point {
  template <class T>
  Point(Vec2<T> p) : x(p.x), y(p.y) {}
  Point(Rational across, Rational up) : x(std::move(across)), y(std::move(up)) {}

  Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }

  Rational x, y;
};

inline Rational cross(const Point& a, const Point& b) { return a.x * b.y - a.y * b.x; }

template <class T>
bool near(T got, const Rational& right) {
  using Limits = std::numeric_limits<T>;
  return std::fabs(got - right.convert_to<T>()) <=
         Limits::epsilon() * std::fabs(got) + Limits::denorm_min();
}

template <class T>
bool boxes_meet(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
  const auto overlap = [](T a, T b, T c, T d) {
    return std::max(a, b) >= std::min(c, d) && std::max(c, d) >= std::min(a, b);
  };
  return overlap(p1.x, p2.x, q1.x, q2.x) && overlap(p1.y, p2.y, q1.y, q2.y);
}

/// The lines meet at s / determinant along the first segment and t / determinant along the second.
struct Crossing {
  template <class T>
  Crossing(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) : start(p1), along(Point(p2) - start) {
    const Point other_start(q1);
    const Point other = Point(q2) - other_start;
    const Point offset = other_start - start;
    determinant = cross(along, other);
    s = cross(offset, other);
    t = cross(offset, along);

    const auto inside = [&](const Rational& x) {
      return determinant > 0 ? x >= 0 && x <= determinant : x <= 0 && x >= determinant;
    };
    hit = inside(s) && inside(t) && (determinant != 0 || boxes_meet(p1, p2, q1, q2));
  }

  Point start, along;
  Rational determinant, s, t;
  bool hit;
};

template <class T>
bool check_segment_test(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
  return segment_test_2d(p1, p2, q1, q2) == Crossing(p1, p2, q1, q2).hit;
}

/// Of collinear segments it checks only whether they meet.
template <class T>
bool check_segment_intersect(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
  const auto got = segment_intersect_2d(p1, p2, q1, q2);
  const Crossing right(p1, p2, q1, q2);
  if (!right.hit || right.determinant == 0) {
    return right.hit == (got.kind != Kind::none);
  }

  const Rational s = right.s / right.determinant;
  return got.kind == Kind::point && near(got.s, s) && near(got.t, right.t / right.determinant) &&
         near(got.point.x, right.start.x + right.along.x * s) &&
         near(got.point.y, right.start.y + right.along.y * s);
}

using Triple = std::array<Rational, 3>;

inline Triple cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Of planes without a single common point it checks only that none is given.
template <class T>
bool check_three_planes(Plane<T> a, Plane<T> b, Plane<T> c) {
  const auto got = three_planes(a, b, c);
  const auto normal = [](Plane<T> p) { return Triple{p.normal.x, p.normal.y, p.normal.z}; };
  const std::array n{normal(a), normal(b), normal(c)};

  const Triple bc = cross(n[1], n[2]);
  const Rational determinant = n[0][0] * bc[0] + n[0][1] * bc[1] + n[0][2] * bc[2];
  if (determinant == 0 || got.kind != Kind::point) {
    return (determinant != 0) == (got.kind == Kind::point || got.kind == Kind::out_of_range);
  }

  const Triple ca = cross(n[2], n[0]);
  const Triple ab = cross(n[0], n[1]);
  const Triple offsets{-a.d, -b.d, -c.d};
  const auto coordinate = [&](std::size_t i) -> Rational {
    return (bc[i] * offsets[0] + ca[i] * offsets[1] + ab[i] * offsets[2]) / determinant;
  };
  return near(got.point.x, coordinate(0)) && near(got.point.y, coordinate(1)) &&
         near(got.point.z, coordinate(2));
}

}  // namespace plumbline::bench::rational
