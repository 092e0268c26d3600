// How a set of edges cuts the plane, found exactly by one sweep from left to right.
//
// Points are ordered by x and then by y, as if the plane were sheared a little. So an upright edge
// runs to the right like any other, and has its left side above it.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "check/model/vectors.hpp"
#include "oracle/linear.hpp"

namespace plumbline::check::regions {

using Ring = std::vector<V2>;
using Rings = std::vector<Ring>;

/// How often each of three figures winds round a point.
using Winding = std::array<int, 3>;

inline constexpr std::size_t no_index = std::numeric_limits<std::size_t>::max();

/// The winding on its left is `weight` more than that on its right.
struct Edge {
  V2 from, to;
  Winding weight;
};

/// A corner, or a point where edges cross.
struct Node {
  /// For a crossing, each coordinate is within 2^-61 of itself.
  V2 at;

  /// For a corner, an edge that starts there, if there is one.
  std::size_t edge = no_index;

  /// For a crossing, x w, y w and w, which is positive.
  std::shared_ptr<const oracle::Vector<3>> crossing{};
};

/// The way from one node to the next along `edges` edges, one of which is `edge`.
struct Arc {
  std::size_t left, right;
  std::size_t edge;
  int edges;
  Winding below, above;
};

/// The space between two arcs, from the x of one node to that of another.
struct Cell {
  std::size_t left, right;
  std::size_t lower, upper;
};

using Trapezoid = std::array<V2, 4>;

struct Arrangement {
  std::vector<Edge> edges;

  /// From left to right. Cells are in the order of their right ends.
  std::vector<Node> nodes;
  std::vector<Arc> arcs;
  std::vector<Cell> cells;

  /// The cells that have an area and whose winding is `chosen`. Each coordinate is within 2^-61 of
  /// itself.
  template <class Chosen>
  [[nodiscard]] std::vector<Trapezoid> where(const Chosen& chosen) const {
    std::vector<Trapezoid> found;
    for (const Cell& cell : cells) {
      if (chosen(arcs[cell.lower].above) && has_width(cell)) {
        found.push_back(corners_of(cell));
      }
    }
    return found;
  }

 private:
  [[nodiscard]] bool has_width(const Cell& cell) const;
  [[nodiscard]] Trapezoid corners_of(const Cell& cell) const;
};

/// The edges must form closed rings, with finite doubles as coordinates. One with no length is
/// ignored. The result is empty if there are over `most_cuts` more arcs than edges; a crossing of
/// two edges is two cuts. For n edges and k cuts it takes (n + k) log n time.
std::optional<Arrangement> arrangement_of(std::vector<Edge> edges, std::size_t most_cuts);

/// Appends an edge for each corner.
void add_ring(std::vector<Edge>& edges, const Ring& ring, Winding weight);

/// Makes one of all the edges that join the same two points, and drops those with no weight left.
std::vector<Edge> cancelled(std::vector<Edge> edges);

/// 1 for a left turn from `a` through `b` to `c`, -1 for a right turn, and 0 for none. Exact.
int turn(V2 a, V2 b, V2 c);

/// 1 for a simple ring that is counter-clockwise, and -1 for one that is clockwise. Corners may
/// repeat. Only a ring that is not simple can give 0.
int sense_of(const Ring& ring);

}  // namespace plumbline::check::regions
