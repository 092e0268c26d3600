// A ray and a capsule or a cylinder, two circles, and a quadratic.
#pragma once

#include <limits>

#include "vectors.hpp"

namespace plumbline::sound {
namespace quadrics {

/// Where a line crosses a surface, and the outward normal there.
template <class T>
struct Crossing {
  T t;
  Vec3<T> normal;
};

/// The part of a line that is in a convex solid. It is empty if it leaves before it enters.
template <class T>
struct Span {
  static constexpr T endless = std::numeric_limits<T>::infinity();

  Crossing<T> entry, exit;

  static Span all_if(bool inside) {
    return {{inside ? -endless : endless, {}}, {inside ? endless : -endless, {}}};
  }

  [[nodiscard]] bool is_empty() const { return entry.t > exit.t; }

  [[nodiscard]] Span within(const Span& other) const {
    return {other.entry.t > entry.t ? other.entry : entry,
            other.exit.t < exit.t ? other.exit : exit};
  }

  [[nodiscard]] Span joined(const Span& other) const {
    if (is_empty() || other.is_empty()) {
      return is_empty() ? other : *this;
    }
    return {other.entry.t < entry.t ? other.entry : entry,
            other.exit.t > exit.t ? other.exit : exit};
  }
};

/// Within `radius` of the origin. It works from the line's nearest point, so that distance costs
/// the discriminant no digits.
template <class T>
Span<T> in_ball(Vec3<T> start, Vec3<T> step, T radius) {
  const T speed = magnitude(step);
  if (speed == 0) {
    return Span<T>::all_if(magnitude(start) <= radius);
  }
  const Vec3<T> heading = direction_of(step);
  const T middle = -inner(start, heading);
  const Vec3<T> nearest = along(start, heading, middle);
  const T room = radius * radius - inner(nearest, nearest);
  if (room < 0) {
    return Span<T>::all_if(false);
  }

  const auto at = [&](T half) {
    const Vec3<T> spoke = along(nearest, heading, half);
    return Crossing<T>{(middle + half) / speed, direction_of(magnitude(spoke) > 0 ? spoke : step)};
  };
  return {at(-std::sqrt(room)), at(std::sqrt(room))};
}

template <class T>
Span<T> in_cylinder(const ops::RayRodIn<T>& in) {
  const T length = magnitude(minus(in.b, in.a));
  if (length == 0) {
    return Span<T>::all_if(false);
  }

  // One projection leaves the rounding of a long vector along the axis, and a second removes it.
  const Vec3<T> axis = direction_of(minus(in.b, in.a));
  const auto project = [&](Vec3<T> v) { return along(v, axis, -inner(v, axis)); };
  const auto across = [&](Vec3<T> v) { return project(project(v)); };
  const Span<T> tube = in_ball(across(minus(in.o, in.a)), across(in.d), in.radius);

  const T level = inner(minus(in.o, in.a), axis);
  const T climb = inner(in.d, axis);
  if (climb == 0) {
    return tube.within(Span<T>::all_if(level >= 0 && level <= length));
  }
  const Crossing<T> bottom{-level / climb, scaled(axis, T{-1})};
  const Crossing<T> top{(length - level) / climb, axis};
  return tube.within(climb > 0 ? Span<T>{bottom, top} : Span<T>{top, bottom});
}

template <class T>
ops::RayRodOut<T> first_of(const Span<T>& span) {
  if (span.is_empty() || span.exit.t < 0) {
    return {Kind::none};
  }
  const Crossing<T>& hit = span.entry.t >= 0 ? span.entry : span.exit;
  return {Kind::hit, hit.t, hit.normal};
}

template <class T>
ops::RayRodOut<T> cylinder_hit(const ops::RayRodIn<T>& in) {
  return first_of(in_cylinder(in));
}

/// A cylinder's flat cap may win by rounding, so the normal is from the nearest point of the axis.
template <class T>
ops::RayRodOut<T> capsule_hit(const ops::RayRodIn<T>& in) {
  ops::RayRodOut<T> out = first_of(in_cylinder(in)
                                       .joined(in_ball(minus(in.o, in.a), in.d, in.radius))
                                       .joined(in_ball(minus(in.o, in.b), in.d, in.radius)));
  if (out.t) {
    const Vec3<T> axis = minus(in.b, in.a);
    const Vec3<T> point = along(minus(in.o, in.a), in.d, *out.t);
    const T square = inner(axis, axis);
    const T share = square == 0 ? 0 : std::clamp<T>(inner(point, axis) / square, 0, 1);
    const Vec3<T> spoke = along(point, axis, -share);
    out.normal = magnitude(spoke) > 0 ? direction_of(spoke) : out.normal;
  }
  return out;
}

/// From the smaller circle, and with each difference of squares as a product.
template <class T>
ops::CirclePointsOut<T> circle_points(const ops::CirclesIn<T>& in) {
  const bool first_is_smaller = in.radius1 <= in.radius2;
  const Vec2<T> center = first_is_smaller ? in.center1 : in.center2;
  const Vec2<T> step = minus(first_is_smaller ? in.center2 : in.center1, center);
  const auto [small, large] = std::minmax(in.radius1, in.radius2);
  const T distance = std::hypot(step.x, step.y);
  const T excess = large - small;
  if (distance == 0 && excess == 0) {
    return {Kind::coincident};
  }
  if (distance > large + small || distance < excess) {
    return {Kind::none, std::vector<Vec2<T>>()};
  }

  // How far the chord is from the small circle's far side.
  const T rise =
      std::min((distance - excess) * (distance + small + large) / (2 * distance), 2 * small);
  const Vec2<T> way{step.x / distance, step.y / distance};
  const Vec2<T> foot = along(center, way, rise - small);
  const T half = std::sqrt(rise * (2 * small - rise));
  if (half == 0) {
    return {Kind::point, std::vector{foot}};
  }
  const Vec2<T> left{-way.y, way.x};
  return {Kind::two, std::vector{along(foot, left, half), along(foot, left, -half)}};
}

/// The discriminant is taken at a scale where its larger term is near 1.
template <class T>
ops::RootsOut<T> roots(const ops::QuadraticIn<T>& in) {
  const auto [a, b, c] = in;
  if (a == 0 && b == 0) {
    return {c == 0 ? Kind::all : Kind::none};
  }
  if (a == 0 || (b == 0 && c == 0)) {
    return {Kind::one, std::vector{a == 0 ? -c / b : 0}};
  }

  const int scale =
      std::ilogb(std::max(std::fabs(b), std::sqrt(std::fabs(a)) * std::sqrt(std::fabs(c))));
  const T middle = std::scalbn(b, -scale);
  const T product = std::scalbn(a, -std::ilogb(a)) * std::scalbn(c, std::ilogb(a) - 2 * scale);
  const T discriminant = middle * middle - 4 * product;
  if (discriminant <= 0) {
    return discriminant < 0 ? ops::RootsOut<T>{Kind::none}
                            : ops::RootsOut<T>{Kind::one, std::vector{-b / a / 2}};
  }
  const T q = -std::scalbn(middle + std::copysign(std::sqrt(discriminant), middle), scale - 1);
  return {Kind::two, std::vector{std::min(q / a, c / q), std::max(q / a, c / q)}};
}

}  // namespace quadrics

template <class T>
void bind_quadrics(Bindings& subject) {
  subject.bind<ops::RayCapsule3d, T>(quadrics::capsule_hit<T>);
  subject.bind<ops::RayCylinder3d, T>(quadrics::cylinder_hit<T>);
  subject.bind<ops::CircleCircle2d, T>(quadrics::circle_points<T>);
  subject.bind<ops::QuadraticRoots, T>(quadrics::roots<T>);
}

}  // namespace plumbline::sound
