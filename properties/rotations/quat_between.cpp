#include "properties/directions/vector_pairs.hpp"
#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_between {
namespace {

using Def = Definition<ops::QuatBetween>;
using namespace vector_pairs;

constexpr Bound bound{bounds::quat_between_ulps};

InputClass class_of_pair(Number sine, Number cosine) {
  return sine >= 0x1p-8L * std::fabs(cosine) ? ordinary : class_in_line(sine, cosine >= 0);
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Vector<3> a = exact(in.source);
  const Vector<3> b = exact(in.target);
  if (is_zero(a) || is_zero(b)) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Vector<3> axis = cross(a, b);
  const Exact cosine = dot(a, b);
  if (is_zero(axis) && cosine.sign() < 0) {
    return {opposite, {Kind::ok}, Demand::any_answer};
  }

  // (a x b, a . b) is the turn by twice the angle. Adding its length to w halves that.
  std::array<Ball, 4> q = balls_of({axis[0], axis[1], axis[2], cosine}, precision);
  q[3] = q[3] + sqrt(precision.ball(dot(a, a) * dot(b, b)));
  return {class_of_pair(norm(axis), cosine.approximate()),
          {Kind::ok, unit_quaternion(q, bound, precision)}};
}

/// A quaternion's error is at most twice a component's, and moves a unit vector by twice itself.
Measured reaches_target(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.q || *seen.got.q == Q{} || in.source == V3{} || in.target == V3{}) {
    return {};
  }

  const Vector<3> turned = conjugated(exact(*seen.got.q), exact(in.source));
  const V3 direction = approximate(turned);
  return Residual{length_of(unit_of(direction) - unit_of(in.target)), 1, 4 * bound.ulps};
}

Def::In in_line(Draw& draw, Number sign, Number gap) {
  const V3 source = draw.round(draw.pick({draw.unit3(), draw.unit3(), draw.axis(), draw.step3()}));
  const V3 target = source + cross(source, draw.unit3()) * gap;
  return {source, target * sign};
}

}  // namespace

Operation define() {
  return Def("The shortest turn from one direction to another.", answer)
      .bounded(bound.ulps, "1")
      .cost(4)
      .singularity(
          [](const Def::In& in) { return length_of(unit_of(in.source) + unit_of(in.target)); })
      .regime("random", &Draw::unit3)
      .regime("any_length", &Draw::point3)
      .regime("grid", &Draw::small3)
      .regime("axis_aligned", &Draw::axis)
      .regime(same_way, [](Draw& draw) { return in_line(draw, 1, 0); })
      .regime(opposite, [](Draw& draw) { return in_line(draw, -1, 0); })
      .regime(nearly_same, [](Draw& draw) { return in_line(draw, 1, draw.slight()); })
      .regime(nearly_opposite, [](Draw& draw) { return in_line(draw, -1, draw.slight()); })
      .regime(zero_vector, with_a_zero_vector<Def::In>)
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) { return has_unit_length(seen.got.q, bound.ulps); })
      .equation("reaches_target", "does not turn the source to the target", reaches_target)
      .in_degrees({"reaches_target"},
                  [](const Def::Seen& seen) { return degrees_of_gap(reaches_target(seen)) / 2; })
      .fix({"nearly_opposite", "opposite", "unit_length"},
           "1 + dot(a, b) cancels for nearly opposite vectors. Take w as |a + b|^2 / 2 and "
           "normalise the quaternion; only if a + b is zero, turn half way round a "
           "perpendicular axis.")
      .fix({"nearly_same", "same_direction"},
           "Do not return the identity for a dot product near 1. Normalising (cross(a, b), 1 "
           "+ dot(a, b)) needs no special case there.")
      .fix(
          "For unit a and b, normalise (cross(a, b), |a + b|^2 / 2), with a special case "
          "only where a + b is zero.");
}

}  // namespace plumbline::properties::quat_between
