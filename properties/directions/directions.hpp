// What the operations on directions, frames and limbs share.
//
// Their decisions and all that can cancel are exact. A root, a quotient or an arc sine then
// finishes each number in the precision of a Number, which leaves it within 2^-60 of its scale:
// 1/256 of an ulp of a double.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::directions {

/// Below this sine, two directions are "nearly" in line, and the cosine has lost 12 bits of it.
inline constexpr Number small_sine = 0x1p-6L;

/// Where it depends on a free choice, or on the last ulps, whether a result is too large.
inline constexpr InputClass may_overflow{"may_overflow", "a result at the end of the type's range",
                                         false};

/// For a value that is known to 2^-60 of the bound's scale.
inline Expected close_to(Number value, Bound bound, const Precision& precision) {
  Expected result(round_to(precision.type(), value) + 0.0L);
  result.remainder = std::isinf(result.nearest) ? 0 : value - result.nearest;
  result.radius = 0x1p-60L * bound.scale;
  result.ulps = bound.ulps;
  result.ulp = precision.ulp(bound.scale);
  return result;
}

inline Vec3<Expected> close_to(V3 v, Bound bound, const Precision& precision) {
  return {close_to(v.x, bound, precision), close_to(v.y, bound, precision),
          close_to(v.z, bound, precision)};
}

/// Within 2^-61. `v` is not zero.
inline V3 unit_along(const Vector<3>& v) { return approximate(v) * (1 / norm(v)); }

/// The part of `v` that is perpendicular to `line`, times the square of that line's length.
inline Vector<3> rejection(const Vector<3>& v, const Vector<3>& line) {
  return v * dot(line, line) - line * dot(v, line);
}

/// The margins of a vector's being zero.
inline std::vector<Number> parts_of(const Vector<3>& v) {
  return {v[0].approximate(), v[1].approximate(), v[2].approximate()};
}

/// Three components that are each `ulps` off change the length by less than twice that.
inline Measured is_unit(const std::optional<V3>& v, Number ulps) {
  return v ? Measured({std::fabs(length_of(*v) - 1), 1, 2 * ulps}) : std::nullopt;
}

/// The larger of two residuals that have one scale.
inline Measured worse(const Measured& a, const Measured& b) {
  return !a || (b && b->error > a->error) ? b : a;
}

/// The angle of a residual that is a chord of the unit circle.
inline Number degrees_of_chord(const Measured& chord) {
  return chord ? 360 / pi * std::asin(std::min(chord->error / 2, 1.0L)) : 0;
}

/// For a case whose answer leaves the kind open, since it may overflow.
template <class Seen>
Measured is_kind_or_overflow(const Seen& seen, Kind (*kind_of)(const decltype(Seen::in)&)) {
  if (!seen.got.kind || seen.got.kind == seen.right.kind) {
    return {};
  }
  const bool fits = seen.got.kind == Kind::out_of_range || seen.got.kind == kind_of(seen.in);
  return exactly(fits ? 0 : 1, 1);
}

/// Towards a corner of the cube, or the middle of an edge.
inline V3 diagonal(Draw& draw) {
  std::array parts{draw.sign(), draw.sign(), draw.one_in(2) ? draw.sign() : 0};
  draw.shuffle(parts);
  return vector_of(parts);
}

/// A unit vector, which is often one that code treats apart.
inline V3 any_unit(Draw& draw) {
  return draw.pick({draw.unit3(), draw.unit3(), draw.axis(), unit_of(diagonal(draw))});
}

/// A unit vector that is perpendicular to `v`, and often to a coordinate axis too.
inline V3 across(Draw& draw, V3 v) {
  const V3 side = cross(unit_of(v), draw.one_in(3) ? draw.axis() : draw.unit3());
  return dot(side, side) > 0.01L ? unit_of(side) : across(draw, v);
}

/// `v`, turned by about `angle`, which is small.
inline V3 tilted(Draw& draw, V3 v, Number angle) {
  return v + across(draw, v) * (angle * length_of(v));
}

/// A power of two from `low` to `high`, which are exponents.
inline Number any_power(Draw& draw, int low, int high) {
  return std::scalbn(1.0L, draw.integer(low, high));
}

}  // namespace plumbline::properties::directions
