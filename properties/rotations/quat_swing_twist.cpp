#include "properties/directions/directions.hpp"
#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_swing_twist {
namespace {

using Def = Definition<ops::QuatSwingTwist>;

constexpr Bound bound{bounds::quat_swing_twist_ulps};
constexpr InputClass half_swing{"half_swing", "a half turn across the axis"};
constexpr InputClass nearly_half_swing{"nearly_half_swing", "nearly a half turn across the axis"};
constexpr InputClass no_swing{"no_swing", "a turn about the axis"};
constexpr InputClass no_twist{"no_twist", "a turn across the axis"};

/// Ours takes any length, but other libraries need not.
constexpr InputClass any_length{not_unit.id, not_unit.phrase, false};

V3 vector_part(Q q) { return {q.x, q.y, q.z}; }

Q times(Q a, Q b) { return approximate(product(exact(a), exact(b))); }
Q undone(Q q) { return {-q.x, -q.y, -q.z, q.w}; }

Quat<Expected> expected_along(const Vector<4>& q, const Precision& precision) {
  const Q unit = approximate(q) * (1 / norm(q));
  const Vec3<Expected> v = directions::close_to(vector_part(unit), bound, precision);
  return {v.x, v.y, v.z, directions::close_to(unit.w, bound, precision)};
}

/// The swing is the shortest turn from the axis to where q takes it. This multiple of it is zero
/// for a half turn, and its w is 2 |q|^2 |axis|^2 times the squared cosine of half its angle.
Vector<4> swing_multiple(const Def::In& in) {
  const Vector<4> q = exact(in.q);
  const Vector<3> axis = exact(in.axis);
  const Vector<3> turned = conjugated(q, axis);
  const Vector<3> normal = cross(axis, turned);
  return {normal[0], normal[1], normal[2], dot(axis, turned) + dot(q, q) * dot(axis, axis)};
}

Number half_swing_cosine(const Def::In& in, const Vector<4>& swing) {
  const Number squares = 2 * dot(in.q, in.q) * dot(in.axis, in.axis);
  return squares == 0 ? 0 : std::sqrt(swing[3].approximate() / squares);
}

bool is_no_turn(const Vector<4>& q) { return is_zero(Vector<3>{q[0], q[1], q[2]}); }

InputClass class_of(const Def::In& in, const Vector<4>& swing, const Vector<4>& twist) {
  if (half_swing_cosine(in, swing) < directions::small_sine) {
    return nearly_half_swing;
  }
  if (is_no_turn(swing)) {
    return no_swing;
  }
  return is_no_turn(twist) ? no_twist : ordinary;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.q == Q{} || in.axis == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  const bool unit = ulps_off_unit(in.q, precision) <= bounds::unit_input_ulps;
  const Vector<4> swing = swing_multiple(in);
  if (is_zero(swing)) {
    return {unit ? half_swing : any_length, {Kind::ok}, Demand::any_answer};
  }

  const Vector<4> twist = product({-swing[0], -swing[1], -swing[2], swing[3]}, exact(in.q));
  return {unit ? class_of(in, swing, twist) : any_length,
          {Kind::ok, expected_along(swing, precision), expected_along(twist, precision)}};
}

struct Parts {
  Q swing, twist;
};

/// A part that the reply leaves out is what remains of q.
std::optional<Parts> parts_of(const Def::Seen& seen) {
  const Def::Out& got = seen.got;
  if ((!got.swing && !got.twist) || seen.in.q == Q{} || seen.in.axis == V3{}) {
    return std::nullopt;
  }
  const Q q = unit_of(seen.in.q);
  return Parts{got.swing ? *got.swing : times(q, undone(*got.twist)),
               got.twist ? *got.twist : times(undone(*got.swing), q)};
}

Measured recomposes(const Def::Seen& seen) {
  const auto parts = parts_of(seen);
  return parts ? Measured({rotation_gap(times(parts->swing, parts->twist), unit_of(seen.in.q)), 1,
                           4 * bound.ulps})
               : std::nullopt;
}

Measured twists_about_axis(const Def::Seen& seen) {
  const auto parts = parts_of(seen);
  return parts ? Measured({length_of(cross(vector_part(parts->twist), unit_of(seen.in.axis))), 1,
                           2 * bound.ulps})
               : std::nullopt;
}

Measured swings_across_axis(const Def::Seen& seen) {
  const auto parts = parts_of(seen);
  return parts ? Measured({std::fabs(dot(vector_part(parts->swing), unit_of(seen.in.axis))), 1,
                           2 * bound.ulps})
               : std::nullopt;
}

Holds ignores_sense_of_axis(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other =
      out.twist ? caller.run<ops::QuatSwingTwist>({in.q, in.axis * -1}) : std::nullopt;
  return other ? Holds(agree(other->twist, out.twist) && agree(other->swing, out.swing))
               : std::nullopt;
}

/// Most joints twist about a coordinate axis.
V3 any_axis(Draw& draw) {
  return draw.round(draw.one_in(2) ? draw.axis() : directions::any_unit(draw));
}

Number any_angle(Draw& draw) { return draw.real(-2 * pi, 2 * pi); }
Number tiny_or_zero(Draw& draw) { return draw.one_in(2) ? 0 : draw.slight(); }

Def::In composed(Draw& draw, Number swing, Number twist) {
  const V3 axis = any_axis(draw);
  return {times(turn_about(directions::across(draw, axis), swing), turn_about(axis, twist)), axis};
}

/// The two stay exactly perpendicular when they are rounded.
Def::In half_turn_across(Draw& draw) {
  const V3 normal = draw.axis();
  const V3 first = draw.round(directions::across(draw, normal));
  std::array frame{normal, first, cross(normal, first)};
  draw.shuffle(frame);
  return {{frame[0].x, frame[0].y, frame[0].z, 0}, frame[1]};
}

/// A w far below epsilon, whose square may underflow, is all that there is of the twist.
Def::In barely_short_of_half_turn(Draw& draw) {
  Def::In in = half_turn_across(draw);
  const int least = draw.world().is_full() ? std::ilogb(smallest_of(draw.type()))
                                           : 2 * std::ilogb(epsilon_of(draw.type()));
  in.q.w = draw.sign() * draw.real(1, 2) * directions::any_power(draw, least, -20);
  return in;
}

Def::In of_any_length(Draw& draw) {
  const int top = std::ilogb(largest_of(draw.type())) - 1;
  const Number length =
      draw.one_in(2) ? draw.real(0.1L, 10) : directions::any_power(draw, -top, top);
  const Def::In in =
      draw.one_in(4) ? half_turn_across(draw) : Def::In{any_rotation(draw), draw.point3()};
  return {in.q * length, in.axis};
}

}  // namespace

Operation define() {
  return Def("A rotation as a twist about an axis, followed by a swing of that axis.", answer)
      .bounded(bound.ulps, "1")
      .cost(6)
      .singularity([](const Def::In& in) { return half_swing_cosine(in, swing_multiple(in)); })
      .regime("random",
              [](Draw& draw) {
                return Def::In{draw.rotation(), any_axis(draw)};
              })
      .regime("special_turns",
              [](Draw& draw) {
                return Def::In{any_rotation(draw), any_axis(draw)};
              })
      .regime("small_swing",
              [](Draw& draw) { return composed(draw, tiny_or_zero(draw), any_angle(draw)); })
      .regime("small_twist",
              [](Draw& draw) { return composed(draw, any_angle(draw), tiny_or_zero(draw)); })
      .regime("half_twist",
              [](Draw& draw) { return composed(draw, any_angle(draw), pi + tiny_or_zero(draw)); })
      .regime(half_swing, half_turn_across)
      .regime(nearly_half_swing,
              [](Draw& draw) { return composed(draw, pi + draw.slight(), any_angle(draw)); })
      .regime("tiny_w", barely_short_of_half_turn)
      .regime(any_length, of_any_length)
      .regime(zero_vector,
              [](Draw& draw) {
                return draw.one_in(2) ? Def::In{{}, draw.unit3()} : Def::In{draw.rotation(), {}};
              })
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) {
                return directions::worse(has_unit_length(seen.got.swing, bound.ulps),
                                         has_unit_length(seen.got.twist, bound.ulps));
              })
      .equation("recomposes", "gives a swing and a twist whose product is another turn", recomposes)
      .equation("twist_about_axis", "gives a twist that moves the axis", twists_about_axis)
      .equation("swing_across_axis", "leaves some of the twist in the swing", swings_across_axis)
      .relation("either_sense", "gives other parts when the axis is reversed",
                ignores_sense_of_axis)
      .in_degrees({"recomposes"},
                  [](const Def::Seen& seen) { return degrees_of_gap(recomposes(seen)); })
      .in_degrees({"twist_about_axis"},
                  [](const Def::Seen& seen) { return degrees_of_gap(twists_about_axis(seen)); })
      .in_degrees({"swing_across_axis"},
                  [](const Def::Seen& seen) { return degrees_of_gap(swings_across_axis(seen)); })
      .fix({"half_swing", "nearly_half_swing"},
           "At a half turn across the axis, the twist (dot(v, axis) axis, w) is zero and cannot be "
           "normalised. Take the identity then, but only where its squared length is below the "
           "least normal number: a larger epsilon drops real twists.")
      .fix(
          "With v the vector part of q, the twist is (dot(v, axis) axis, w), normalised, and the "
          "swing is q conjugate(twist). If your order is q = twist swing, return twist swing "
          "conjugate(twist) as the swing in the binding.");
}

}  // namespace plumbline::properties::quat_swing_twist
