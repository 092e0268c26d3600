#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_from_axis_angle {
namespace {

using Def = Definition<ops::QuatFromAxisAngle>;

constexpr Bound bound{bounds::quat_from_axis_angle_ulps};
constexpr InputClass many_turns{"huge_angle", "an angle of many turns"};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Vector<3> axis = exact(in.axis);
  if (is_zero(axis)) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Ball half = precision.ball(Exact(in.angle).times_power_of_two(-1));
  const Ball factor = sin(half) / sqrt(precision.ball(dot(axis, axis)));
  const auto part = [&](std::size_t i) {
    return precision.within(precision.ball(axis[i]) * factor, bound);
  };
  const Quat<Expected> q{part(0), part(1), part(2), precision.within(cos(half), bound)};

  const InputClass turn = class_of_turn(Q{q.x.nearest, q.y.nearest, q.z.nearest, q.w.nearest});
  return {std::fabs(in.angle) > 5 * pi ? many_turns : turn, {Kind::ok, q}};
}

/// The vector part is along the axis. Three components that are each off make sqrt(3) times that.
Measured axis_fixed(const Def::Seen& seen) {
  if (!seen.got.q || seen.in.axis == V3{}) {
    return {};
  }
  const Q q = *seen.got.q;
  return Residual{length_of(cross(V3{q.x, q.y, q.z}, unit_of(seen.in.axis))), 1, 2 * bound.ulps};
}

/// The sine of the error in the half angle, which is the same for q and -q.
Measured angle_right(const Def::Seen& seen) {
  if (!seen.got.q || seen.in.axis == V3{}) {
    return {};
  }
  const Q q = *seen.got.q;
  const Number sine = dot(V3{q.x, q.y, q.z}, unit_of(seen.in.axis));
  const Number half = seen.in.angle / 2;
  return Residual{std::fabs(sine * std::cos(half) - q.w * std::sin(half)), 1, 2 * bound.ulps};
}

Def::In about_any_axis(Draw& draw, Number angle) {
  return {draw.one_in(2) ? draw.unit3() : draw.point3(), angle};
}

}  // namespace

Operation define() {
  return Def("The quaternion of a turn about an axis.", answer)
      .bounded(bound.ulps, "1")
      .cost(3)
      .regime("random", [](Draw& draw) { return about_any_axis(draw, draw.real(-2 * pi, 2 * pi)); })
      .regime("axis_aligned",
              [](Draw& draw) {
                return Def::In{draw.axis() * draw.integer(1, 2), draw.real(-7, 7)};
              })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small3(), draw.small()};
              })
      .regime(no_turn, [](Draw& draw) { return about_any_axis(draw, 0); })
      .regime(tiny_turn, [](Draw& draw) { return about_any_axis(draw, draw.slight() * 0x1p-10L); })
      .regime("small_angle", [](Draw& draw) { return about_any_axis(draw, draw.slight()); })
      .regime(half_turn,
              [](Draw& draw) { return about_any_axis(draw, draw.nudged(pi * draw.sign())); })
      .regime("quarter_turns",
              [](Draw& draw) { return about_any_axis(draw, draw.special_angle()); })
      .regime(many_turns, [](Draw& draw) { return about_any_axis(draw, draw.huge_angle()); })
      .regime(zero_vector,
              [](Draw& draw) {
                return Def::In{{}, draw.small()};
              })
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) { return has_unit_length(seen.got.q, bound.ulps); })
      .equation("axis_fixed", "turns about another axis", axis_fixed)
      .invariant("angle_right", "turns by another angle", angle_right)
      .in_degrees({"axis_fixed", "angle_right"},
                  [](const Def::Seen& seen) { return degrees_between(seen.got.q, seen.right.q); })
      .fix(
          "Use (sin(angle / 2) axis, cos(angle / 2)), with all three components of the "
          "normalised axis.");
}

}  // namespace plumbline::properties::quat_from_axis_angle
