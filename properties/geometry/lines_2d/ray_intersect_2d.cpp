#include "properties/geometry/lines_2d/contact_2d.hpp"

namespace plumbline::properties::ray_intersect_2d {
namespace {

using Def = Definition<ops::RayIntersect2d>;

constexpr InputClass negative_limit{"negative_limit", "a negative limit", false};

ParametricLine<2> ray_along(V2 origin, V2 direction, std::optional<Number> limit) {
  ParametricLine<2> line = line_along(origin, direction);
  line.low = 0;
  line.high = limit;
  return line;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.d1 == V2{} || in.d2 == V2{}) {
    return {zero_vector, {Kind::degenerate}};
  }
  if (in.s_max.value_or(0) < 0 || in.t_max.value_or(0) < 0) {
    return {negative_limit, {Kind::none}};
  }

  const ParametricLine<2> one = ray_along(in.o1, in.d1, in.s_max);
  const Contact contact = first_contact(one, ray_along(in.o2, in.d2, in.t_max));
  if (contact.kind == Kind::none) {
    return {contact.input, {Kind::none}};
  }
  return {contact.input,
          {contact.kind, precision.rounded(contact.s), precision.rounded(contact.t),
           precision.rounded(point_at(one.origin, one.direction, contact.s))}};
}

/// The segments as rays. A ray with no limit needs only start as its segment does.
Def::In as_rays(const Segments& in, Draw& draw) {
  const Number s_max = draw.pick({1, 2, 4});
  const Number t_max = draw.pick({1, 2, 4});
  Def::In rays{in.p1, (in.p2 - in.p1) * (1 / s_max), in.q1, (in.q2 - in.q1) * (1 / t_max), s_max,
               t_max};
  if (draw.one_in(4)) {
    (draw.one_in(2) ? rays.s_max : rays.t_max).reset();
  }
  return rays;
}

Def::In endless(const Lines& in) { return {in.o1, in.d1, in.o2, in.d2}; }

Def::In unit_segments(Draw& draw) {
  const Segments in = from_any(segment_families(), draw);
  if (in.p1 == in.p2 || in.q1 == in.q2) {
    return unit_segments(draw);
  }
  return {in.p1,
          unit_of(in.p2 - in.p1),
          in.q1,
          unit_of(in.q2 - in.q1),
          length_of(in.p2 - in.p1),
          length_of(in.q2 - in.q1)};
}

Def::In collinear_rays(Draw& draw) {
  const V2 origin = draw.lattice2();
  const V2 step = draw.step2();
  const auto limit = [&]() -> std::optional<Number> {
    return draw.one_in(3) ? std::nullopt : std::optional<Number>(draw.integer(0, 4));
  };
  return {origin, step * draw.factor(), origin + step * draw.small(), step * draw.factor(), limit(),
          limit()};
}

Def::In from_one_origin(Draw& draw) {
  const V2 origin = draw.point2();
  return {origin, draw.point2(), origin, draw.point2()};
}

Measured on_both_rays(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  return on_both(ray_along(in.o1, in.d1, in.s_max), ray_along(in.o2, in.d2, in.t_max), seen.got,
                 seen.precision);
}

Measured starts_overlap(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  return spans_overlap(ray_along(in.o1, in.d1, in.s_max), ray_along(in.o2, in.d2, in.t_max),
                       {seen.got.kind, seen.got.s, seen.got.t, seen.got.point}, seen.precision);
}

Holds same_as_lines(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto lines = caller.run<ops::LineIntersect2d>({in.o1, in.d1, in.o2, in.d2});
  if (!lines || lines->kind != Kind::point || out.kind != Kind::point) {
    return {};
  }
  return agree(lines->s, out.s) && agree(lines->t, out.t) && agree(lines->point, out.point);
}

}  // namespace

Operation define() {
  Def definition("The first point that two rays share, each with an optional limit.", answer);
  for (const Family<Segments>& family : segment_families()) {
    const std::string_view name = family.name;
    const auto build = [=](Draw& draw) { return as_rays(family.build(draw), draw); };
    if (name == zero_length.id) {
      definition.regime(zero_vector, build);
    } else if (name == shared_endpoint.id) {
      definition.regime(shared_endpoint, from_one_origin);
    } else if (family.reaches && name != t_junction.id) {
      definition.regime(*family.reaches, build);
    } else {
      definition.regime(name, build);
    }
  }

  return definition.cost(2)
      .singularity(
          [](const Def::In& in) { return cross(exact(in.d1), exact(in.d2)).approximate(); })
      .kinds({Kind::point, Kind::overlap}, {Kind::none, Kind::degenerate})
      .range({"s", "t"}, not_negative)
      .margins([](const Def::In& in, Kind claimed) {
        return contact_margins(ray_along(in.o1, in.d1, in.s_max), ray_along(in.o2, in.d2, in.t_max),
                               claimed);
      })
      .regime("endless", [](Draw& draw) { return endless(from_any(line_families(), draw)); })
      .regime("collinear", collinear_rays)
      .regime("unit_segments", unit_segments)
      .regime(negative_limit,
              [](Draw& draw) {
                Def::In in = from_one_origin(draw);
                (draw.one_in(2) ? in.s_max : in.t_max) = -std::fabs(draw.slight());
                return in;
              })
      .equation("on_both", "gives a point that is not on both rays", on_both_rays)
      .separable()
      .equation("first_shared", "does not give the first point of an overlap", starts_overlap)
      .relation("same_as_lines", "gives another point than the lines do", same_as_lines)
      .along({"s"}, "d1")
      .along({"t"}, "d2")
      .in_world_units({"on_both"})
      .fix({"overlap", "end_to_end", "collinear_apart"},
           "Collinear rays have a zero denominator and may still meet. Project one onto the "
           "other, and take the start of the interval that they share.")
      .fix({"apart", "on_both"},
           "For nearly collinear rays, s and t are quotients of rounding errors. Compute the "
           "cross products in double, and check that the point is on both rays.")
      .fix(
          "Decide by the signs of the cross products before dividing, with no epsilon, and "
          "compute them in double.");
}

}  // namespace plumbline::properties::ray_intersect_2d
