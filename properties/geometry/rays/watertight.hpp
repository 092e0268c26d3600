// The relation that no ray slips between triangles which share an edge.
//
// A ray through such an edge may miss either triangle, but not both. If a neighbour is hit, the
// miss is excused even on small integers. If all are missed it is a finding, unless the function
// also misses the middle of the same triangle.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::ray_triangle_3d {

/// Puts the triangle in a small mesh around the ray, and asks whether the ray hits any of it. A
/// triangle that the ray just missed gets neighbours, and one that it hit is cut into four.
Holds watertight(const ops::RayTriangleIn<Number>& in, const ops::RayTriangleOut<Number>& out,
                 Caller& caller);

}  // namespace plumbline::properties::ray_triangle_3d
