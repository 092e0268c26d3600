// Local axes for a regime. It builds its scene with simple coordinates, which a Placement then puts
// anywhere in space.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties {

/// Those that are drawn here have perpendicular axes of one length, so the scene keeps its shape.
struct Placement {
  V3 origin, x, y, z;

  [[nodiscard]] V3 at(V3 local) const { return origin + x * local.x + y * local.y + z * local.z; }
};

/// The axes have the squared length of `q`, and whole components if `q` has.
inline Placement turned_by(Q q, V3 origin) {
  const V3 v{q.x, q.y, q.z};
  const auto turned = [&](V3 axis) {
    return axis * (q.w * q.w - dot(v, v)) + v * (2 * dot(v, axis)) + cross(v, axis) * (2 * q.w);
  };
  return {origin, turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
}

/// It takes lattice points to values of the type, so every degeneracy stays exact.
inline Placement exact_placement(Draw& draw) {
  const V3 origin = draw.lattice3();
  if (draw.one_in(3)) {
    const V3 x = draw.axis();
    const V3 y{x.y, x.z, x.x};
    return {origin, x, y, cross(x, y)};
  }

  const auto part = [&](int least) -> Number { return draw.integer(least, 2); };
  return turned_by({part(-1), part(-1), part(-1), part(1)}, origin);
}

/// Rounding then leaves every degeneracy a near one.
inline Placement rounded_placement(Draw& draw) {
  const V3 origin = draw.point3();
  return turned_by(draw.rotation(), origin);
}

inline Placement any_placement(Draw& draw) {
  return draw.one_in(2) ? exact_placement(draw) : rounded_placement(draw);
}

/// A lattice value above zero.
inline Number lattice_length(Draw& draw) {
  const Number length = std::fabs(draw.lattice());
  return length == 0 ? 1 : length;
}

}  // namespace plumbline::properties
