// What the operations on a ray and a solid share.
#pragma once

#include "properties/geometry/fit.hpp"

namespace plumbline::properties {

/// What a ray meets from inside a solid, or from behind a triangle: a function picks one.
inline constexpr Conventions sidedness = 0b11111;

inline constexpr Convention inside_zero{"inside_zero", 1, sidedness,
                                        "seems to give t = 0 for a ray from inside"};
inline constexpr Convention inside_exit{"inside_exit", 2, sidedness,
                                        "seems to give the exit for a ray from inside"};
inline constexpr Convention inside_negative{"inside_negative", 4, sidedness,
                                            "seems to give a negative t for a ray from inside"};
inline constexpr Convention one_sided{"one_sided", 8, sidedness, "seems to hit front faces only"};
inline constexpr Convention one_sided_clockwise{"one_sided_clockwise", 16, sidedness,
                                                "seems to hit clockwise faces only"};
inline constexpr Convention open_edges{"open_edges", 32, 32,
                                       "seems to miss a shape that a ray only touches"};

/// The convention that an operation has unless a function declares another.
constexpr Convention as_default(Convention convention) {
  convention.symptom = {};
  return convention;
}

/// 1 if a function hits only the side from which a, b, c run counter-clockwise, -1 for the other
/// side, and 0 for both.
constexpr Number front_sense(Conventions followed) {
  return static_cast<Number>(one_sided.in(followed)) -
         static_cast<Number>(one_sided_clockwise.in(followed));
}

/// The parameters that the reply may have. A ray that starts inside may have entered before then.
inline ParametricLine<3> allowed_ray(V3 origin, V3 direction, Conventions followed) {
  ParametricLine<3> line = line_along(origin, direction);
  line.low = inside_negative.in(followed) ? std::nullopt : std::optional<Exact>(0);
  return line;
}

inline ParametricLine<3> ray_along(V3 origin, V3 direction) {
  return allowed_ray(origin, direction, 0);
}

/// For a solid. `gap` is how far the ray passes outside it, and `height` how far its origin is
/// above the surface, which only a one-sided function cares about.
inline Margins solid_margins(Number gap, Number height, Kind claimed, Conventions followed) {
  if (claimed != Kind::hit && claimed != Kind::none) {
    return {};
  }
  if (!one_sided.in(followed)) {
    return {{gap}};
  }
  return claimed == Kind::none ? Margins{{gap}, {height}}
                               : Margins{{std::max(0.0L, gap), std::min(0.0L, height)}};
}

/// The invariant that t is not negative.
template <class Seen>
Measured is_ahead(const Seen& seen) {
  return seen.got.t && !inside_negative.in(seen.conventions)
             ? Measured(exactly(std::min(0.0L, *seen.got.t), 1))
             : std::nullopt;
}

/// A ray that reaches `target` from about `distance` away, often along an axis.
inline std::pair<V3, V3> ray_toward(Draw& draw, V3 target, Number distance = 1) {
  const V3 direction = draw.one_in(4) ? draw.axis() : draw.unit3();
  const V3 origin = draw.round(target - direction * (distance * draw.real(1, 3)));
  return {origin, draw.one_in(2) ? direction : target - origin};
}

}  // namespace plumbline::properties
