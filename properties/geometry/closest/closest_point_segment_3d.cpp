#include "properties/family.hpp"
#include "properties/geometry/fit.hpp"
#include "properties/geometry/placement.hpp"

namespace plumbline::properties::closest_point_segment_3d {
namespace {

using Def = Definition<ops::ClosestPointSegment3d>;

constexpr InputClass beside{"beside", "a point beside the segment"};
constexpr InputClass past_end{"past_end", "a point that is nearest an end"};
constexpr InputClass on_segment{"on_segment", "a point of the segment"};
constexpr InputClass no_length{"zero_length", "a segment of zero length"};

InputClass class_of(const Def::In& in, const Ratio& t, const Ratio& squared_distance) {
  if (in.a == in.b) {
    return no_length;
  }
  if (squared_distance.sign() == 0) {
    return on_segment;
  }
  return t.sign() == 0 || t == 1 ? past_end : beside;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const ParametricLine<3> segment = segment_between(in.a, in.b);
  const Vector<3> p = exact(in.p);
  const Ratio t = segment.foot_of(p);
  const Ratio squared_distance = segment.squared_distance(p, t);
  return {class_of(in, t, squared_distance),
          {Kind::ok, precision.rounded(t),
           precision.rounded(point_at(segment.origin, segment.direction, t)),
           precision.rounded_root(squared_distance)}};
}

/// Zero where the closest point is about to leave an end. A clamped answer responds to no single
/// move, yet all of them together may release it.
std::vector<Number> region_borders(const Def::In& in) {
  const Vector<3> direction = exact(in.b) - exact(in.a);
  return {dot(exact(in.p) - exact(in.a), direction).approximate(),
          dot(exact(in.p) - exact(in.b), direction).approximate()};
}

Measured is_closest(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  const Def::Out& got = seen.got;
  if (!seen.right.distance) {
    return {};
  }

  const ParametricLine<3> segment = segment_between(in.a, in.b);
  Fit fit(seen.precision);
  fit.on_line(segment, got.point, got.t);

  const Number scale = size_of(in.p) + segment.term_size(1, seen.precision);
  const auto is_least = [&](Number distance) {
    fit.add(std::fabs(distance - *seen.right.distance), scale);
  };
  if (got.point || got.t) {
    const Vector<3> point = got.point ? exact(*got.point) : segment.at(*got.t);
    is_least(norm(point - exact(in.p)));

    // A slide along the segment changes the distance only by its square. Rounding turns the
    // segment by an ulp over its length, and so slides the point by that share of the distance.
    if (const Number length = norm(segment.direction); length != 0 && seen.right.point) {
      fit.add(norm(point - exact(*seen.right.point)) / (1 + *seen.right.distance / length), scale);
    }
  }
  if (got.distance) {
    is_least(*got.distance);
  }
  return fit.residual();
}

Holds reversed(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto back = caller.run<ops::ClosestPointSegment3d>({in.p, in.b, in.a});
  return back ? Holds(agree(back->point, out.point) && agree(back->distance, out.distance))
              : Holds();
}

Holds as_two_segments(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto pair = caller.run<ops::SegmentClosest3d>({in.p, in.p, in.a, in.b});
  return pair ? Holds(agree(pair->t, out.t) && agree(pair->point2, out.point) &&
                      agree(pair->distance, out.distance))
              : Holds();
}

Def::In random_case(Draw& draw) { return {draw.point3(), draw.point3(), draw.point3()}; }
Def::In grid_case(Draw& draw) { return {draw.small3(), draw.small3(), draw.small3()}; }

/// p is `aside` from the point at `t` of the segment's line, and square to it.
Def::In abreast(Draw& draw, const Placement& axes, Number t, Number aside) {
  const Number length = lattice_length(draw);
  Def::In in{axes.at({length * t, aside, 0}), axes.origin, axes.at({length, 0, 0})};
  if (draw.one_in(2)) {
    std::swap(in.a, in.b);
  }
  return in;
}

Def::In axis_aligned_case(Draw& draw) {
  Def::In in = random_case(draw);
  in.b = in.a + draw.axis() * draw.coordinate();
  in.p.z = draw.one_in(2) ? in.a.z : in.p.z;
  return in;
}

Def::In beside_case(Draw& draw) {
  const Placement axes = any_placement(draw);
  const Number t = draw.real(0.05L, 0.95L);
  return abreast(draw, axes, t, lattice_length(draw));
}

Def::In past_end_case(Draw& draw) {
  const Placement axes = exact_placement(draw);
  const Number t = -draw.integer(1, 4) / 2.0L;
  return abreast(draw, axes, t, draw.one_in(3) ? 0 : draw.lattice());
}

Def::In on_segment_case(Draw& draw) {
  const Placement axes = exact_placement(draw);
  return abreast(draw, axes, draw.integer(0, 4) / 4.0L, 0);
}

Def::In near_segment_case(Draw& draw) {
  Def::In in = random_case(draw);
  in.p = in.a + (in.b - in.a) * draw.real(-0.1L, 1.1L) + in.p * draw.slight();
  return in;
}

Def::In abreast_of_end_case(Draw& draw) {
  const Placement axes = exact_placement(draw);
  return abreast(draw, axes, 0, draw.lattice());
}

Def::In nearly_abreast_of_end_case(Draw& draw) {
  const Placement axes = any_placement(draw);
  const Number t = draw.slight();
  return abreast(draw, axes, t, draw.pick({draw.coordinate(), draw.slight()}));
}

Def::In no_length_case(Draw& draw) {
  const V3 a = draw.point3();
  return {draw.one_in(4) ? a : draw.point3(), a, a};
}

/// A fixed threshold takes it for a point. It may be only a few ulps long.
Def::In short_segment_case(Draw& draw) {
  const Number size = draw.slight();
  const V3 place = draw.one_in(2) ? draw.point3() : V3{};
  const Def::In in = random_case(draw);
  return {place + in.p * (draw.one_in(3) ? 1 : size), place + in.a * size, place + in.b * size};
}

/// p is far from the segment, or one end or both are far from p.
Def::In distant_case(Draw& draw) {
  const Number distance = remoteness(draw);
  const Placement axes = rounded_placement(draw);
  if (draw.one_in(2)) {
    return abreast(draw, axes, draw.real(-0.2L, 1.2L), distance);
  }
  return {axes.at({0, draw.coordinate(), 0}), axes.at({-distance, 0, 0}),
          axes.at({draw.pick({distance, draw.coordinate()}), 0, 0})};
}

std::span<const Family<Def::In>> families();

/// Any other case, seen from above. Libraries for the plane can answer these.
Def::In flat_case(Draw& draw) {
  Def::In in = from_any(families(), draw);
  in.p.z = in.a.z = in.b.z = 0;
  return in;
}

std::span<const Family<Def::In>> families() {
  static constexpr auto all = std::to_array<Family<Def::In>>({
      {"random", random_case},
      {"grid", grid_case},
      {"axis_aligned", axis_aligned_case},
      {"flat", flat_case},
      {beside, beside_case},
      {past_end, past_end_case},
      {on_segment, on_segment_case},
      {"near_segment", near_segment_case},
      {"abreast_of_end", abreast_of_end_case},
      {"near_abreast_of_end", nearly_abreast_of_end_case},
      {no_length, no_length_case},
      {"short_segment", short_segment_case},
      {"distant", distant_case},
  });
  return all;
}

}  // namespace

Operation define() {
  Def definition("The point of a closed segment that is closest to a given point.", answer);
  add_families(definition, families());

  return definition.cost(7)
      .kinds({Kind::ok})
      .not_unique({no_length})
      .range({"t"}, zero_to_one)
      .singularities(region_borders)
      .features([](const Def::In& in) {
        return sides_of({in.a, in.b});
      })
      .equation("closest", "gives a point that is not the closest on the segment", is_closest)
      .relation("reversed", "changes its answer when the segment is reversed", reversed)
      .relation("as_two_segments", "disagrees with segment_closest_3d", as_two_segments)
      .along({"t"}, "a", "b")
      .in_world_units({"closest"})
      .fix({"kind", "zero_length"},
           "A segment of zero length is its own closest point. Take t = 0 where the squared "
           "length is zero, and do not divide.")
      .fix(
          "Clamp dot(p - a, b - a) / dot(b - a, b - a) to [0, 1], with no epsilon on the length. "
          "Measure the distance to that point, since a difference of squares cancels near the "
          "segment.");
}

}  // namespace plumbline::properties::closest_point_segment_3d
