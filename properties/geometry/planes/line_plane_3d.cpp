#include "properties/geometry/planes/planes.hpp"

namespace plumbline::properties::line_plane_3d {
namespace {

using Def = Definition<ops::LinePlane3d>;

constexpr InputClass piercing{"piercing", "a line through the plane"};
constexpr InputClass beside{"parallel", "a line parallel to the plane"};
constexpr InputClass lying_in{"coincident", "a line in the plane"};

Exact slope(const Def::In& in) { return dot(exact(in.plane.normal), exact(in.d)); }

Exact height_of(const Def::In& in) { return dot(exact(in.plane.normal), exact(in.o)) + in.plane.d; }

Margins margins(const Def::In& in, Kind claimed) {
  if (claimed == Kind::coincident) {
    return {{slope(in).approximate(), height_of(in).approximate()}};
  }
  return claimed == Kind::parallel ? Margins{{slope(in).approximate()}} : Margins();
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.d == V3{} || in.plane.normal == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Exact height = height_of(in);
  if (slope(in).is_zero()) {
    return height.is_zero() ? Def::ExactAnswer{lying_in, {Kind::coincident}}
                            : Def::ExactAnswer{beside, {Kind::parallel}};
  }

  const Ratio t(-height, slope(in));
  return {piercing,
          {Kind::point, precision.rounded(t),
           precision.rounded(point_at(exact(in.o), exact(in.d), t))}};
}

Def::In random_case(Draw& draw) {
  return {draw.point3(), draw.point3(), {draw.unit3(), draw.coordinate()}};
}

Def::In level_case(Draw& draw, bool in_plane) {
  const V3 normal = draw.coarse3();
  const V3 origin = draw.coarse3();
  return {origin, cross(normal, draw.small3()),
          plane_through(normal, in_plane ? origin : draw.coarse3())};
}

Measured on_both(const Def::Seen& seen) {
  const ParametricLine<3> line = line_along(seen.in.o, seen.in.d);
  Fit fit(seen.precision);
  fit.on_line(line, seen.got.point, seen.got.t);
  if (seen.got.point || seen.got.t) {
    const V3 point = seen.got.point.value_or(seen.in.o + seen.in.d * seen.got.t.value_or(0));
    on_plane(fit, exact(seen.in.plane), point, size_of(seen.in.o));
  }
  return fit.residual();
}

}  // namespace

Operation define() {
  return Def("Where a line meets a plane.", answer)
      .cost(2)
      .singularity([](const Def::In& in) { return slope(in).approximate(); })
      .kinds({Kind::point}, {Kind::parallel, Kind::coincident, Kind::degenerate})
      .margins(margins)
      .regime(piercing, random_case)
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small3(), draw.small3(), {draw.small3(), draw.small()}};
              })
      .regime("axis_aligned",
              [](Draw& draw) {
                return Def::In{draw.point3(),
                               draw.point3(),
                               {draw.axis(), draw.one_in(2) ? 0 : draw.coordinate()}};
              })
      .regime(beside, [](Draw& draw) { return level_case(draw, false); })
      .regime(lying_in, [](Draw& draw) { return level_case(draw, true); })
      .regime("grazing",
              [](Draw& draw) {
                Def::In in = random_case(draw);
                in.d = cross(in.plane.normal, in.d) + in.plane.normal * draw.slight();
                return in;
              })
      .regime("origin_on_plane",
              [](Draw& draw) {
                Def::In in = random_case(draw);
                in.plane = plane_through(draw.round(in.plane.normal), in.o);
                return in;
              })
      .regime(zero_vector,
              [](Draw& draw) {
                Def::In in = random_case(draw);
                (draw.one_in(2) ? in.d : in.plane.normal) = {};
                return in;
              })
      .equation("on_both", "gives a point that is not on both the line and the plane", on_both)
      .along({"t"}, "d")
      .in_world_units({"on_both"})
      .fix({"parallel", "coincident"},
           "When dot(n, d) is zero, the line is in the plane if its origin is, and is "
           "parallel to it if not.")
      .fix(
          "Use t = -(dot(n, o) + offset) / dot(n, d), and compare the denominator with zero "
          "and not with an epsilon.");
}

}  // namespace plumbline::properties::line_plane_3d
