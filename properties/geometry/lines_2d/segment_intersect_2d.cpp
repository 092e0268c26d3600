#include "properties/geometry/lines_2d/contact_2d.hpp"
#include "properties/geometry/lines_2d/relations.hpp"

namespace plumbline::properties::segment_intersect_2d {
namespace {

using Def = Definition<ops::SegmentIntersect2d>;

Def::ExactAnswer answer(const Segments& in, const Precision& precision) {
  const ParametricLine<2> p = segment_between(in.p1, in.p2);
  const Contact contact = first_contact(p, segment_between(in.q1, in.q2));

  Def::ExactAnswer result{contact.input, {contact.kind}};
  if (contact.kind != Kind::none) {
    result.out.s = precision.parameter(contact.s);
    result.out.t = precision.parameter(contact.t);
    result.out.point = precision.rounded(point_at(p.origin, p.direction, contact.s));
  }
  if (contact.kind == Kind::overlap) {
    result.out.end = precision.rounded(point_at(p.origin, p.direction, contact.s_end));
  }
  return result;
}

Measured on_both_segments(const Def::Seen& seen) {
  return on_both(segment_between(seen.in.p1, seen.in.p2), segment_between(seen.in.q1, seen.in.q2),
                 seen.got, seen.precision);
}

Measured end_on_both_segments(const Def::Seen& seen) {
  if (!seen.got.end || seen.got.kind.value_or(Kind::overlap) != Kind::overlap) {
    return {};
  }
  return on_both(segment_between(seen.in.p1, seen.in.p2), segment_between(seen.in.q1, seen.in.q2),
                 Def::Out{.point = seen.got.end}, seen.precision);
}

Holds swapped(const Segments& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::SegmentIntersect2d>({in.q1, in.q2, in.p1, in.p2});
  if (!other || !out.kind) {
    return {};
  }
  return other->kind == out.kind &&
         (out.kind != Kind::point ||
          (agree(other->s, out.t) && agree(other->t, out.s) && agree(other->point, out.point)));
}

Holds reversed(const Segments& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::SegmentIntersect2d>({in.p2, in.p1, in.q1, in.q2});
  if (!other || !out.kind) {
    return {};
  }
  if (out.kind == Kind::overlap) {
    return other->kind == out.kind && agree(other->point, out.end) && agree(other->end, out.point);
  }
  return other->kind == out.kind &&
         (out.kind == Kind::none || (agree(other->t, out.t) && agree(other->point, out.point)));
}

}  // namespace

Operation define() {
  Def definition("Where two closed segments meet.", answer);
  add_families(definition, segment_families());
  return definition.also_integers(3)
      .kinds({Kind::point, Kind::overlap}, {Kind::none})
      .range({"s", "t"}, zero_to_one)
      .cost(2)
      .on_boundary(segments_on_boundary)
      .singularity([](const Segments& in) {
        return cross_of(segment_between(in.p1, in.p2), segment_between(in.q1, in.q2));
      })
      .unrounded([](const Segments& in, const Def::Out& got, bool whole, Conventions) {
        return segments_are_unrounded(in, got.kind == Kind::none, whole);
      })
      .margins([](const Segments& in, Kind claimed) {
        return contact_margins(segment_between(in.p1, in.p2), segment_between(in.q1, in.q2),
                               claimed);
      })
      .features(segment_sizes<Segments>)
      .equation("on_both", "gives a point that is not on both segments", on_both_segments)
      .separable()
      .equation("end_on_both", "ends an overlap off the segments", end_on_both_segments)
      .equation("whole_overlap", "gives other ends than the overlap's",
                [](const Def::Seen& seen) {
                  return spans_overlap(segment_between(seen.in.p1, seen.in.p2),
                                       segment_between(seen.in.q1, seen.in.q2), seen.got,
                                       seen.precision);
                })
      .relation("swapped", "does not trade s for t when the segments are swapped", swapped)
      .relation("reversed", "moves the point when a segment is reversed", reversed)
      .relation("same_as_test", "disagrees with its own segment test", intersection_matches_test)
      .along({"s"}, "p1", "p2")
      .along({"t"}, "q1", "q2")
      .in_world_units({"on_both", "end_on_both"})
      .fix({"overlap", "end_to_end", "zero_length", "collinear_apart", "boundary"},
           "A zero denominator means parallel, collinear or zero length, and not a miss. If "
           "the points are collinear, intersect the segments' intervals; and count an "
           "endpoint as a hit.")
      .fix({"apart", "on_both"},
           "For nearly collinear segments, s and t are quotients of rounding errors. Decide "
           "by the signs of the four orientations, and clamp the point to both segments' "
           "boxes.")
      .fix(
          "Decide by the signs of the four orientations, and only then divide. Work "
          "relative to an endpoint, and multiply in double or in integers of twice the "
          "width.");
}

}  // namespace plumbline::properties::segment_intersect_2d
