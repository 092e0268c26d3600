// Checks a reply that has many right forms: finds where triangles fail to tile a polygon, and where
// rings fail to be the result of a boolean.
//
// One exact sweep (arrangement.hpp) finds every piece of the plane that the reply has wrong, and
// depth.hpp measures it. A size is never too large, and is at most 1.6 times too small. For a
// tiling it comes from the largest circle in the piece. For a boolean it is how far the piece
// reaches from the edges of the input, so a hairline that leaves them counts though it has almost
// no area.
#pragma once

#include "check/regions/depth.hpp"

namespace plumbline::check::regions {

/// Indices that count through the corners of one ring after another.
using Triangle = std::array<int, 3>;

/// All that is wrong in one way. Whether there are pieces is decided exactly.
struct Flaw {
  std::vector<Trapezoid> pieces;
  DeepestPoint deepest;
};

/// Depths are from the pieces' own borders.
struct TilingFlaws {
  Flaw gap, overlap, outside;
};

/// Depths are from the edges of the two polygons.
struct BooleanFlaws {
  Flaw missing, extra;
};

enum class Boolean : std::uint8_t { both, either, only_first };

/// For the windings of the two polygons, in either sense.
bool is_in_result(Boolean operation, const Winding& winding);

/// The first ring is the outline and the others are holes. The winding is 1 inside the outline in
/// its first place, and inside a hole in its second. Edge i starts at corner i.
std::vector<Edge> edges_with_holes(const Rings& polygon);

/// The winding is 1 inside `a` in its first place, and inside `b` in its second.
std::vector<Edge> edges_of_both(const Ring& a, const Ring& b);

bool has_valid_indices(const Rings& polygon, std::span<const Triangle> triangles);

// A reply is tangled if its edges and the input's cross more than 20,000 times, plus once for each
// corner of the input and of the reply's rings. To find its flaws could take quadratic time, so
// these two give nothing for it.

/// The polygon and the indices must be valid. Each triangle may have either winding, or no area.
std::optional<TilingFlaws> tiling_flaws(const Rings& polygon, std::span<const Triangle> triangles);

/// The polygons must be simple, and cross each other at most `crossings` times. The rings are read
/// by the even-odd rule.
std::optional<BooleanFlaws> boolean_flaws(const Ring& a, const Ring& b, Boolean operation,
                                          const Rings& rings, std::size_t crossings);

}  // namespace plumbline::check::regions
