#include "properties/geometry/planes/planes.hpp"

namespace plumbline::properties::three_planes_points {
namespace {

using Def = Definition<ops::ThreePlanesPoints>;

Vector<4> exact_plane(const Def::In& in, std::size_t i) {
  const V3 n = in.normals[i];
  return {n.x, n.y, n.z, -dot(exact(n), exact(in.points[i]))};
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  return intersect_planes({exact_plane(in, 0), exact_plane(in, 1), exact_plane(in, 2)}, precision);
}

Measured on_all(const Def::Seen& seen) {
  if (!seen.got.point) {
    return {};
  }

  Fit fit(seen.precision);
  for (std::size_t i = 0; i < 3; ++i) {
    on_plane(fit, exact_plane(seen.in, i), *seen.got.point, size_of(seen.in.points[i]));
  }
  return with_shared_rounding(fit.residual(), seen.in.normals);
}

/// Where the offsets are exact.
Holds same_as_offsets(const Def::In& in, const Def::Out& out, Caller& caller) {
  ops::ThreePlanesIn<Number> planes;
  for (std::size_t i = 0; i < 3; ++i) {
    planes.planes[i] = plane_through(in.normals[i], in.points[i]);
    if (exact(planes.planes[i]) != exact_plane(in, i)) {
      return {};
    }
  }

  const auto other = caller.run<ops::ThreePlanes>(planes);
  return other ? Holds(agree(other->kind, out.kind) && agree(other->point, out.point)) : Holds();
}

}  // namespace

Operation define() {
  Def definition("What three planes have in common, each given by a normal and a point.", answer);
  add_families(definition, plane_families());
  return as_three_planes(definition)
      .singularity([](const Def::In& in) {
        return dot(exact(in.normals[0]), cross(exact(in.normals[1]), exact(in.normals[2])))
            .approximate();
      })
      .margins([](const Def::In& in, Kind claimed) {
        return plane_margins({exact_plane(in, 0), exact_plane(in, 1), exact_plane(in, 2)}, claimed);
      })
      .unrounded([](const Def::In& in, const Def::Out&, bool whole, Conventions) {
        return whole && is_eliminated_exactly(in.normals);
      })
      .equation("on_all", "gives a point that is not on all three planes", on_all)
      .relation("same_as_offsets", "disagrees with three_planes on the same planes",
                same_as_offsets)
      .fix("Subtract one of the points from the others, solve in double, and add it back.");
}

}  // namespace plumbline::properties::three_planes_points
