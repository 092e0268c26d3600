#include "properties/polygons/regions.hpp"

#include <numbers>

#include "check/model/polygon.hpp"

namespace plumbline::properties::regions {
namespace {

Ring::iterator after(Ring& ring, std::size_t corner) {
  return ring.begin() + static_cast<std::ptrdiff_t>(corner) + 1;
}

bool is_simple(const Ring& ring) {
  std::vector<Number> numbers;
  for (const V2 corner : ring) {
    numbers.insert(numbers.end(), {corner.x, corner.y});
  }
  return is_simple_polygon(numbers);
}

/// Takes (x, y) to origin + x u + y v.
struct Frame {
  V2 origin, u, v;
};

V2 left_of(V2 v) { return {-v.y, v.x}; }

/// Most keep edges level and upright, which sweeps treat as special cases.
Frame exact_frame(Draw& draw) {
  if (draw.one_in(2)) {
    const V2 u = draw.pick<V2>({{1, 0}, {0, 1}, {-1, 0}, {0, -1}});
    return {{}, u, left_of(u) * draw.sign()};
  }
  const V2 u = draw.one_in(3) ? V2{size_of(draw.step2()), 0} : draw.step2();
  return {draw.lattice2(), u, left_of(u)};
}

Frame turned_frame(Draw& draw, Number flatness) {
  const Number angle = draw.one_in(4) ? draw.special_angle() : draw.real(0, 2 * std::numbers::pi);
  const V2 u = V2{std::cos(angle), std::sin(angle)} * draw.real(0.05L, 0.5L);
  return {draw.point2(), u, left_of(u) * flatness};
}

Frame frame_for(Placing placing, Draw& draw) {
  if (placing == Placing::as_given) {
    return {{}, {1, 0}, {0, 1}};
  }
  if (placing == Placing::exactly || (placing == Placing::nudged && draw.one_in(2))) {
    return exact_frame(draw);
  }
  if (placing == Placing::jittered && !draw.one_in(4)) {
    const V2 u{draw.real(0.05L, 0.5L), 0};
    return {draw.point2(), u, left_of(u)};
  }
  return turned_frame(draw, placing == Placing::flattened ? draw.slight() : 1);
}

template <class Change>
void change_corners(Rings& rings, const Change& change) {
  for (Ring& ring : rings) {
    std::transform(ring.begin(), ring.end(), ring.begin(), change);
  }
}

/// A building in degrees of longitude and latitude, or in metres on a survey's grid. A float has
/// the digits only for a larger place.
void move_onto_a_map(Rings& rings, Draw& draw) {
  const bool degrees = draw.one_in(2);
  const Number last_decimal = degrees ? 1e-7L : 1e-2L;
  const Number largest = degrees ? (draw.type() == Type::f32 ? 1 : 2e-3L) : 200;
  const Number size = std::ldexp(largest, -draw.integer(0, 6));
  const V2 origin = V2{draw.real(-1, 1), draw.real(-0.5L, 0.5L)} * (degrees ? 180 : 9e4L);
  change_corners(rings, [&](V2 corner) {
    const V2 steps = (origin + corner * size) * (1 / last_decimal);
    return V2{std::rint(steps.x), std::rint(steps.y)} * last_decimal;
  });
}

void nudge(Rings& rings, Draw& draw) {
  const Number hair = draw.slight() * extent_of_all(rings) / 8;
  const int rarity = draw.integer(1, 4);
  change_corners(rings, [&](V2 corner) {
    return draw.one_in(rarity) ? corner + draw.small2() * hair : corner;
  });
}

void jitter(Rings& rings, Draw& draw) {
  const Number ulp = ulp_of(draw.type(), extent_of_all(rings));
  change_corners(rings, [&](V2 corner) { return corner + draw.small2() * (ulp / 2); });
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> rings_at_nodes(const Arrangement& arrangement,
                                                                const Rings& polygon) {
  std::vector<std::size_t> ring_of_edge;
  for (std::size_t ring = 0; ring < polygon.size(); ++ring) {
    ring_of_edge.insert(ring_of_edge.end(), polygon[ring].size(), ring);
  }

  std::vector<std::pair<std::size_t, std::size_t>> visits;
  for (const Arc& arc : arrangement.arcs) {
    visits.emplace_back(arc.left, ring_of_edge[arc.edge]);
    visits.emplace_back(arc.right, ring_of_edge[arc.edge]);
  }
  std::sort(visits.begin(), visits.end());
  visits.erase(std::unique(visits.begin(), visits.end()), visits.end());
  return visits;
}

std::optional<Arrangement> valid_polygon(const Rings& polygon) {
  if (std::ranges::any_of(polygon, [](const Ring& ring) { return sense_of(ring) == 0; })) {
    return std::nullopt;
  }

  // In a valid polygon only a corner can cut an edge, and only one edge.
  const std::vector<Edge> edges = edges_with_holes(polygon);
  std::optional<Arrangement> cut = arrangement_of(edges, edges.size());
  const auto is_sound = [](const Arc& arc) {
    return arc.edges == 1 && arc.above[1] <= arc.above[0];
  };

  // A simple ring has as many nodes as arcs. One that comes back to a node has fewer.
  const bool valid = cut && std::ranges::all_of(cut->arcs, is_sound) &&
                     rings_at_nodes(*cut, polygon).size() == cut->arcs.size();
  return valid ? std::move(cut) : std::nullopt;
}

Number extent_of_all(const Rings& rings) {
  Number extent = 0;
  for (const Ring& ring : rings) {
    for (const V2 corner : ring) {
      extent = std::max(extent, size_of(corner));
    }
  }
  return extent;
}

Ring plain_outline(Draw& draw, int corners) {
  const V2 center = draw.point2() * 0.25L;
  Ring ring;
  for (int i = 0; i < corners; ++i) {
    const Number angle = 2 * pi * (i + draw.real(0, 0.5L)) / corners;
    ring.push_back(center + V2{std::cos(angle), std::sin(angle)} * draw.real(0.3L, 1.5L));
  }
  return ring;
}

Ring free_outline(Draw& draw, int corners) {
  return outlines::polygon_of_any_shape(draw, corners, false);
}

V2 grid_point(Draw& draw, int side) {
  return {static_cast<Number>(draw.integer(0, side)), static_cast<Number>(draw.integer(0, side))};
}

Ring grown_outline(Draw& draw, int side, int corners) {
  Ring ring;
  while (!is_simple(ring)) {
    ring = {grid_point(draw, side), grid_point(draw, side), grid_point(draw, side)};
  }
  for (int tries = 3 * corners; tries > 0 && std::ssize(ring) < corners; --tries) {
    const V2 corner = grid_point(draw, side);
    const auto added = ring.insert(after(ring, draw.index(ring.size())), corner);
    if (!is_simple(ring)) {
      ring.erase(added);
    }
  }
  return ring;
}

Ring comb_outline(Draw& draw, int teeth) {
  const bool pointed = draw.one_in(2);
  const bool even = draw.one_in(2);
  Ring ring{{2.0L * teeth - 1, 0}, {0, 0}};
  for (int tooth = 0; tooth < teeth; ++tooth) {
    const Number x = 2 * tooth;
    const Number top = even ? 6 : draw.integer(2, 6);
    ring.insert(ring.end(), {{x, 1}, {x, top}, {x + 1, top}, {x + 1, 1}});
    if (pointed) {
      ring.erase(ring.end() - 2);
    }
  }
  return ring;
}

Ring spiral_outline(int windings) {
  // A corridor of width 1 about the path that runs outward in steps of 2, 2, 4, 4 and so on.
  Ring inner, outer;
  V2 at{};
  V2 heading{1, 0};
  for (int leg = 0; leg <= 4 * windings; ++leg) {
    const V2 to_inner = (left_of(heading) + heading) * 0.5L;
    inner.push_back(at + to_inner + V2{0.5L, 0.5L});
    outer.push_back(at - to_inner + V2{0.5L, 0.5L});
    const int length = 2 * (leg / 2 + 1);
    at = at + heading * length;
    heading = left_of(heading);
  }
  outer.insert(outer.end(), inner.rbegin(), inner.rend());
  return outer;
}

Ring box_outline(V2 low, V2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

Ring any_grid_outline(Draw& draw) {
  if (draw.one_in(6)) {
    return draw.one_in(2) ? comb_outline(draw, draw.integer(2, 3)) : spiral_outline(1);
  }
  const int side = draw.integer(2, 7);
  return grown_outline(draw, side, draw.integer(3, 10));
}

Ring with_straight_corners(const Ring& ring, Draw& draw) {
  const std::size_t surely = draw.index(ring.size());
  Ring longer;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    longer.push_back(ring[i]);
    const int quarters = i == surely || draw.one_in(3) ? draw.integer(1, 7) : 0;
    for (int quarter = 1; quarter < 4; ++quarter) {
      if ((2 * quarters >> quarter) % 2 != 0) {
        longer.push_back(ring[i] + (ring[(i + 1) % ring.size()] - ring[i]) * (quarter / 4.0L));
      }
    }
  }
  return longer;
}

Ring with_repeats(Ring ring, Draw& draw) {
  for (int repeats = draw.integer(1, 3); repeats > 0; --repeats) {
    const std::size_t corner = draw.index(ring.size());
    ring.insert(after(ring, corner), V2(ring[corner]));
  }
  return ring;
}

Rings placed(Rings rings, Placing placing, Draw& draw) {
  const Frame frame = frame_for(placing, draw);
  change_corners(rings, [&](V2 p) { return frame.origin + frame.u * p.x + frame.v * p.y; });
  if (placing == Placing::nudged) {
    nudge(rings, draw);
  } else if (placing == Placing::jittered) {
    jitter(rings, draw);
  } else if (placing == Placing::on_a_map) {
    move_onto_a_map(rings, draw);
  }
  change_corners(rings, [&](V2 p) { return V2{draw.round(p.x) + 0, draw.round(p.y) + 0}; });

  for (Ring& ring : rings) {
    if (draw.one_in(2)) {
      std::reverse(ring.begin(), ring.end());
    }
    std::rotate(ring.begin(), after(ring, draw.index(ring.size())), ring.end());
  }
  return rings;
}

}  // namespace plumbline::properties::regions
