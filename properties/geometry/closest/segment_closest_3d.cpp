#include <tuple>

#include "properties/geometry/closest/line_pairs.hpp"

namespace plumbline::properties::segment_closest_3d {
namespace {

using Def = Definition<ops::SegmentClosest3d>;

constexpr InputClass clamped{"clamped", "a pair that is closest at an endpoint"};

/// The minimum over the unit square is stationary inside it, or on one of its four sides.
Pairing best_on_sides(const ParametricLine<3>& p, const ParametricLine<3>& q) {
  const std::array<Pairing, 4> sides{
      pairing(p, 0, q, q.foot_of(p.at(0))), pairing(p, 1, q, q.foot_of(p.at(1))),
      pairing(p, p.foot_of(q.at(0)), q, 0), pairing(p, p.foot_of(q.at(1)), q, 1)};
  return *std::min_element(sides.begin(), sides.end(), [](const Pairing& a, const Pairing& b) {
    return std::tie(a.squared_distance, a.s, a.t) < std::tie(b.squared_distance, b.s, b.t);
  });
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const ParametricLine<3> p = segment_between(in.p1, in.p2);
  const ParametricLine<3> q = segment_between(in.q1, in.q2);

  const std::optional<Pairing> stationary = stationary_pairing(p, q);
  if (stationary && p.holds(stationary->s) && q.holds(stationary->t)) {
    return {stationary->squared_distance.sign() == 0 ? intersecting : skew,
            closest_out(Kind::ok, p, q, *stationary, precision)};
  }

  const InputClass without_crossing = in.p1 == in.p2 || in.q1 == in.q2 ? zero_length : parallel;
  return {stationary ? clamped : without_crossing,
          closest_out(Kind::ok, p, q, best_on_sides(p, q), precision)};
}

/// Zero where the segments are parallel, or where a closest point is about to leave an endpoint.
/// A clamped answer responds to no single move, yet all of them together may release it.
std::vector<Number> region_borders(const Def::In& in) {
  const ParametricLine<3> p = segment_between(in.p1, in.p2);
  const ParametricLine<3> q = segment_between(in.q1, in.q2);
  const Vector<3> normal = cross(p.direction, q.direction);

  std::vector<Number> quantities{norm(normal)};
  for (const Number end : {0, 1}) {
    quantities.push_back(dot(cross(q.origin - p.at(end), q.direction), normal).approximate());
    quantities.push_back(dot(cross(p.origin - q.at(end), p.direction), normal).approximate());
  }
  return quantities;
}

Def::In as_segments(const Lines3& in) { return {in.o1, in.o1 + in.d1, in.o2, in.o2 + in.d2}; }

Def::In passing(Draw& draw) {
  const V3 centre = draw.point3();
  const V3 u = draw.point3();
  const V3 v = draw.point3();
  const V3 above = centre + cross(u, v) * draw.real(0.01L, 0.3L);
  return {centre - u, centre + u * draw.real(0.2L, 1), above - v, above + v * draw.real(0.2L, 1)};
}

Def::In joined(Draw& draw) {
  Def::In in{draw.point3(), draw.point3(), draw.point3(), draw.point3()};
  (draw.one_in(2) ? in.p1 : in.p2) = draw.one_in(2) ? in.q1 : in.q2;
  return in;
}

Measured closest_pair(const Def::Seen& seen) {
  return is_closest_pair(segment_between(seen.in.p1, seen.in.p2),
                         segment_between(seen.in.q1, seen.in.q2), seen.got, seen.right,
                         seen.precision);
}

Holds reordered(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::SegmentClosest3d>({in.q2, in.q1, in.p1, in.p2});
  return other && out.distance ? Holds(other->distance == out.distance) : Holds();
}

}  // namespace

Operation define() {
  Def definition("The closest points of two closed segments.", answer);
  for (const Family<Lines3>& family : line_families_3d()) {
    const std::string_view name = family.name;
    const auto build = [=](Draw& draw) { return as_segments(family.build(draw)); };
    if (name == skew.id || name == zero_vector.id) {
      definition.regime(name == skew.id ? clamped : zero_length, build);
    } else if (family.reaches && name != coincident.id) {
      definition.regime(*family.reaches, build);
    } else {
      definition.regime(name, build);
    }
  }

  return definition.cost(6)
      .not_unique({parallel, zero_length})
      .kinds({Kind::ok})
      .range({"s", "t"}, zero_to_one)
      .singularities(region_borders)
      .features(segment_sizes<Def::In>)
      .regime(skew, passing)
      .regime("shared_endpoint", joined)
      .equation("closest_pair", "gives points that are not the closest on the segments",
                closest_pair)
      .relation("reordered", "changes the distance when the segments are swapped and reversed",
                reordered)
      .along({"s"}, "p1", "p2")
      .along({"t"}, "q1", "q2")
      .in_world_units({"closest_pair"})
      .fix({"kind", "parallel", "zero_length"},
           "Parallel segments and points have a closest pair too. Where the denominator or a "
           "length is zero, take s = 0, project for t, and clamp.")
      .fix({"clamped"},
           "Do not clamp s and t separately. Clamp s, find t for that point and clamp it, "
           "and then find s again.")
      .fix(
          "Divide by the squared length of the directions' cross product, since a c - b b "
          "cancels for nearly parallel segments, and use no fixed epsilon.");
}

}  // namespace plumbline::properties::segment_closest_3d
