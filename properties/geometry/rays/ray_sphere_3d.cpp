#include "properties/geometry/rays/hit_normals.hpp"

namespace plumbline::properties::ray_sphere_3d {
namespace {

using Def = Definition<ops::RaySphere3d>;

constexpr InputClass through{"through", "a ray through the sphere"};
constexpr InputClass tangent{"tangent", "a ray that touches the sphere"};
constexpr InputClass from_inside{"from_inside", "a ray from inside the sphere"};
constexpr InputClass from_surface{"from_surface", "a ray that starts on the sphere"};
constexpr InputClass beside{"beside", "a ray that passes beside the sphere"};
constexpr InputClass behind{"behind", "a sphere behind the ray"};
constexpr InputClass no_radius{"no_radius", "a sphere with no radius", false};
constexpr InputClass negative_radius{"negative_radius", "a negative radius"};

/// |o + t d - center|^2 - radius^2 = a t^2 + b t + c.
struct Quadratic {
  explicit Quadratic(const Def::In& in) {
    const Vector<3> start = exact(in.o) - exact(in.center);
    a = dot(exact(in.d), exact(in.d));
    b = 2 * dot(exact(in.d), start);
    c = dot(start, start) - Exact(in.radius) * in.radius;
    discriminant = b * b - 4 * a * c;
  }

  Exact a, b, c, discriminant;
};

InputClass class_of_hit(const Def::In& in, const Quadratic& f) {
  if (in.radius == 0) {
    return no_radius;
  }
  if (f.c.sign() <= 0) {
    return f.c.is_zero() ? from_surface : from_inside;
  }
  return f.discriminant.is_zero() ? tangent : through;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision, Conventions followed) {
  if (in.d == V3{} || in.radius < 0) {
    return {in.d == V3{} ? zero_vector : negative_radius, {Kind::degenerate}};
  }

  const Quadratic f(in);
  if (f.discriminant.sign() < 0 || (f.c.sign() > 0 && f.b.sign() >= 0)) {
    const InputClass miss = f.discriminant.sign() < 0 ? beside : behind;
    return {in.radius == 0 ? no_radius : miss, {Kind::none}};
  }

  const InputClass input = class_of_hit(in, f);
  const bool entered = f.c.sign() < 0 || (f.c.is_zero() && f.b.sign() > 0);
  if ((one_sided.in(followed) && entered) ||
      (open_edges.in(followed) && f.discriminant.is_zero())) {
    return {input, {Kind::none}};
  }
  const bool entry = !entered || inside_negative.in(followed);
  if (entry ? f.c.is_zero() && !entered : f.c.is_zero() || inside_zero.in(followed)) {
    return {input, {Kind::hit, 0}};
  }

  const Ball root = sqrt(precision.ball(f.discriminant));
  const Ball t = (precision.ball(-f.b) + (entry ? -root : root)) / precision.ball(2 * f.a);
  const Number size = std::min(std::fabs(t.midpoint().approximate()), largest_of(precision.type()));
  return {input, {Kind::hit, precision.within(t, {bounds::ray_sphere_3d_ulps, size})}};
}

Margins margins(const Def::In& in, Kind claimed, Conventions followed) {
  const ParametricLine<3> ray = ray_along(in.o, in.d);
  const Vector<3> center = exact(in.center);
  const auto outside = [&](const Ratio& t) {
    const Ratio square = ray.squared_distance(center, t);
    const Number sum = std::sqrt(square.approximate()) + in.radius;
    return sum == 0 ? 0 : (square - Exact(in.radius) * in.radius).approximate() / sum;
  };
  return solid_margins(outside(ray.foot_of(center)), outside(0), claimed, followed);
}

/// The usual way to keep the discriminant's digits divides by d . d.
bool is_unrounded(const Def::In& in, const Def::Out&, bool whole, Conventions followed) {
  if (!whole) {
    return false;
  }
  const Quadratic f(in);
  const bool undefined = (open_edges.in(followed) && f.discriminant.is_zero()) ||
                         (one_sided.in(followed) && f.c.is_zero());
  return !undefined && is_power_of_two(dot(in.d, in.d));
}

Measured on_surface(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.t) {
    return {};
  }

  const Number t = *seen.got.t;
  const ParametricLine<3> ray = ray_along(in.o, in.d);
  const Number height = norm(ray.at(t) - exact(in.center)) - in.radius;
  const Number gap = t == 0 && inside_zero.in(seen.conventions) ? height : std::fabs(height);
  const Number before = inside_negative.in(seen.conventions) ? 0 : -t * size_of(in.d);

  // The point moves by the error of t times the direction's length, at most sqrt(3) of its size.
  return Residual{std::max({0.0L, gap, before}),
                  ray.term_size(t, seen.precision) + size_of(in.center) + in.radius,
                  2 * bounds::ray_sphere_3d_ulps};
}

Measured normal_angle(const Def::Seen& seen, hit_normals::Side side) {
  const Def::In& in = seen.in;
  const auto height = [&](V3 point) { return length_of(point - in.center) - in.radius; };
  const auto patch = [&](V3 point, Number) {
    const Number spoke = std::min(in.radius, length_of(point - in.center));
    return spoke > 0 ? hit_normals::Patch{{unit_of(point - in.center)}, 1 / spoke}
                     : hit_normals::Patch{};
  };
  return hit_normals::angle_error(hit_normals::hit_at_t(seen),
                                  {size_of(in.center) + in.radius, height, patch}, side);
}

/// Passes the center at `aside` times the radius.
Def::In passing(Draw& draw, Number aside, Number distance) {
  Def::In in{{},
             draw.one_in(4) ? draw.axis() : draw.unit3(),
             draw.point3(),
             draw.round(draw.real(0.2L, 2))};
  const V3 across = unit_of(cross(in.d, draw.unit3()));
  in.o = in.center + (across * aside - in.d * distance) * in.radius;
  in.d = draw.one_in(2) ? in.d : in.d * draw.real(0.1L, 10);

  // Half the scenes are seen from the origin, as a camera sees them.
  return draw.one_in(2) ? in : Def::In{{}, in.d, in.center - in.o, in.radius};
}

/// A sphere, and the exact point of its surface in `o`.
Def::In with_surface_point(Draw& draw) {
  using Quadruple = std::array<Number, 4>;
  const auto [x, y, z, length] =
      draw.pick<Quadruple>({{0, 0, 1, 1}, {0, 3, 4, 5}, {1, 2, 2, 3}, {2, 3, 6, 7}});
  std::array spoke{x * draw.sign(), y * draw.sign(), z * draw.sign()};
  draw.shuffle(spoke);

  const Number size = size_of(draw.step3());
  const V3 center = draw.lattice3();
  return {center + vector_of(spoke) * size, draw.step3(), center, length * size};
}

Def::In touching(Draw& draw) {
  Def::In in = with_surface_point(draw);
  in.d = cross(in.o - in.center, draw.axis());
  in.o = in.o - in.d * draw.integer(1, 4);
  return in;
}

Def::In with_radius(Draw& draw, Number radius) {
  const V3 center = draw.lattice3();
  const V3 step = draw.step3();
  return {draw.one_in(2) ? center - step * draw.small() : draw.lattice3(), step, center, radius};
}

}  // namespace

Operation define() {
  Def definition("Where a ray first meets a sphere.", answer,
                 {as_default(inside_exit), inside_zero, inside_negative, one_sided, open_edges,
                  hit_normals::inward_if_declared});
  definition.kinds({Kind::hit}, {Kind::none, Kind::degenerate})
      .bounded(bounds::ray_sphere_3d_ulps, "t")
      .cost(4)
      .features([](const Def::In& in) { return std::vector{in.radius}; })
      .singularities([](const Def::In& in) {
        const Quadratic f(in);
        return std::vector{f.c.approximate(), f.discriminant.approximate()};
      })
      .margins(margins)
      .equations_first()
      .unrounded(is_unrounded)
      .regime("random",
              [](Draw& draw) { return passing(draw, draw.real(0, 1.4L), draw.real(-1, 6)); })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small3(), draw.pick({draw.small3(), draw.axis()}),
                               draw.small3(), static_cast<Number>(draw.integer(1, 5))};
              })
      .regime(through,
              [](Draw& draw) {
                return passing(draw, draw.pick<Number>({0, draw.real(0, 1)}), draw.real(2, 6));
              })
      .regime(from_inside,
              [](Draw& draw) { return passing(draw, draw.real(0, 0.7L), draw.real(-0.7L, 0.7L)); })
      .regime(from_surface, with_surface_point)
      .regime("near_surface",
              [](Draw& draw) {
                const Number aside = draw.real(0, 1);
                return passing(draw, aside,
                               draw.sign() * std::sqrt(1 - aside * aside) + draw.slight());
              })
      .regime(tangent, touching)
      .regime("grazing",
              [](Draw& draw) { return passing(draw, 1 + draw.slight(), draw.real(1, 6)); })
      .regime("distant",
              [](Draw& draw) { return passing(draw, draw.real(0, 2), remoteness(draw)); })
      .regime(behind, [](Draw& draw) { return passing(draw, draw.real(0, 1), draw.real(-6, -1)); })
      .regime(no_radius, [](Draw& draw) { return with_radius(draw, 0); })
      .regime(negative_radius, [](Draw& draw) { return with_radius(draw, -draw.real(0.2L, 2)); })
      .regime(zero_vector,
              [](Draw& draw) {
                return Def::In{draw.point3(), {}, draw.point3(), 1};
              })
      .equation("on_surface", "gives a point that is not on both the ray and the sphere",
                on_surface)
      .always("in_range", "gives a negative t", is_ahead<Def::Seen>)
      .along({"t"}, "d")
      .in_world_units({"on_surface"});
  hit_normals::add_checks<hit_normals::hit_at_t<Def::Seen>, normal_angle>(definition);

  return definition
      .fix({"from_surface", "from_inside"},
           "Take the smaller root if it is 0 or more, and otherwise the larger one, with no "
           "epsilon.")
      .fix(
          "Solve |o + t d - center|^2 = r^2 for the least t of 0 or more, with no epsilon. To "
          "keep digits, take the discriminant as r^2 minus the squared distance from the centre "
          "to the line, in double.");
}

}  // namespace plumbline::properties::ray_sphere_3d
