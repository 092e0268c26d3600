#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_slerp {
namespace {

using Def = Definition<ops::QuatSlerp>;

constexpr InputClass equal{"equal", "equal quaternions"};
constexpr InputClass opposite{"opposite", "opposite quaternions"};
constexpr InputClass nearly_equal{"nearly_equal", "nearly equal quaternions"};
constexpr InputClass nearly_opposite{"nearly_opposite", "nearly opposite quaternions"};
constexpr InputClass far_side{"far_side", "quaternions with a negative dot product"};

Bound bound_for(Number t) { return {bounds::quat_slerp_ulps, std::max(1.0L, std::fabs(t))}; }

InputClass class_of_pair(Number sine, Number cosine) {
  if (sine == 0) {
    return cosine > 0 ? equal : opposite;
  }
  if (sine < 0x1p-8L * std::fabs(cosine)) {
    return cosine > 0 ? nearly_equal : nearly_opposite;
  }
  return cosine < 0 ? far_side : ordinary;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.a == Q{} || in.b == Q{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  // The sine and cosine of the arc, both times |a| |b|, by Lagrange's identity.
  const Vector<4> a = exact(in.a);
  const Exact cosine = dot(a, exact(in.b));
  const Vector<4> b = exact(cosine.sign() < 0 ? in.b * -1 : in.b);
  const Exact squared_sine = dot(a, a) * dot(b, b) - cosine * cosine;
  const InputClass input =
      class_of_pair(std::sqrt(squared_sine.approximate()), cosine.approximate());

  std::array<Ball, 4> q = balls_of(a, precision);
  if (!squared_sine.is_zero()) {
    const Ball arc = atan2(sqrt(precision.ball(squared_sine)), precision.ball(abs(cosine)));
    const Ball of_a = sin(precision.ball(1 - Exact(in.t)) * arc) / sqrt(precision.ball(dot(a, a)));
    const Ball of_b = sin(precision.ball(in.t) * arc) / sqrt(precision.ball(dot(b, b)));
    for (std::size_t i = 0; i < 4; ++i) {
      q[i] = q[i] * of_a + precision.ball(b[i]) * of_b;
    }
  }
  return {input, {Kind::ok, unit_quaternion(q, bound_for(in.t), precision)}};
}

Number any_t(Draw& draw) {
  return draw.pick<Number>({0, 1, 0.5L, std::fabs(draw.slight()), 1 - std::fabs(draw.slight()),
                            draw.real(0, 1), draw.real(0, 1), draw.real(0, 1)});
}

Def::In close_pair(Draw& draw, Number sign, Number gap) {
  const Q a = any_rotation(draw);
  return {a, (gap == 0 ? a : unit_of(a + draw.rotation() * gap)) * sign, any_t(draw)};
}

Def::In at_right_angles(Draw& draw) {
  const Q a = any_rotation(draw);
  const Q b{a.y, -a.x, a.w, -a.z};
  return {a, draw.one_in(2) ? b : unit_of(b + a * draw.slight()), any_t(draw)};
}

/// Near a . b = 0 the two arcs are equally short, and a stable subject may take either.
Measured on_an_arc(const Def::Seen& seen) {
  const Q a = unit_of(seen.in.a);
  const Q b = unit_of(seen.in.b);
  if (!seen.got.q || !(std::fabs(dot(a, b)) < 0.5L) || std::fabs(seen.in.t) > 4) {
    return {};
  }

  const auto gap_from_arc_to = [&](Q end) {
    const Number arc = 2 * std::atan2(length_of(a + end * -1), length_of(a + end));
    return rotation_gap(*seen.got.q, unit_of(a * std::sin((1 - seen.in.t) * arc) +
                                             end * std::sin(seen.in.t * arc)));
  };
  const Bound bound = bound_for(seen.in.t);
  return Residual{std::min(gap_from_arc_to(b), gap_from_arc_to(b * -1)), bound.scale,
                  2 * bound.ulps};
}

Holds reversed(const Def::In& in, const Def::Out& out, Caller& caller) {
  const bool exact_rest = Exact(1 - in.t) == 1 - Exact(in.t);
  const auto other = exact_rest ? caller.run<ops::QuatSlerp>({in.b, in.a, 1 - in.t}) : std::nullopt;
  if (!other || !other->q || !out.q) {
    return {};
  }
  const Number scale = bound_for(in.t).scale + bound_for(1 - in.t).scale;
  return rotation_gap(*other->q, *out.q) <=
         2 * bounds::quat_slerp_ulps * scale * epsilon_of(caller.type());
}

}  // namespace

Operation define() {
  return Def("The turn part of the way from a to b, along the shorter arc.", answer)
      .bounded(bounds::quat_slerp_ulps, "max(1, |t|)")
      .range({"t"}, zero_to_one)
      .cost(6)
      .singularity([](const Def::In& in) { return dot(exact(in.a), exact(in.b)).approximate(); })
      .regime("random",
              [](Draw& draw) {
                return Def::In{draw.rotation(), draw.rotation(), any_t(draw)};
              })
      .regime("special_turns",
              [](Draw& draw) {
                return Def::In{any_rotation(draw), any_rotation(draw), any_t(draw)};
              })
      .regime(equal, [](Draw& draw) { return close_pair(draw, 1, 0); })
      .regime(opposite, [](Draw& draw) { return close_pair(draw, -1, 0); })
      .regime(nearly_equal, [](Draw& draw) { return close_pair(draw, 1, draw.slight()); })
      .regime(nearly_opposite, [](Draw& draw) { return close_pair(draw, -1, draw.slight()); })
      .regime("half_turn_apart", at_right_angles)
      .regime("any_length",
              [](Draw& draw) {
                return Def::In{draw.rotation() * draw.real(0.1L, 9),
                               draw.rotation() * draw.real(0.1L, 9), any_t(draw)};
              })
      .regime("beyond_the_ends",
              [](Draw& draw) {
                // Few libraries promise anything here, so a limited world stays between the ends.
                return Def::In{draw.rotation(), draw.rotation(),
                               draw.world().is_full() ? draw.real(-4, 5) : any_t(draw)};
              })
      .regime(zero_vector,
              [](Draw& draw) {
                return Def::In{draw.rotation() * draw.integer(0, 1), {}, any_t(draw)};
              })
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) {
                return has_unit_length(seen.got.q, bounds::quat_slerp_ulps);
              })
      .equation("on_an_arc", "is on neither arc", on_an_arc)
      .relation("reversed", "takes another path from b to a", reversed)
      .in_degrees({"on_an_arc"},
                  [](const Def::Seen& seen) { return degrees_of_gap(on_an_arc(seen)); })
      .fix({"nearly_equal", "equal", "nearly_opposite", "opposite"},
           "acos loses half of its digits near 1. Negate b if the dot product is negative, "
           "take the angle as 2 atan2(|a - b|, |a + b|), and blend linearly only where that "
           "is zero.")
      .fix(
          "Negate b if the dot product is negative, weigh by sin((1 - t) angle) and sin(t "
          "angle), and normalise the result.");
}

}  // namespace plumbline::properties::quat_slerp
