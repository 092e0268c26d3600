#include <tuple>

#include "properties/geometry/rays/ray_box_3d.hpp"

namespace plumbline::properties::ray_box_3d {
namespace {

Def::In box_of(V3 p, V3 q) {
  return {{},
          {},
          {std::min(p.x, q.x), std::min(p.y, q.y), std::min(p.z, q.z)},
          {std::max(p.x, q.x), std::max(p.y, q.y), std::max(p.z, q.z)}};
}

Def::In any_box(Draw& draw) { return box_of(draw.point3(), draw.point3()); }

/// Each coordinate goes from 0 at `min` to 1 at `max`.
V3 point_in(const Def::In& in, V3 at) {
  const V3 span = in.max - in.min;
  return in.min + V3{span.x * at.x, span.y * at.y, span.z * at.z};
}

V3 fractions(Draw& draw, Number low, Number high) {
  return {draw.real(low, high), draw.real(low, high), draw.real(low, high)};
}

V3 corner(Draw& draw) {
  const auto end = [&] { return static_cast<Number>(draw.integer(0, 1)); };
  return {end(), end(), end()};
}

Def::In aimed(Draw& draw, Def::In in, V3 at, Number distance = 3) {
  std::tie(in.o, in.d) = ray_toward(draw, point_in(in, at), distance);
  return in;
}

/// In toward the box along x and out of it along y, so that it meets only an edge or a corner.
Def::In past_an_edge(Draw& draw) {
  Def::In in = box_of(draw.lattice3(), draw.lattice3());
  const V3 step = draw.step3();
  const V3 at = corner(draw);
  in.d = {std::copysign(step.x, 0.5L - at.x), std::copysign(step.y, at.y - 0.5L), step.z};
  in.o = point_in(in, {at.x, at.y, draw.pick({at.z, 0.5L})}) - in.d * draw.integer(0, 4);
  return in;
}

/// From the middle of a face, outward.
Def::In leaving(Draw& draw) {
  Def::In in = box_of(draw.lattice3(), draw.lattice3());
  const V3 outward = draw.axis();
  in.o = point_in(in, (V3{1, 1, 1} + outward) * 0.5L);
  in.d = outward + cross(outward, draw.small3());
  return in;
}

/// With no drift it stays in the plane of a face, where the slab method meets 0 times infinity.
Def::In skimming(Draw& draw, Number drift) {
  Def::In in = aimed(draw, any_box(draw), fractions(draw, 0, 1));
  const V3 target = point_in(in, fractions(draw, 0, 1));
  const auto axis = draw.pick({&V3::x, &V3::y, &V3::z});
  in.d = target - in.o;
  in.d.*axis = drift;
  in.o.*axis = draw.pick({in.min, in.max}).*axis - drift;
  return in;
}

}  // namespace

void add_regimes(Def& definition) {
  definition
      .regime("random",
              [](Draw& draw) { return aimed(draw, any_box(draw), fractions(draw, -0.3L, 1.3L)); })
      .regime("grid",
              [](Draw& draw) {
                Def::In in = box_of(draw.small3(), draw.small3());
                in.o = draw.small3();
                in.d = draw.pick({draw.small3(), draw.axis(), point_in(in, corner(draw)) - in.o});
                return in;
              })
      .regime(through, [](Draw& draw) { return aimed(draw, any_box(draw), fractions(draw, 0, 1)); })
      .regime(from_inside,
              [](Draw& draw) {
                Def::In in = aimed(draw, any_box(draw), {});
                in.o = point_in(in, fractions(draw, 0, 1));
                return in;
              })
      .regime(touching,
              [](Draw& draw) { return draw.one_in(4) ? leaving(draw) : past_an_edge(draw); })
      .regime("near_corner",
              [](Draw& draw) {
                return aimed(draw, any_box(draw), corner(draw) + draw.unit3() * draw.slight());
              })
      .regime(along_face, [](Draw& draw) { return skimming(draw, draw.sign() * 0); })
      .regime("grazing", [](Draw& draw) { return skimming(draw, draw.slight()); })
      .regime("flat_box",
              [](Draw& draw) {
                Def::In in = any_box(draw);
                const auto axis = draw.pick({&V3::x, &V3::y, &V3::z});
                in.max.*axis = in.min.*axis;
                return aimed(draw, in, fractions(draw, -0.1L, 1.1L));
              })
      .regime("distant",
              [](Draw& draw) {
                return aimed(draw, any_box(draw), fractions(draw, -0.3L, 1.3L), remoteness(draw));
              })
      .regime(missing,
              [](Draw& draw) {
                Def::In in = aimed(draw, any_box(draw), fractions(draw, 0, 1));
                in.d = in.d * -1;
                return in;
              })
      .regime(inverted,
              [](Draw& draw) {
                Def::In in = aimed(draw, any_box(draw), fractions(draw, 0, 1));
                const auto axis = draw.pick({&V3::x, &V3::y, &V3::z});
                std::swap(in.min.*axis, in.max.*axis);
                return in;
              })
      .regime(zero_vector, any_box);
}

}  // namespace plumbline::properties::ray_box_3d
