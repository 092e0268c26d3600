// The exact convex hull in the plane, and how far another list of corners is from being one.
#pragma once

#include "properties/polygons/outlines.hpp"

namespace plumbline::properties::convex_hull_2d {

using outlines::Ring;

struct Hull {
  /// By Graham's scan: the points are taken in order of their bearing from the least one.
  explicit Hull(Ring points);

  /// Counter-clockwise from the least by x and then y.
  Ring corners;

  bool has_repeated_points = false;
  bool has_point_inside_edge = false;
};

// Each of these is a distance, which is exactly zero if the rule holds. It takes n log n time.

/// From a corner to the nearest of the points. It is the largest such distance, or else both that
/// and the largest are within twice `cell`, or both are beyond `cell`.
Number stray_distance(const Ring& corners, const Ring& points, Number cell);

/// How far the true `hull` sticks out of the hull of the corners, to within a factor of root 2.
/// There must be a corner.
Number left_out_distance(const Ring& corners, const Ring& hull);

/// How far a point must move for the corners to go once round the true `hull`, either way, with no
/// dent and no step back.
Number disorder_distance(const Ring& corners, const Ring& hull);

}  // namespace plumbline::properties::convex_hull_2d
