// The closest points of two lines or segments in space, and the inputs that make them hard.
#pragma once

#include "properties/geometry/lines_2d/contact_2d.hpp"

namespace plumbline::properties {

inline constexpr InputClass skew{"skew", "a skew pair"};
inline constexpr InputClass intersecting{"intersecting", "a pair that meets"};

using Lines3 = ops::Lines3dIn<Number>;
using Closest = ops::ClosestOut<Number>;

struct Pairing {
  Ratio s, t, squared_distance;
};

Pairing pairing(const ParametricLine<3>& one, const Ratio& s, const ParametricLine<3>& two,
                const Ratio& t);

/// Where the distance between the endless lines is stationary. Empty if they are parallel.
std::optional<Pairing> stationary_pairing(const ParametricLine<3>& one,
                                          const ParametricLine<3>& two);

ops::ClosestOut<Expected> closest_out(Kind kind, const ParametricLine<3>& one,
                                      const ParametricLine<3>& two, const Pairing& pair,
                                      const Precision& precision);

/// The points are on their lines, and both they and `distance` give the true minimum.
Measured is_closest_pair(const ParametricLine<3>& one, const ParametricLine<3>& two,
                         const Closest& got, const Closest& right, const Precision& precision);

/// `reaches` is their class as lines.
std::span<const Family<Lines3>> line_families_3d();

}  // namespace plumbline::properties
