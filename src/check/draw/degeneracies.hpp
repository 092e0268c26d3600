// Exactly degenerate inputs, built from the roles alone. degeneracies_of has the roles each needs.
//
//   coincident, collinear   2 or 3 of the points, or more, are exactly so
//   coplanar, cocircular    4 of the points, or more
//   parallel, opposite,     directions, normals, pairs of points or rotations point the way of the
//     perpendicular         first, against it or across it; parallel planes may be the same plane
//   axis_aligned            directions have zero components, and points share coordinates
//   aimed                   a direction leads from one point, which may be far away, to the others
//                           or up to two lengths past them
//   touching                points lie on a plane or an outline, planes share a point, or points
//                           are a length apart
//   special_rotations       no turn, quarter and half turns, symmetries of the cube, gimbal locks
//   singular                one row or column of a matrix is a combination of the others
//   special_numbers         the ends of a range, 0, 1, -1, and quarter turns
//   equal_numbers           equal or opposite, or one is the sum or difference of two others
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "check/draw/random_input.hpp"

namespace plumbline::check {

struct Degeneracy {
  /// Of its regime, and of the regime of inputs that are close to it.
  std::string_view name, near_name;

  RandomInput (*build)(std::span<const Field>, Draw&);
};

/// Those that the fields allow.
std::vector<Degeneracy> degeneracies_of(std::span<const Field> inputs);

}  // namespace plumbline::check
