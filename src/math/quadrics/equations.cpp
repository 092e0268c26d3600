// quadratic_roots and circle_circle_2d: the SIMD filter, and then the exact stages.

#include <plumbline/quadrics.hpp>

#include "math/convert.hpp"
#include "math/quadrics/root.hpp"
#include "math/simd/quadrics.hpp"

namespace plumbline {
namespace kernels::quadrics {
namespace {

using convert::in_double;

/// For circles that meet. `side` is 1 for the point to the left of the way from center1 to center2.
Point2 shared_point(Range range, int side, Point2 center1, double radius1, Point2 center2,
                    double radius2) {
  const auto transposed = [](Point2 p) { return Point2{p.y, p.x}; };
  return {root_of<CirclesX>(range, center2.y > center1.y ? -side : side, center1, radius1, center2,
                            radius2),
          root_of<CirclesX>(range, center2.x > center1.x ? side : -side, transposed(center1),
                            radius1, transposed(center2), radius2)};
}

template <class T>
Roots<T> linear_root(T b, T c) {
  if (b == 0) {
    return only<Roots<T>>(c == 0 ? Kind::all : Kind::none);
  }
  const T root = exact::plus_zero(-c / b);
  return exact::is_finite(root) ? Roots<T>{Kind::one, {root, 0}}
                                : only<Roots<T>>(Kind::out_of_range);
}

/// For a positive a.
template <class T>
Roots<T> roots_of(double a, double b, double c) {
  const int discriminant = evaluate<SignsOf<Quadratic>>(a, b, c).square;
  if (discriminant < 0) {
    return only<Roots<T>>(Kind::none);
  }

  const auto root = [&](int sense) {
    return exact::plus_zero(static_cast<T>(root_of<Quadratic>(range_of<T>, sense, a, b, c)));
  };
  const T low = root(-1);
  const T high = discriminant == 0 ? 0 : root(1);
  if (!exact::Extent<T>(low, high).finite()) {
    return only<Roots<T>>(Kind::out_of_range);
  }
  return discriminant == 0 ? Roots<T>{Kind::one, {low, 0}}
                           : Roots<T>{Kind::two, {std::min(low, high), std::max(low, high)}};
}

/// For different centres.
template <class T>
CirclePoints<T> points_of(Point2 center1, double radius1, Point2 center2, double radius2) {
  const int meeting = evaluate<CirclesMeet>(center1, radius1, center2, radius2);
  if (meeting < 0) {
    return only<CirclePoints<T>>(Kind::none);
  }

  const auto point = [&](int side) {
    const Point2 p = shared_point(range_of<T>, side, center1, radius1, center2, radius2);
    return as_result(Vec2<T>{static_cast<T>(p.x), static_cast<T>(p.y)});
  };
  const Vec2<T> left = point(1);
  const Vec2<T> right = meeting == 0 ? Vec2<T>{} : point(-1);
  if (!exact::Extent<T>(left, right).finite()) {
    return only<CirclePoints<T>>(Kind::out_of_range);
  }
  return {meeting == 0 ? Kind::point : Kind::two, {left, right}};
}

template <class T>
PLUMBLINE_NOINLINE Roots<T> roots_fallback(T a, T b, T c) {
  if (!exact::Extent<T>(a, b, c).finite()) {
    return only<Roots<T>>(Kind::invalid);
  }
  if (a == 0) {
    return linear_root(b, c);
  }
  return a > 0 ? roots_of<T>(a, b, c) : roots_of<T>(-a, -b, -c);
}

template <class T>
PLUMBLINE_NOINLINE CirclePoints<T> points_fallback(Vec2<T> center1, T radius1, Vec2<T> center2,
                                                   T radius2) {
  if (!exact::Extent<T>(center1, radius1, center2, radius2).finite()) {
    return only<CirclePoints<T>>(Kind::invalid);
  }
  if (radius1 < 0 || radius2 < 0) {
    return only<CirclePoints<T>>(Kind::degenerate);
  }
  if (same(center1, center2)) {
    return only<CirclePoints<T>>(radius1 == radius2 ? Kind::coincident : Kind::none);
  }
  return points_of<T>(in_double(center1), radius1, in_double(center2), radius2);
}

}  // namespace
}  // namespace kernels::quadrics

template <class T, class>
Roots<T> quadratic_roots(T a, Given<T> b, Given<T> c) noexcept {
  Roots<T> roots;
  if (!simd::find(roots, a, b, c)) [[unlikely]] {
    roots = kernels::quadrics::roots_fallback(a, b, c);
  }
  return roots;
}

template <class T, class>
CirclePoints<T> circle_circle_2d(Vec2<T> center1, Given<T> radius1, Vec2<T> center2,
                                 Given<T> radius2) noexcept {
  CirclePoints<T> points;
  if (radius1 < 0 || radius2 < 0 || !simd::find(points, center1, radius1, center2, radius2))
      [[unlikely]] {
    points = kernels::quadrics::points_fallback(center1, radius1, center2, radius2);
  }
  return points;
}

#define PLUMBLINE_INSTANTIATE(T)                       \
  template Roots<T> quadratic_roots(T, T, T) noexcept; \
  template CirclePoints<T> circle_circle_2d(Vec2<T>, T, Vec2<T>, T) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
