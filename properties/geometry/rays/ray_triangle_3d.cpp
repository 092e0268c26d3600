#include "properties/geometry/closest/line_pairs.hpp"
#include "properties/geometry/rays/hit_normals.hpp"
#include "properties/geometry/rays/watertight.hpp"

namespace plumbline::properties::ray_triangle_3d {
namespace {

using Def = Definition<ops::RayTriangle3d>;

constexpr InputClass through_face{"through_face", "a ray through the triangle"};
constexpr InputClass through_edge{"through_edge", "a ray through an edge"};
constexpr InputClass through_corner{"through_corner", "a ray through a corner"};
constexpr InputClass from_surface{"from_surface", "a ray that starts on the triangle"};
constexpr InputClass beside{"beside", "a ray that passes beside the triangle"};
constexpr InputClass behind{"behind", "a triangle behind the ray"};
constexpr InputClass parallel{"parallel", "a ray parallel to the triangle"};
constexpr InputClass coplanar{"coplanar", "a ray in the triangle's plane"};
constexpr InputClass back_face{"back_face", "a ray through the triangle's back"};
constexpr InputClass no_area{"no_area", "a triangle with no area"};

/// The allowance of `stable`, at which a residual is as large as the triangle.
constexpr Number whole_triangle_ulps = 64;

/// u (b - a) + v (c - a) - t d = o - a, a row for each coordinate.
oracle::Matrix system_of(const Def::In& in) {
  const Vector<3> a = exact(in.a);
  const std::array columns{exact(in.b) - a, exact(in.c) - a, exact(in.d * -1), exact(in.o) - a};
  oracle::Matrix rows(3);
  for (std::size_t i = 0; i < 3; ++i) {
    rows[i] = {columns[0][i], columns[1][i], columns[2][i], columns[3][i]};
  }
  return rows;
}

Vector<3> normal_of(const Def::In& in) {
  return cross(exact(in.b) - exact(in.a), exact(in.c) - exact(in.a));
}

Exact slope(const Def::In& in) { return dot(normal_of(in), exact(in.d)); }

Def::ExactAnswer answer(const Def::In& in, const Precision& precision, Conventions followed) {
  if (in.d == V3{} || is_zero(normal_of(in))) {
    return {in.d == V3{} ? zero_vector : no_area, {Kind::degenerate}};
  }

  const oracle::Solution solution = oracle::solve(system_of(in), 3);
  if (solution.rank < 3) {
    return solution.consistent ? Def::ExactAnswer{coplanar, {Kind::coplanar}}
                               : Def::ExactAnswer{parallel, {Kind::none}};
  }

  const Ratio& u = solution.values[0][0];
  const Ratio& v = solution.values[1][0];
  const Ratio& t = solution.values[2][0];
  const std::array signs{u.sign(), v.sign(), (Ratio(1) - u - v).sign()};
  if (std::count(signs.begin(), signs.end(), -1) != 0) {
    return {beside, {Kind::none}};
  }
  if (t.sign() < 0) {
    return {behind, {Kind::none}};
  }

  if (followed != 0 && front_sense(followed) * slope(in).sign() > 0) {
    return {back_face, {Kind::none}};
  }

  const std::array places{through_face, through_edge, through_corner};
  const auto edges = static_cast<std::size_t>(std::count(signs.begin(), signs.end(), 0));
  const InputClass input = t.sign() == 0 ? from_surface : places[edges];
  if (edges != 0 && open_edges.in(followed)) {
    return {input, {Kind::none}};
  }
  return {input, {Kind::point, precision.rounded(t), precision.rounded(u), precision.rounded(v)}};
}

Number longest_edge(const Def::In& in) {
  return std::max({size_of(in.b - in.a), size_of(in.c - in.b), size_of(in.a - in.c)});
}

Exact height_of(const Def::In& in) { return dot(normal_of(in), exact(in.a) - exact(in.o)); }

/// Each is zero where the ray's line meets the line of an edge.
std::array<Exact, 3> edge_volumes(const Def::In& in) {
  const Vector<3> o = exact(in.o);
  const auto past = [&](V3 p, V3 q) { return dot(exact(in.d), cross(exact(p) - o, exact(q) - o)); };
  return {past(in.a, in.b), past(in.b, in.c), past(in.c, in.a)};
}

Number distance_to_triangle(const Def::In& in, const Vector<3>& point) {
  const Vector<3> normal = normal_of(in);
  const std::array corners{in.a, in.b, in.c, in.a};
  bool above_face = true;
  Number to_edges = std::numeric_limits<Number>::infinity();
  for (std::size_t i = 0; i < 3; ++i) {
    const ParametricLine<3> edge = segment_between(corners[i], corners[i + 1]);
    above_face = above_face && dot(cross(edge.direction, point - edge.origin), normal).sign() > 0;
    to_edges = std::min(to_edges, edge.distance_to(point));
  }
  return above_face ? std::fabs(dot(normal, point - exact(in.a)).approximate()) / norm(normal)
                    : to_edges;
}

/// For a ray that misses. It is nearest the triangle at its origin, at a corner, or beside an edge.
Number gap_to_triangle(const Def::In& in) {
  const ParametricLine<3> ray = ray_along(in.o, in.d);
  const std::array corners{in.a, in.b, in.c, in.a};
  Number gap = distance_to_triangle(in, ray.origin);
  for (std::size_t i = 0; i < 3; ++i) {
    const ParametricLine<3> edge = segment_between(corners[i], corners[i + 1]);
    gap = std::min(gap, ray.distance_to(edge.origin));
    if (const auto pair = stationary_pairing(ray, edge);
        pair && ray.holds(pair->s) && edge.holds(pair->t)) {
      gap = std::min(gap, std::sqrt(pair->squared_distance.approximate()));
    }
  }
  return gap;
}

Margins margins(const Def::In& in, Kind claimed, Conventions followed) {
  const Number facing = slope(in).approximate();
  switch (claimed) {
    case Kind::none: {
      const auto [ab, bc, ca] = edge_volumes(in);
      return {{ab.approximate()},
              {bc.approximate()},
              {ca.approximate()},
              {height_of(in).approximate()},
              {facing}};
    }
    case Kind::point: {
      const bool meets = followed != 0 && answer(in, {Type::f64, 0}, 0).out.kind == Kind::point;
      return {{meets ? 0 : gap_to_triangle(in), std::max(0.0L, front_sense(followed) * facing)}};
    }
    case Kind::coplanar:
      return {{facing, height_of(in).approximate()}};
    case Kind::degenerate:
      return {{norm(normal_of(in))}};
    default:
      return {};
  }
}

/// A ray in the plane may well touch the triangle, and a hit is then no slip. The watertight method
/// divides by the direction's largest component, so it may round even whole numbers off a height
/// of zero. What it leaves to a neighbouring triangle is for the relation `watertight` to say.
bool is_unrounded(const Def::In& in, const Def::Out& got, bool whole, Conventions followed) {
  if (!whole || (height_of(in).is_zero() && !is_power_of_two(size_of(in.d)))) {
    return false;
  }
  if (slope(in).is_zero()) {
    return got.kind != Kind::point;
  }
  const std::array<Exact, 3> volumes = edge_volumes(in);
  return !open_edges.in(followed) || std::find(volumes.begin(), volumes.end(), 0) == volumes.end();
}

/// The weights are quotients by the area that the ray sees, so where it grazes the triangle they
/// lose digits, until any point of the triangle is as good as another.
Number grazing_scale(const Def::In& in, const Precision& precision) {
  const Number size = longest_edge(in);
  const Number seen_area = std::fabs(slope(in).approximate()) / length_of(in.d);
  const Number most = 1 / (whole_triangle_ulps * precision.epsilon());
  return size * (size * size < most * seen_area ? size * size / seen_area : most);
}

/// Whether the ray's point at `t` is between the corners, along the ray or along its main axis.
bool is_abreast(const Def::In& in, Number t) {
  const auto is_between = [&](V3 axis) {
    const auto depth = [&](V3 corner) { return dot(corner - in.o, axis) / dot(in.d, axis); };
    const auto [first, last] = std::minmax({depth(in.a), depth(in.b), depth(in.c)});
    return first <= t && t <= last;
  };
  const auto is_between_on_main = [&](V3 axis) {
    return std::fabs(dot(in.d, axis)) == size_of(in.d) && is_between(axis);
  };
  return is_between(in.d) || is_between_on_main({1, 0, 0}) || is_between_on_main({0, 1, 0}) ||
         is_between_on_main({0, 0, 1});
}

Measured weights_sum_to_one(const Def::Seen& seen) {
  const Def::Out& got = seen.got;
  return got.u && got.v ? Measured({std::max(0.0L, *got.u + *got.v - 1), 1, 1}) : std::nullopt;
}

Measured on_both(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  const Def::Out& got = seen.got;
  const ParametricLine<3> ray = ray_along(in.o, in.d);
  const Number corners = size_of(in.a) + size_of(in.b) + size_of(in.c);
  Fit fit(seen.precision);

  fit.on_line(ray, std::optional<V3>(), got.t);
  if (got.t) {
    fit.add(distance_to_triangle(in, ray.at(*got.t)),
            ray.term_size(*got.t, seen.precision) + corners);
  }
  if (got.u && got.v) {
    const Vector<3> a = exact(in.a);
    const Vector<3> point =
        a + (exact(in.b) - a) * Exact(*got.u) + (exact(in.c) - a) * Exact(*got.v);
    const Ratio t = got.t ? Ratio(*got.t) : ray.foot_of(point);
    fit.add(std::max(distance_to_triangle(in, point),
                     std::sqrt(ray.squared_distance(point, t).approximate())),
            ray.term_size(t.approximate(), seen.precision) + corners);
  }

  Measured residual = fit.residual();
  if (residual && (!got.t || is_abreast(in, *got.t))) {
    residual->input_scale = grazing_scale(in, seen.precision);
  }
  return residual;
}

/// Moving a corner turns the normal by that distance over the triangle's least height.
Measured normal_angle(const Def::Seen& seen, hit_normals::Side side) {
  const Def::In& in = seen.in;
  const Vector<3> normal = seen.got.normal ? normal_of(in) : Vector<3>{};
  if (is_zero(normal)) {
    return {};
  }

  const V3 front = approximate(normal);
  const Number sense = front_sense(seen.conventions);
  const hit_normals::Patch face{{unit_of(sense < 0 ? front * -1 : front)},
                                longest_edge(in) / length_of(front)};
  return hit_normals::angle_error(
      face, *seen.got.normal, sense == 0 ? hit_normals::Side::either : side,
      std::max({size_of(in.o), size_of(in.a), size_of(in.b), size_of(in.c)}));
}

Holds two_sided(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto back = caller.run<ops::RayTriangle3d>({in.o, in.d, in.a, in.c, in.b});
  return back ? Holds(agree(back->kind, out.kind) && agree(back->t, out.t) &&
                      agree(back->u, out.v) && agree(back->v, out.u))
              : Holds();
}

V3 point_at(const Def::In& in, Number u, Number v) {
  return in.a + (in.b - in.a) * u + (in.c - in.a) * v;
}

Def::In any_triangle(Draw& draw) { return {{}, {}, draw.point3(), draw.point3(), draw.point3()}; }

Def::In aimed(Draw& draw, Def::In in, Number u, Number v, Number distance = 1) {
  std::tie(in.o, in.d) = ray_toward(draw, point_at(in, u, v), distance);
  return in;
}

Def::In at_face(Draw& draw, const Def::In& in, Number distance = 1) {
  return aimed(draw, in, draw.real(0.05L, 0.45L), draw.real(0.05L, 0.45L), distance);
}

Def::In near_face(Draw& draw, const Def::In& in, Number distance = 1) {
  return aimed(draw, in, draw.real(-0.2L, 0.8L), draw.real(-0.2L, 0.8L), distance);
}

Def::In in_any_order(Draw& draw, Def::In in) {
  std::array corners{in.a, in.b, in.c};
  draw.shuffle(corners);
  return {in.o, in.d, corners[0], corners[1], corners[2]};
}

/// Exactly through the point with these weights, which are eighths, from `steps` steps away.
Def::In on_lattice(Draw& draw, Number u, Number v, Number steps) {
  Def::In in{{},
             draw.one_in(3) ? draw.axis() : draw.step3(),
             draw.lattice3(),
             draw.lattice3(),
             draw.lattice3()};
  for (V3* corner : {&in.a, &in.b, &in.c}) {
    *corner = *corner * 8;
  }
  in.o = point_at(in, u, v) - in.d * steps;
  return in_any_order(draw, in);
}

Def::In level_case(Draw& draw, bool in_plane) {
  Def::In in{{}, {}, draw.lattice3(), draw.lattice3(), draw.lattice3()};
  in.d = (in.b - in.a) * draw.factor() + (in.c - in.a) * draw.small();
  in.o = in_plane ? point_at(in, draw.small(), draw.small()) : draw.lattice3();
  return in;
}

/// The triangle is small beside its distance from the ray's origin, or the whole scene is small.
Def::In tiny_triangle(Draw& draw) {
  const Number size = 1 / remoteness(draw);
  const Def::In in{{}, {}, draw.point3() * size, draw.point3() * size, draw.point3() * size};
  return near_face(draw, in, draw.one_in(2) ? 1 : size);
}

Def::In grazing(Draw& draw) {
  Def::In in = any_triangle(draw);
  const V3 normal = unit_of(cross(in.b - in.a, in.c - in.a));
  in.d = cross(normal, draw.unit3()) + normal * draw.slight();
  in.o = point_at(in, draw.real(0, 0.6L), draw.real(0, 0.6L)) - in.d * draw.real(1, 3);
  return in;
}

Def::In axis_aligned(Draw& draw) {
  const V3 normal = draw.axis();
  const V3 level = normal * draw.pick<Number>({0, draw.coordinate()});
  const auto corner = [&] { return cross(normal, draw.point3()) + level; };
  return near_face(draw, {{}, {}, corner(), corner(), corner()});
}

}  // namespace

Operation define() {
  Def definition("Where a ray meets a triangle.", answer,
                 {one_sided, one_sided_clockwise, open_edges});
  definition.kinds({Kind::point}, {Kind::none, Kind::coplanar, Kind::degenerate})
      .range({"t"}, not_negative)
      .range({"u", "v"}, zero_to_one)
      .cost(5)
      .features([](const Def::In& in) {
        return sides_of({in.a, in.b, in.c});
      })
      .singularity([](const Def::In& in) { return slope(in).approximate(); })
      .margins(margins)
      .equations_first()
      .unrounded(is_unrounded)
      .on_boundary([](const Record& in, const Record&) {
        return small_integers(in) && !slope(unpack<Def::In>(in)).is_zero();
      })
      .regime("random", [](Draw& draw) { return near_face(draw, any_triangle(draw)); })
      .regime("grid",
              [](Draw& draw) {
                Def::In in{draw.small3(), draw.small3(), draw.small3() * 2, draw.small3() * 2,
                           draw.small3() * 2};
                in.d = draw.pick({in.d, draw.axis(), (in.a + in.b) * 0.5L - in.o, in.c - in.o});
                return in_any_order(draw, in);
              })
      .regime("axis_aligned", axis_aligned)
      .regime(through_face, [](Draw& draw) { return at_face(draw, any_triangle(draw)); })
      .regime(through_edge,
              [](Draw& draw) {
                return on_lattice(draw, draw.integer(1, 7) / 8.0L, 0, draw.integer(1, 4));
              })
      .regime(through_corner, [](Draw& draw) { return on_lattice(draw, 0, 0, draw.integer(1, 4)); })
      .regime("shared_edge",
              [](Draw& draw) {
                return in_any_order(draw, aimed(draw, any_triangle(draw), draw.real(0, 1),
                                                draw.pick<Number>({0, draw.slight()})));
              })
      .regime(from_surface,
              [](Draw& draw) {
                return on_lattice(draw, draw.integer(0, 4) / 8.0L, draw.integer(0, 4) / 8.0L, 0);
              })
      .regime(behind,
              [](Draw& draw) {
                Def::In in = at_face(draw, any_triangle(draw));
                in.d = in.d * -1;
                return in;
              })
      .regime("tiny_triangle", tiny_triangle)
      .regime("sliver",
              [](Draw& draw) {
                Def::In in = any_triangle(draw);
                in.c = point_at(in, draw.real(-1, 2), draw.slight());
                return in_any_order(draw, at_face(draw, in));
              })
      .regime("grazing", grazing)
      .regime(parallel, [](Draw& draw) { return level_case(draw, false); })
      .regime(coplanar, [](Draw& draw) { return level_case(draw, true); })
      .regime(no_area,
              [](Draw& draw) {
                Def::In in{draw.lattice3(), draw.step3(), draw.lattice3(), draw.lattice3(), {}};
                in.c = point_at(in, draw.small(), 0);
                return in_any_order(draw, in);
              })
      .regime(zero_vector, any_triangle)
      .equation("on_both", "gives a point that is not on both the ray and the triangle", on_both)
      .separable()
      .always("weights", "gives a u and v that sum to more than 1", weights_sum_to_one)
      .relation("two_sided", "changes its answer when the triangle is turned over", two_sided)
      .seam("watertight", "lets a ray slip between triangles that share an edge", watertight)
      .along({"t"}, "d")
      .in_world_units({"on_both"});
  hit_normals::add_checks<hit_normals::hit_at_t<Def::Seen>, normal_angle>(definition);

  return definition
      .fix({"watertight"},
           "Compute each edge's test from its two corners alone, so that neighbours get the "
           "same number with opposite signs, as in the watertight test of Woop, Benthin and "
           "Wald.")
      .fix({"behind"}, "Reject a hit whose t is negative.")
      .fix({"from_surface", "boundary/through_edge", "boundary/through_corner"},
           "Count t = 0 and the triangle's edges as hits: compare with >= and no epsilon.")
      .fix(
          "Compare the determinant with zero and not with an epsilon. Subtract the ray's "
          "origin from the corners first, and use double for slivers and grazing rays.");
}

}  // namespace plumbline::properties::ray_triangle_3d
