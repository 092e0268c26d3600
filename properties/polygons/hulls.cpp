#include "properties/polygons/hulls.hpp"

#include <numeric>
#include <tuple>

namespace plumbline::properties::convex_hull_2d {
namespace {

using outlines::after;
using outlines::Box;

bool by_x_then_y(V2 a, V2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }

/// Finds the corner of a hull that is farthest to the right of a line.
class Extremes {
 public:
  explicit Extremes(const Ring& hull) : hull_(hull) {
    edges_.reserve(hull.size());
    for (std::size_t i = 0; i < hull.size(); ++i) {
      edges_.push_back(exact(after(hull, i)) - exact(hull[i]));
    }
  }

  /// It starts the first edge that has turned as far as `direction`.
  [[nodiscard]] V2 right_of(const Vector<2>& direction) const {
    const auto found = std::partition_point(edges_.begin(), edges_.end(), [&](const auto& edge) {
      return leads_back(edge) != leads_back(direction) ? leads_back(direction)
                                                       : cross(edge, direction).sign() > 0;
    });
    return hull_[static_cast<std::size_t>(found - edges_.begin()) % hull_.size()];
  }

 private:
  /// As the edges of the upper chain do.
  static bool leads_back(const Vector<2>& step) {
    return (step[0].is_zero() ? step[1] : step[0]).sign() < 0;
  }

  const Ring& hull_;
  std::vector<Vector<2>> edges_;
};

/// The largest over the ring's edges of `measure(from, to, corner, twice_area)`, where `corner` is
/// the hull's farthest on the edge's right and `twice_area` is that of their triangle.
template <class Measure>
Number worst_on_right(const Ring& ring, const Extremes& extremes, const Measure& measure) {
  Number worst = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const V2 from = ring[i];
    const V2 to = after(ring, i);
    const Vector<2> edge = exact(to) - exact(from);
    const V2 corner = extremes.right_of(edge);
    const Number twice_area = cross(exact(corner) - exact(from), edge).approximate();
    worst = twice_area > 0 ? std::max(worst, measure(from, to, corner, twice_area)) : worst;
  }
  return worst;
}

/// Round a convex ring, a coordinate rises from its least to its greatest and then falls. This is
/// its largest step back, which is the whole width for a ring that goes round twice.
Number step_back(const Ring& ring, Number V2::*axis) {
  const auto [least, greatest] = std::minmax_element(
      ring.begin(), ring.end(), [axis](V2 a, V2 b) { return a.*axis < b.*axis; });
  const auto first = static_cast<std::size_t>(least - ring.begin());

  Number worst = 0;
  Number sense = 1;
  Number reached = (*least).*axis;
  for (std::size_t i = 1; i <= ring.size(); ++i) {
    const Number value = ring[(first + i) % ring.size()].*axis;
    worst = std::max(worst, sense * (reached - value));
    reached = sense * (value - reached) > 0 ? value : reached;
    sense = value == (*greatest).*axis ? -1 : sense;
  }
  return worst;
}

}  // namespace

Hull::Hull(Ring points) {
  std::sort(points.begin(), points.end(), by_x_then_y);
  const auto repeats = std::unique(points.begin(), points.end(), [](V2 a, V2 b) { return a == b; });
  has_repeated_points = repeats != points.end();
  points.erase(repeats, points.end());
  if (points.size() < 3) {
    corners = std::move(points);
    return;
  }

  std::vector<Vector<2>> spokes;
  spokes.reserve(points.size());
  const Vector<2> hub = exact(points.front());
  for (const V2 point : points) {
    spokes.push_back(exact(point) - hub);
  }

  // Of two points on one spoke, the nearer is already the earlier.
  std::vector<std::size_t> order(points.size() - 1);
  std::iota(order.begin(), order.end(), 1);
  const auto bearing = [&](std::size_t a, std::size_t b) {
    return cross(spokes[a], spokes[b]).sign();
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return bearing(a, b) > 0; });

  struct Corner {
    std::size_t point;
    bool edge_holds_point;
  };
  std::vector<Corner> stack{{0, false}};
  for (const std::size_t next : order) {
    bool edge_holds_point = false;
    for (; stack.size() > 1; stack.pop_back()) {
      const Vector<2>& last = spokes[stack.back().point];
      const int turn = cross(last - spokes[stack.rbegin()[1].point], spokes[next] - last).sign();
      if (turn > 0) {
        break;
      }
      edge_holds_point = turn == 0;
    }
    stack.push_back({next, edge_holds_point});
  }

  has_point_inside_edge = bearing(order.rbegin()[1], order.back()) == 0;
  for (const Corner& corner : stack) {
    corners.push_back(points[corner.point]);
    has_point_inside_edge = has_point_inside_edge || corner.edge_holds_point;
  }
}

Number stray_distance(const Ring& corners, const Ring& points, Number cell) {
  // A point within a cell of a corner is in its column or the next, and so is its neighbour by y.
  using Key = std::array<Number, 3>;
  std::vector<Key> keys;
  keys.reserve(points.size());
  for (const V2 point : points) {
    keys.push_back({std::floor(point.x / cell), point.y, point.x});
  }
  std::sort(keys.begin(), keys.end());

  V2 worst = corners.front();
  Number worst_bound = 0;
  for (const V2 corner : corners) {
    Number bound = std::numeric_limits<Number>::infinity();
    for (const int side : {-1, 0, 1}) {
      const Key key{std::floor(corner.x / cell) + side, corner.y, corner.x};
      const auto next = std::lower_bound(keys.begin(), keys.end(), key);
      for (auto near = next - (next != keys.begin() ? 1 : 0); near != keys.end() && near <= next;
           ++near) {
        bound = std::min(bound, size_of(V2{(*near)[2], (*near)[1]} - corner));
      }
    }
    worst = bound > worst_bound ? corner : worst;
    worst_bound = std::max(worst_bound, bound);
  }

  return std::accumulate(
      points.begin(), points.end(), worst_bound,
      [worst](Number least, V2 point) { return std::min(least, size_of(point - worst)); });
}

Number left_out_distance(const Ring& corners, const Ring& hull) {
  // With the sides of its box among its edges, no corner of a hull is sharper than a right angle.
  const Box inner(corners);
  const Box outer(hull);
  const Number beyond_box = std::max({inner.low.x - outer.low.x, inner.low.y - outer.low.y,
                                      outer.high.x - inner.high.x, outer.high.y - inner.high.y});
  const auto height = [](V2 from, V2 to, V2, Number twice_area) {
    return twice_area / length_of(to - from);
  };
  return std::max(beyond_box, worst_on_right(Hull(corners).corners, Extremes(hull), height));
}

Number disorder_distance(const Ring& corners, const Ring& hull) {
  // Rounding can turn a short edge any way, so a far point on its wrong side is no worse for that.
  const auto least_height = [](V2 from, V2 to, V2 corner, Number twice_area) {
    return twice_area /
           std::max({length_of(to - from), length_of(corner - from), length_of(corner - to)});
  };
  const Extremes extremes(hull);
  Number dent = worst_on_right(corners, extremes, least_height);
  if (dent > 0) {
    const Ring reversed(corners.rbegin(), corners.rend());
    dent = std::min(dent, worst_on_right(reversed, extremes, least_height));
  }
  return std::max({dent, step_back(corners, &V2::x), step_back(corners, &V2::y)});
}

}  // namespace plumbline::properties::convex_hull_2d
