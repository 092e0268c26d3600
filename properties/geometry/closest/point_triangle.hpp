// A point and a triangle in space: its projection, and the inputs that make that hard.
#pragma once

#include "properties/family.hpp"

namespace plumbline::properties::closest {

inline constexpr InputClass over_face{"face", "a point over the face"};
inline constexpr InputClass beside_edge{"edge", "a point that is nearest an edge"};
inline constexpr InputClass beyond_corner{"corner", "a point that is nearest a corner"};
inline constexpr InputClass on_triangle{"on_triangle", "a point of the triangle"};
inline constexpr InputClass equal_corners{"equal_corners", "a triangle with equal corners"};
inline constexpr InputClass collinear_corners{"collinear", "a triangle with its corners in line"};

using PointTriangle = ops::PointTriangleIn<Number>;

/// The point a + u (b - a) + v (c - a). Both have the same denominator.
struct Weights {
  Ratio u, v;

  /// -1 outside the triangle, 0 on its outline, and 1 inside.
  [[nodiscard]] int side() const {
    const Exact rest = u.denominator() - u.numerator() - v.numerator();
    return std::min({u.sign(), v.sign(), rest.sign()});
  }
};

/// Of the point of the triangle's plane that is nearest p. Empty if the triangle has no area.
std::optional<Weights> projection_of(const PointTriangle& in);

Number twice_the_area(const PointTriangle& in);

std::vector<Number> triangle_sides(const PointTriangle& in);

/// "a thin triangle" where it is one, and else empty.
std::string_view thin_phrase(const PointTriangle& in, InputClass input);

/// `reaches` is their class for the closest point.
std::span<const Family<PointTriangle>> point_triangle_families();

}  // namespace plumbline::properties::closest
