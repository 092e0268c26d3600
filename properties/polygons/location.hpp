// Where a point is among the rings of a polygon: the exact answer, the regimes and the seams.
#pragma once

#include "properties/family.hpp"
#include "properties/polygons/outlines.hpp"

namespace plumbline::properties::point_in_polygon_2d {

using Def = Definition<ops::PointInPolygon2d>;

inline constexpr InputClass within{"inside", "a point inside"};
inline constexpr InputClass without{"outside", "a point outside"};
inline constexpr InputClass level_with_corner{"level_with_corner",
                                              "a point that shares its x or its y with a corner"};
inline constexpr InputClass on_edge{"on_edge", "a point on an edge"};
inline constexpr InputClass on_corner{"on_corner", "a point on a corner"};
inline constexpr InputClass in_hole{"in_hole", "a point in a hole"};
inline constexpr InputClass wound_twice{"wound_twice", "a point that the outline circles twice"};
inline constexpr InputClass stray_hole{
    "stray_hole", "a point where a hole leaves the polygon or overlaps another", false};
inline constexpr InputClass few_corners{"few_corners", "a ring of under three corners", false};

inline constexpr Convention nonzero{"nonzero", 1, 1, "seems to follow the nonzero winding rule"};
inline constexpr Convention no_holes{"no_holes", 2, 2, "seems to ignore the holes"};

/// For a bool under `exact`, which then asks nothing on the boundary. `stable` does not need it.
inline constexpr Convention no_boundary{"no_boundary", 4, 4, {}};

/// The polygon, and then the holes that count.
std::vector<std::span<const V2>> rings_of(const Def::In& in, Conventions followed);

Kind kind_at(const Def::In& in, V2 point, Conventions followed);

/// The two edges that are nearest to the point. A distance is infinite if there is no such edge.
struct NearestEdges {
  NearestEdges(const Def::In& in, Conventions followed);

  V2 from{}, to{};
  Number distance = std::numeric_limits<Number>::infinity();
  Number next_distance = distance;
};

/// In the ring's box, or a little beyond it.
V2 anywhere_about(Draw& draw, const outlines::Ring& ring);

std::span<const Family<Def::In>> families();

/// A function that returns a bool has no word for the boundary, so either of its two is fair there.
bool unrounded(const Def::In& in, const Def::Out& got, bool whole, Conventions followed);

inline bool claims(std::optional<Kind> kind) {
  return kind == Kind::inside || kind == Kind::boundary;
}

/// Whether the point is on the boundary of a shape in small integers, and `out` says where it is.
bool is_plainly_on_boundary(const Def::In& in, const Def::Out& out, Conventions followed);

/// The triangle across the edge that the point is within rounding of. It runs the same way round as
/// the polygon, and so starts with that edge in the other direction. Empty if there is no such
/// edge, or if the polygon is not on just one side of it.
std::optional<outlines::Ring> neighbour_of(const Def::In& in, const Caller& caller);

/// A point that is left out of a polygon by rounding must be in the one across the edge.
Holds watertight(const Def::In& in, const Def::Out& out, Caller& caller);

/// A function that can say `boundary` must say it where no rounding is needed.
Holds finds_boundary(const Def::In& in, const Def::Out& out, Caller& caller);

}  // namespace plumbline::properties::point_in_polygon_2d
