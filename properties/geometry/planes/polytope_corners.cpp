#include "properties/geometry/planes/polytopes.hpp"

namespace plumbline::properties::polytope_corners {
namespace {

using Def = Definition<ops::PolytopeCorners>;

using Planes = std::vector<P>;

const Planes& planes_of(const Def::In& in) { return in.planes; }

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  return corners_of(in.planes, precision);
}

Def::In shuffled(Draw& draw, Planes planes) {
  draw.shuffle(planes);
  return {std::move(planes)};
}

Planes box_around(V3 centre, Number half) {
  Planes planes;
  for (const V3 normal : slab_directions(6)) {
    planes.push_back(plane_through(normal, centre + normal * half));
    planes.push_back(plane_through(normal * -1, centre - normal * half));
  }
  return planes;
}

Planes tangent_to_a_ball(Draw& draw, int count) {
  const V3 centre = draw.point3();
  Planes planes = box_around(centre, 1.25L);
  for (int i = 0; i < count; ++i) {
    const V3 normal = draw.unit3();
    planes.push_back(plane_through(normal, centre + normal));
  }
  return planes;
}

/// Opens downward from `apex`.
Planes cone(Draw& draw, V3 apex) {
  Planes planes;
  for (const V2 slope : {V2{1, 0}, V2{-1, 0}, V2{0, 1}, V2{0, -1}}) {
    planes.push_back(plane_through({slope.x, slope.y, 1}, apex));
  }
  for (int i = draw.integer(0, 5); i > 0; --i) {
    planes.push_back(plane_through({draw.small(), draw.small(), 4}, apex));
  }
  return planes;
}

Def::In pyramid(Draw& draw) {
  const V3 apex = draw.lattice3();
  Planes planes = cone(draw, apex);
  planes.push_back(plane_through({0, 0, -1}, apex - V3{0, 0, 1}));
  return shuffled(draw, planes);
}

Def::In rounded_pyramid(Draw& draw) {
  Def::In in = pyramid(draw);
  for (P& plane : in.planes) {
    plane = {unit_of(plane.normal), plane.d / length_of(plane.normal)};
  }
  return in;
}

Def::In with_repeats(Draw& draw) {
  Planes planes = tangent_to_a_ball(draw, draw.integer(0, 3));
  for (int i = draw.integer(1, 4); i > 0; --i) {
    const P plane = planes[draw.index(planes.size())];
    const Number factor = draw.pick({1, 2});
    planes.push_back({plane.normal * factor, plane.d * factor - draw.integer(0, 1)});
  }
  return shuffled(draw, planes);
}

/// Pairs of opposite planes through the centre leave a polygon, a segment or a point.
Def::In squeezed(Draw& draw, Number gap) {
  const V3 centre = draw.coarse3();
  Planes planes = box_around(centre, 1);
  for (int i = draw.integer(1, 3); i > 0; --i) {
    const P plane = plane_through(draw.coarse3(), centre);
    planes.insert(planes.end(), {plane, {plane.normal * -1, gap - plane.d}});
  }
  return shuffled(draw, planes);
}

Def::In open_body(Draw& draw) {
  Planes planes = draw.one_in(2) ? cone(draw, draw.lattice3()) : box_around(draw.point3(), 1);
  draw.shuffle(planes);
  planes.resize(draw.index(planes.size()));
  return {planes};
}

Def::In grid_body(Draw& draw) {
  Planes planes;
  const auto digit = [&]() -> Number { return draw.integer(-1, 1); };
  for (int i = draw.integer(3, 14); i > 0; --i) {
    const V3 normal{digit(), digit(), digit()};
    planes.push_back(
        {normal == V3{} ? draw.axis() : normal, static_cast<Number>(draw.integer(-2, 0))});
  }
  return {planes};
}

Holds reordered(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::PolytopeCorners>({{in.planes.rbegin(), in.planes.rend()}});
  return other ? Holds(pack(*other).numbers == pack(out).numbers) : Holds();
}

}  // namespace

Operation define() {
  Def definition("The corners of the body inside a set of planes.", answer);
  add_corner_equations<planes_of>(definition);
  return definition.kinds({Kind::bounded, Kind::unbounded, Kind::empty}, {Kind::degenerate})
      .cost(60)
      .regime(
          simple_body,
          [](Draw& draw) { return shuffled(draw, tangent_to_a_ball(draw, draw.integer(0, 8))); })
      .regime(
          "many_planes",
          [](Draw& draw) { return shuffled(draw, tangent_to_a_ball(draw, draw.integer(14, 34))); })
      .regime("grid", grid_body)
      .regime(crowded_corner, pyramid)
      .regime("split_corner", rounded_pyramid)
      .regime("redundant", with_repeats)
      .regime(flat_body, [](Draw& draw) { return squeezed(draw, 0); })
      .regime(empty_body, [](Draw& draw) { return squeezed(draw, std::fabs(draw.slight())); })
      .regime(unbounded_body, open_body)
      .regime(zero_vector,
              [](Draw& draw) {
                Def::In in = pyramid(draw);
                in.planes.front().normal = {};
                return in;
              })
      .relation("reordered", "changes its answer when the planes are reordered", reordered)
      .fix({"corners", "every_corner", "on_three_planes"},
           "A rounded corner falls on either side of the other planes through it. Test each "
           "plane by the sign of a 4x4 determinant, or with a margin that scales with the "
           "body, and merge corners that repeat.")
      .fix(
          "Each triple of planes meets at -(d1 n2 x n3 + d2 n3 x n1 + d3 n1 x n2) / det. Compute "
          "that in double, and keep the points that are inside all the other planes.");
}

}  // namespace plumbline::properties::polytope_corners
