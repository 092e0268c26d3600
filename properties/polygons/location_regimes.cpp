#include <numeric>

#include "properties/polygons/location.hpp"

namespace plumbline::properties::point_in_polygon_2d {
namespace {

using namespace outlines;

V2 grid_point_about(Draw& draw, const Ring& ring) {
  const Box box(ring);
  const auto between = [&](Number low, Number high) -> Number {
    return draw.integer(static_cast<int>(low) - 1, static_cast<int>(high) + 1);
  };
  return {between(box.low.x, box.high.x), between(box.low.y, box.high.y)};
}

Def::In with_any_point(Draw& draw, Ring ring) {
  const V2 p = anywhere_about(draw, ring);
  return {std::move(ring), p};
}

Def::In with_grid_point(Draw& draw, Ring ring) {
  const V2 p = grid_point_about(draw, ring);
  return {std::move(ring), p};
}

Def::In mapped(Draw& draw, Def::In in) {
  const LatticeMap map(draw);
  in.polygon = map(std::move(in.polygon));
  in.p = map(in.p);
  for (std::size_t i = 0; in.holes && i < in.holes->size(); ++i) {
    (*in.holes)[i] = map((*in.holes)[i]);
  }
  return in;
}

Def::In any_case(Draw& draw) {
  return draw.one_in(2) ? with_any_point(draw, free_polygon(draw))
                        : with_grid_point(draw, grid_polygon(draw));
}

/// Most test rays run along x, and some along y.
Def::In level_with_a_corner(Draw& draw, Def::In in) {
  const V2 corner = in.polygon[draw.index(in.polygon.size())];
  in.p = draw.one_in(4) ? V2{corner.x, in.p.y} : V2{in.p.x, corner.y};
  return in;
}

/// On the line of an edge, and `inside` that edge or beyond one of its ends.
Def::In in_line_with_edge(Draw& draw, bool inside) {
  Ring ring = grid_polygon(draw);
  const std::size_t edge = draw.index(ring.size());
  const V2 along = after(ring, edge) - ring[edge];
  int steps = std::gcd(static_cast<int>(along.x), static_cast<int>(along.y));
  if (steps <= 1) {
    steps = draw.integer(2, 3);
    std::transform(ring.begin(), ring.end(), ring.begin(), [=](V2 p) { return p * steps; });
  }

  const V2 whole = after(ring, edge) - ring[edge];
  const int beyond = draw.integer(1, 3);
  const int taken = inside ? draw.integer(1, steps - 1) : draw.pick({-beyond, steps + beyond});
  const V2 p = ring[edge] + V2{whole.x / steps, whole.y / steps} * taken;
  return mapped(draw, {std::move(ring), p});
}

Def::In at_corner(Draw& draw) {
  Def::In in = any_case(draw);
  in.p = in.polygon[draw.index(in.polygon.size())];
  return in;
}

/// The point is rounded off the edge, or moved by any small share of it.
Def::In near_an_edge(Draw& draw, Ring ring) {
  const std::size_t edge = draw.index(ring.size());
  const V2 along = after(ring, edge) - ring[edge];
  const V2 on = ring[edge] + along * draw.real(0, 1);
  return {std::move(ring), on + V2{-along.y, along.x} * (draw.one_in(3) ? draw.slight() : 0)};
}

Def::In near_a_corner(Draw& draw) {
  Def::In in = at_corner(draw);
  in.p = draw.one_in(2) ? V2{draw.nudged(in.p.x), draw.nudged(in.p.y)}
                        : in.p + draw.point2() * draw.slight();
  return in;
}

/// The middle of a five-pointed star, or of an outline that goes round twice.
Def::In circled_twice(Draw& draw) {
  if (draw.one_in(2)) {
    const Ring star = around_circle(draw, 5, 2);
    const V2 middle = std::accumulate(star.begin(), star.end(), V2{},
                                      [](V2 sum, V2 corner) { return sum + corner * 0.2L; });
    return {star, middle + (star[1] - middle) * draw.real(-0.25L, 0.25L)};
  }
  const Ring loops{{-4, -3}, {5, -4}, {2, 6}, {-3, -2}, {3, -2}, {0, 4}};
  return mapped(draw, {loops, {draw.sign(), draw.pick<Number>({-1, 0})}});
}

void turn_some_round(Draw& draw, ops::Rings<Number>& rings) {
  for (Ring& ring : rings) {
    if (draw.one_in(2)) {
      std::reverse(ring.begin(), ring.end());
    }
  }
}

/// Triangles around the middles of the quarters of a square. The point is in the first.
Def::In in_a_hole(Draw& draw) {
  std::array<V2, 4> middles{{{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}};
  draw.shuffle(middles);
  const auto reach = [&]() -> Number { return draw.integer(2, 4); };

  ops::Rings<Number> holes(static_cast<std::size_t>(draw.integer(1, 3)));
  for (std::size_t i = 0; i < holes.size(); ++i) {
    holes[i] = moved({{-reach(), -reach()}, {reach(), -reach()}, {1, reach()}}, middles[i]);
  }
  turn_some_round(draw, holes);
  draw.shuffle(holes);
  return mapped(draw, {{{-10, -10}, {10, -10}, {10, 10}, {-10, 10}}, middles[0], holes});
}

/// Cells of a square, whole or halved, which share corners and edges with each other and with it.
Def::In among_touching_holes(Draw& draw) {
  constexpr int side = 3;
  constexpr Number cell = 4;
  const auto square = [](Number size) { return Ring{{0, 0}, {size, 0}, {size, size}, {0, size}}; };

  ops::Rings<Number> holes;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      if (draw.one_in(3)) {
        Ring& hole = holes.emplace_back(moved(square(cell), {cell * column, cell * row}));
        std::rotate(hole.begin(), hole.begin() + draw.integer(0, 3), hole.end());
        hole.resize(draw.pick<std::size_t>({3, 4}));
      }
    }
  }
  turn_some_round(draw, holes);

  Def::In in = with_grid_point(draw, square(side * cell));
  in.holes = std::move(holes);
  return mapped(draw, std::move(in));
}

/// The even-odd rule does not ask that a hole be inside.
Def::In with_any_holes(Draw& draw) {
  Def::In in = with_any_point(draw, free_polygon(draw));
  in.holes.emplace(draw.index(3));
  for (Ring& hole : *in.holes) {
    hole = scattered(draw, draw.integer(3, 4));
  }
  return in;
}

Def::In on_a_map(Draw& draw) {
  Ring ring = draw.one_in(2) ? free_polygon(draw) : grid_polygon(draw);
  ring = moved(std::move(ring), map_offset(draw));
  return draw.one_in(2) ? with_any_point(draw, std::move(ring))
                        : near_an_edge(draw, std::move(ring));
}

Def::In with_few_corners(Draw& draw) {
  Def::In in{scattered_on_grid(draw, draw.integer(0, 2)), draw.small2()};
  if (!in.polygon.empty() && draw.one_in(2)) {
    in.p = (in.polygon.front() + in.polygon.back()) * 0.5L;
  }
  if (draw.one_in(3)) {
    in.holes = {std::exchange(in.polygon, grid_polygon(draw))};
  }
  return in;
}

/// Long enough for code that takes corners in blocks.
Def::In with_many_corners(Draw& draw) {
  const int count = draw.one_in(6) ? draw.integer(256, 300) : draw.integer(10, 70);
  Ring ring = draw.one_in(2) ? around_circle(draw, count) : free_polygon(draw, count);
  if (draw.one_in(4)) {
    return near_an_edge(draw, std::move(ring));
  }

  Def::In in = with_any_point(draw, std::move(ring));
  if (draw.one_in(4)) {
    in.p = in.polygon[draw.index(in.polygon.size())];
  }
  return draw.one_in(2) ? level_with_a_corner(draw, std::move(in)) : in;
}

}  // namespace

V2 anywhere_about(Draw& draw, const Ring& ring) {
  const Box box(ring);
  const auto between = [&](Number low, Number high) {
    return low + (high - low) * draw.real(-0.125L, 1.125L);
  };
  return {between(box.low.x, box.high.x), between(box.low.y, box.high.y)};
}

std::span<const Family<Def::In>> families() {
  static constexpr auto all = std::to_array<Family<Def::In>>({
      {"random", [](Draw& draw) { return with_any_point(draw, free_polygon(draw)); }},
      {"grid", [](Draw& draw) { return with_grid_point(draw, grid_polygon(draw)); }},
      {level_with_corner, [](Draw& draw) { return level_with_a_corner(draw, any_case(draw)); }},
      {"along_edge", [](Draw& draw) { return in_line_with_edge(draw, false); }},
      {on_edge, [](Draw& draw) { return in_line_with_edge(draw, true); }},
      {on_corner, at_corner},
      {"near_edge", [](Draw& draw) { return near_an_edge(draw, free_polygon(draw)); }},
      {"near_corner", near_a_corner},
      {"repeated_corners",
       [](Draw& draw) {
         return mapped(draw, with_grid_point(draw, with_repeats(draw, grid_polygon(draw))));
       }},
      {"self_crossing",
       [](Draw& draw) {
         return draw.one_in(2) ? with_any_point(draw, scattered(draw, draw.integer(4, 8)))
                               : with_grid_point(draw, scattered_on_grid(draw, draw.integer(3, 8)));
       }},
      {wound_twice, circled_twice},
      {in_hole, in_a_hole},
      {"touching_holes", among_touching_holes},
      {"any_holes", with_any_holes},
      {"sliver", [](Draw& draw) { return near_an_edge(draw, sliver(draw)); }},
      {"map", on_a_map},
      {few_corners, with_few_corners},
      {"many_corners", with_many_corners},
  });
  return all;
}

}  // namespace plumbline::properties::point_in_polygon_2d
