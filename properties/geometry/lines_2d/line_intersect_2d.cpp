#include "properties/geometry/lines_2d/contact_2d.hpp"

namespace plumbline::properties::line_intersect_2d {
namespace {

using Def = Definition<ops::LineIntersect2d>;

Def::ExactAnswer answer(const Lines& in, const Precision& precision) {
  return line_intersection(line_along(in.o1, in.d1), line_along(in.o2, in.d2), precision);
}

Measured on_both_lines(const Def::Seen& seen) {
  return on_both(line_along(seen.in.o1, seen.in.d1), line_along(seen.in.o2, seen.in.d2), seen.got,
                 seen.precision);
}

/// Swapping the lines trades s for t, and reversing one negates its parameter.
Holds reordered(const Lines& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::LineIntersect2d>({in.o2, in.d2, in.o1, in.d1 * -1});
  if (!other || out.kind != Kind::point || !out.s) {
    return {};
  }
  return other->kind == out.kind && agree(other->s, out.t) && agree(other->t, {-*out.s}) &&
         agree(other->point, out.point);
}

}  // namespace

Operation define() {
  Def definition("Where two lines meet, each given by an origin and a direction.", answer);
  add_families(definition, line_families());
  return definition.cost(2)
      .singularity([](const Lines& in) { return cross(exact(in.d1), exact(in.d2)).approximate(); })
      .kinds({Kind::point}, {Kind::parallel, Kind::coincident, Kind::degenerate})
      .margins([](const Lines& in, Kind claimed) {
        return line_margins(line_along(in.o1, in.d1), line_along(in.o2, in.d2), claimed);
      })
      .equation("on_both", "gives a point that is not on both lines", on_both_lines)
      .separable()
      .relation("reordered", "moves the point when the lines are swapped and reversed", reordered)
      .along({"s"}, "d1")
      .along({"t"}, "d2")
      .in_world_units({"on_both"})
      .fix({"kind/coincident", "kind/parallel"},
           "When cross(d1, d2) is zero, the lines coincide if cross(o2 - o1, d1) is zero "
           "too, and are parallel if not.")
      .fix(
          "Use s = cross(o2 - o1, d2) / cross(d1, d2), and compare the denominator with "
          "zero and not with an epsilon.");
}

}  // namespace plumbline::properties::line_intersect_2d
