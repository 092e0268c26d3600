#include "check/regions/depth.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/stop.hpp"

namespace plumbline::check::regions {
namespace {

/// A point counts as deeper only by this factor, which bounds how often all edges are searched.
constexpr Number deeper = 1.0625L;

/// What is within this many times the depth of an edge is cut away, in the shape of a rectangle.
/// Its corners are 1.125 sqrt(2) = 1.6 times the depth from the edge.
constexpr Number cut_reach = 1.125L;

/// Of the largest coordinate: a sixteenth of a double's ulp, and 32 times the error of a distance.
constexpr Number least_cut = 0x1p-56L;

Number distance_to(const Edge& edge, V2 p) {
  const V2 step = edge.to - edge.from;
  const V2 offset = p - edge.from;
  return length_of(offset - step * std::clamp(dot(offset, step) / dot(step, step), 0.0L, 1.0L));
}

/// Clusters of edges, each within a radius of its longest. Boxes would all overlap where edges are
/// long and slanted, as in a star or a comb.
class EdgeTree {
 public:
  explicit EdgeTree(std::span<const Edge> edges) {
    std::copy_if(edges.begin(), edges.end(), std::back_inserter(edges_),
                 [](const Edge& edge) { return !(edge.from == edge.to); });
    add_cluster(edges_);
  }

  /// The nearest edge, or the first that is found within `enough`.
  [[nodiscard]] DeepestPoint near(V2 p, Number enough) const {
    DeepestPoint found{p, {}, HUGE_VALL};
    search(clusters_.front(), enough, found);
    return found;
  }

 private:
  static constexpr std::size_t most_in_leaf = 8;

  struct Cluster {
    std::span<const Edge> edges;
    Edge axis;
    Number radius = 0;
    std::array<std::size_t, 2> halves{};
  };

  /// At the median of the edges' middles, in the direction in which those spread most.
  static void halve(std::span<Edge> edges) {
    const auto x_of = [](const Edge& edge) { return edge.from.x + edge.to.x; };
    const auto y_of = [](const Edge& edge) { return edge.from.y + edge.to.y; };
    const auto spread = [&](const auto& of) {
      const auto ends = std::ranges::minmax_element(edges, {}, of);
      return of(*ends.max) - of(*ends.min);
    };
    const bool by_x = spread(x_of) >= spread(y_of);
    std::ranges::nth_element(edges, edges.begin() + std::ssize(edges) / 2, {},
                             [&](const Edge& edge) { return by_x ? x_of(edge) : y_of(edge); });
  }

  std::size_t add_cluster(std::span<Edge> edges) {
    Cluster cluster{edges, *std::ranges::max_element(edges, {}, [](const Edge& edge) {
                      return dot(edge.to - edge.from, edge.to - edge.from);
                    })};
    for (const Edge& edge : edges) {
      cluster.radius = std::max({cluster.radius, distance_to(cluster.axis, edge.from),
                                 distance_to(cluster.axis, edge.to)});
    }

    const std::size_t place = clusters_.size();
    clusters_.push_back(cluster);
    if (edges.size() > most_in_leaf) {
      halve(edges);
      const std::array halves{add_cluster(edges.first(edges.size() / 2)),
                              add_cluster(edges.subspan(edges.size() / 2))};
      clusters_[place].halves = halves;
    }
    return place;
  }

  void search(const Cluster& cluster, Number enough, DeepestPoint& found) const {
    if (cluster.edges.size() <= most_in_leaf) {
      for (const Edge& edge : cluster.edges) {
        const Number distance = distance_to(edge, found.at);
        found = distance < found.depth ? DeepestPoint{found.at, edge, distance} : found;
      }
      return;
    }

    const auto with_least_distance = [&](std::size_t half) {
      return std::pair(distance_to(clusters_[half].axis, found.at) - clusters_[half].radius, half);
    };
    const auto first = with_least_distance(cluster.halves[0]);
    const auto second = with_least_distance(cluster.halves[1]);
    for (const auto& [least, half] : {std::min(first, second), std::max(first, second)}) {
      if (least < found.depth && found.depth > enough) {
        search(clusters_[half], enough, found);
      }
    }
  }

  std::vector<Edge> edges_;
  std::vector<Cluster> clusters_;
};

V2 middle_of(const Ring& convex) {
  V2 sum{};
  for (const V2 corner : convex) {
    sum = sum + (corner - convex.front());
  }
  return convex.front() + sum * (1.0L / convex.size());
}

/// Moves what is more than `reach` from `origin` along `outward` out of the piece, and to `others`.
void cut_off(Ring& piece, V2 origin, V2 outward, Number reach, Rings& others) {
  const auto height_of = [&](V2 p) { return dot(p - origin, outward) - reach; };
  if (std::none_of(piece.begin(), piece.end(), [&](V2 p) { return height_of(p) > 0; })) {
    return;
  }

  Ring within;
  Ring& beyond = others.emplace_back();
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const V2 p = piece[i];
    const V2 q = piece[(i + 1) % piece.size()];
    const Number height = height_of(p);
    const Number next_height = height_of(q);
    (height > 0 ? beyond : within).push_back(p);
    if ((height > 0) != (next_height > 0)) {
      within.push_back(p + (q - p) * (height / (height - next_height)));
      beyond.push_back(within.back());
    }
  }
  piece = std::move(within);
}

/// Appends the convex parts of the piece that are outside a rectangle round the edge.
void add_parts_beyond(Ring piece, const Edge& edge, Number reach, Rings& parts) {
  const V2 along = unit_of(edge.to - edge.from);
  const V2 across{-along.y, along.x};
  cut_off(piece, edge.to, along, reach, parts);
  cut_off(piece, edge.from, along * -1, reach, parts);
  cut_off(piece, edge.from, across, reach, parts);
  cut_off(piece, edge.from, across * -1, reach, parts);
}

}  // namespace

// The middle of a piece is either the deepest point so far, or has an edge within that depth. In
// both cases all that is near that edge can go, and the rest is treated in the same way.
DeepestPoint deepest_point(std::span<const Trapezoid> pieces, std::span<const Edge> edges) {
  if (pieces.empty()) {
    return {};
  }

  const EdgeTree tree(edges);
  const Number least_reach = least_cut * extent_of(edges);
  DeepestPoint deepest = tree.near(pieces.front().front(), 0);
  Rings parts;
  for (const Trapezoid& piece : pieces) {
    for (parts.emplace_back(piece.begin(), piece.end()); !parts.empty();) {
      stop_if_asked();
      Ring part = std::move(parts.back());
      parts.pop_back();

      const DeepestPoint found = tree.near(middle_of(part), deeper * deepest.depth);
      deepest = found.depth > deeper * deepest.depth ? found : deepest;
      add_parts_beyond(std::move(part), found.edge,
                       std::max(cut_reach * deepest.depth, least_reach), parts);
    }
  }
  deepest.depth = std::max<Number>(deepest.depth, std::numeric_limits<double>::denorm_min());
  return deepest;
}

Number extent_of(std::span<const Edge> edges) {
  Number extent = 0;
  for (const Edge& edge : edges) {
    extent = std::max({extent, std::fabs(edge.from.x), std::fabs(edge.from.y), std::fabs(edge.to.x),
                       std::fabs(edge.to.y)});
  }
  return extent;
}

}  // namespace plumbline::check::regions
