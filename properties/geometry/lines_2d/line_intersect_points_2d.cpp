#include "properties/geometry/lines_2d/contact_2d.hpp"
#include "properties/geometry/lines_2d/relations.hpp"

namespace plumbline::properties::line_intersect_points_2d {
namespace {

using Def = Definition<ops::LineIntersectPoints2d>;

Def::ExactAnswer answer(const Segments& in, const Precision& precision) {
  return line_intersection(line_through(in.p1, in.p2), line_through(in.q1, in.q2), precision);
}

Measured on_both_lines(const Def::Seen& seen) {
  return on_both(line_through(seen.in.p1, seen.in.p2), line_through(seen.in.q1, seen.in.q2),
                 seen.got, seen.precision);
}

}  // namespace

Operation define() {
  Def definition("Where two lines meet, each given by two points.", answer);
  add_families(definition, line_families(), [](const Lines& in) {
    return Segments{in.o1, in.o1 + in.d1, in.o2, in.o2 + in.d2};
  });
  return definition.cost(2)
      .singularity([](const Segments& in) {
        return cross_of(segment_between(in.p1, in.p2), segment_between(in.q1, in.q2));
      })
      .kinds({Kind::point}, {Kind::parallel, Kind::coincident, Kind::degenerate})
      .margins([](const Segments& in, Kind claimed) {
        return line_margins(line_through(in.p1, in.p2), line_through(in.q1, in.q2), claimed);
      })
      .features(segment_sizes<Segments>)
      .regime("as_segments", [](Draw& draw) { return from_any(segment_families(), draw); })
      .equation("on_both", "gives a point that is not on both lines", on_both_lines)
      .separable()
      .relation("same_as_perp_dot", "gives other s and t than the perp-dot method",
                antonio_matches_perp_dot)
      .along({"s"}, "p1", "p2")
      .along({"t"}, "q1", "q2")
      .in_world_units({"on_both"})
      .fix({"kind"},
           "When the directions' cross product is zero, the lines coincide only if cross(q1 "
           "- p1, p2 - p1) is zero too. Compare both with zero and not with an epsilon.")
      .fix(
          "Subtract p1 from all four points before multiplying, since products of whole "
          "coordinates cancel far from the origin.");
}

}  // namespace plumbline::properties::line_intersect_points_2d
