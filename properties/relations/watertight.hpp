// No ray slips between triangles that share an edge.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties {

/// Puts the triangle in a small mesh around the ray, and asks whether the ray hits any of it. A
/// triangle that the ray just missed gets neighbours, and one that it hit is cut into four.
Holds watertight(const ops::RayTriangleIn<Number>& in, const ops::RayTriangleOut<Number>& out,
                 Caller& caller);

}  // namespace plumbline::properties
