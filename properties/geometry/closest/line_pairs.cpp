#include "properties/geometry/closest/line_pairs.hpp"

namespace plumbline::properties {
namespace {

Lines3 random_lines_3d(Draw& draw) {
  return {draw.point3(), draw.point3(), draw.point3(), draw.point3()};
}
Lines3 grid_lines_3d(Draw& draw) {
  return {draw.small3(), draw.small3(), draw.small3(), draw.small3()};
}

Lines3 axis_aligned_lines_3d(Draw& draw) {
  return {draw.one_in(2) ? V3{} : draw.point3(), draw.axis(), draw.point3(),
          draw.one_in(2) ? draw.axis() : draw.point3()};
}

Lines3 flat_lines_3d(Draw& draw) {
  const Lines in = from_any(line_families(), draw);
  const auto lift = [](V2 v) { return V3{v.x, v.y, 0}; };
  return {lift(in.o1), lift(in.d1), lift(in.o2), lift(in.d2)};
}

Lines3 meeting_lines_3d(Draw& draw) {
  const V3 point = draw.lattice3();
  const V3 u = draw.step3();
  const V3 v = draw.step3();
  return {point - u * draw.integer(0, 4), u * 4, point - v * draw.integer(0, 4), v * 4};
}

Lines3 nearly_meeting_lines_3d(Draw& draw) {
  Lines3 in = random_lines_3d(draw);
  in.o2 = in.o1 + in.d1 * draw.real(0, 1) - in.d2 * draw.real(0, 1);
  return in;
}

Lines3 parallel_lines_3d(Draw& draw) {
  const V3 step = draw.one_in(4) ? draw.axis() : draw.step3();
  return {draw.lattice3(), step * draw.factor(), draw.lattice3(), step * draw.factor()};
}

Lines3 coincident_lines_3d(Draw& draw) {
  const V3 origin = draw.lattice3();
  const V3 step = draw.step3();
  return {origin, step * draw.factor(), origin + step * draw.small(), step * draw.factor()};
}

Lines3 nearly_parallel_lines_3d(Draw& draw) {
  Lines3 in = random_lines_3d(draw);
  in.d2 = in.d1 * draw.sign() + in.d2 * draw.slight();
  in.o2 = draw.one_in(2) ? in.o2 : in.o1 + in.d1 * draw.real(-1, 1) + in.o2 * draw.slight();
  return in;
}

Lines3 lines_without_direction_3d(Draw& draw) {
  Lines3 in = draw.one_in(2) ? random_lines_3d(draw) : coincident_lines_3d(draw);
  const int which = draw.integer(0, 2);
  in.d1 = which == 0 ? in.d1 : V3{};
  in.d2 = which == 1 ? in.d2 : V3{};
  return in;
}

}  // namespace

Pairing pairing(const ParametricLine<3>& one, const Ratio& s, const ParametricLine<3>& two,
                const Ratio& t) {
  const Exact scale = s.denominator() * t.denominator();
  const Vector<3> gap = (one.origin - two.origin) * scale +
                        one.direction * (s.numerator() * t.denominator()) -
                        two.direction * (t.numerator() * s.denominator());
  return {s, t, {dot(gap, gap), scale * scale}};
}

std::optional<Pairing> stationary_pairing(const ParametricLine<3>& one,
                                          const ParametricLine<3>& two) {
  // The normal equations: the gap is perpendicular to each direction.
  const Vector<3> offset = two.origin - one.origin;
  const auto equation = [&](const Vector<3>& d) {
    return std::vector{dot(one.direction, d), -dot(two.direction, d), dot(offset, d)};
  };

  const oracle::Solution solution =
      oracle::solve({equation(one.direction), equation(two.direction)}, 2);
  if (solution.rank < 2) {
    return {};
  }
  return pairing(one, solution.values[0][0], two, solution.values[1][0]);
}

ops::ClosestOut<Expected> closest_out(Kind kind, const ParametricLine<3>& one,
                                      const ParametricLine<3>& two, const Pairing& pair,
                                      const Precision& precision) {
  return {kind,
          precision.rounded(pair.s),
          precision.rounded(pair.t),
          precision.rounded(point_at(one.origin, one.direction, pair.s)),
          precision.rounded(point_at(two.origin, two.direction, pair.t)),
          precision.rounded_root(pair.squared_distance)};
}

Measured is_closest_pair(const ParametricLine<3>& one, const ParametricLine<3>& two,
                         const Closest& got, const Closest& right, const Precision& precision) {
  Fit fit(precision);
  fit.on_line(one, got.point1, got.s);
  fit.on_line(two, got.point2, got.t);
  if (!right.distance) {
    return fit.residual();
  }

  const Number scale = size_of(one.origin) + size_of(two.origin) + *right.distance;
  const auto is_minimum = [&](Number distance) {
    fit.add(std::fabs(distance - *right.distance), scale);
  };
  if (got.distance) {
    is_minimum(*got.distance);
  }

  // A point that comes without its partner must be that near the other line.
  const auto place = [](const ParametricLine<3>& line, const std::optional<V3>& point,
                        std::optional<Number> t) {
    return point ? exact(*point) : line.at(t.value_or(0));
  };
  const Vector<3> first = place(one, got.point1, got.s);
  const Vector<3> second = place(two, got.point2, got.t);
  if ((got.point1 || got.s) && (got.point2 || got.t)) {
    is_minimum(norm(first - second));
  } else if (got.point1 || got.s) {
    is_minimum(two.distance_to(first));
  } else if (got.point2 || got.t) {
    is_minimum(one.distance_to(second));
  }

  // A distance is made from the two points, whether or not the reply shows them.
  Measured residual = fit.residual();
  if (residual && right.point1) {
    residual->input_scale = size_of(*right.point1);
  }
  return residual;
}

std::span<const Family<Lines3>> line_families_3d() {
  static constexpr auto families = std::to_array<Family<Lines3>>({
      {skew, random_lines_3d},
      {"grid", grid_lines_3d},
      {"axis_aligned", axis_aligned_lines_3d},
      {"flat", flat_lines_3d},
      {intersecting, meeting_lines_3d},
      {"near_intersecting", nearly_meeting_lines_3d},
      {parallel, parallel_lines_3d},
      {coincident, coincident_lines_3d},
      {"near_parallel", nearly_parallel_lines_3d},
      {zero_vector, lines_without_direction_3d},
  });
  return families;
}

}  // namespace plumbline::properties
