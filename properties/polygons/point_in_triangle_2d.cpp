// A triangle is judged as a polygon of three corners. So the oracle counts quarter turns around the
// point, where the math counts the crossings of a ray.

#include "properties/polygons/location.hpp"

namespace plumbline::properties::point_in_triangle_2d {
namespace {

namespace polygon = point_in_polygon_2d;
using Def = Definition<ops::PointInTriangle2d>;

constexpr InputClass no_area{"no_area", "a triangle with no area"};

polygon::Def::In as_polygon(const Def::In& in) { return {{in.a, in.b, in.c}, in.p, {}}; }

Exact twice_the_area(V2 a, V2 b, V2 c) { return cross(exact(b) - exact(a), exact(c) - exact(a)); }

InputClass class_of(const Def::In& in, Kind kind) {
  if (twice_the_area(in.a, in.b, in.c).is_zero()) {
    return no_area;
  }
  if (kind == Kind::boundary) {
    return in.p == in.a || in.p == in.b || in.p == in.c ? polygon::on_corner : polygon::on_edge;
  }
  return kind == Kind::inside ? polygon::within : polygon::without;
}

Def::ExactAnswer answer(const Def::In& in, const Precision&, Conventions followed) {
  const Kind kind = polygon::kind_at(as_polygon(in), in.p, followed);
  if (kind == Kind::boundary && polygon::no_boundary.in(followed)) {
    return {class_of(in, kind), {}, Demand::nothing};
  }
  return {class_of(in, kind), {kind}};
}

/// The usual tests ask whether the point is on the same side of all three edges. That is in doubt
/// on the outline, and also beyond the tip of a triangle that is as thin as rounding.
Margins margins(const Def::In& in, Kind claimed) {
  if (claimed == Kind::invalid || claimed == Kind::out_of_range) {
    return {};
  }
  const auto side = [&](V2 from, V2 to) { return twice_the_area(from, to, in.p).approximate(); };
  const auto [least, most] = std::minmax({side(in.a, in.b), side(in.b, in.c), side(in.c, in.a)});
  return {{least}, {most}};
}

bool unrounded(const Def::In& in, const Def::Out& got, bool whole, Conventions followed) {
  return polygon::unrounded(as_polygon(in), got, whole, followed);
}

std::optional<Kind> ask(Caller& caller, const Def::In& in) {
  const auto reply = caller.run<ops::PointInTriangle2d>(in);
  return reply ? reply->kind : std::nullopt;
}

/// What the function says of the middle of each edge of a plain triangle, and then of a corner.
std::array<std::optional<Kind>, 4> kinds_on_outline(Caller& caller) {
  const auto at = [&](V2 p) { return ask(caller, {p, {0, 0}, {2, 0}, {0, 2}}); };
  return {at({1, 0}), at({1, 1}), at({0, 1}), at({0, 0})};
}

Holds watertight(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto neighbour =
      out.kind == Kind::outside ? polygon::neighbour_of(as_polygon(in), caller) : std::nullopt;
  if (!neighbour) {
    return {};
  }

  // The ends of the shared edge change places, and the third corner is replaced. A test that leaves
  // out one of its edges, as u + v < 1 does b c, then leaves it out of both triangles.
  const outlines::Ring& ring = *neighbour;
  const auto mirrored = [&](V2 corner) {
    return ring[corner == ring[0] ? 1 : corner == ring[1] ? 0 : 2];
  };

  // A report shows the last calls, so the neighbour is asked last.
  const auto on_outline = kinds_on_outline(caller);
  const auto across = ask(caller, {in.p, mirrored(in.a), mirrored(in.b), mirrored(in.c)});
  if (polygon::claims(across)) {
    return true;
  }

  // A test for the interior alone leaves every edge to nobody, and means to.
  const bool keeps_an_edge = std::any_of(on_outline.begin(), on_outline.end() - 1, polygon::claims);
  return across == Kind::outside && keeps_an_edge ? Holds(false) : Holds();
}

Holds finds_boundary(const Def::In& in, const Def::Out& out, Caller& caller) {
  if (!polygon::is_plainly_on_boundary(as_polygon(in), out, caller.conventions())) {
    return {};
  }
  const bool has_the_word = std::ranges::count(kinds_on_outline(caller), Kind::boundary) != 0;
  return has_the_word ? Holds(out.kind == Kind::boundary) : Holds();
}

Def::In in_any_order(Draw& draw, V2 p, std::array<V2, 3> corners) {
  draw.shuffle(corners);
  return {p, corners[0], corners[1], corners[2]};
}

/// The point is in the triangle's box or a little beyond, so that a test of the box cannot pass.
Def::In any_case(Draw& draw) {
  const outlines::Ring ring{draw.point2(), draw.point2(), draw.point2()};
  return {polygon::anywhere_about(draw, ring), ring[0], ring[1], ring[2]};
}

Def::In on_outline(Draw& draw) {
  const V2 from = draw.lattice2();
  const V2 step = draw.step2();
  const int steps = draw.integer(2, 4);
  const V2 p = from + step * draw.integer(0, steps - 1);
  return in_any_order(draw, p, {from, from + step * steps, draw.lattice2()});
}

/// `off` is how far the point is from an edge before rounding, as a share of the height.
Def::In beside_edge(Draw& draw, Number off) {
  const std::array corners{draw.point2(), draw.point2(), draw.point2()};
  const V2 foot = corners[0] + (corners[1] - corners[0]) * draw.real(0, 1);
  return in_any_order(draw, foot + (corners[2] - foot) * off, corners);
}

Def::In in_line(Draw& draw) {
  const V2 from = draw.lattice2();
  const V2 step = draw.step2();
  const auto on_line = [&] { return from + step * draw.integer(-2, 2); };
  return {draw.one_in(4) ? draw.lattice2() : on_line(), on_line(), on_line(), on_line()};
}

/// The point is about as near to the long edge's line as the third corner, and may be past a tip.
Def::In thin(Draw& draw) {
  const V2 from = draw.point2();
  const V2 along = draw.point2() - from;
  const V2 across = V2{-along.y, along.x} * draw.slight();
  const V2 foot = from + along * draw.real(-0.5L, 1.5L);
  const V2 p = foot + across * draw.real(-0.25L, 1);
  return in_any_order(draw, p, {from, from + along, from + along * draw.real(0, 1) + across});
}

}  // namespace

Operation define() {
  return Def("Whether a point is in a triangle of either winding.", answer, {polygon::no_boundary})
      .kinds({}, {Kind::inside, Kind::outside, Kind::boundary})
      .cost(2)
      .margins(margins)
      .unrounded(unrounded)
      .regime("random", any_case)
      .regime("grid", &Draw::small2)
      .regime(polygon::on_edge, on_outline)
      .regime("rounded_onto_edge", [](Draw& draw) { return beside_edge(draw, 0); })
      .regime("near_edge", [](Draw& draw) { return beside_edge(draw, draw.slight()); })
      .regime(no_area, in_line)
      .regime("thin", thin)
      .seam("watertight", "leaves a gap between neighbouring triangles", watertight)
      .seam("finds_boundary", "fails to say \"boundary\", though it can,", finds_boundary)
      .fix({"watertight"},
           "Decide each edge by cross(a - p, b - p), which only changes its sign when a neighbour "
           "runs along that edge the other way, and let a zero count on all three edges.")
      .fix({"kind/no_area"},
           "With no area, every cross product is zero all along the triangle's line. Also require "
           "the point to be in the box of the corners.")
      .fix({"finds_boundary", "kind/on_edge", "kind/on_corner"},
           "The point is on the boundary if an edge's cross product is zero and the other two do "
           "not have opposite signs. If the function returns a bool, declare the convention "
           "no_boundary.")
      .fix(
          "Take cross(a - p, b - p) for each edge, with no division and no epsilon. The point is "
          "outside if one is positive and another negative, whichever way the corners run.");
}

}  // namespace plumbline::properties::point_in_triangle_2d
