#include "properties/geometry/quadratics/surd.hpp"
#include "properties/scaling.hpp"

namespace plumbline::properties::circle_circle_2d {
namespace {

using Def = Definition<ops::CircleCircle2d>;
using quadrics::Surd;

constexpr InputClass crossing{"crossing", "circles that cross"};
constexpr InputClass outer_tangent{"outer_tangent", "circles that touch from outside"};
constexpr InputClass inner_tangent{"inner_tangent", "a circle that touches another from inside"};
constexpr InputClass nearly_tangent{"nearly_tangent", "circles that nearly touch"};
constexpr InputClass apart{"apart", "circles that are apart"};
constexpr InputClass nested{"nested", "a circle inside another"};
constexpr InputClass concentric{"concentric", "circles with one centre"};
constexpr InputClass equal{"equal", "a circle and itself"};
constexpr InputClass no_radius{"no_radius", "a circle with no radius", false};
constexpr InputClass negative_radius{"negative_radius", "a negative radius"};

Number scene_size(const Def::In& in) {
  return std::max(size_of(in.center1), size_of(in.center2)) + std::max(in.radius1, in.radius2);
}

/// How far the centres may move apart, and together, before the circles stop meeting.
struct Play {
  explicit Play(const Def::In& in) {
    const Number distance = length_of(in.center2 - in.center1);
    outward = in.radius1 + in.radius2 - distance;
    inward = distance - std::fabs(in.radius1 - in.radius2);
  }

  /// Negative for circles that do not meet.
  [[nodiscard]] Number least() const { return std::min(outward, inward); }

  Number outward, inward;
};

/// The points have equal power to both circles, so they are on the line (foot + s across) / scale,
/// as seen from the first centre. Those with a greater s are further to the right.
std::vector<std::array<Surd, 2>> shared_points(const Def::In& in) {
  const Vector<2> first = exact(in.center1);
  const Vector<2> step = exact(in.center2) - first;
  const Exact square = Exact(in.radius1) * in.radius1;
  const Exact scale = 2 * dot(step, step);
  const Vector<2> foot = step * (dot(step, step) + square - Exact(in.radius2) * in.radius2);
  const Vector<2> across{step[1], -step[0]};

  const quadrics::Polynomial on_first{
      dot(across, across), {}, dot(foot, foot) - square * scale * scale};
  std::vector<std::array<Surd, 2>> points;
  for (const Surd& s : on_first.roots()) {
    points.push_back({s.along(first[0] * scale + foot[0], across[0], scale),
                      s.along(first[1] * scale + foot[1], across[1], scale)});
  }
  return points;
}

InputClass class_of(const Def::In& in, std::size_t points, const Precision& precision) {
  const Play play(in);
  if (in.radius1 == 0 || in.radius2 == 0) {
    return no_radius;
  }
  if (points == 1) {
    const Vector<2> step = exact(in.center2) - exact(in.center1);
    const Exact sum = Exact(in.radius1) + in.radius2;
    return dot(step, step) == sum * sum ? outer_tangent : inner_tangent;
  }
  if (std::fabs(play.least()) <= quadrics::nearly_merged_ulps * precision.ulp(scene_size(in))) {
    return nearly_tangent;
  }
  if (points == 2) {
    return crossing;
  }
  if (in.center1 == in.center2) {
    return concentric;
  }
  return play.outward < 0 ? apart : nested;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.radius1 < 0 || in.radius2 < 0) {
    return {negative_radius, {Kind::degenerate}};
  }
  if (in.center1 == in.center2 && in.radius1 == in.radius2) {
    return {in.radius1 == 0 ? no_radius : equal, {Kind::coincident}};
  }

  std::vector<Vec2<Expected>> points;
  if (in.center1 != in.center2) {
    for (const auto& [x, y] : shared_points(in)) {
      points.push_back({x.within(precision, bounds::circle_circle_2d_ulps),
                        y.within(precision, bounds::circle_circle_2d_ulps)});
    }
  }
  return {class_of(in, points.size(), precision),
          {std::array{Kind::none, Kind::point, Kind::two}[points.size()], points}};
}

Margins margins(const Def::In& in, Kind claimed) {
  if (claimed == Kind::coincident) {
    const V2 step = in.center2 - in.center1;
    return {{step.x, step.y, in.radius1 - in.radius2}};
  }
  if (claimed != Kind::none && claimed != Kind::point && claimed != Kind::two) {
    return {};
  }
  const Play play(in);
  return {{play.outward}, {play.inward}};
}

Measured on_both(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.points) {
    return {};
  }

  Number worst = 0;
  for (const V2 point : *seen.got.points) {
    worst = std::max({worst, std::fabs(length_of(point - in.center1) - in.radius1),
                      std::fabs(length_of(point - in.center2) - in.radius2)});
  }
  return Residual{worst, scene_size(in), 2 * bounds::circle_circle_2d_ulps};
}

/// Points that rounding cannot merge lie on both sides of the line through the centres.
Measured has_both_points(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.points || seen.right.kind != Kind::two) {
    return {};
  }

  const auto has_one_toward = [&](Number side) {
    return std::ranges::any_of(*seen.got.points, [&](V2 point) {
      return side * cross(in.center2 - in.center1, point - in.center1) > 0;
    });
  };
  return Residual{has_one_toward(-1) && has_one_toward(1) ? 0 : std::max(0.0L, Play(in).least()),
                  scene_size(in), 2 * bounds::circle_circle_2d_ulps};
}

Def::In swapped(const Def::In& in) { return {in.center2, in.radius2, in.center1, in.radius1}; }

Holds symmetric(const Def::In& in, const Def::Out& out, Caller& caller) {
  auto other = caller.run<ops::CircleCircle2d>(swapped(in));
  if (other && other->points) {
    std::ranges::reverse(*other->points);
  }
  return other ? Holds(pack(*other).numbers == pack(out).numbers) : Holds();
}

Def::In in_any_order(Draw& draw, const Def::In& in) { return draw.one_in(2) ? in : swapped(in); }

/// Often along an axis, and often with a centre at the origin.
Def::In at_distance(Draw& draw, Number radius1, Number radius2, Number distance) {
  const Number angle = draw.real(0, 2 * pi);
  const V2 way = draw.one_in(4) ? draw.pick<V2>({{1, 0}, {0, 1}}) * draw.sign()
                                : V2{std::cos(angle), std::sin(angle)};
  const V2 center = draw.one_in(3) ? V2{} : draw.point2();
  return in_any_order(draw, {center, radius1, center + way * distance, radius2});
}

Number any_radius(Draw& draw) { return draw.round(draw.real(0.25L, 2)); }

/// `share` is 0 where the circles touch from inside, and 1 where they touch from outside.
Def::In spaced(Draw& draw, Number radius1, Number radius2, Number share) {
  return at_distance(draw, radius1, radius2,
                     std::fabs(radius1 - radius2) + 2 * std::min(radius1, radius2) * share);
}

Def::In spaced(Draw& draw, Number share) {
  const Number radius = any_radius(draw);
  return spaced(draw, radius, any_radius(draw), share);
}

/// The centres are exactly `first` + `second` steps apart. A negative `second` is inside.
Def::In in_steps(Draw& draw, Number first, Number second) {
  using Triple = std::array<Number, 3>;
  const auto [x, y, length] =
      draw.pick<Triple>({{0, 1, 1}, {1, 0, 1}, {3, 4, 5}, {4, 3, 5}, {5, 12, 13}});
  const Number size = size_of(draw.step2());
  const V2 step = V2{x * draw.sign(), y * draw.sign()} * size;
  const V2 center = draw.lattice2();
  return in_any_order(draw, {center, first * length * size, center + step * (first + second),
                             std::fabs(second) * length * size});
}

Def::In nearly_touching(Draw& draw) {
  const Number end = draw.integer(0, 1);
  return spaced(draw, end + draw.integer(-128, 128) * epsilon_of(draw.type()));
}

/// The small circle is anywhere from inside the large one's outline to outside it.
Def::In unlike_sizes(Draw& draw) {
  const Number large = any_radius(draw);
  const Number small = large * std::fabs(draw.slight());
  return spaced(draw, large, small, draw.real(-0.2L, 1.2L));
}

Def::In nearly_equal(Draw& draw) {
  const Number radius = any_radius(draw);
  const Number distance = std::fabs(draw.slight());
  const Number growth = draw.one_in(3) ? 0 : distance * draw.real(-1.2L, 1.2L);
  return at_distance(draw, radius, radius + growth, distance);
}

}  // namespace

Operation define() {
  Operation op =
      Def("Where two circles meet.", answer)
          .kinds({Kind::point, Kind::two}, {Kind::none, Kind::coincident, Kind::degenerate})
          .bounded(bounds::circle_circle_2d_ulps, "each coordinate")
          .cost(8)
          .features([](const Def::In& in) {
            return std::vector{in.radius1, in.radius2};
          })
          .singularities([](const Def::In& in) {
            return std::vector{Play(in).outward, Play(in).inward};
          })
          .margins(margins)
          .not_unique({crossing, outer_tangent, inner_tangent, nearly_tangent})
          .regime("random", [](Draw& draw) { return spaced(draw, draw.real(-0.2L, 1.3L)); })
          .regime("grid",
                  [](Draw& draw) {
                    return Def::In{draw.small2(), static_cast<Number>(draw.integer(1, 5)),
                                   draw.small2(), static_cast<Number>(draw.integer(1, 5))};
                  })
          .regime(crossing, [](Draw& draw) { return spaced(draw, draw.real(0.05L, 0.95L)); })
          .regime("equal_radii",
                  [](Draw& draw) {
                    const Number radius = any_radius(draw);
                    return spaced(draw, radius, radius, draw.real(0, 1.1L));
                  })
          .regime(outer_tangent,
                  [](Draw& draw) {
                    const int first = draw.integer(1, 4);
                    return in_steps(draw, first, draw.integer(1, 4));
                  })
          .regime(inner_tangent,
                  [](Draw& draw) {
                    const int first = draw.integer(2, 5);
                    return in_steps(draw, first, -draw.integer(1, first - 1));
                  })
          .regime(nearly_tangent, nearly_touching)
          .regime("grazing",
                  [](Draw& draw) {
                    const Number end = draw.integer(0, 1);
                    return spaced(draw, end + draw.slight());
                  })
          .regime("unlike_sizes", unlike_sizes)
          .regime(apart, [](Draw& draw) { return spaced(draw, draw.real(1.25L, 3)); })
          .regime(nested,
                  [](Draw& draw) {
                    const Number small = any_radius(draw);
                    const Number room = any_radius(draw);
                    return at_distance(draw, small + room, small, room * draw.real(0.25L, 0.75L));
                  })
          .regime(concentric,
                  [](Draw& draw) {
                    const Number radius = any_radius(draw);
                    return at_distance(draw, radius, any_radius(draw), 0);
                  })
          .regime(equal,
                  [](Draw& draw) {
                    const Number radius = any_radius(draw);
                    return at_distance(draw, radius, radius, 0);
                  })
          .regime("nearly_equal", nearly_equal)
          .regime(no_radius,
                  [](Draw& draw) {
                    Def::In in = in_steps(draw, draw.integer(0, 3), 0);
                    in.center1 = draw.one_in(3) ? draw.lattice2() : in.center1;
                    return in;
                  })
          .regime(negative_radius,
                  [](Draw& draw) {
                    Def::In in = spaced(draw, draw.real(0, 1));
                    in.radius1 = -in.radius1;
                    return in_any_order(draw, in);
                  })
          .always("count", "gives another number of points than its kind says",
                  [](const Def::Seen& seen) {
                    return quadrics::miscount(seen.got.kind, seen.got.points, Kind::point);
                  })
          .equation("on_both", "gives a point that is not on both circles", on_both)
          .equation("both_points", "leaves out one of the two points", has_both_points)
          .relation("symmetric", "changes its points when the circles are exchanged", symmetric)
          .in_world_units({"on_both", "both_points"})
          .fix({"on_both/inner_tangent"},
               "Where one circle is inside the other, the point is on the ray from the larger "
               "circle's centre through the smaller one's, whichever comes first.")
          .fix({"concentric", "equal"},
               "Test for equal centres before dividing by their distance. The circles are then the "
               "same, or do not meet.")
          .fix({"kind", "count", "non_finite"},
               "Compare the centres' distance with r1 + r2 and with |r1 - r2|, with no epsilon, "
               "and clamp the square of the half chord at 0 before its root.")
          .fix(
              "Work from the smaller circle, of radius r. The chord is x = ((d - R)(d + R) + r^2) "
              "/ 2d from its centre, and half of it is sqrt((r - x)(r + x)) long.");
  add_scaling_relation(op);
  return op;
}

}  // namespace plumbline::properties::circle_circle_2d
