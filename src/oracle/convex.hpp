// Small convex shapes in space, exactly: whether two meet, and how far they are from touching.
#pragma once

#include "oracle/linear.hpp"

namespace plumbline::oracle {

/// The closed hull of a few points, swept both ways along each half-edge. A triangle is three
/// points, and a box is one point with three half-edges. Any of them may be dependent.
struct Convex {
  std::vector<Vector<3>> points;
  std::vector<Vector<3>> half_edges{};
};

/// The box between two opposite corners, with its edges along the coordinate axes.
Convex box_between(const Vector<3>& min, const Vector<3>& max);

std::vector<Vector<3>> corners_of(const Convex& shape);

/// Each is two places in corners_of.
std::vector<std::pair<std::size_t, std::size_t>> edges_of(const Convex& shape);

/// The directions of the edges that have a length, once for each set of parallel copies.
std::vector<Vector<3>> directions_of(const Convex& shape);

/// Whether they share a point. It looks for such a point, and uses no separating plane.
bool meet(const Convex& one, const Convex& two);

/// How far `two` lies beyond `one` along `normal`, times the normal's length. It is negative if
/// their projections on the normal overlap.
struct Separation {
  Vector<3> normal;
  Exact gap;

  /// The same as a distance, in the largest coordinate.
  [[nodiscard]] long double width() const;
};

/// Its width is the least move of one shape, in the largest coordinate, after which they only
/// touch: positive if they are apart. So it changes no faster than the shapes move.
Separation widest_separation(const Convex& one, const Convex& two);

/// For shapes that meet: whether a plane along two of their edges has one of them on each side.
bool only_touch(const Convex& one, const Convex& two);

}  // namespace plumbline::oracle
