#include "properties/geometry/closest/line_pairs.hpp"
#include "properties/geometry/lines_2d/relations.hpp"

namespace plumbline::properties::line_closest_3d {
namespace {

using Def = Definition<ops::LineClosest3d>;

Def::ExactAnswer answer(const Lines3& in, const Precision& precision) {
  if (in.d1 == V3{} || in.d2 == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  const ParametricLine<3> one = line_along(in.o1, in.d1);
  const ParametricLine<3> two = line_along(in.o2, in.d2);
  if (const auto pair = stationary_pairing(one, two)) {
    const bool meet = pair->squared_distance.sign() == 0;
    return {meet ? intersecting : skew,
            closest_out(meet ? Kind::intersecting : Kind::skew, one, two, *pair, precision)};
  }

  const Pairing pair = pairing(one, {}, two, two.foot_of(one.origin));
  const bool meet = pair.squared_distance.sign() == 0;
  return {meet ? coincident : parallel,
          closest_out(meet ? Kind::coincident : Kind::parallel, one, two, pair, precision)};
}

Number sine_of(const Lines3& in) { return norm(cross(exact(in.d1), exact(in.d2))); }

/// A function with no word for parallel lines says `none` of them.
Margins margins(const Lines3& in, Kind claimed) {
  const Vector<3> offset = exact(in.o2) - exact(in.o1);
  switch (claimed) {
    case Kind::none:
    case Kind::parallel:
      return {{sine_of(in)}};
    case Kind::coincident:
      return {{sine_of(in), norm(cross(offset, exact(in.d1))), norm(cross(offset, exact(in.d2)))}};
    case Kind::intersecting:
      return {{dot(offset, cross(exact(in.d1), exact(in.d2))).approximate()}};
    default:
      return {};
  }
}

Measured closest_pair(const Def::Seen& seen) {
  const ParametricLine<3> one = line_along(seen.in.o1, seen.in.d1);
  const ParametricLine<3> two = line_along(seen.in.o2, seen.in.d2);

  // Lines within rounding of parallel may be taken as parallel. They then keep the distance that
  // they have here, however close the true ones come far away.
  Closest right = seen.right;
  if (seen.got.kind == Kind::parallel || seen.got.kind == Kind::coincident) {
    right = {.distance = two.distance_to(one.origin)};
  }
  return is_closest_pair(one, two, seen.got, right, seen.precision);
}

/// Each of the two points is rounded by up to sqrt(3) / 2 ulps.
Measured perpendicular(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.point1 || !seen.got.point2 || in.d1 == V3{} || in.d2 == V3{}) {
    return {};
  }

  const Vector<3> gap = exact(*seen.got.point2) - exact(*seen.got.point1);
  const auto slip = [&](V3 d) {
    return std::fabs(dot(gap, exact(d)).approximate()) / length_of(d);
  };
  const Number scale = std::max(
      {size_of(*seen.got.point1), size_of(*seen.got.point2), size_of(in.o1), size_of(in.o2)});
  return Residual{std::max(slip(in.d1), slip(in.d2)), scale, 2};
}

Measured lines_that_meet_have_no_gap(const Def::Seen& seen) {
  const Closest& got = seen.got;
  if (got.kind != Kind::intersecting && got.kind != Kind::coincident) {
    return {};
  }

  const Number gap = got.point1 && got.point2 ? size_of(*got.point1 - *got.point2) : 0;
  const V3 place = got.point1.value_or(seen.in.d1 * got.s.value_or(0));
  return exactly(std::max(gap, got.distance.value_or(0)),
                 size_of(seen.in.o1) + size_of(seen.in.o2) + size_of(place) +
                     size_of(seen.right.point1.value_or(V3{})));
}

}  // namespace

Operation define() {
  Def definition("The closest points of two lines.", answer);
  add_families(definition, line_families_3d());
  return definition.cost(4)
      .not_unique({parallel, coincident})
      .singularity(sine_of)
      .kinds({Kind::skew, Kind::intersecting, Kind::parallel, Kind::coincident}, {Kind::degenerate})
      .margins(margins)
      .equations_first()
      .equation("closest_pair", "gives points that are not the closest on the lines", closest_pair)
      .equation("perpendicular", "joins the lines by a segment that is not perpendicular",
                perpendicular)
      .always("no_gap", "says that the lines meet, yet puts a gap between them",
              lines_that_meet_have_no_gap)
      .relation("same_as_2d", "gives other s and t than 2D does with z = 0", space_matches_plane)
      .along({"s"}, "d1")
      .along({"t"}, "d2")
      .in_world_units({"closest_pair", "no_gap"})
      .fix({"kind/coincident", "kind/parallel"},
           "When cross(d1, d2) is zero, the lines coincide if cross(o2 - o1, d1) is zero "
           "too, and are parallel if not.")
      .fix(
          "Divide by the squared length of cross(d1, d2), since a c - b b cancels for "
          "nearly parallel lines. Take the distance along that cross product.");
}

}  // namespace plumbline::properties::line_closest_3d
