// Under `stable`, a hull may start anywhere, run either way, repeat a corner and keep points inside
// its edges. Three equations judge it, to 64 ulps of the largest coordinate, though `input_points`
// may pass a corner that is up to 128 ulps off. Integers get no allowance.

#include "properties/polygons/hulls.hpp"

namespace plumbline::properties::convex_hull_2d {
namespace {

using Def = Definition<ops::ConvexHull2d>;
using namespace outlines;

constexpr InputClass spread{"spread", "points with none inside an edge of their hull"};
constexpr InputClass point_on_edge{"point_on_edge", "a point inside an edge of the hull"};
constexpr InputClass repeated_points{"repeated_points", "points that repeat"};
constexpr InputClass collinear{"collinear", "points that are all in line"};
constexpr InputClass all_equal{"all_equal", "points that are all equal"};
constexpr InputClass few_points{"few_points", "under three points", false};

/// For `exact`, which then judges by the equations alone, as `stable` always does.
constexpr Convention any_order{"any_order", 1, 1, {}};

/// The allowance of `stable`, which is as far as a corner's input point has to be looked for.
constexpr Number search_ulps = 64;

InputClass class_of(const Def::In& in, const Hull& hull) {
  if (in.points.size() < 3) {
    return few_points;
  }
  if (hull.corners.size() < 3) {
    return hull.corners.size() == 1 ? all_equal : collinear;
  }
  if (hull.has_repeated_points) {
    return repeated_points;
  }
  return hull.has_point_inside_edge ? point_on_edge : spread;
}

Def::ExactAnswer answer(const Def::In& in, const Precision&, Conventions followed) {
  const Hull hull(in.points);
  if (any_order.in(followed)) {
    return {class_of(in, hull), {}, Demand::any_answer};
  }

  std::vector<Vec2<Expected>> corners;
  corners.reserve(hull.corners.size());
  for (const V2 corner : hull.corners) {
    corners.push_back({corner.x + 0.0L, corner.y + 0.0L});
  }

  // With no numbers, an empty list would otherwise count as no answer.
  return {class_of(in, hull),
          {std::move(corners)},
          in.points.empty() ? Demand::any_answer : Demand::answer};
}

/// `distance` is asked only about two lists of corners that differ, and neither of which is empty.
template <class Distance>
Measured measured(const Def::Seen& seen, Number if_empty, const Distance& distance) {
  if (!seen.got.hull) {
    return {};
  }
  const Ring& got = *seen.got.hull;
  const Ring right = seen.right.hull ? *seen.right.hull : Hull(seen.in.points).corners;
  const Number size = Box(right).largest();
  if (std::equal(got.begin(), got.end(), right.begin(), right.end(),
                 [](V2 a, V2 b) { return a == b; })) {
    return exactly(0, size);
  }
  return exactly(got.empty() || right.empty() ? if_empty : distance(got, right), size);
}

Measured from_the_input(const Def::Seen& seen) {
  return measured(seen, 0, [&](const Ring& got, const Ring& right) {
    const Number cell = search_ulps * seen.precision.ulp(Box(right).largest());
    return stray_distance(got, seen.in.points, cell);
  });
}

/// No corners are no nearer to a far or a tiny hull than to any other.
Measured holds_every_point(const Def::Seen& seen) {
  const Number size = Box(seen.in.points).largest();
  return measured(seen, size == 0 ? 1 : size, left_out_distance);
}

Measured in_convex_order(const Def::Seen& seen) { return measured(seen, 0, disorder_distance); }

Holds reordered(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::ConvexHull2d>({{in.points.rbegin(), in.points.rend()}});
  if (!other || !other->hull || !out.hull) {
    return {};
  }
  return std::ranges::equal(*other->hull, *out.hull, [](V2 a, V2 b) { return a == b; });
}

/// A triangle or a square on a grid, with further grid points on its edges and inside.
Ring with_points_on_edges(Draw& draw) {
  const int side = draw.integer(2, 4);
  const bool square = draw.one_in(2);
  Ring points;
  for (int x = 0; x <= side; ++x) {
    for (int y = 0; y <= (square ? side : side - x); ++y) {
      if ((x % side == 0 && y % side == 0) || draw.one_in(square ? 3 : 2)) {
        points.push_back({static_cast<Number>(x), static_cast<Number>(y)});
      }
    }
  }
  return LatticeMap(draw)(std::move(points));
}

/// Rounded from points on the edges between two or three others.
Ring along_edges(Draw& draw, int corners) {
  const Ring ends = scattered(draw, corners);
  Ring points = ends;
  for (int more = draw.integer(2, 7); more > 0; --more) {
    const std::size_t edge = draw.index(ends.size());
    points.push_back(ends[edge] + (after(ends, edge) - ends[edge]) * draw.real(0, 1));
  }
  return points;
}

Ring with_twins(Draw& draw, bool nudged) {
  Ring points = draw.one_in(2) ? scattered(draw, draw.integer(3, 6))
                               : scattered_on_grid(draw, draw.integer(4, 6));
  for (int twins = draw.integer(1, 5); twins > 0; --twins) {
    const V2 point = points[draw.index(points.size())];
    points.push_back(nudged ? V2{draw.nudged(point.x), draw.nudged(point.y)} : point);
  }
  return points;
}

/// A grid that has been turned by right angles in floating point, so that its rows and columns are
/// straight but for a residue such as cos(pi / 2).
Ring with_residues(Draw& draw) {
  const Number unit = is_integer(draw.type()) ? draw.lattice() : draw.real(0.05L, 1);
  const Number residue = ulp_of(draw.type(), unit) / draw.pick({1, 2, 8});
  const auto coordinate = [&] {
    return unit * draw.integer(-1, 1) + residue * draw.integer(-1, 1);
  };

  Ring points(static_cast<std::size_t>(draw.integer(6, 12)));
  std::generate(points.begin(), points.end(), [&] { return V2{coordinate(), coordinate()}; });
  return points;
}

Ring in_line(Draw& draw) {
  const V2 step = draw.one_in(3) ? draw.pick<V2>({{1, 0}, {0, 1}}) : draw.step2();
  const V2 origin = draw.lattice2();
  Ring points(static_cast<std::size_t>(draw.integer(3, 7)));
  std::generate(points.begin(), points.end(), [&] { return origin + step * draw.small(); });
  return points;
}

Ring on_a_map(Draw& draw) {
  Ring points = is_integer(draw.type()) ? grid_polygon(draw) : scattered(draw, draw.integer(4, 10));
  return moved(std::move(points), map_offset(draw));
}

/// Enough for code that divides and conquers, or sorts long lists another way.
Ring many(Draw& draw) {
  const int count = draw.integer(20, 64);
  if (draw.one_in(3)) {
    return around_circle(draw, count);
  }
  return draw.one_in(2) ? scattered(draw, count) : scattered_on_grid(draw, count);
}

/// Half of the lists stay in the order in which they were built, which is often a sorted one.
template <class Build>
Def::Build in_any_order(Build build) {
  return [build](Draw& draw) {
    Def::In in{build(draw)};
    if (draw.one_in(2)) {
      draw.shuffle(in.points);
    }
    return in;
  };
}

}  // namespace

Operation define() {
  return Def("The corners of the convex hull of points in the plane.", answer, {any_order})
      .also_integers(2)
      .cost(16)
      .not_unique({spread, point_on_edge, repeated_points, collinear, all_equal, few_points})
      // A hull that keeps a point inside an edge has another count, and is as good.
      .on_boundary([](const Record&, const Record&) { return false; })
      .regime(spread, in_any_order([](Draw& draw) { return scattered(draw, draw.integer(3, 12)); }))
      .regime("grid",
              in_any_order([](Draw& draw) { return scattered_on_grid(draw, draw.integer(3, 12)); }))
      .regime(point_on_edge, in_any_order(with_points_on_edges))
      .regime("near_edge", in_any_order([](Draw& draw) { return along_edges(draw, 3); }))
      .regime(repeated_points, in_any_order([](Draw& draw) { return with_twins(draw, false); }))
      .regime("near_repeated", in_any_order([](Draw& draw) { return with_twins(draw, true); }))
      .regime("residues", in_any_order(with_residues))
      .regime(collinear, in_any_order(in_line))
      .regime("near_collinear", in_any_order([](Draw& draw) { return along_edges(draw, 2); }))
      .regime("sliver", in_any_order(sliver))
      .regime("circle", in_any_order([](Draw& draw) {
                return around_circle(draw, draw.integer(3, 12), draw.pick({1, 1, 2}));
              }))
      .regime("map", in_any_order(on_a_map))
      .regime(all_equal, in_any_order([](Draw& draw) {
                const V2 point = draw.one_in(2) ? draw.point2() : draw.small2();
                return Ring(static_cast<std::size_t>(draw.integer(3, 5)), point);
              }))
      .regime(few_points,
              in_any_order([](Draw& draw) { return scattered(draw, draw.integer(0, 2)); }))
      .regime("many_points", in_any_order(many))
      .equation("input_points", "gives a corner that is none of the points", from_the_input)
      .equation("holds_every_point", "leaves a point outside the hull", holds_every_point)
      .equation("convex_order", "gives a ring that has a dent or doubles back", in_convex_order)
      .in_world_units({"input_points", "holds_every_point", "convex_order"})
      .relation("reordered", "gives another hull when the points are reversed", reordered)
      .fix({"holds_every_point/collinear", "holds_every_point/all_equal"},
           "Return the two ends of points that are in line, and the one point of equal ones. If "
           "the function refuses such input on purpose, decline it in the binding.")
      .fix({"hull", "inaccurate"},
           "If the hull may start anywhere, run clockwise or keep points inside its edges, declare "
           "the convention any_order. Otherwise decide each turn by an exact cross product.")
      .fix({"convex_order"},
           "Sort by x and then y, never by an angle or a cross product, and build the lower and "
           "the upper chain apart. Drop a corner when its cross product is 0 too, and take that "
           "product about the corner itself, so that a close neighbour keeps its side.")
      .fix(
          "Sort by x and then y, and build the two chains with cross(b - a, c - b) <= 0 as the "
          "test for dropping b. Use no epsilon: it drops the corners of small or thin shapes.");
}

}  // namespace plumbline::properties::convex_hull_2d
