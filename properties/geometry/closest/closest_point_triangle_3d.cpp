#include "properties/geometry/closest/point_triangle.hpp"
#include "properties/geometry/fit.hpp"

namespace plumbline::properties::closest_point_triangle_3d {
namespace {

using namespace closest;
using Def = Definition<ops::ClosestPointTriangle3d>;

struct Foot {
  InputClass input;
  std::array<Ratio, 3> point;
  Ratio squared_distance;
};

std::array<ParametricLine<3>, 3> edges_of(const Def::In& in) {
  return {segment_between(in.a, in.b), segment_between(in.b, in.c), segment_between(in.c, in.a)};
}

Foot foot_on_outline(const Def::In& in) {
  const Vector<3> p = exact(in.p);
  std::optional<Foot> best;
  for (const ParametricLine<3>& edge : edges_of(in)) {
    const Ratio t = edge.foot_of(p);
    Ratio squared_distance = edge.squared_distance(p, t);
    if (!best || squared_distance < best->squared_distance) {
      best = {t.sign() == 0 || t == 1 ? beyond_corner : beside_edge,
              point_at(edge.origin, edge.direction, t), std::move(squared_distance)};
    }
  }
  return std::move(*best);
}

Foot foot_on_face(const Def::In& in, const Weights& weights) {
  const Vector<3> a = exact(in.a);
  const Exact& scale = weights.u.denominator();
  const Vector<3> way =
      (exact(in.b) - a) * weights.u.numerator() + (exact(in.c) - a) * weights.v.numerator();
  const Vector<3> gap = (exact(in.p) - a) * scale - way;
  return {over_face, point_at(a, way, {1, scale}), {dot(gap, gap), scale * scale}};
}

/// The distance is convex, so its minimum is the projection or else on the outline.
Foot foot_of(const Def::In& in) {
  const std::optional<Weights> weights = projection_of(in);
  Foot foot = weights && weights->side() > 0 ? foot_on_face(in, *weights) : foot_on_outline(in);
  if (!weights) {
    foot.input = in.a == in.b || in.b == in.c || in.c == in.a ? equal_corners : collinear_corners;
  } else if (foot.squared_distance.sign() == 0) {
    foot.input = on_triangle;
  }
  return foot;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Foot foot = foot_of(in);
  return {foot.input,
          {Kind::ok, precision.rounded(foot.point), precision.rounded_root(foot.squared_distance)}};
}

/// Zero with no area, and on the planes that part the regions of the face, edges and corners. A
/// point that is held at a corner responds to no single move, yet all together may release it.
std::vector<Number> region_borders(const Def::In& in) {
  const std::array<ParametricLine<3>, 3> edges = edges_of(in);
  const Vector<3> normal = cross(edges[0].direction, edges[1].direction);

  std::vector<Number> quantities{norm(normal)};
  for (const ParametricLine<3>& edge : edges) {
    const Vector<3> offset = exact(in.p) - edge.origin;
    quantities.push_back(dot(offset, edge.direction).approximate());
    quantities.push_back(dot(offset - edge.direction, edge.direction).approximate());
    quantities.push_back(dot(cross(edge.direction, offset), normal).approximate());
  }
  return quantities;
}

Measured is_closest(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.right.distance) {
    return {};
  }

  const Number least = *seen.right.distance;
  const Number scale = size_of(in.p) + std::max({size_of(in.a), size_of(in.b), size_of(in.c)});
  Fit fit(seen.precision);
  if (const std::optional<V3>& point = seen.got.point) {
    fit.add(std::sqrt(foot_of({*point, in.a, in.b, in.c}).squared_distance.approximate()), scale);
    fit.add(std::fabs(norm(exact(*point) - exact(in.p)) - least), scale);

    // A slide within the triangle changes the distance only by its square. Rounding turns the
    // plane by an ulp over the least height, and so slides the point by that share of the distance.
    if (const Number area = twice_the_area(in); area != 0 && seen.right.point) {
      const Number height = area / std::ranges::max(triangle_sides(in));
      fit.add(norm(exact(*point) - exact(*seen.right.point)) / (1 + least / height), scale);
    }
  }
  if (seen.got.distance) {
    fit.add(std::fabs(*seen.got.distance - least), scale);
  }
  return fit.residual();
}

Holds reordered(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto same_for = [&](V3 a, V3 b, V3 c) {
    const auto other = caller.run<ops::ClosestPointTriangle3d>({in.p, a, b, c});
    return other ? Holds(agree(other->point, out.point) && agree(other->distance, out.distance))
                 : Holds();
  };
  return in.p.x < in.p.y ? same_for(in.b, in.c, in.a) : same_for(in.a, in.c, in.b);
}

Holds no_farther_than_an_edge(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto edge = caller.run<ops::ClosestPointSegment3d>({in.p, in.b, in.c});
  return edge && edge->distance && out.distance ? Holds(*out.distance <= *edge->distance) : Holds();
}

}  // namespace

Operation define() {
  Def definition("The point of a closed triangle that is closest to a given point.", answer);
  add_families(definition, point_triangle_families());

  return definition.cost(10)
      .kinds({Kind::ok})
      .singularities(region_borders)
      .features(triangle_sides)
      .phrase(thin_phrase)
      .equation("closest", "gives a point that is not the closest on the triangle", is_closest)
      .relation("reordered", "changes its answer when the corners are reordered", reordered)
      .relation("edge_distance", "gives a distance above that to one of the edges",
                no_farther_than_an_edge)
      .in_world_units({"closest"})
      .fix({"kind", "equal_corners", "collinear"},
           "A triangle with no area has a closest point too: that of its longest edge. Test for "
           "it before the regions, since each region's test is then 0 against 0.")
      .fix(
          "Measure along the longest edge and across it, since the products of dot products in "
          "the usual region tests cancel for thin triangles. Compare the area with the longest "
          "edge's square, never with a fixed epsilon, and choose an edge by signs, not by "
          "distances that may tie.");
}

}  // namespace plumbline::properties::closest_point_triangle_3d
