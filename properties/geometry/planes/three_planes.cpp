#include "properties/geometry/planes/planes.hpp"

namespace plumbline::properties::three_planes {
namespace {

using Def = Definition<ops::ThreePlanes>;

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  return intersect_planes({exact(in.planes[0]), exact(in.planes[1]), exact(in.planes[2])},
                          precision);
}

Exact determinant(const Def::In& in) {
  const auto normal = [&](std::size_t i) { return exact(in.planes[i].normal); };
  return dot(normal(0), cross(normal(1), normal(2)));
}

std::array<V3, 3> normals_of(const Def::In& in) {
  return {in.planes[0].normal, in.planes[1].normal, in.planes[2].normal};
}

Def::In with_offsets(const PlanesByPoints& in) {
  const auto plane = [&](std::size_t i) { return plane_through(in.normals[i], in.points[i]); };
  return {{plane(0), plane(1), plane(2)}};
}

Measured on_all(const Def::Seen& seen) {
  if (!seen.got.point) {
    return {};
  }

  Fit fit(seen.precision);
  for (const P& plane : seen.in.planes) {
    on_plane(fit, exact(plane), *seen.got.point);
  }
  return with_shared_rounding(fit.residual(), normals_of(seen.in));
}

/// The oracle eliminates, so this is a second opinion on it as well.
Holds point_if_regular(const Def::In& in, const Def::Out& out, Caller&) {
  return out.kind ? Holds((out.kind == Kind::point) != determinant(in).is_zero()) : Holds();
}

Holds reordered(const Def::In& in, const Def::Out& out, Caller& caller) {
  std::array<std::size_t, 3> order{0, 1, 2};
  while (std::next_permutation(order.begin(), order.end())) {
    const auto other = caller.run<ops::ThreePlanes>(
        {{in.planes[order[0]], in.planes[order[1]], in.planes[order[2]]}});
    if (!other) {
      return {};
    }
    if (other->kind != out.kind || !agree(other->point, out.point)) {
      return false;
    }
  }
  return true;
}

}  // namespace

Operation define() {
  Def definition("What three planes have in common.", answer);
  add_families(definition, plane_families(), with_offsets);
  return as_three_planes(definition)
      .singularity([](const Def::In& in) { return determinant(in).approximate(); })
      .margins([](const Def::In& in, Kind claimed) {
        return plane_margins({exact(in.planes[0]), exact(in.planes[1]), exact(in.planes[2])},
                             claimed);
      })
      .unrounded([](const Def::In& in, const Def::Out&, bool whole, Conventions) {
        return whole && is_eliminated_exactly(normals_of(in));
      })
      .equation("on_all", "gives a point that is not on all three planes", on_all)
      .relation("determinant", "disagrees with the determinant about a point", point_if_regular)
      .relation("reordered", "changes its answer when the planes are reordered", reordered)
      .fix(
          "Use -(d1 n2 x n3 + d2 n3 x n1 + d3 n1 x n2) / det, which needs no unit normals, "
          "and compute it in double.");
}

}  // namespace plumbline::properties::three_planes
