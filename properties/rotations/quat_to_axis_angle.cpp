#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_to_axis_angle {
namespace {

using Def = Definition<ops::QuatToAxisAngle>;

constexpr Number ulps = bounds::quat_to_axis_angle_ulps;
constexpr InputClass past_half_turn{"past_half_turn", "a turn past 180 degrees"};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.q == Q{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Vector<4> q = exact(in.q.w < 0 ? in.q * -1 : in.q);
  const Exact square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2];
  if (square.is_zero()) {
    return {no_turn, {Kind::ok, Vec3<Expected>{1, 0, 0}, 0}};
  }

  // The square of q turns by twice as much, so its argument is the whole angle.
  const Ball sine = sqrt(precision.ball(square));
  const Ball angle = atan2(precision.ball(2 * q[3]) * sine, precision.ball(q[3] * q[3] - square));
  const auto axis = [&](std::size_t i) {
    return precision.within(precision.ball(q[i]) / sine, {ulps});
  };

  const InputClass turn = class_of_turn(in.q);
  return {turn.id == ordinary.id && in.q.w < 0 ? past_half_turn : turn,
          {Kind::ok, Vec3<Expected>{axis(0), axis(1), axis(2)},
           precision.within(angle, {ulps, angle.midpoint().approximate()})}};
}

/// Libraries differ in the angle's range and the axis's sign, and all of them are right.
Measured same_turn(const Def::Seen& seen) {
  if (!seen.right.axis || (!seen.got.axis && !seen.got.angle)) {
    return {};
  }

  const V3 axis = seen.got.axis.value_or(*seen.right.axis);
  const Number angle = seen.got.angle.value_or(*seen.right.angle);
  const auto gap = [&](Number sense) {
    const Q q = unit_of(seen.in.q);
    return axis == V3{} ? rotation_gap({0, 0, 0, 1}, q) + std::fabs(std::sin(angle / 2))
                        : rotation_gap(turn_about(axis, sense * angle), q);
  };

  // Half an angle of up to pi, and an axis whose three components are each off.
  const bool whole = seen.got.axis && seen.got.angle;
  return Residual{whole ? gap(1) : std::min(gap(1), gap(-1)), 1, 3 * ulps};
}

/// A zero axis is a common way to say that there is no turn, and same_turn checks that claim.
Measured unit_axis(const Def::Seen& seen) {
  return seen.got.axis && *seen.got.axis != V3{}
             ? Measured({std::fabs(length_of(*seen.got.axis) - 1), 1, 2 * ulps})
             : std::nullopt;
}

Holds there_and_back(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto back = out.axis && out.angle
                        ? caller.run<ops::QuatFromAxisAngle>({*out.axis, *out.angle})
                        : std::nullopt;
  if (!back || !back->q) {
    return {};
  }
  return rotation_gap(*back->q, unit_of(in.q)) <=
         (3 * ulps + 2 * bounds::quat_from_axis_angle_ulps) * epsilon_of(caller.type());
}

}  // namespace

Operation define() {
  Def definition("The axis and the angle of a quaternion.", answer);
  add_families(definition, rotation_families(), [](Q q) { return Def::In{q}; });
  return definition.bounded(ulps, "1 for the axis, and of the angle")
      .cost(4)
      .not_unique({ordinary, no_turn, tiny_turn, half_turn, past_half_turn})
      .regime(past_half_turn,
              [](Draw& draw) { return Def::In{turn_about(draw.unit3(), draw.real(pi, 2 * pi))}; })
      .regime("any_length",
              [](Draw& draw) { return Def::In{any_rotation(draw) * draw.real(0.1L, 10)}; })
      .regime(zero_vector, [](Draw&) { return Def::In{}; })
      .equation("same_turn", "gives an axis and an angle of another turn", same_turn)
      .always("unit_axis", "gives an axis that is not of unit length", unit_axis)
      .relation("there_and_back", "does not get the quaternion back from its axis and angle",
                there_and_back)
      .in_degrees({"same_turn"},
                  [](const Def::Seen& seen) { return degrees_of_gap(same_turn(seen)); })
      .fix(
          "Take the angle as 2 atan2(|v|, w) and the axis as v / |v|, where v is (x, y, z). "
          "acos(w) and sqrt(1 - w w) lose their digits for a small turn.");
}

}  // namespace plumbline::properties::quat_to_axis_angle
