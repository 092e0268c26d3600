// The lists of points that point location, areas and hulls are drawn from. None has to be simple.
#pragma once

#include <span>

#include "properties/common.hpp"

namespace plumbline::properties::outlines {

using Ring = std::vector<V2>;

/// The corners of a bounding box.
struct Box {
  V2 low, high;

  /// All zero for no points.
  explicit Box(std::span<const V2> points);

  [[nodiscard]] Number width() const { return size_of(high - low); }
  [[nodiscard]] Number largest() const { return std::max(size_of(low), size_of(high)); }
};

inline V2 after(std::span<const V2> ring, std::size_t corner) {
  return ring[corner + 1 == ring.size() ? 0 : corner + 1];
}

V2 rounded(const Draw& draw, V2 point);

/// Points with all their digits in use, and points in small whole numbers.
Ring scattered(Draw& draw, int count);
Ring scattered_on_grid(Draw& draw, int count);

/// From check::draw_polygon, and not rounded.
Ring polygon_of_any_shape(Draw& draw, int count, bool on_grid);

/// A polygon that is simple but for rounding, in either winding and of many shapes.
Ring free_polygon(Draw& draw, int count);
Ring free_polygon(Draw& draw);

/// A simple polygon in small whole numbers.
Ring grid_polygon(Draw& draw);

/// Points on a circle, in order, `step` of `count` parts of a turn apart.
Ring around_circle(Draw& draw, int count, int step = 1);

/// A slanted polygon that is from a quarter of its length down to an ulp wide.
Ring sliver(Draw& draw);

/// The same outline, with corners that repeat, also at the end, and with spikes of no width.
Ring with_repeats(Draw& draw, Ring ring);

/// The way to a place on a map, which is far beside the size of a drawn polygon.
V2 map_offset(Draw& draw);

Ring moved(Ring ring, V2 offset);
Ring scaled(Ring ring, Number factor);

/// An affine map that takes small whole numbers to long ones with no rounding, so that a point on
/// an edge stays on it. Half of them are the identity, and most others keep points level.
class LatticeMap {
 public:
  explicit LatticeMap(Draw& draw);

  V2 operator()(V2 point) const { return origin_ + across_ * point.x + up_ * point.y; }
  Ring operator()(Ring ring) const;

 private:
  V2 origin_{}, across_{1, 0}, up_{0, 1};
};

}  // namespace plumbline::properties::outlines
