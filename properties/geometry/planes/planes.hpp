// What the operations on planes share.
#pragma once

#include "properties/family.hpp"
#include "properties/geometry/fit.hpp"

namespace plumbline::properties {

using P = Plane<Number>;

inline constexpr InputClass one_corner{"corner", "planes that meet in a point"};
inline constexpr InputClass prism{"prism", "a prism"};
inline constexpr InputClass pencil{"pencil", "a pencil of planes"};
inline constexpr InputClass parallel_planes{"parallel", "parallel planes"};
inline constexpr InputClass repeated_plane{"repeated", "a plane that is given twice"};
inline constexpr InputClass one_plane{"coincident", "three coincident planes"};

inline P plane_through(V3 normal, V3 point) { return {normal, -dot(normal, point)}; }

inline Vector<3> normal_of(const Vector<4>& plane) { return {plane[0], plane[1], plane[2]}; }

/// Adds the distance of `point` from the plane, whose other terms are no larger than `size`.
void on_plane(Fit& fit, const Vector<4>& plane, V3 point, Number size = 0);

/// The normals share one ulp, so rounding may tilt the shortest that much more than the longest.
Measured with_shared_rounding(Measured residual, const std::array<V3, 3>& normals);

Answer<ops::Point3dOut<Expected>> intersect_planes(const std::array<Vector<4>, 3>& planes,
                                                   const Precision& precision);

Margins plane_margins(const std::array<Vector<4>, 3>& planes, Kind claimed);

/// Elimination divides. On whole numbers it is still exact if no normal has a component above 1.
bool is_eliminated_exactly(const std::array<V3, 3>& normals);

/// What both forms of three planes state alike.
template <class Op>
Definition<Op>& as_three_planes(Definition<Op>& definition) {
  return definition.cost(3)
      .kinds({Kind::point}, {Kind::none, Kind::line, Kind::plane, Kind::degenerate})
      .on_boundary([](const Record&, const Record&) { return false; })
      .in_world_units({"on_all"})
      .fix({"kind"},
           "A zero determinant may be a prism, a pencil or repeated planes. Tell them apart "
           "by the ranks of the normals with and without the offsets.")
      .fix({"on_all"},
           "The determinant of dependent normals rounds to a small number and not to zero. "
           "Compute it in double, and refuse a point that is not on all three planes.");
}

using PlanesByPoints = ops::ThreePlanesPointsIn<Number>;

/// The degenerate ones have offsets that are exact as well.
std::span<const Family<PlanesByPoints>> plane_families();

}  // namespace plumbline::properties
