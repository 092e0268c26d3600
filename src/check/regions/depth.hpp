// How far a region reaches from a set of edges.
#pragma once

#include <span>

#include "check/regions/arrangement.hpp"

namespace plumbline::check::regions {

struct DeepestPoint {
  V2 at{};

  /// The edge that is nearest, and the distance to it.
  Edge edge{};
  Number depth = 0;
};

/// A point of the pieces that is about as far from the edges as any. No point is more than 1.6
/// times as deep, unless it is within 2^-55 of the edges' largest coordinate. The depth is positive
/// if there is a piece. There must be an edge that has a length.
DeepestPoint deepest_point(std::span<const Trapezoid> pieces, std::span<const Edge> edges);

/// The largest magnitude of a coordinate.
Number extent_of(std::span<const Edge> edges);

}  // namespace plumbline::check::regions
