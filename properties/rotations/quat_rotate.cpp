#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_rotate {
namespace {

using Def = Definition<ops::QuatRotate>;

Bound bound_for(const Def::In& in, const Precision& precision) {
  return {
      bounds::quat_rotate_ulps + bounds::quat_rotate_length_factor * ulps_off_unit(in.q, precision),
      length_of(in.v)};
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (ulps_off_unit(in.q, precision) > bounds::unit_input_ulps) {
    return {not_unit, {}, Demand::nothing};
  }
  if (precision.overflows(3 * length_of(in.v))) {
    return {result_overflows, {}, Demand::nothing};
  }

  const Vector<4> q = exact(in.q);
  const Vector<3> v = conjugated(q, exact(in.v));
  const Exact square = dot(q, q);
  const Bound bound = bound_for(in, precision);
  const auto part = [&](std::size_t i) { return precision.within({v[i], square}, bound); };
  return {class_of_turn(in.q), {Vec3<Expected>{part(0), part(1), part(2)}}};
}

Measured keeps_length(const Def::Seen& seen) {
  if (!seen.got.v) {
    return {};
  }
  const Bound bound = bound_for(seen.in, seen.precision);
  return Residual{std::fabs(length_of(*seen.got.v) - bound.scale), bound.scale, 2 * bound.ulps};
}

Holds negated(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::QuatRotate>({in.q * -1, in.v});
  return other ? Holds(agree(other->v, out.v)) : Holds();
}

}  // namespace

Operation define() {
  Def definition("A vector turned by a unit quaternion.", answer);
  add_families(definition, rotation_families(), [](Q q, Draw& draw) {
    return Def::In{q, draw.one_in(4) ? draw.axis() : draw.point3()};
  });
  return definition
      .bounded(bounds::quat_rotate_ulps, "|v|, plus 2 |v| times the distance of |q|^2 from 1")
      .cost(2)
      .regime("along_the_axis",
              [](Draw& draw) {
                const Q q = draw.rotation();
                return Def::In{q, V3{q.x, q.y, q.z} * draw.factor()};
              })
      .invariant("keeps_length", "changes the vector's length", keeps_length)
      .relation("negated", "turns differently by q and by -q", negated)
      .in_world_units({"keeps_length"})
      .fix("For a unit q = (u, w), use v + 2 cross(u, cross(u, v) + w v).");
}

}  // namespace plumbline::properties::quat_rotate
