// The library does not offer this operation. Any closest pair is right, so three equations judge a
// reply: to 64 ulps of the bodies' coordinates under `stable`, and 3 under `exact`. Bodies that
// overlap are `touching`, with the distance 0 and a point that they share.

#include "properties/geometry/closest/hull_gap.hpp"
#include "properties/geometry/closest/hull_pairs.hpp"
#include "properties/geometry/fit.hpp"

namespace plumbline::properties::convex_distance_3d {
namespace {

using namespace closest;
using Def = Definition<ops::ConvexDistance3d>;

InputClass class_of(const HullGap& gap) {
  if (gap.touching()) {
    return gap.overlap() ? overlapping : in_contact;
  }
  return gap.has_parallel_features() ? parallel_features : separate;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const HullGap gap(in.points1, in.points2);
  return {class_of(gap),
          {gap.touching() ? Kind::touching : Kind::apart,
           precision.rounded_root(gap.squared_distance()), precision.rounded(gap.point1()),
           precision.rounded(gap.point2())}};
}

/// The distance, or minus the depth of an overlap.
Number clearance(const Def::In& in) {
  const HullGap gap(in.points1, in.points2);
  return gap.touching() ? -gap.depth() : gap.distance();
}

Margins margins(const Def::In& in, Kind claimed) {
  return claimed == Kind::apart || claimed == Kind::touching ? Margins{{clearance(in)}} : Margins();
}

/// A distance is a quotient, so even whole numbers may leave a trace of one between bodies that
/// touch. To call them apart with no such trace is no slip of rounding.
bool is_unrounded(const Def::In& /*in*/, const Def::Out& got, bool whole, Conventions) {
  const bool has_gap = got.distance.value_or(0) > 0 || !agree(got.point1, got.point2);
  return whole && got.kind == Kind::apart && !has_gap;
}

/// The largest step from a point of the body to `from`.
Number reach_of(std::span<const V3> body, V3 from = {}) {
  Number reach = 0;
  for (const V3& point : body) {
    reach = std::max(reach, size_of(point - from));
  }
  return reach;
}

std::vector<Number> body_sizes(const Def::In& in) {
  return {reach_of(in.points1, in.points1.front()), reach_of(in.points2, in.points2.front())};
}

/// Moving each point by a step changes the distance by at most two, so no case is ill-conditioned.
Number scale_of(const Def::In& in) { return reach_of(in.points1) + reach_of(in.points2); }

Number distance_to(std::span<const V3> body, const V3& point) {
  return HullGap(body, {&point, 1}).distance();
}

Measured in_hulls(const Def::Seen& seen) {
  Fit fit(seen.precision);
  if (seen.got.point1) {
    fit.add(distance_to(seen.in.points1, *seen.got.point1), scale_of(seen.in));
  }
  if (seen.got.point2) {
    fit.add(distance_to(seen.in.points2, *seen.got.point2), scale_of(seen.in));
  }
  return fit.residual();
}

Measured is_least(const Def::Seen& seen, std::optional<Number> distance) {
  Fit fit(seen.precision);
  if (distance && seen.right.distance) {
    fit.add(std::fabs(*distance - *seen.right.distance), scale_of(seen.in));
  }
  return fit.residual();
}

Measured true_distance(const Def::Seen& seen) { return is_least(seen, seen.got.distance); }

/// A point that comes without its partner must be that near the other body.
Measured closest_pair(const Def::Seen& seen) {
  const Def::Out& got = seen.got;
  if (got.point1 && got.point2) {
    return is_least(seen, norm(exact(*got.point1) - exact(*got.point2)));
  }
  if (got.point1) {
    return is_least(seen, distance_to(seen.in.points2, *got.point1));
  }
  return got.point2 ? is_least(seen, distance_to(seen.in.points1, *got.point2)) : Measured();
}

Holds swapped(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::ConvexDistance3d>(
      {{in.points2.rbegin(), in.points2.rend()}, {in.points1.rbegin(), in.points1.rend()}});
  return other ? Holds(agree(other->kind, out.kind) && agree(other->distance, out.distance))
               : Holds();
}

}  // namespace

Operation define() {
  Def definition("The distance between two convex hulls, and a pair of closest points.", answer);
  add_families(definition, hull_pair_families());

  Operation op =
      definition.cost(20)
          .by_certificate()
          .kinds({Kind::apart, Kind::touching})
          .singularity(clearance)
          .margins(margins)
          .margin_is_clearance()
          .unrounded(is_unrounded)
          .features(body_sizes)
          .equation("true_distance", "gives a wrong distance", true_distance)
          .equation("in_hulls", "gives a point that is outside its body", in_hulls)
          .equation("closest_pair", "gives points that are not the closest", closest_pair)
          .relation("swapped", "changes the distance when the bodies are swapped and reversed",
                    swapped)
          .in_world_units({"true_distance", "in_hulls", "closest_pair"})
          .fix(
              {"hang"},
              "Stop when the new support point is already in the simplex, and limit the "
              "iterations: with parallel faces or flat bodies, rounding can make the search cycle.")
          .fix({"in_hulls", "closest_pair"},
               "Blend both closest points with the weights of the last simplex that was solved. "
               "For bodies that touch, give a point that they share, or leave the points out.")
          .fix({"boundary/contact"},
               "Count bodies that just touch as touching: a support point on the plane through "
               "the origin does not separate them.")
          .fix(
              "Stop GJK when the support point gains less than a few ulps of the bodies' "
              "coordinates, and use no fixed tolerance. Take the search direction square to the "
              "simplex's edges, since a blend of its corners cancels when the bodies are close.");

  // A bare distance says nothing of the kind, since it may be 0.
  op.main_output->kind.reset();
  return op;
}

}  // namespace plumbline::properties::convex_distance_3d
