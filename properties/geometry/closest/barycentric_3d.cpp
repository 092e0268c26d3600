#include "properties/geometry/closest/point_triangle.hpp"
#include "properties/geometry/fit.hpp"
#include "properties/geometry/placement.hpp"

namespace plumbline::properties::barycentric_3d {
namespace {

using namespace closest;
using Def = Definition<ops::Barycentric3d>;

constexpr InputClass inside{"inside", "a point over the triangle"};
constexpr InputClass on_outline{"on_outline", "a point over the triangle's outline"};
constexpr InputClass outside{"outside", "a point beside the triangle"};
constexpr InputClass no_area{"no_area", "a triangle with no area"};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const std::optional<Weights> weights = projection_of(in);
  if (!weights) {
    return {no_area, {Kind::degenerate}};
  }

  const std::array places{outside, on_outline, inside};
  const int place = weights->side() + 1;
  return {places[static_cast<std::size_t>(place)],
          {Kind::ok, precision.rounded(weights->u), precision.rounded(weights->v)}};
}

Margins margins(const Def::In& in, Kind claimed) {
  return claimed == Kind::degenerate ? Margins{{twice_the_area(in)}} : Margins();
}

/// The gap from the weighted point to p has no part along any edge. Rounding turns an edge by an
/// ulp over its length, and so moves that part by as much of the gap. For a triangle under about
/// 64 ulps high, wrong weights may therefore pass.
Measured is_projection(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.u || !seen.got.v) {
    return {};
  }

  const ParametricLine<3> ab = line_through(in.a, in.b);
  const ParametricLine<3> ac = line_through(in.a, in.c);
  const Vector<3> gap = exact(in.p) - ab.at(*seen.got.u) - ac.direction * Exact(*seen.got.v);
  const Number terms = size_of(in.p) + ab.term_size(*seen.got.u, seen.precision) +
                       ac.term_size(*seen.got.v, seen.precision);
  const Number scene = std::max({size_of(in.p), size_of(in.a), size_of(in.b), size_of(in.c)});

  Fit fit(seen.precision);
  Number shortest = std::numeric_limits<Number>::infinity();
  for (const Vector<3>& edge : {ab.direction, ac.direction}) {
    if (const Number length = norm(edge); length != 0) {
      fit.add(std::fabs(dot(gap, edge).approximate()) / length, terms);
      shortest = std::min(shortest, length);
    }
  }

  Measured residual = fit.residual();
  if (residual) {
    residual->input_scale = terms + norm(gap) * scene / shortest;
  }
  return residual;
}

Holds swapped(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::Barycentric3d>({in.p, in.a, in.c, in.b});
  return other ? Holds(agree(other->kind, out.kind) && agree(other->u, out.v) &&
                       agree(other->v, out.u))
               : Holds();
}

/// Over a corner, or over a point a quarter, a half or three quarters along an edge.
Def::In over_outline(Draw& draw) {
  const Placement axes = exact_placement(draw);
  const Number length = lattice_length(draw);
  std::array corners{axes.origin, axes.at({length, 0, 0}),
                     axes.at({draw.lattice(), lattice_length(draw), 0})};
  draw.shuffle(corners);
  return {axes.at({length * draw.integer(0, 3) / 4, 0, draw.one_in(2) ? 0 : draw.lattice()}),
          corners[0], corners[1], corners[2]};
}

std::optional<InputClass> class_for(std::string_view region) {
  if (region == over_face.id) {
    return inside;
  }
  if (region == beside_edge.id) {
    return outside;
  }
  return region == collinear_corners.id ? std::optional(no_area) : std::nullopt;
}

}  // namespace

Operation define() {
  Def definition("The weights of a point's projection onto a triangle's plane.", answer);
  for (const Family<PointTriangle>& family : point_triangle_families()) {
    const std::string_view name = family.name;
    if (const std::optional<InputClass> reaches = class_for(name)) {
      definition.regime(*reaches, family.build);
    } else {
      definition.regime(name, family.build);
    }
  }

  return definition.cost(6)
      .kinds({Kind::ok}, {Kind::degenerate})
      .singularity(twice_the_area)
      .margins(margins)
      .features(triangle_sides)
      .phrase(thin_phrase)
      .regime(on_outline, over_outline)
      .equation("projection", "gives weights that are not those of the projection", is_projection)
      .separable()
      .relation("swapped", "does not swap u and v when b and c are swapped", swapped)
      .along({"u"}, "a", "b")
      .along({"v"}, "a", "c")
      .in_world_units({"projection"})
      .fix({"kind"},
           "Call a triangle degenerate only if its normal is zero. A fixed epsilon refuses every "
           "small triangle, however well shaped.")
      .fix(
          "With n = cross(b - a, c - a), take u = dot(cross(p - a, c - a), n) / dot(n, n), and v "
          "likewise. The form d00 d11 - d01 d01 loses twice the digits on a thin triangle, and "
          "dropping an axis is right only for a point in the plane.");
}

}  // namespace plumbline::properties::barycentric_3d
