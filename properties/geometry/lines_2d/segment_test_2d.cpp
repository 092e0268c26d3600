#include "properties/geometry/lines_2d/contact_2d.hpp"
#include "properties/geometry/lines_2d/relations.hpp"

namespace plumbline::properties::segment_test_2d {
namespace {

using Def = Definition<ops::SegmentTest2d>;

Def::ExactAnswer answer(const Segments& in, const Precision&) {
  const Contact contact =
      first_contact(segment_between(in.p1, in.p2), segment_between(in.q1, in.q2));
  return {contact.input, {contact.kind != Kind::none}};
}

Holds reordered(const Segments& in, const Def::Out& out, Caller& caller) {
  const auto swapped = caller.run<ops::SegmentTest2d>({in.q1, in.q2, in.p1, in.p2});
  const auto reversed = caller.run<ops::SegmentTest2d>({in.p2, in.p1, in.q1, in.q2});
  if (!swapped || !reversed) {
    return {};
  }
  return swapped->hit == out.hit && reversed->hit == out.hit;
}

}  // namespace

Operation define() {
  Def definition("Whether two closed segments meet.", answer);
  add_families(definition, segment_families());
  return definition.also_integers(2)
      .on_boundary(segments_on_boundary)
      .unrounded([](const Segments& in, const Def::Out& got, bool whole, Conventions) {
        return segments_are_unrounded(in, got.hit == false, whole);
      })
      .margins([](const Segments& in, Kind claimed) {
        return contact_margins(segment_between(in.p1, in.p2), segment_between(in.q1, in.q2),
                               claimed);
      })
      .features(segment_sizes<Segments>)
      .relation("reordered", "changes its answer when a segment is swapped or reversed", reordered)
      .relation("parameters_in_range", "disagrees with its own s and t about a hit",
                hit_matches_parameters)
      .fix({"overlap", "end_to_end", "zero_length", "collinear_apart", "boundary"},
           "A zero denominator means parallel, collinear or zero length, and not a miss. If "
           "the points are collinear, compare the segments' intervals; and count an endpoint "
           "as a hit.")
      .fix(
          "Test the signs of the four orientations and that the bounding boxes overlap, "
          "with no division and no epsilon. For integers, multiply in a type of twice the "
          "width.");
}

}  // namespace plumbline::properties::segment_test_2d
