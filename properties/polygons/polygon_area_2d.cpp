// The oracle integrates along each edge, by Green's theorem, in the world's own coordinates.

#include "properties/polygons/outlines.hpp"

namespace plumbline::properties::polygon_area_2d {
namespace {

using Def = Definition<ops::PolygonArea2d>;
using namespace outlines;

constexpr InputClass counter_clockwise{"counter_clockwise", "a counter-clockwise polygon"};
constexpr InputClass clockwise{"clockwise", "a clockwise polygon"};
constexpr InputClass far_from_origin{"far_from_origin", "a small polygon far from the origin"};
constexpr InputClass thin{"thin", "a polygon with almost no area"};
constexpr InputClass no_area{"no_area", "a polygon with no area"};
constexpr InputClass few_corners{"few_corners", "under three corners"};

constexpr Conventions sign_rules = 0b11;
constexpr Convention unsigned_area{"unsigned", 1, sign_rules, "seems to give an area with no sign"};
constexpr Convention clockwise_area{"clockwise", 2, sign_rules,
                                    "seems to give a positive area for clockwise corners"};

/// A polygon is far at this many times its width from the origin, and thin if its area is below the
/// square of its width over this.
constexpr Number far_widths = 64;
constexpr Number thin_share = 1024;

/// Twice the integral of x dy, and six times those of x^2 / 2 dy and -y^2 / 2 dx.
struct Integrals {
  explicit Integrals(const Ring& polygon) {
    Vector<2> from = polygon.empty() ? Vector<2>() : exact(polygon.back());
    for (const V2 corner : polygon) {
      Vector<2> to = exact(corner);
      const auto [sum_x, sum_y] = from + to;
      const auto [run, rise] = to - from;
      twice_area = twice_area + sum_x * rise;
      moment_x = moment_x + (sum_x * sum_x - from[0] * to[0]) * rise;
      moment_y = moment_y - (sum_y * sum_y - from[1] * to[1]) * run;
      from = std::move(to);
    }
  }

  Exact twice_area, moment_x, moment_y;
};

InputClass class_of(const Ring& polygon, Number area) {
  const Box box(polygon);
  if (box.largest() > far_widths * box.width()) {
    return far_from_origin;
  }
  if (thin_share * std::fabs(area) < box.width() * box.width()) {
    return thin;
  }
  return area > 0 ? counter_clockwise : clockwise;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision, Conventions followed) {
  const Integrals sums(in.polygon);
  if (sums.twice_area.is_zero()) {
    return {in.polygon.size() < 3 ? few_corners : no_area, {Kind::degenerate}};
  }

  const Exact area = sums.twice_area.times_power_of_two(-1);
  const bool negated =
      clockwise_area.in(followed) || (unsigned_area.in(followed) && area.sign() < 0);
  const Exact six_areas = sums.twice_area * 3;
  return {class_of(in.polygon, area.approximate()),
          {Kind::ok, precision.rounded(negated ? -area : area),
           precision.rounded(
               std::array{Ratio(sums.moment_x, six_areas), Ratio(sums.moment_y, six_areas)})}};
}

Number twice_area_of(const Def::In& in) { return Integrals(in.polygon).twice_area.approximate(); }

/// Along the axes, which is at least the true length.
Number perimeter_of(const Ring& polygon) {
  Number sum = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const V2 edge = after(polygon, i) - polygon[i];
    sum += std::fabs(edge.x) + std::fabs(edge.y);
  }
  return sum;
}

/// Moving the outline by an ulp sweeps that much times its length.
Measured encloses(const Def::Seen& seen) {
  if (!seen.got.area || !seen.right.area) {
    return {};
  }
  return Residual{std::fabs(*seen.got.area - *seen.right.area),
                  Box(seen.in.polygon).largest() * perimeter_of(seen.in.polygon), 1};
}

/// How far the outline would have to move for the polygon to balance on the reply's centroid. With
/// almost no area, that allows nearly any point.
Measured balances(const Def::Seen& seen) {
  if (!seen.got.centroid || !seen.right.centroid) {
    return {};
  }
  const Box box(seen.in.polygon);

  // A triangle's centroid is the mean of its corners, however thin it is.
  if (seen.in.polygon.size() == 3) {
    return Residual{size_of(*seen.got.centroid - *seen.right.centroid), box.largest(), 1};
  }
  const Number torque =
      std::fabs(*seen.right.area) * size_of(*seen.got.centroid - *seen.right.centroid);
  const Number lever =
      std::max(size_of(*seen.got.centroid - box.low), size_of(*seen.got.centroid - box.high));
  return Residual{torque / (lever * perimeter_of(seen.in.polygon)), box.largest(), 1};
}

Holds reversed(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::PolygonArea2d>({{in.polygon.rbegin(), in.polygon.rend()}});
  if (!other) {
    return {};
  }
  return other->kind == out.kind && agree(other->centroid, out.centroid) &&
         other->area.value_or(0) == -out.area.value_or(0);
}

Ring turning(Draw& draw, int sense) {
  Ring ring = draw.one_in(2) ? free_polygon(draw) : LatticeMap(draw)(grid_polygon(draw));
  if (Integrals(ring).twice_area.sign() != sense) {
    std::reverse(ring.begin(), ring.end());
  }
  return ring;
}

/// Corners in line, a path that returns the way it went, or a bow tie whose halves cancel.
Ring cancelling(Draw& draw) {
  Ring ring = scattered_on_grid(draw, draw.integer(3, 5));
  if (draw.one_in(3)) {
    const V2 step = ring.front();
    std::generate(ring.begin(), ring.end(), [&] { return step * draw.small(); });
  } else if (draw.one_in(2)) {
    const Ring there = ring;
    ring.insert(ring.end(), there.rbegin() + 1, there.rend() - 1);
  } else {
    ring = {ring[0], ring[1], ring[0] + ring[2], ring[1] + ring[2]};
  }
  return LatticeMap(draw)(std::move(ring));
}

Ring nearly_cancelling(Draw& draw) {
  Ring ring = cancelling(draw);
  V2& corner = ring[draw.index(ring.size())];
  corner = corner + draw.point2() * draw.slight();
  return ring;
}

/// Its centroid is exactly the origin, so every digit of that sum cancels.
Ring symmetric(Draw& draw) {
  Ring ring = scattered(draw, draw.integer(2, 4));
  const Ring half = ring;
  std::transform(half.begin(), half.end(), std::back_inserter(ring), [](V2 p) { return V2{} - p; });
  return ring;
}

/// A right triangle whose area has one bit too many, and so is halfway between two values.
Ring area_on_a_tie(Draw& draw) {
  const int digits = digits_of(draw.type());
  const Number odd = 2 * std::floor(std::scalbn(draw.real(0.34L, 0.66L), digits - 1)) + 1;
  return {{0, 0}, {std::scalbn(odd, 2 - digits), 0}, {draw.coordinate(), 3}};
}

Ring on_a_map(Draw& draw) {
  Ring ring = draw.one_in(4) ? grid_polygon(draw) : free_polygon(draw);
  return moved(std::move(ring), map_offset(draw));
}

Ring with_many_corners(Draw& draw) {
  const int count = draw.integer(16, 48);
  return draw.one_in(2) ? around_circle(draw, count) : free_polygon(draw, count);
}

template <class Build>
Def::Build of_ring(Build build) {
  return [build](Draw& draw) { return Def::In{build(draw)}; };
}

}  // namespace

Operation define() {
  return Def("The signed area of a polygon, and its centroid.", answer,
             {unsigned_area, clockwise_area})
      .cost(8)
      .singularity(twice_area_of)
      .margins([](const Def::In& in, Kind claimed) {
        const bool refusal = claimed == Kind::invalid || claimed == Kind::out_of_range;
        return refusal ? Margins() : Margins{{twice_area_of(in)}};
      })
      .regime("random", of_ring([](Draw& draw) { return free_polygon(draw); }))
      .regime("grid", of_ring(grid_polygon))
      .regime(counter_clockwise, of_ring([](Draw& draw) { return turning(draw, 1); }))
      .regime(clockwise, of_ring([](Draw& draw) { return turning(draw, -1); }))
      // These two have no class, so that a convention is still recognised in code that fails them.
      .regime("map", of_ring(on_a_map))
      .regime("sliver", of_ring(sliver))
      .regime("repeated_corners", of_ring([](Draw& draw) {
                return with_repeats(draw, draw.one_in(2) ? free_polygon(draw) : grid_polygon(draw));
              }))
      .regime("self_crossing",
              of_ring([](Draw& draw) { return scattered(draw, draw.integer(4, 8)); }))
      .regime("symmetric", of_ring(symmetric))
      .regime("tie", of_ring(area_on_a_tie))
      .regime(no_area, of_ring(cancelling))
      .regime("near_no_area", of_ring(nearly_cancelling))
      .regime(few_corners, of_ring([](Draw& draw) { return scattered(draw, draw.integer(0, 2)); }))
      .regime("many_corners", of_ring(with_many_corners))
      .equation("encloses", "gives an area that the outline does not enclose", encloses)
      .equation("balances", "gives a centroid on which the polygon does not balance", balances)
      .in_world_units({"balances"})
      .relation("reversed", "does not just negate the area when the corners are reversed", reversed)
      .fix({"non_finite", "kind/thin", "kind/far_from_origin"},
           "Subtract the first corner from the others before summing, and compare the area with "
           "zero, not with a fixed epsilon, before dividing by it.")
      .fix(
          "Subtract the first corner from all the others, sum the signed triangles "
          "cross(a, b) / 2, and add that corner back to the centroid at the end.");
}

}  // namespace plumbline::properties::polygon_area_2d
