// The library does not offer this operation. A reply's rings are read by the even-odd rule, and any
// rings that enclose the right region are right.
//
// A missing or extra piece may reach 1 ulp from the edges of `a` and `b` under `exact`, and 64 ulps
// under `stable`. Ulps are those of the largest coordinate.

#include "properties/polygons/regions.hpp"

namespace plumbline::properties::polygon_boolean_2d {
namespace {

using namespace regions;
using Def = Definition<ops::PolygonBoolean2d>;

constexpr InputClass crossing{"crossing", "outlines that cross"};
constexpr InputClass identical{"identical", "two polygons with one outline"};
constexpr InputClass shared_edge{"shared_edge", "polygons that share part of an edge"};
constexpr InputClass corner_on_outline{"corner_on_outline",
                                       "a corner on the other polygon's outline"};
constexpr InputClass nested{"nested", "one polygon inside the other"};
constexpr InputClass apart{"apart", "polygons that are apart"};

/// Each crossing is a corner of the result, and no reply can list more corners than this.
constexpr std::size_t most_crossings = ops::max_list;

/// A corner that is correctly rounded is within 0.71 ulps of where it belongs.
constexpr double region_ulps = 1;

Boolean operation_of(const Def::In& in) { return static_cast<Boolean>(in.operation); }

std::optional<Arrangement> overlay_of(const Def::In& in) {
  return arrangement_of(edges_of_both(in.a, in.b), 2 * most_crossings);
}

bool is_border(const Arc& arc, Boolean operation) {
  return is_in_result(operation, arc.above) != is_in_result(operation, arc.below);
}

std::string_view malformed(const Def::In& in) {
  if (in.operation < 0 || in.operation > static_cast<int>(Boolean::only_first)) {
    return "operation: must be 0 (intersection), 1 (union) or 2 (difference)";
  }

  // Two edges make at most one node, and a node is at most two corners of the result.
  const std::size_t edges = in.a.size() + in.b.size();
  if (edges * edges <= ops::max_list || !all_finite(pack(in).numbers)) {
    return "";
  }
  const std::optional<Arrangement> cut = overlay_of(in);
  const auto in_result = [&](const Arc& arc) { return is_border(arc, operation_of(in)); };
  return cut && std::ranges::count_if(cut->arcs, in_result) <= ops::max_list
             ? ""
             : "a, b: their crossings or the result's corners are over the limit of 100,000";
}

InputClass class_of(const Arrangement& cut) {
  const auto is_shared = [](const Arc& arc) { return arc.edges == 2; };
  if (std::ranges::any_of(cut.arcs, is_shared)) {
    return std::ranges::all_of(cut.arcs, is_shared) ? identical : shared_edge;
  }

  // Each point that the outlines have in common makes one more arc than nodes.
  const auto crossings =
      std::ranges::count_if(cut.nodes, [](const Node& node) { return node.crossing != nullptr; });
  if (std::ssize(cut.arcs) - std::ssize(cut.nodes) > crossings) {
    return corner_on_outline;
  }
  if (crossings != 0) {
    return crossing;
  }
  const auto is_under_both = [](const Arc& arc) { return arc.above == Winding{1, 1, 0}; };
  return std::ranges::any_of(cut.arcs, is_under_both) ? nested : apart;
}

/// The border of the result as loops of nodes, none of which comes to a node twice.
std::vector<std::vector<std::size_t>> loops_of(const Arrangement& cut, Boolean operation) {
  std::vector<std::vector<std::size_t>> ways_on(cut.nodes.size());
  for (const Arc& arc : cut.arcs) {
    if (is_border(arc, operation)) {
      const bool above = is_in_result(operation, arc.above);
      ways_on[above ? arc.left : arc.right].push_back(above ? arc.right : arc.left);
    }
  }

  std::vector<std::vector<std::size_t>> loops;
  std::vector<std::size_t> path;
  std::vector<bool> on_path(cut.nodes.size());
  for (std::size_t start = 0; start < ways_on.size(); ++start) {
    for (std::size_t node = start; !ways_on[node].empty();) {
      path.push_back(node);
      on_path[node] = true;
      node = ways_on[path.back()].back();
      ways_on[path.back()].pop_back();

      std::vector<std::size_t> loop;
      for (; on_path[node]; path.pop_back()) {
        on_path[path.back()] = false;
        loop.push_back(path.back());
      }
      if (!loop.empty()) {
        loops.emplace_back(loop.rbegin(), loop.rend());
      }
    }
  }
  return loops;
}

Vec2<Expected> rounded(const Node& node, const Precision& precision) {
  if (!node.crossing) {
    return {node.at.x, node.at.y};
  }
  const auto& [x, y, w] = *node.crossing;
  return precision.rounded(std::array{Ratio(x, w), Ratio(y, w)});
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const std::optional<Arrangement> cut =
      valid_polygon({in.a}) && valid_polygon({in.b}) ? overlay_of(in) : std::nullopt;
  if (!cut) {
    return {not_simple, {}, Demand::nothing};
  }

  ops::Rings<Expected> rings;
  for (const std::vector<std::size_t>& loop : loops_of(*cut, operation_of(in))) {
    rings.emplace_back();
    for (const std::size_t node : loop) {
      rings.back().push_back(rounded(cut->nodes[node], precision));
    }
  }
  return {class_of(*cut), {std::move(rings)}};
}

/// Empty if the reply is tangled. It must have rings.
const std::optional<BooleanFlaws>& flaws_of(const Def::Seen& facts) {
  return examined(facts, [](const Def::Seen& seen) {
    std::size_t corners = 0;
    for (const Ring& ring : seen.right.rings.value_or(Rings())) {
      corners += ring.size();
    }
    return boolean_flaws(seen.in.a, seen.in.b, operation_of(seen.in), *seen.got.rings, corners);
  });
}

Measured untangled(const Def::Seen& seen) {
  return seen.got.rings ? all_or_nothing(flaws_of(seen).has_value()) : std::nullopt;
}

/// The error is how far the pieces reach from the edges of the input.
template <Flaw BooleanFlaws::*Which>
Measured without(const Def::Seen& seen) {
  if (!seen.got.rings) {
    return {};
  }
  const std::optional<BooleanFlaws>& flaws = flaws_of(seen);
  return flaws ? Measured({((*flaws).*Which).deepest.depth, extent_of_all({seen.in.a, seen.in.b}),
                           region_ulps})
               : std::nullopt;
}

/// An intersection or a union has the same corners whichever polygon comes first.
Holds swapped(const Def::In& in, const Def::Out& out, Caller& caller) {
  if (operation_of(in) == Boolean::only_first) {
    return {};
  }
  const auto other = caller.run<ops::PolygonBoolean2d>({in.b, in.a, in.operation});
  const auto sorted_coordinates = [](const Def::Out& result) {
    const Record record = pack(result);
    std::vector<Number> numbers = record.numbers;
    numbers.resize(record.slots[0].count);
    std::sort(numbers.begin(), numbers.end());
    return numbers;
  };
  return other ? Holds(sorted_coordinates(*other) == sorted_coordinates(out)) : Holds();
}

Rings stars(Draw& draw) {
  return {plain_outline(draw, draw.integer(4, 9)), plain_outline(draw, draw.integer(4, 9))};
}

Rings free_pair(Draw& draw) {
  return {free_outline(draw, draw.integer(3, 9)), free_outline(draw, draw.integer(3, 9))};
}

Rings grid_pair(Draw& draw) { return {any_grid_outline(draw), any_grid_outline(draw)}; }

Rings boxes(Draw& draw) {
  const auto box = [&] {
    const V2 low = grid_point(draw, 2);
    return box_outline(low, low + grid_point(draw, 2) + V2{1, 1});
  };
  return {box(), box()};
}

/// Two bars that cross, well away from each other's corners.
Rings crossed_bars(Draw& draw) {
  const auto corner = [&](Number x, Number y) { return V2{x, y} + grid_point(draw, 1); };
  return {{corner(-8, -3), corner(7, -3), corner(7, 2), corner(-8, 2)},
          {corner(-3, -8), corner(2, -8), corner(2, 7), corner(-3, 7)}};
}

Rings twins(Draw& draw) {
  const Ring ring = scaled(any_grid_outline(draw), 4);
  return {ring, draw.one_in(2) ? ring : with_straight_corners(ring, draw)};
}

/// A polygon, and a triangle that has `Shared` corners on the line of one of its edges.
template <int Shared>
Rings attached(Draw& draw) {
  const Ring ring = scaled(any_grid_outline(draw), 4);
  const std::size_t edge = draw.index(ring.size());
  const V2 quarter = (ring[(edge + 1) % ring.size()] - ring[edge]) * 0.25L;
  const auto off_the_grid = [&] { return grid_point(draw, 8) * 4 - V2{1, 2}; };

  const int first = draw.integer(Shared == 2 ? -1 : 0, 3);
  const V2 second =
      Shared == 2 ? ring[edge] + quarter * draw.integer(std::max(first, 0) + 1, 5) : off_the_grid();
  return {ring, {ring[edge] + quarter * first, second, off_the_grid()}};
}

/// The two sides of a chain of corners, as with neighbours on a map. One may have more corners.
Rings neighbours(Draw& draw) {
  Ring chain;
  for (int x = draw.integer(-20, -8); x < 12; x += 4 * draw.integer(1, 2)) {
    chain.push_back({static_cast<Number>(x), 4.0L * draw.integer(-2, 2)});
  }
  const auto closed_at = [&](Number y) {
    Ring ring = chain;
    ring.insert(ring.end(), {{chain.back().x, y}, {chain.front().x, y}});
    return ring;
  };
  const Ring other = closed_at(draw.pick({-12, -12, 16}));
  return {closed_at(12), draw.one_in(2) ? other : with_straight_corners(other, draw)};
}

Rings enclosed(Draw& draw) { return {any_grid_outline(draw), box_outline({-5, -5}, {9, 9})}; }

Rings separate(Draw& draw) {
  return {any_grid_outline(draw), moved(any_grid_outline(draw), {13, 0})};
}

/// Their union has holes, and their intersection many parts.
Rings combs(Draw& draw) {
  Ring across = comb_outline(draw, draw.integer(2, 3));
  std::transform(across.begin(), across.end(), across.begin(), [](V2 p) { return V2{p.y, p.x}; });
  return {comb_outline(draw, draw.integer(2, 4)), moved(across, draw.small2() * 0.5L)};
}

Rings spirals(Draw& draw) {
  const Ring spiral = spiral_outline(draw.integer(1, 2));
  const V2 offset = draw.small2() * 0.5L;
  return {spiral, moved(scaled(spiral, draw.sign()), offset)};
}

Rings untidy(Draw& draw) {
  return {with_repeats(scaled(any_grid_outline(draw), 4), draw),
          with_straight_corners(scaled(any_grid_outline(draw), 4), draw)};
}

Rings any_pair(Draw& draw) {
  return draw.pick({grid_pair, twins, attached<1>, attached<2>, neighbours, combs})(draw);
}

Def::Build drawn(Rings (*shapes)(Draw&), Placing placing) {
  return [=](Draw& draw) {
    Rings pair = first_valid(
        [&] { return placed(shapes(draw), placing, draw); },
        [](const Rings& two) { return valid_polygon({two[0]}) && valid_polygon({two[1]}); });
    draw.shuffle(pair);
    return Def::In{pair[0], pair[1], draw.integer(0, 2)};
  };
}

Def::In with_a_bow_tie(Draw& draw) {
  Rings pair = boxes(draw);
  std::swap(pair[0][0], pair[0][1]);
  draw.shuffle(pair);
  return {pair[0], pair[1], draw.integer(0, 2)};
}

}  // namespace

Operation define() {
  return Def("The intersection, union or difference of two polygons. Only other people's code is "
             "checked.",
             answer)
      .by_certificate()
      .bounded(region_ulps, "the largest coordinate, from an edge of the input")
      .cost(30)
      .range({"operation"}, {0, static_cast<int>(Boolean::only_first)})
      .malformed(malformed)
      .regime("random", drawn(stars, Placing::as_given))
      .regime("odd_shapes", drawn(free_pair, Placing::as_given))
      .regime("grid", drawn(grid_pair, Placing::exactly))
      .regime("near_grid", drawn(grid_pair, Placing::nudged))
      .regime("boxes", drawn(boxes, Placing::exactly))
      .regime("near_boxes", drawn(boxes, Placing::nudged))
      .regime(crossing, drawn(crossed_bars, Placing::exactly))
      .regime(identical, drawn(twins, Placing::exactly))
      .regime("near_identical", drawn(twins, Placing::nudged))
      .regime("jittered_twins", drawn(twins, Placing::jittered))
      .regime(shared_edge, drawn(attached<2>, Placing::exactly))
      .regime("near_shared_edge", drawn(attached<2>, Placing::nudged))
      .regime("shared_border", drawn(neighbours, Placing::exactly))
      .regime("near_shared_border", drawn(neighbours, Placing::nudged))
      .regime(corner_on_outline, drawn(attached<1>, Placing::exactly))
      .regime("near_outline", drawn(attached<1>, Placing::nudged))
      .regime(nested, drawn(enclosed, Placing::exactly))
      .regime(apart, drawn(separate, Placing::exactly))
      .regime("combs", drawn(combs, Placing::exactly))
      .regime("spirals", drawn(spirals, Placing::exactly))
      .regime("extra_corners", drawn(untidy, Placing::exactly))
      .regime("jittered", drawn(any_pair, Placing::jittered))
      .regime("turned", drawn(any_pair, Placing::turned))
      .regime("sliver", drawn(any_pair, Placing::flattened))
      .regime("map_coordinates", drawn(any_pair, Placing::on_a_map))
      .regime(not_simple, with_a_bow_tie)
      .always("untangled", "gives rings whose edges cross too often to measure", untangled)
      .equation("missing_piece", "leaves out a piece of the result",
                without<&BooleanFlaws::missing>)
      .equation("extra_piece", "adds a piece to the result", without<&BooleanFlaws::extra>)
      .relation("swapped", "changes its result when the polygons are swapped", swapped)
      .in_world_units({"missing_piece", "extra_piece"})
      .fix({"identical", "shared_edge", "corner_on_outline"},
           "Outlines can meet without crossing. Split each edge at every corner that lies on it, "
           "merge the parts that coincide, and keep a part only if the result is on just one of "
           "its sides. Find those corners with an exact orientation test, and no epsilon.")
      .fix({"nested", "apart"},
           "Where the outlines never meet, test one corner of each against the other polygon. A "
           "difference may then need the second outline as a hole.")
      .fix(
          "A rounded crossing can land on the wrong side of a nearby edge, after which the tests "
          "contradict each other. Decide the order of crossings exactly, from the corners as "
          "given, and round only the output; or snap all the edges to one grid first.");
}

}  // namespace plumbline::properties::polygon_boolean_2d
