// The oracle casts no ray. It counts the quarter turns that each ring makes around the point.

#include "properties/polygons/location.hpp"

namespace plumbline::properties::point_in_polygon_2d {
namespace {

/// From 0 to 3, counter-clockwise. Each has the half axis at which it starts, so opposite
/// directions are always two apart.
int quadrant_of(V2 corner, V2 p) {
  if (corner.y == p.y) {
    return corner.x > p.x ? 0 : 2;
  }
  if (corner.y > p.y) {
    return corner.x > p.x ? 0 : 1;
  }
  return corner.x < p.x ? 2 : 3;
}

/// How often the ring winds around the point. Empty if the point is on it.
std::optional<long> winding_of(std::span<const V2> ring, V2 p) {
  long quarters = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const V2 from = ring[i];
    const V2 to = outlines::after(ring, i);
    if (from == p || to == p) {
      return std::nullopt;
    }

    const int step = (quadrant_of(to, p) - quadrant_of(from, p) + 4) % 4;
    if (step != 2) {
      quarters += step == 3 ? -1 : step;
    } else if (const int side = cross(exact(to) - exact(from), exact(p) - exact(from)).sign()) {
      quarters += 2L * side;
    } else {
      return std::nullopt;
    }
  }
  return quarters / 4;
}

/// Of the polygon, and of all its holes together. Each is empty if the point is on such a ring.
struct Windings {
  Windings(const Def::In& in, V2 point) : polygon(winding_of(in.polygon, point)) {
    for (std::size_t i = 0; in.holes && i < in.holes->size() && holes; ++i) {
      const std::optional<long> more = winding_of((*in.holes)[i], point);
      holes = more ? std::optional(*holes + *more) : std::nullopt;
    }
  }

  [[nodiscard]] Kind kind(Conventions followed) const {
    const std::optional<long> counted = no_holes.in(followed) ? 0 : holes;
    if (!polygon || !counted) {
      return Kind::boundary;
    }
    const long total = *polygon + *counted;
    return (nonzero.in(followed) ? total : total % 2) != 0 ? Kind::inside : Kind::outside;
  }

  std::optional<long> polygon;
  std::optional<long> holes = 0;
};

/// Only there does the even-odd rule differ from "in the polygon, and in no hole".
bool is_in_stray_hole(const Def::In& in, const Windings& windings) {
  int around = 0;
  bool on_a_hole = false;
  for (std::size_t i = 0; in.holes && i < in.holes->size(); ++i) {
    const std::optional<long> winding = winding_of((*in.holes)[i], in.p);
    on_a_hole = on_a_hole || !winding;
    around += winding && *winding % 2 != 0 ? 1 : 0;
  }
  if (windings.polygon && *windings.polygon % 2 == 0) {
    return around > 0 || on_a_hole;
  }
  return around > 1 || (around == 1 && (on_a_hole || !windings.polygon));
}

InputClass class_of(const Def::In& in, const Windings& windings) {
  bool on_a_corner = false;
  bool level = false;
  for (const std::span<const V2> ring : rings_of(in, 0)) {
    if (ring.size() < 3) {
      return few_corners;
    }
    for (const V2 corner : ring) {
      on_a_corner = on_a_corner || corner == in.p;
      level = level || corner.x == in.p.x || corner.y == in.p.y;
    }
  }

  if (is_in_stray_hole(in, windings)) {
    return stray_hole;
  }
  const Kind kind = windings.kind(0);
  if (kind == Kind::boundary) {
    return on_a_corner ? on_corner : on_edge;
  }
  if (level) {
    return level_with_corner;
  }
  if (windings.holes != 0) {
    return in_hole;
  }
  if (kind != windings.kind(nonzero.bit)) {
    return wound_twice;
  }
  return kind == Kind::inside ? within : without;
}

Def::ExactAnswer answer(const Def::In& in, const Precision&, Conventions followed) {
  const Windings windings(in, in.p);
  const Kind kind = windings.kind(followed);
  if (kind == Kind::boundary && no_boundary.in(followed)) {
    return {class_of(in, windings), {}, Demand::nothing};
  }
  return {class_of(in, windings), {kind}};
}

Number distance_to_edge(V2 p, V2 from, V2 to) {
  const V2 edge = to - from;
  if (dot(p - from, edge) <= 0) {
    return length_of(p - from);
  }
  return dot(p - to, edge) >= 0 ? length_of(p - to)
                                : std::fabs(cross(edge, p - from)) / length_of(edge);
}

/// Each of the three kinds is to be had where the point meets an edge, and only there.
Margins margins(const Def::In& in, Kind claimed, Conventions followed) {
  const Number distance = NearestEdges(in, followed).distance;
  const bool refusal = claimed == Kind::invalid || claimed == Kind::out_of_range;
  return refusal || std::isinf(distance) ? Margins() : Margins{{distance}};
}

Holds reversed(const Def::In& in, const Def::Out& out, Caller& caller) {
  Def::In other = in;
  std::reverse(other.polygon.begin(), other.polygon.end());
  if (other.holes && !other.holes->empty()) {
    std::swap(other.polygon, other.holes->back());
  }
  const auto reply = caller.run<ops::PointInPolygon2d>(std::move(other));
  return reply ? Holds(reply->kind == out.kind) : Holds();
}

}  // namespace

std::vector<std::span<const V2>> rings_of(const Def::In& in, Conventions followed) {
  std::vector<std::span<const V2>> rings{in.polygon};
  if (in.holes && !no_holes.in(followed)) {
    rings.insert(rings.end(), in.holes->begin(), in.holes->end());
  }
  return rings;
}

Kind kind_at(const Def::In& in, V2 point, Conventions followed) {
  return Windings(in, point).kind(followed);
}

bool unrounded(const Def::In& in, const Def::Out& got, bool whole, Conventions followed) {
  const bool either = got.kind == Kind::inside || got.kind == Kind::outside;
  return whole && !(either && kind_at(in, in.p, followed) == Kind::boundary);
}

NearestEdges::NearestEdges(const Def::In& in, Conventions followed) {
  for (const std::span<const V2> ring : rings_of(in, followed)) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const V2 end = outlines::after(ring, i);
      const Number gap = distance_to_edge(in.p, ring[i], end);
      next_distance = std::min(next_distance, std::max(distance, gap));
      if (gap < distance) {
        from = ring[i];
        to = end;
        distance = gap;
      }
    }
  }
}

Operation define() {
  Def definition("Whether a point is in a polygon with holes, by the even-odd rule.", answer,
                 {nonzero, no_holes, no_boundary});
  add_families(definition, families());
  return definition.also_integers(2)
      .kinds({}, {Kind::inside, Kind::outside, Kind::boundary})
      .cost(10)
      .margins(margins)
      .unrounded(unrounded)
      .relation("reordered", "changes its answer when the rings are reversed or reordered",
                reversed)
      .seam("watertight", "leaves a gap between neighbouring polygons", watertight)
      .seam("finds_boundary", "fails to say \"boundary\", though it can,", finds_boundary)
      .fix({"watertight"},
           "Neighbours run along their shared edge in opposite directions, and round it "
           "differently. Put each edge's ends in order of y before computing its crossing.")
      .fix({"finds_boundary"},
           "Before counting crossings, test each edge for a cross product of zero with the point "
           "in the edge's box. That includes level edges and both ends.")
      .fix({"kind/on_edge", "kind/on_corner"},
           "Test each edge for a cross product of zero with the point in the edge's box. If the "
           "function returns a bool, declare the convention no_boundary.")
      .fix({"kind/level_with_corner"},
           "Count an edge only if (a.y > p.y) != (b.y > p.y), so that a corner on the test ray "
           "belongs to one of its two edges and a level edge is skipped.")
      .fix({"kind/in_hole"},
           "Count the crossings of every ring together. If the function takes no holes, decline "
           "such cases in its binding, or declare the convention no_holes.")
      .fix({"kind/wound_twice"},
           "Take the count of crossings modulo 2. If the winding rule is meant, declare the "
           "convention nonzero.")
      .fix(
          "For each edge with (a.y > p.y) != (b.y > p.y), decide the side by the sign of "
          "cross(a - p, b - p), with no division and no epsilon.");
}

}  // namespace plumbline::properties::point_in_polygon_2d
