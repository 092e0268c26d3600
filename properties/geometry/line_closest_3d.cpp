#include "properties/geometry/closest_3d.hpp"
#include "properties/relations/methods_2d.hpp"

namespace plumbline::properties::line_closest_3d {
namespace {

using Def = Definition<ops::LineClosest3d>;

Def::Exactly answer(const Lines3& in, const Precision& precision) {
  if (in.d1 == V3{} || in.d2 == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Track<3> one = line_track(in.o1, in.d1);
  const Track<3> two = line_track(in.o2, in.d2);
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

std::vector<Number> margins(const Lines3& in, const Closest& got) {
  if (got.kind != Kind::intersecting) {
    return {sine_of(in)};
  }
  return {dot(exact(in.o2) - exact(in.o1), cross(exact(in.d1), exact(in.d2))).approximate()};
}

Measured closest_pair(const Def::Seen& seen) {
  const Track<3> one = line_track(seen.in.o1, seen.in.d1);
  const Track<3> two = line_track(seen.in.o2, seen.in.d2);

  // Lines within rounding of parallel may be taken as parallel. They then keep the distance that
  // they have here, however close the true ones come far away.
  Closest right = seen.right;
  if (seen.got.kind == Kind::parallel || seen.got.kind == Kind::coincident) {
    right.distance =
        std::sqrt(two.squared_distance(one.origin, two.foot_of(one.origin)).approximate());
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

}  // namespace

Operation define() {
  Def definition("The closest points of two lines.", answer);
  add_families(definition, line_families_3d(), std::identity());
  return definition.cost(4)
      .not_unique({parallel, coincident})
      .singularity(sine_of)
      .vanishing(margins)
      .equation("closest_pair", "gives points that are not the closest on the lines", closest_pair)
      .equation("perpendicular", "joins the lines by a segment that is not perpendicular",
                perpendicular)
      .relation("same_as_2d", "gives other s and t than 2D does with z = 0", space_matches_plane);
}

}  // namespace plumbline::properties::line_closest_3d
