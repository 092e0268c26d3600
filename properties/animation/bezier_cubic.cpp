#include "properties/common.hpp"

namespace plumbline::properties::bezier_cubic {
namespace {

using Def = Definition<ops::BezierCubic>;

constexpr InputClass constant{"constant", "a constant curve"};
constexpr InputClass at_an_end{"at_an_end", "an end of the curve"};
constexpr InputClass beyond{"beyond_the_ends", "a t beyond the ends"};

std::array<Number, 4> controls(const Def::In& in, std::size_t axis) {
  return {in.p0[axis], in.p1[axis], in.p2[axis], in.p3[axis]};
}

InputClass class_of(const Def::In& in) {
  if (in.t == 0 || in.t == 1) {
    return at_an_end;
  }
  if (in.t < 0 || in.t > 1) {
    return beyond;
  }
  return in.p0 == in.p1 && in.p1 == in.p2 && in.p2 == in.p3 ? constant : ordinary;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Exact t = in.t;
  const auto blend = [&](const Exact& a, const Exact& b) { return a + t * (b - a); };
  const Number spread = std::fabs(in.t) + std::fabs(1 - in.t);

  std::vector<Expected> point;
  std::vector<Expected> derivative;
  for (std::size_t axis = 0; axis < in.p0.size(); ++axis) {
    const auto [a, b, c, d] = controls(in, axis);
    const Number size = spread * spread * spread *
                        std::max({std::fabs(a), std::fabs(b), std::fabs(c), std::fabs(d)});
    const Number slope =
        3 * spread * spread * std::max({std::fabs(b - a), std::fabs(c - b), std::fabs(d - c)});

    // Between the ends the point cannot leave its box, so only its derivative can overflow.
    if (precision.overflows(slope) ||
        (spread > 1 && precision.overflows(std::max(size, spread * spread * spread)))) {
      return {result_overflows, {}, Demand::nothing};
    }

    // De Casteljau: the last two points span the tangent.
    const Exact middle = blend(b, c);
    const Exact left = blend(blend(a, b), middle);
    const Exact right = blend(middle, blend(c, d));
    point.push_back(precision.within(blend(left, right), {bounds::bezier_cubic_ulps, size}));
    derivative.push_back(precision.within(3 * (right - left), {bounds::bezier_cubic_ulps, slope}));
  }
  return {class_of(in), {point, derivative}};
}

/// How far the point is outside the range that `range` gives for each axis.
template <class Range>
Measured outside(const Def::Seen& seen, const Range& range) {
  if (!seen.got.point || seen.got.point->size() != seen.in.p0.size()) {
    return {};
  }

  Residual residual = exactly(0, 0);
  for (std::size_t axis = 0; axis < seen.in.p0.size(); ++axis) {
    const std::array<Number, 4> p = controls(seen.in, axis);
    const auto [low, high] = range(p);
    residual.error =
        std::max({residual.error, low - (*seen.got.point)[axis], (*seen.got.point)[axis] - high});
    residual.scale = std::max(
        {residual.scale, std::fabs(p[0]), std::fabs(p[1]), std::fabs(p[2]), std::fabs(p[3])});
  }
  return residual;
}

Measured hits_its_ends(const Def::Seen& seen) {
  const std::size_t end = seen.in.t == 0 ? 0 : 3;
  const auto range = [end](const std::array<Number, 4>& p) { return std::pair(p[end], p[end]); };
  return seen.in.t == 0 || seen.in.t == 1 ? outside(seen, range) : std::nullopt;
}

Measured stays_in_box(const Def::Seen& seen) {
  const auto range = [](const std::array<Number, 4>& p) {
    return std::minmax({p[0], p[1], p[2], p[3]});
  };
  return seen.in.t >= 0 && seen.in.t <= 1 ? outside(seen, range) : std::nullopt;
}

Holds reversed(const Def::In& in, const Def::Out& out, Caller& caller) {
  const bool exact_rest = Exact(1 - in.t) == 1 - Exact(in.t);
  auto other = exact_rest ? caller.run<ops::BezierCubic>({in.p3, in.p2, in.p1, in.p0, 1 - in.t})
                          : std::nullopt;
  if (!other) {
    return {};
  }
  if (other->derivative) {
    std::transform(other->derivative->begin(), other->derivative->end(), other->derivative->begin(),
                   std::negate());
  }
  return agree(other->point, out.point) && agree(other->derivative, out.derivative);
}

/// `axis` gives the four control values of one coordinate.
template <class Axis>
Def::In curve(Draw& draw, Number t, const Axis& axis) {
  Def::In in{.t = t};
  for (int i = draw.integer(1, 3); i > 0; --i) {
    const std::array<Number, 4> p = axis();
    in.p0.push_back(p[0]);
    in.p1.push_back(p[1]);
    in.p2.push_back(p[2]);
    in.p3.push_back(p[3]);
  }
  return in;
}

Def::In random_curve(Draw& draw, Number t) {
  return curve(draw, t, [&] {
    return std::array{draw.coordinate(), draw.coordinate(), draw.coordinate(), draw.coordinate()};
  });
}

Def::In level_curve(Draw& draw, Number wobble) {
  return curve(draw, draw.real(0, 1), [&] {
    const Number level = draw.coordinate();
    const auto near = [&] { return level + wobble * draw.real(-1, 1); };
    return std::array{near(), near(), near(), near()};
  });
}

}  // namespace

Operation define() {
  return Def("A cubic Bezier curve and its derivative, in 1 to 3 dimensions.", answer)
      .bounded(bounds::bezier_cubic_ulps,
               "the largest control point, and of 3 times the largest step between them")
      .range({"t"}, zero_to_one)
      .cost(2)
      .malformed([](const Def::In& in) -> std::string_view {
        const std::size_t size = in.p0.size();
        return in.p1.size() == size && in.p2.size() == size && in.p3.size() == size
                   ? ""
                   : "p0, p1, p2, p3: must have the same number of coordinates";
      })
      .regime("random", [](Draw& draw) { return random_curve(draw, draw.real(0, 1)); })
      .regime("grid",
              [](Draw& draw) {
                return curve(draw, draw.integer(0, 8) / 8.0L, [&] {
                  return std::array{draw.small(), draw.small(), draw.small(), draw.small()};
                });
              })
      .regime(at_an_end, [](Draw& draw) { return random_curve(draw, draw.integer(0, 1)); })
      .regime("near_an_end",
              [](Draw& draw) {
                return random_curve(draw, std::fabs(draw.integer(0, 1) - std::fabs(draw.slight())));
              })
      .regime(constant, [](Draw& draw) { return level_curve(draw, 0); })
      .regime("nearly_constant", [](Draw& draw) { return level_curve(draw, draw.slight()); })
      .regime("beyond_the_ends",
              [](Draw& draw) {
                // Few libraries promise anything here, so a limited world stays between the ends.
                return random_curve(draw,
                                    draw.world().is_full() ? draw.real(-3, 4) : draw.real(0, 1));
              })
      .invariant("hits_its_ends", "misses an end point", hits_its_ends)
      .invariant("stays_in_box", "leaves the control points' box", stays_in_box)
      .relation("reversed", "gives another point when the curve is reversed", reversed)
      .in_world_units({"hits_its_ends", "stays_in_box"})
      .fix({"hits_its_ends", "stays_in_box"},
           "a + t (b - a) misses b at t = 1, and rounded weights do not sum to 1. "
           "Interpolate from the nearer end, and clamp to the control points' box.")
      .fix(
          "Use de Casteljau's steps, and take the derivative from the differences of the "
          "control points.");
}

}  // namespace plumbline::properties::bezier_cubic
