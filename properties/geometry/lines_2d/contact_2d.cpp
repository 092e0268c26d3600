#include "properties/geometry/lines_2d/contact_2d.hpp"

namespace plumbline::properties {
namespace {

bool at_an_end(const ParametricLine<2>& line, const Ratio& t) {
  return t.sign() == 0 || (line.high && t == *line.high);
}

Contact point_contact(const ParametricLine<2>& one, const ParametricLine<2>& two) {
  const bool first_is_point = is_zero(one.direction);
  const ParametricLine<2>& other = first_is_point ? two : one;
  const Vector<2>& point = (first_is_point ? one : two).origin;

  const Ratio foot = other.foot_of(point);
  if (other.squared_distance(point, foot).sign() != 0) {
    return {zero_length, Kind::none};
  }
  return {zero_length, Kind::point, first_is_point ? Ratio() : foot,
          first_is_point ? foot : Ratio()};
}

Contact collinear_contact(const ParametricLine<2>& one, const ParametricLine<2>& two) {
  // ParametricLine 2's points are at s = start + rate t.
  const Exact square = dot(one.direction, one.direction);
  const Ratio start(dot(two.origin - one.origin, one.direction), square);
  const Ratio rate(dot(two.direction, one.direction), square);

  std::optional<Ratio> low = start;
  std::optional<Ratio> high = two.high ? std::optional(start + rate * *two.high) : std::nullopt;
  if (rate.sign() < 0) {
    std::swap(low, high);
  }

  const Ratio first = low && low->sign() > 0 ? *low : Ratio();
  if (one.high && (!high || *high > *one.high)) {
    high = *one.high;
  }
  if (high && *high < first) {
    return {collinear_apart, Kind::none};
  }

  const bool single = high && *high == first;
  return {single ? end_to_end : overlap, single ? Kind::point : Kind::overlap, first,
          (first - start) / rate, high.value_or(first)};
}

bool share_an_end(const Segments& in) {
  return in.p1 == in.q1 || in.p1 == in.q2 || in.p2 == in.q1 || in.p2 == in.q2;
}

/// Whether the plain cross product of the three points is 0, whichever of them it starts from.
template <class T>
bool has_zero_cross(V2 a, V2 b, V2 c) {
  const auto is_zero_from = [](V2 from, V2 p, V2 q) {
    const auto step = [](Number to, Number start) {
      return static_cast<T>(to) - static_cast<T>(start);
    };
    return step(p.x, from.x) * step(q.y, from.y) == step(p.y, from.y) * step(q.x, from.x);
  };
  return is_zero_from(a, b, c) && is_zero_from(b, c, a) && is_zero_from(c, a, b);
}

/// In double, and in float too if the points are floats.
bool has_plain_cross(V2 point, V2 from, V2 to) {
  const auto is_float = [](V2 p) {
    return p == V2{round_to(Type::f32, p.x), round_to(Type::f32, p.y)};
  };
  return has_zero_cross<double>(point, from, to) &&
         (!is_float(point) || !is_float(from) || !is_float(to) ||
          has_zero_cross<float>(point, from, to));
}

/// Either order of the segments, and of each one's ends.
Segments in_any_order(Draw& draw, Segments in) {
  if (draw.one_in(2)) {
    std::swap(in.p1, in.p2);
  }
  if (draw.one_in(2)) {
    std::swap(in.q1, in.q2);
  }
  return draw.one_in(2) ? in : Segments{in.q1, in.q2, in.p1, in.p2};
}

/// A third of these are horizontal or vertical.
V2 heading(Draw& draw) {
  const V2 step = draw.step2();
  const Number length = size_of(step);
  return draw.one_in(3) ? draw.pick<V2>({{length, 0}, {0, length}}) : step;
}

Segments in_line(Draw& draw, Number p2, Number q1, Number q2) {
  const V2 start = draw.lattice2();
  const V2 step = heading(draw);
  return in_any_order(draw, {start, start + step * p2, start + step * q1, start + step * q2});
}

Segments random_segments(Draw& draw) {
  return {draw.point2(), draw.point2(), draw.point2(), draw.point2()};
}

Segments grid_segments(Draw& draw) {
  return {draw.small2(), draw.small2(), draw.small2(), draw.small2()};
}

Segments crossing_segments(Draw& draw) {
  const V2 centre = draw.point2();
  const V2 u = draw.point2();
  const V2 v = draw.point2();
  return {centre - u, centre + u * draw.real(0.2L, 1), centre - v, centre + v * draw.real(0.2L, 1)};
}

Segments axis_aligned_segments(Draw& draw) {
  Segments in = random_segments(draw);
  in.p1.x = in.p2.x = draw.one_in(2) ? 0 : in.p1.x;
  in.q2.y = draw.one_in(2) ? in.q1.y : in.q2.y;
  return in_any_order(draw, in);
}

Segments joined_segments(Draw& draw) {
  const V2 joint = draw.point2();
  return in_any_order(draw, {joint, draw.point2(), joint, draw.point2()});
}

Segments exact_junction(Draw& draw) {
  const V2 foot = draw.lattice2();
  const V2 step = heading(draw);
  return in_any_order(draw, {foot - step * draw.integer(1, 7), foot + step * draw.integer(1, 7),
                             foot, draw.point2()});
}

Segments rounded_junction(Draw& draw) {
  Segments in = random_segments(draw);
  in.q1 = in.p1 + (in.p2 - in.p1) * draw.real(0, 1);
  return in_any_order(draw, in);
}

Segments parallel_segments(Draw& draw) {
  const V2 step = heading(draw);
  const V2 p = draw.lattice2();
  const V2 q = draw.lattice2();
  return {p, p + step * draw.factor(), q, q + step * draw.factor()};
}

Segments nearly_parallel_segments(Draw& draw) {
  const V2 centre = draw.point2();
  const V2 u = draw.point2();
  const V2 v = u + V2{-u.y, u.x} * draw.slight();
  const V2 shift = draw.one_in(2) ? V2{} : draw.point2() * draw.slight();
  return {centre - u, centre + u, centre + shift - v * draw.real(0, 1), centre + shift + v};
}

Segments nearly_collinear_segments(Draw& draw) {
  const V2 start = draw.point2();
  const V2 step = draw.point2();
  const auto along = [&] { return start + step * draw.real(-1, 1); };
  return {along(), along(), along(), along()};
}

Segments overlapping_segments(Draw& draw) {
  return in_line(draw, draw.integer(3, 6), draw.integer(-2, 1), draw.integer(2, 8));
}

Segments touching_segments(Draw& draw) {
  return in_line(draw, draw.integer(1, 4), 0, -draw.integer(1, 4));
}

Segments gapped_segments(Draw& draw) {
  return in_line(draw, draw.integer(1, 4), -draw.integer(1, 3), -draw.integer(4, 6));
}

Segments point_segments(Draw& draw) {
  const Number place = draw.integer(-1, 5);
  Segments in =
      draw.one_in(3) ? random_segments(draw) : in_line(draw, draw.pick({0, 4, 4}), place, place);
  in.q2 = in.p1 == in.p2 ? in.q2 : in.q1;
  return in_any_order(draw, in);
}

Lines random_lines(Draw& draw) {
  return {draw.point2(), draw.point2(), draw.point2(), draw.point2()};
}
Lines grid_lines(Draw& draw) {
  return {draw.small2(), draw.small2(), draw.small2(), draw.small2()};
}
Lines lattice_lines(Draw& draw) {
  return {draw.lattice2(), draw.step2(), draw.lattice2(), draw.step2()};
}

Lines axis_aligned_lines(Draw& draw) {
  const Number place = draw.one_in(2) ? 0 : draw.coordinate();
  return {draw.point2(), draw.point2(), {place, place}, draw.pick<V2>({{1, 0}, {0, 1}, {0, -1}})};
}

Lines lines_from_one_point(Draw& draw) {
  const V2 origin = draw.point2();
  return {origin, draw.point2(), origin, draw.point2()};
}

Lines parallel_lines(Draw& draw) {
  const V2 step = heading(draw);
  return {draw.lattice2(), step * draw.factor(), draw.lattice2(), step * draw.factor()};
}

Lines coincident_lines(Draw& draw) {
  const V2 origin = draw.lattice2();
  const V2 step = heading(draw);
  return {origin, step * draw.factor(), origin + step * draw.small(), step * draw.factor()};
}

Lines nearly_parallel_lines(Draw& draw) {
  const Segments in = nearly_parallel_segments(draw);
  return {in.p1, in.p2 - in.p1, draw.one_in(2) ? in.q1 : draw.point2(), in.q2 - in.q1};
}

Lines lines_without_direction(Draw& draw) {
  Lines in = lattice_lines(draw);
  (draw.one_in(2) ? in.d1 : in.d2) = {};
  return in;
}

}  // namespace

Contact first_contact(const ParametricLine<2>& one, const ParametricLine<2>& two) {
  if (is_zero(one.direction) || is_zero(two.direction)) {
    return point_contact(one, two);
  }

  const Vector<2> offset = two.origin - one.origin;
  const Exact determinant = cross(one.direction, two.direction);
  if (determinant.is_zero()) {
    return cross(offset, one.direction).is_zero() ? collinear_contact(one, two)
                                                  : Contact{parallel, Kind::none};
  }

  Ratio s(cross(offset, two.direction), determinant);
  Ratio t(cross(offset, one.direction), determinant);
  if (!one.holds(s) || !two.holds(t)) {
    return {apart, Kind::none};
  }

  const int ends = static_cast<int>(at_an_end(one, s)) + static_cast<int>(at_an_end(two, t));
  return {std::array{crossing, t_junction, shared_endpoint}[ends], Kind::point, std::move(s),
          std::move(t)};
}

Number cross_of(const ParametricLine<2>& one, const ParametricLine<2>& two) {
  return cross(one.direction, two.direction).approximate();
}

Margins contact_margins(const ParametricLine<2>& one, const ParametricLine<2>& two, Kind claimed) {
  // Two lines are nearest at an end of one, and can part only where an end passes the other.
  const auto end_gap = [](const ParametricLine<2>& line, const ParametricLine<2>& other) {
    return std::min(other.distance_to(line.origin),
                    other.distance_to(line.origin + line.direction * line.high.value_or(0)));
  };
  const Number gap = std::min(end_gap(one, two), end_gap(two, one));
  if (claimed == Kind::overlap) {
    return {{gap, cross_of(one, two)}};
  }
  if (claimed == Kind::degenerate) {
    return {};
  }

  // Endless rays that head the same way meet far off, or just fail to.
  const Number opposed = std::min(0.0L, dot(one.direction, two.direction).approximate());
  return one.high || two.high ? Margins{{gap}} : Margins{{gap}, {cross_of(one, two), opposed}};
}

Margins line_margins(const ParametricLine<2>& one, const ParametricLine<2>& two, Kind claimed) {
  const Vector<2> offset = two.origin - one.origin;
  switch (claimed) {
    case Kind::parallel:
      return {{cross_of(one, two)}};
    case Kind::coincident:
      return {{cross_of(one, two), cross(offset, one.direction).approximate(),
               cross(offset, two.direction).approximate()}};
    case Kind::degenerate:
      return {{norm(one.direction)}, {norm(two.direction)}};
    default:
      return {};
  }
}

Measured spans_overlap(const ParametricLine<2>& one, const ParametricLine<2>& two,
                       const ops::SegmentIntersectionOut<Number>& got, const Precision& precision) {
  if (got.kind != Kind::overlap) {
    return {};
  }

  // Where line 2 has no end, it covers line 1 from its origin on, or back to line 1's.
  const Ratio start = one.foot_of(two.origin);
  const bool opposed = dot(one.direction, two.direction).sign() < 0;
  const Ratio endless = opposed ? Ratio() : start;
  const Ratio end = two.high ? one.foot_of(two.origin + two.direction * *two.high) : endless;

  Fit fit(precision);
  const auto is_at = [&](const Vector<2>& point, const Ratio& s) {
    const Number terms =
        is_integer(precision.type()) ? 0 : one.term_size(s.approximate(), precision);
    fit.add(std::sqrt(one.squared_distance(point, s).approximate()), terms + size_of(two.origin));
  };
  if (got.point || (got.s && !is_integer(precision.type()))) {
    is_at(got.point ? exact(*got.point) : one.at(*got.s), std::min(start, end));
  }
  if (got.end) {
    is_at(exact(*got.end), std::max(start, end));
  }
  return fit.residual();
}

Intersection line_intersection(const ParametricLine<2>& one, const ParametricLine<2>& two,
                               const Precision& precision) {
  if (is_zero(one.direction) || is_zero(two.direction)) {
    return {zero_vector, {Kind::degenerate}};
  }

  const auto equation = [&](std::size_t i) {
    return std::vector{one.direction[i], -two.direction[i], two.origin[i] - one.origin[i]};
  };
  const oracle::Solution solution = oracle::solve({equation(0), equation(1)}, 2);
  if (solution.rank < 2) {
    return solution.consistent ? Intersection{coincident, {Kind::coincident}}
                               : Intersection{parallel, {Kind::parallel}};
  }

  const Ratio& s = solution.values[0][0];
  return {crossing,
          {Kind::point, precision.rounded(s), precision.rounded(solution.values[1][0]),
           precision.rounded(point_at(one.origin, one.direction, s))}};
}

std::span<const Family<Segments>> segment_families() {
  static constexpr auto families = std::to_array<Family<Segments>>({
      {"random", random_segments},
      {"grid", grid_segments},
      {"axis_aligned", axis_aligned_segments},
      {crossing, crossing_segments},
      {shared_endpoint, joined_segments},
      {t_junction, exact_junction},
      {"rounded_t_junction", rounded_junction},
      {parallel, parallel_segments},
      {"near_parallel", nearly_parallel_segments},
      {"near_collinear", nearly_collinear_segments},
      {overlap, overlapping_segments},
      {end_to_end, touching_segments},
      {collinear_apart, gapped_segments},
      {zero_length, point_segments},
  });
  return families;
}

std::span<const Family<Lines>> line_families() {
  static constexpr auto families = std::to_array<Family<Lines>>({
      {"random", random_lines},
      {"grid", grid_lines},
      {crossing, lattice_lines},
      {"axis_aligned", axis_aligned_lines},
      {"shared_origin", lines_from_one_point},
      {parallel, parallel_lines},
      {coincident, coincident_lines},
      {"near_parallel", nearly_parallel_lines},
      {zero_vector, lines_without_direction},
  });
  return families;
}

bool segments_on_boundary(const Record& in, const Record& got) {
  const bool called_a_miss = got.numbers[0] == 0 || got.numbers[0] == static_cast<int>(Kind::none);
  return small_integers(in) || (called_a_miss && share_an_end(unpack<Segments>(in)));
}

bool segments_are_unrounded(const Segments& in, bool called_a_miss, bool whole) {
  return whole || (called_a_miss &&
                   (share_an_end(in) || (in.p1 == in.p2 && has_plain_cross(in.p1, in.q1, in.q2)) ||
                    (in.q1 == in.q2 && has_plain_cross(in.q1, in.p1, in.p2))));
}

}  // namespace plumbline::properties
