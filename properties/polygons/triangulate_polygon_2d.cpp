// The library does not offer this operation. A reply is right if its triangles tile the polygon.
// Their indices count from 0 through the polygon's corners, and then through each hole's.
//
// A triangle may have either winding, or no area. A corner may be left out, or lie on another
// triangle's edge. `exact` allows no wrong piece. Moving the corners by 4 ulps can flatten a sliver
// that is 12 ulps wide, so `stable` excuses a piece of that width, unless --strict-expected is
// given. Ulps are those of the largest coordinate.

#include <numeric>

#include "properties/polygons/regions.hpp"

namespace plumbline::properties::triangulate_polygon_2d {
namespace {

using namespace regions;
using Def = Definition<ops::TriangulatePolygon2d>;

constexpr InputClass convex{"convex", "a convex polygon"};
constexpr InputClass concave{"concave", "a concave polygon"};
constexpr InputClass straight_corner{"straight_corner", "a polygon with a straight corner"};
constexpr InputClass repeated_corner{"repeated_corner", "a polygon that repeats a corner"};
constexpr InputClass with_holes{"with_holes", "a polygon with a hole"};
constexpr InputClass touching_hole{"touching_hole", "a hole that touches another or the outline"};
constexpr InputClass cut_apart{"cut_apart", "touching holes that cut the polygon apart"};
constexpr InputClass bad_hole{
    "bad_hole", "a hole that is not simple, or not clear of the other rings' edges", false};

Rings rings_of(const Def::In& in) {
  Rings rings{in.polygon};
  if (in.holes) {
    rings.insert(rings.end(), in.holes->begin(), in.holes->end());
  }
  return rings;
}

/// The nodes that an arc sees straight above or below it form a chain, which makes a polygon with
/// the arc as its base. Those polygons tile the whole, and a convex corner of a chain is an ear.
std::vector<Triangle> some_tiling(const Arrangement& cut) {
  std::vector<Triangle> triangles;
  std::vector<std::vector<std::size_t>> chains(cut.arcs.size());
  const auto corner_of = [&](std::size_t node) { return static_cast<int>(cut.nodes[node].edge); };

  const auto extend = [&](std::vector<std::size_t>& chain, const Cell& cell, int ear_turn) {
    if (chain.empty()) {
      chain.push_back(cell.left);
    }
    for (; chain.size() > 1; chain.pop_back()) {
      std::array ear{chain[chain.size() - 2], chain.back(), cell.right};
      if (turn(cut.nodes[ear[0]].at, cut.nodes[ear[1]].at, cut.nodes[ear[2]].at) != ear_turn) {
        break;
      }
      std::swap(ear[0], ear[ear_turn < 0 ? 1 : 0]);
      triangles.push_back({corner_of(ear[0]), corner_of(ear[1]), corner_of(ear[2])});
    }
    chain.push_back(cell.right);
  };

  for (const Cell& cell : cut.cells) {
    if (cut.arcs[cell.lower].above == Winding{1, 0, 0}) {
      extend(chains[cell.lower], cell, -1);
      extend(chains[cell.upper], cell, 1);
    }
  }
  return triangles;
}

/// Rings that touch in a loop enclose a part of the polygon.
std::optional<InputClass> class_by_touches(const Arrangement& cut, const Rings& polygon) {
  std::vector<std::size_t> leaders(polygon.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t ring) {
    while (leaders[ring] != ring) {
      ring = leaders[ring] = leaders[leaders[ring]];
    }
    return ring;
  };

  const auto visits = rings_at_nodes(cut, polygon);
  for (std::size_t i = 1; i < visits.size(); ++i) {
    if (visits[i].first == visits[i - 1].first) {
      const std::size_t one = leader_of(visits[i - 1].second);
      const std::size_t other = leader_of(visits[i].second);
      if (one == other) {
        return cut_apart;
      }
      leaders[other] = one;
    }
  }
  return visits.size() > cut.nodes.size() ? std::optional(touching_hole) : std::nullopt;
}

InputClass class_of(const Arrangement& cut, const Rings& polygon) {
  if (std::ranges::any_of(cut.edges, [](const Edge& edge) { return edge.from == edge.to; })) {
    return repeated_corner;
  }
  if (polygon.size() > 1) {
    return class_by_touches(cut, polygon).value_or(with_holes);
  }

  const Ring& ring = polygon.front();
  std::array<bool, 3> turns{};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const int place = 1 + turn(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]);
    turns[static_cast<std::size_t>(place)] = true;
  }
  if (turns[1]) {
    return straight_corner;
  }
  return turns[0] && turns[2] ? concave : convex;
}

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  const Rings polygon = rings_of(in);
  if (const std::optional<Arrangement> cut = valid_polygon(polygon)) {
    return {class_of(*cut, polygon), {some_tiling(*cut)}};
  }
  return {in.holes && valid_polygon({in.polygon}) ? bad_hole : not_simple, {}, Demand::nothing};
}

/// A tiling that uses each of n corners has n + 2 h - 2 triangles, where h is the number of holes.
std::string_view malformed(const Def::In& in) {
  std::size_t count = in.polygon.size();
  for (const Ring& hole : in.holes.value_or(Rings())) {
    count += hole.size() + 2;
  }
  return count > ops::max_list + 2
             ? "holes: the polygon needs more than 100,000 triangles, which is the limit"
             : "";
}

Measured indices(const Def::Seen& seen) {
  const auto& triangles = seen.got.triangles;
  return triangles ? all_or_nothing(has_valid_indices(rings_of(seen.in), *triangles))
                   : std::nullopt;
}

/// Empty if the reply cannot be read, and holds nothing if it is tangled.
const std::optional<std::optional<TilingFlaws>>& flaws_of(const Def::Seen& facts) {
  return examined(facts, [](const Def::Seen& seen) {
    const Rings polygon = rings_of(seen.in);
    std::optional<std::optional<TilingFlaws>> flaws;
    if (seen.got.triangles && has_valid_indices(polygon, *seen.got.triangles)) {
      flaws.emplace(tiling_flaws(polygon, *seen.got.triangles));
    }
    return flaws;
  });
}

Measured untangled(const Def::Seen& seen) {
  const auto& flaws = flaws_of(seen);
  return flaws ? all_or_nothing(flaws->has_value()) : std::nullopt;
}

/// The error is the width of the widest piece.
template <Flaw TilingFlaws::*Which>
Measured without(const Def::Seen& seen) {
  const auto& flaws = flaws_of(seen);
  if (!flaws || !*flaws) {
    return {};
  }
  return exactly(2 * ((**flaws).*Which).deepest.depth, extent_of_all({seen.in.polygon}));
}

Holds reversed(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other =
      caller.run<ops::TriangulatePolygon2d>({{in.polygon.rbegin(), in.polygon.rend()}, in.holes});
  return other && other->triangles && out.triangles
             ? Holds(other->triangles->size() == out.triangles->size())
             : Holds();
}

Rings plain(Draw& draw) { return {any_grid_outline(draw)}; }
Rings straight(Draw& draw) {
  return {with_straight_corners(scaled(any_grid_outline(draw), 4), draw)};
}
Rings comb(Draw& draw) { return {comb_outline(draw, draw.integer(2, 7))}; }
Rings spiral(Draw& draw) { return {spiral_outline(draw.integer(1, 3))}; }

/// Corners on a parabola are in convex position.
Rings arch(Draw& draw) {
  Ring ring;
  for (int x = -5; x <= 5; x += draw.integer(1, 4)) {
    ring.push_back({static_cast<Number>(x), static_cast<Number>(x * x)});
  }
  return {ring};
}

enum class Touch : std::uint8_t { nowhere, once, thrice, anyhow };

/// A hole in a triangle of a tiling is clear of all others, but at the triangle's border.
Ring hole_in(std::array<V2, 3> corners, Touch touch, Draw& draw) {
  draw.shuffle(corners);
  const auto [a, b, c] = corners;
  if (touch == Touch::thrice || (touch == Touch::anyhow && draw.one_in(4))) {
    return {(a + b) * 0.5L, (b + c) * 0.5L, (c + a) * 0.5L};
  }
  const auto near = [sum = a + b + c](V2 corner) { return (sum + corner) * 0.25L; };
  const V2 first = touch == Touch::nowhere ? near(a) : draw.pick({a, (a + b) * 0.5L});
  return {first, near(b), touch == Touch::anyhow ? draw.pick({near(c), c}) : near(c)};
}

Rings pierced(const Ring& outline, Touch touch, Draw& draw) {
  Rings polygon{outline};
  const std::optional<Arrangement> cut = valid_polygon(polygon);
  std::vector<Triangle> places = cut ? some_tiling(*cut) : std::vector<Triangle>();
  draw.shuffle(places);
  places.resize(std::min(places.size(), touch == Touch::anyhow ? 6 : 1 + draw.index(4)));

  const auto corner = [&](int index) { return outline[static_cast<std::size_t>(index)]; };
  for (const auto& [i, j, k] : places) {
    polygon.push_back(hole_in({corner(i), corner(j), corner(k)}, touch, draw));
  }
  return polygon;
}

template <Touch HowOften>
Rings holed(Draw& draw) {
  return pierced(scaled(any_grid_outline(draw), 4), HowOften, draw);
}

/// Holes in rows and columns, so that a bridge from one to the outline runs through the corners of
/// others. With a `Pitch` of 2, neighbours touch.
template <int Pitch>
Rings windows(Draw& draw) {
  const int columns = draw.integer(2, 4);
  const int rows = draw.integer(1, 3);
  const bool squares = draw.one_in(2);
  Rings polygon{box_outline({-2, -2}, V2{columns - 1.0L, rows - 1.0L} * Pitch + V2{2, 2})};
  for (int place = 0; place < columns * rows; ++place) {
    const int row = place / columns;
    const int column = place % columns;
    const bool shares_no_edge = !squares || Pitch > 2 || (row + column) % 2 == 0;
    if (shares_no_edge && (place == 0 || !draw.one_in(4))) {
      polygon.push_back(
          moved(squares ? box_outline({-1, -1}, {1, 1}) : Ring{{1, 0}, {0, 1}, {-1, 0}, {0, -1}},
                V2{static_cast<Number>(column), static_cast<Number>(row)} * Pitch));
    }
  }
  return polygon;
}

Rings repeating(Draw& draw) {
  Rings polygon = draw.one_in(3) ? holed<Touch::nowhere>(draw) : plain(draw);
  Ring& ring = polygon[draw.index(polygon.size())];
  ring = with_repeats(ring, draw);
  return polygon;
}

Rings any_shape(Draw& draw) {
  return draw.pick({plain, straight, comb, spiral, holed<Touch::nowhere>, windows<3>})(draw);
}

/// Some libraries switch to a spatial index at 80 corners.
Rings many_corners(Draw& draw) {
  return {draw.one_in(2) ? comb_outline(draw, 28) : free_outline(draw, draw.integer(81, 100))};
}

Def::In input_of(const Rings& polygon) {
  return {polygon.front(), polygon.size() > 1
                               ? std::optional(Rings(polygon.begin() + 1, polygon.end()))
                               : std::nullopt};
}

Def::Build drawn(Rings (*shape)(Draw&), Placing placing) {
  return [=](Draw& draw) {
    return input_of(
        first_valid([&] { return placed(shape(draw), placing, draw); },
                    [](const Rings& polygon) { return valid_polygon(polygon).has_value(); }));
  };
}

Rings star(Draw& draw) { return {plain_outline(draw, draw.integer(4, 14))}; }
Rings free_shape(Draw& draw) { return {free_outline(draw, draw.integer(4, 14))}; }
Rings free_holed(Draw& draw) { return pierced(free_shape(draw).front(), Touch::nowhere, draw); }

Def::In scrambled(Draw& draw) {
  Ring ring = grown_outline(draw, 4, 8);
  ring.push_back(ring[1]);
  return {ring, {}};
}

Def::In with_stray_hole(Draw& draw) {
  const Ring outline = any_grid_outline(draw);
  return input_of({outline, moved(outline, draw.small2())});
}

}  // namespace

Operation define() {
  return Def("Triangles that tile a polygon with holes. Only other people's code is checked.",
             answer)
      .by_certificate()
      .cost(20)
      .malformed(malformed)
      .regime("random", drawn(star, Placing::as_given))
      .regime("odd_shapes", drawn(free_shape, Placing::as_given))
      .regime("grid", drawn(plain, Placing::exactly))
      .regime("turned_grid", drawn(plain, Placing::turned))
      .regime("near_grid", drawn(plain, Placing::nudged))
      .regime(convex, drawn(arch, Placing::exactly))
      .regime(straight_corner, drawn(straight, Placing::exactly))
      .regime("near_straight", drawn(straight, Placing::nudged))
      .regime(repeated_corner, drawn(repeating, Placing::exactly))
      .regime("near_repeated", drawn(repeating, Placing::nudged))
      .regime("comb", drawn(comb, Placing::exactly))
      .regime(concave, drawn(spiral, Placing::exactly))
      .regime(with_holes, drawn(holed<Touch::nowhere>, Placing::exactly))
      .regime("random_holes", drawn(free_holed, Placing::as_given))
      .regime("holes_in_rows", drawn(windows<3>, Placing::exactly))
      .regime(touching_hole, drawn(holed<Touch::once>, Placing::exactly))
      .regime("touching_in_rows", drawn(windows<2>, Placing::exactly))
      .regime("near_touching", drawn(holed<Touch::once>, Placing::nudged))
      .regime(cut_apart, drawn(holed<Touch::thrice>, Placing::exactly))
      .regime("many_touches", drawn(holed<Touch::anyhow>, Placing::exactly))
      .regime("jittered", drawn(any_shape, Placing::jittered))
      .regime("turned", drawn(any_shape, Placing::turned))
      .regime("sliver", drawn(any_shape, Placing::flattened))
      .regime("map_coordinates", drawn(any_shape, Placing::on_a_map))
      .regime("many_corners", drawn(many_corners, Placing::turned))
      .regime(not_simple, scrambled)
      .regime(bad_hole, with_stray_hole)
      .always("indices", "gives an index that is no corner's", indices)
      .always("untangled", "gives triangles whose edges cross too often to measure", untangled)
      .equation("outside", "puts a triangle outside the polygon", without<&TilingFlaws::outside>)
      .equation("overlap", "gives triangles that overlap", without<&TilingFlaws::overlap>)
      .equation("gap", "leaves a gap", without<&TilingFlaws::gap>)
      .relation("reversed", "gives another number of triangles for the outline reversed", reversed)
      .in_world_units({"outside", "overlap", "gap"})
      .fix({"indices"},
           "Count the outline's corners from 0, and go on through each hole's in the order "
           "given. Keep a corner's first index when you reverse a ring or drop repeats.")
      .fix({"repeated_corner"},
           "Drop each corner that equals the one before it, the last against the first too, "
           "before you look for ears. An edge of no length has no direction to test.")
      .fix({"touching_hole", "cut_apart"},
           "Where rings touch, two corners share a position. Join the rings at that point in "
           "place of a bridge, split an edge that a corner lies on, and tell corners at one "
           "position apart by the wedge between their edges.")
      .fix({"with_holes"},
           "A bridge to a hole must cross no edge and pass through no corner, and it must end at "
           "the copy of a corner whose wedge it enters. Decide each with an exact orientation "
           "test.")
      .fix(
          "An ear must turn strictly the polygon's way, and have no other corner inside it or on "
          "its diagonal. Decide both with an exact orientation test, such as plumbline::orient_2d, "
          "and with no epsilon. Take the polygon's sense from the turn at its leftmost corner.");
}

}  // namespace plumbline::properties::triangulate_polygon_2d
