// The several ways of intersecting in the plane must agree with each other, and with 3D.
#pragma once

#include "properties/geometry/lines_2d/contact_2d.hpp"

namespace plumbline::properties {

/// Where the endpoint differences are exact.
Holds antonio_matches_perp_dot(const Segments& in, const ops::Intersection2dOut<Number>& out,
                               Caller& caller);

/// Where the lines cross, and neither parameter rounds to 0 or 1, which would hide its side.
Holds hit_matches_parameters(const Segments& in, const ops::HitOut<Number>& out, Caller& caller);

Holds intersection_matches_test(const Segments& in, const ops::SegmentIntersectionOut<Number>& out,
                                Caller& caller);

/// Where both lines lie in the plane z = 0.
Holds space_matches_plane(const ops::Lines3dIn<Number>& in, const ops::ClosestOut<Number>& out,
                          Caller& caller);

}  // namespace plumbline::properties
