// Euler angles, to and from quaternions.

#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::euler {
namespace {

using From = Definition<ops::QuatFromEuler>;
using To = Definition<ops::QuatToEuler>;

constexpr Bound from_bound{bounds::quat_from_euler_ulps};
constexpr Bound to_bound{bounds::quat_to_euler_ulps};

/// Three angles that are each off move the quaternion by half the sum of their errors.
constexpr Number recomposed_ulps = 2 * to_bound.ulps;

constexpr InputClass many_turns{"huge_angle", "an angle of many turns"};
constexpr InputClass gimbal_lock{"gimbal_lock", "gimbal lock"};
constexpr InputClass near_lock{"near_gimbal_lock", "a turn near gimbal lock"};

/// Within about four degrees of it.
bool is_near_lock(Number cosine_of_y) { return std::fabs(cosine_of_y) < 0x1p-4L; }

From::ExactAnswer from_euler(const From::In& in, const Precision& precision) {
  // Each turn about an axis acts on the product so far as cos q + sin (axis q).
  std::array<Ball, 4> q = balls_of({0, 0, 0, 1}, precision);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Ball half = precision.ball(Exact(components(in.angles)[axis]).times_power_of_two(-1));
    const Ball sine = sin(half);
    const Ball cosine = cos(half);
    const auto turn = [&](Ball& first, Ball& second) {
      const Ball turned = cosine * first - sine * second;
      second = cosine * second + sine * first;
      first = turned;
    };
    turn(q[3], q[axis]);
    turn(q[(axis + 1) % 3], q[(axis + 2) % 3]);
  }

  const InputClass input = is_near_lock(std::cos(in.angles.y)) ? near_lock : ordinary;
  return {size_of(in.angles) > 5 * pi ? many_turns : input,
          {unit_quaternion(q, from_bound, precision)}};
}

/// A complex number.
struct Phasor {
  Exact real, imaginary;

  [[nodiscard]] Exact square() const { return real * real + imaginary * imaginary; }
  [[nodiscard]] Phasor conjugate() const { return {real, -imaginary}; }

  Phasor operator*(const Phasor& other) const {
    return {real * other.real - imaginary * other.imaginary,
            real * other.imaginary + imaginary * other.real};
  }
};

Expected angle_of(const Exact& sine, const Ball& cosine, const Precision& precision) {
  const Ball angle = atan2(precision.ball(abs(sine)), cosine);
  return precision.within(sine.sign() < 0 ? -angle : angle, to_bound);
}

To::ExactAnswer to_euler(const To::In& in, const Precision& precision) {
  if (in.q == Q{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  // The arguments of these two are (z - x) / 2 and (z + x) / 2. Their squared lengths are
  // 1 + sin y and 1 - sin y.
  const Vector<4> q = exact(in.q);
  const Phasor apart{q[3] + q[1], q[2] - q[0]};
  const Phasor together{q[3] - q[1], q[2] + q[0]};
  const auto argument = [&](const Phasor& p) {
    return angle_of(p.imaginary, precision.ball(p.real), precision);
  };

  const Exact squared_cosine = 4 * apart.square() * together.square();
  const Expected y =
      angle_of(apart.square() - together.square(), sqrt(precision.ball(squared_cosine)), precision);
  if (squared_cosine.is_zero()) {
    const Phasor& rest = apart.square().is_zero() ? together : apart;
    return {gimbal_lock, {Kind::ok, Vec3<Expected>{0, y, argument(rest * rest)}}};
  }
  return {is_near_lock(std::cos(y.nearest)) ? near_lock : ordinary,
          {Kind::ok,
           Vec3<Expected>{argument(together * apart.conjugate()), y, argument(together * apart)}}};
}

/// Libraries differ in the angles' ranges, and in how they share out a locked turn.
Measured recomposes(const To::Seen& seen) {
  if (!seen.got.angles || seen.in.q == Q{}) {
    return {};
  }
  return Residual{rotation_gap(turn_of_euler(*seen.got.angles), unit_of(seen.in.q)), 1,
                  recomposed_ulps};
}

Holds there_and_back(const To::In& in, const To::Out& out, Caller& caller) {
  const auto back = out.angles ? caller.run<ops::QuatFromEuler>({*out.angles}) : std::nullopt;
  if (!back || !back->q) {
    return {};
  }
  return rotation_gap(*back->q, unit_of(in.q)) <=
         (recomposed_ulps + 2 * from_bound.ulps) * epsilon_of(caller.type());
}

V3 any_angles(Draw& draw) {
  return {draw.real(-pi, pi), draw.real(-pi, pi) / 2, draw.real(-pi, pi)};
}

V3 angles_near_lock(Draw& draw) {
  V3 angles = draw.one_in(4) ? V3{draw.special_angle(), 0, draw.special_angle()} : any_angles(draw);
  angles.y = draw.sign() * pi / 2 + draw.pick<Number>({0, draw.slight(), draw.slight()}) / 4;
  return angles;
}

V3 special_angles(Draw& draw) {
  const auto angle = [&] { return draw.one_in(4) ? draw.real(-pi, pi) : draw.special_angle(); };
  return {angle(), angle(), angle()};
}

/// In the full world, down to the subnormals.
V3 tiny_angles(Draw& draw) {
  const int least =
      draw.world().is_full() && draw.one_in(2) ? std::ilogb(smallest_of(draw.type())) : 0;
  return any_angles(draw) * std::scalbn(draw.slight(), draw.integer(least, 0));
}

To::In locked(Draw& draw) {
  const Q start =
      draw.round(turn_about({0, 0, 1}, draw.one_in(2) ? draw.special_angle() : draw.real(-7, 7)) *
                 std::sqrt(0.5L));
  const Number sense = draw.sign();
  return {{-sense * start.z, sense * start.w, start.z, start.w}};
}

}  // namespace
}  // namespace plumbline::properties::euler

namespace plumbline::properties::quat_from_euler {

using namespace euler;

Operation define() {
  return From("The quaternion of the turn about x, then y, then z.", from_euler)
      .bounded(from_bound.ulps, "1")
      .cost(8)
      .regime("random", [](Draw& draw) { return From::In{any_angles(draw)}; })
      .regime("grid", &Draw::small3)
      .regime("axis_aligned", [](Draw& draw) { return From::In{draw.axis() * draw.real(-7, 7)}; })
      .regime("tiny_turn", [](Draw& draw) { return From::In{tiny_angles(draw)}; })
      .regime("past_half_turn", [](Draw& draw) { return From::In{any_angles(draw) * 4}; })
      .regime("quarter_turns", [](Draw& draw) { return From::In{special_angles(draw)}; })
      .regime(near_lock, [](Draw& draw) { return From::In{angles_near_lock(draw)}; })
      .regime(many_turns,
              [](Draw& draw) {
                V3 angles = any_angles(draw);
                *draw.pick({&angles.x, &angles.y, &angles.z}) = draw.huge_angle();
                return From::In{angles};
              })
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const From::Seen& seen) { return has_unit_length(seen.got.q, from_bound.ulps); })
      .fix("Multiply the half-angle turns as qz qy qx, so that the turn about x comes first.");
}

}  // namespace plumbline::properties::quat_from_euler

namespace plumbline::properties::quat_to_euler {

using namespace euler;

Operation define() {
  To definition("The angles about x, then y, then z that make up a quaternion.", to_euler);
  for (const Family<Q>& family : rotation_families()) {
    definition.regime(family.name,
                      [build = family.build](Draw& draw) { return To::In{build(draw)}; });
  }
  return definition.bounded(to_bound.ulps, "1")
      .cost(8)
      .not_unique({ordinary, gimbal_lock, near_lock})
      .regime(gimbal_lock, locked)
      .regime(near_lock, [](Draw& draw) { return To::In{turn_of_euler(angles_near_lock(draw))}; })
      .regime("special_angles",
              [](Draw& draw) { return To::In{turn_of_euler(special_angles(draw))}; })
      .regime("any_length",
              [](Draw& draw) { return To::In{any_rotation(draw) * draw.real(0.1L, 10)}; })
      .regime(zero_vector, [](Draw&) { return To::In{}; })
      .equation("recomposes", "gives the angles of another turn", recomposes)
      .relation("there_and_back", "does not get the quaternion back from its angles",
                there_and_back)
      .in_degrees({"recomposes"},
                  [](const To::Seen& seen) { return degrees_of_gap(recomposes(seen)); })
      .fix({"gimbal_lock", "near_gimbal_lock"},
           "At gimbal lock both arguments of atan2 are rounding errors. Find the sum and the "
           "difference of the outer angles from the quaternion, and the middle angle by "
           "atan2 and not by asin.")
      .fix(
          "Take all three angles by atan2, in the order x, y, z, and clamp any argument of "
          "asin.");
}

}  // namespace plumbline::properties::quat_to_euler
