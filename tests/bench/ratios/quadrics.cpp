// Capsules, cylinders, circles and quadratics against the plain formulas. These are bounded
// operations with an exact kind, so the ratios have no target.

#include <algorithm>
#include <plumbline/math.hpp>
#include <plumbline/ops.hpp>

#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench::quadrics {
namespace {

constexpr std::size_t case_count = 1 << 14;

Roots<double> plain_roots(const ops::QuadraticIn<double>& in) {
  const double discriminant = in.b * in.b - 4 * in.a * in.c;
  if (discriminant < 0) {
    return {Kind::none, {}};
  }
  const double q = -(in.b + std::copysign(std::sqrt(discriminant), in.b)) / 2;
  return {Kind::two, {std::min(q / in.a, in.c / q), std::max(q / in.a, in.c / q)}};
}

CirclePoints<double> plain_circles(const ops::CirclesIn<double>& in) {
  const Vec2<double> step = in.center2 - in.center1;
  const double square = dot(step, step);
  const double share = (square + in.radius1 * in.radius1 - in.radius2 * in.radius2) / (2 * square);
  const double room = in.radius1 * in.radius1 / square - share * share;
  if (room < 0) {
    return {Kind::none, {}};
  }
  const Vec2<double> foot = in.center1 + step * share;
  const Vec2<double> half = Vec2<double>{-step.y, step.x} * std::sqrt(room);
  return {Kind::two, {foot + half, foot - half}};
}

/// The side's equation, and then the cap that its hit is past. It knows only rays from outside.
template <bool round>
SurfaceHit<double> plain_rod(const ops::RayRodIn<double>& in) {
  const auto entry = [&](Vec3<double> start, Vec3<double> step) {
    const Roots<double> found = plain_roots(
        {dot(step, step), 2 * dot(start, step), dot(start, start) - in.radius * in.radius});
    return found.kind == Kind::none ? -1 : found.roots[0];
  };
  const auto hit_if = [](bool hits, double t, Vec3<double> normal) {
    return hits && t >= 0 ? SurfaceHit<double>{Kind::hit, t, normal}
                          : SurfaceHit<double>{Kind::none, 0, {}};
  };

  const Vec3<double> axis = (in.b - in.a) / length(in.b - in.a);
  const Vec3<double> start = in.o - in.a - axis * dot(in.o - in.a, axis);
  const Vec3<double> step = in.d - axis * dot(in.d, axis);
  double t = entry(start, step);
  const bool past_a = dot(in.o + in.d * t - in.a, axis) < 0;
  if (!past_a && dot(in.o + in.d * t - in.b, axis) <= 0) {
    return hit_if(true, t, (start + step * t) / in.radius);
  }

  const Vec3<double> from_end = in.o - (past_a ? in.a : in.b);
  t = round ? entry(from_end, in.d) : -dot(from_end, axis) / dot(in.d, axis);
  const Vec3<double> spoke = from_end + in.d * t;
  return round ? hit_if(true, t, spoke / in.radius)
               : hit_if(dot(spoke, spoke) <= in.radius * in.radius, t, past_a ? -axis : axis);
}

template <class Draw, class Function>
void add_pass(const std::string& name, Draw draw, Function function) {
  add(name, case_count, [=] {
    Source<double> source(Family::random);
    std::vector<decltype(draw(source))> inputs(case_count);
    std::generate(inputs.begin(), inputs.end(), [&] { return draw(source); });
    return [=, results = std::vector<decltype(function(inputs[0]))>(case_count)]() mutable {
      std::transform(inputs.begin(), inputs.end(), results.begin(), function);
    };
  });
}

template <class Draw, class Ours, class Plain>
void compare(const std::string& op, Draw draw, Ours ours, Plain plain) {
  add_pass(op + "/f64/single", draw, ours);
  add_pass(op + "/f64/plain", draw, plain);
  faster(op + "/f64/single", op + "/f64/plain", 0);
}

/// Aimed at a random point of the scene.
ops::RayRodIn<double> any_ray(Source<double>& source) {
  const Vec3<double> o = source.point3() * 2.0;
  return {o, source.point3() - o, source.point3(), source.point3(),
          2 + std::fabs(source.number()) / 2};
}

ops::CirclesIn<double> any_circles(Source<double>& source) {
  return {source.point2(), 4 + std::fabs(source.number()), source.point2(),
          4 + std::fabs(source.number())};
}

ops::QuadraticIn<double> any_quadratic(Source<double>& source) {
  return {source.number(), source.number(), source.number()};
}

void add_quadrics() {
  compare(
      "ray_capsule_3d", any_ray,
      [](const auto& in) { return ray_capsule_3d(in.o, in.d, in.a, in.b, in.radius); },
      plain_rod<true>);
  compare(
      "ray_cylinder_3d", any_ray,
      [](const auto& in) { return ray_cylinder_3d(in.o, in.d, in.a, in.b, in.radius); },
      plain_rod<false>);
  compare(
      "circle_circle_2d", any_circles,
      [](const auto& in) {
        return circle_circle_2d(in.center1, in.radius1, in.center2, in.radius2);
      },
      plain_circles);
  compare(
      "quadratic_roots", any_quadratic,
      [](const auto& in) { return quadratic_roots(in.a, in.b, in.c); }, plain_roots);
}

const Section section(add_quadrics);

}  // namespace
}  // namespace plumbline::bench::quadrics
