#include "properties/geometry/predicates/circumsphere.hpp"
#include "properties/geometry/predicates/parity.hpp"

namespace plumbline::properties::incircle_2d {
namespace {

using Def = Definition<ops::Incircle2d>;
using Points = std::array<V2, 4>;
using namespace circumsphere;

constexpr InputClass off_circle{"off_circle", "a point inside or outside the circle"};
constexpr InputClass clockwise{"clockwise", "a clockwise triangle"};
constexpr InputClass cocircular{"cocircular", "four points on a circle"};
constexpr InputClass collinear{"collinear", "a triangle with no area"};

Points points_of(const Def::In& in) { return {in.a, in.b, in.c, in.d}; }
Def::In input_of(const Points& p) { return {p[0], p[1], p[2], p[3]}; }

Determinants determinants(const Def::In& in) {
  const std::array p{exact(in.a), exact(in.b), exact(in.c), exact(in.d)};
  const Exact ab = cross(p[0], p[1]);
  const Exact ac = cross(p[0], p[2]);
  const Exact ad = cross(p[0], p[3]);
  const Exact bc = cross(p[1], p[2]);
  const Exact bd = cross(p[1], p[3]);
  const Exact cd = cross(p[2], p[3]);
  const std::array shoelaces{bc + cd - bd, ac + cd - ad, ab + bd - ad, ab + bc - ac};
  return determinants_of(p, shoelaces);
}

Number lifted(const Def::In& in) { return determinants(in).lifted.approximate(); }

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  return answer_for(points_of(in), determinants(in),
                    {collinear, cocircular, clockwise, off_circle});
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  return follows_parity<ops::Incircle2d>(out, caller, {in.b, in.c, in.a, in.d},
                                         {in.b, in.c, in.d, in.a});
}

Def::In in_any_order(Draw& draw, Points points) {
  draw.shuffle(points);
  return input_of(points);
}

/// The mirror images of a vector have one length, and keep it when they are turned and stretched
/// alike. On the axes or the diagonals, they are the corners of a square.
Def::In on_a_circle(Draw& draw) {
  const V2 centre = draw.lattice2();
  const V2 radius = draw.step2();
  const V2 turn = draw.one_in(2) ? V2{1, 0} : V2{draw.factor(), draw.small()};

  std::vector<V2> points;
  for (V2 v : {radius, V2{radius.y, radius.x}}) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      v = {-v.y, v.x};
      const V2 point = centre + v * turn.x + V2{-v.y, v.x} * turn.y;
      if (std::ranges::none_of(points, [&](V2 other) { return other == point; })) {
        points.push_back(point);
      }
    }
  }
  return input_of(some_of<4>(draw, points));
}

/// An isosceles trapezoid is on a circle whose centre is seldom a number of the type.
Def::In trapezoid(Draw& draw) {
  sometimes_whole(draw);
  const V2 base = draw.lattice2();
  const V2 along = draw.step2();
  const V2 top = base + V2{-along.y, along.x} * draw.integer(1, 3);
  const V2 lower = along * draw.integer(1, 3);
  const V2 upper = along * draw.integer(1, 3);
  return in_any_order(draw, {base - lower, base + lower, top - upper, top + upper});
}

Def::In near_a_circle(Draw& draw, Spacing spacing, Number excess) {
  const auto direction = [](Draw& from) {
    const Number angle = from.real(0, 2 * pi);
    return V2{std::cos(angle), std::sin(angle)};
  };
  return input_of(around<4>(draw, draw.point2(), direction, spacing, excess));
}

Def::In in_line(Draw& draw) {
  const V2 a = draw.lattice2();
  const V2 step = draw.step2();
  const V2 d = draw.one_in(2) ? draw.lattice2() : a + step * draw.factor();
  return {a, a + step * draw.integer(1, 3), a - step * draw.integer(1, 3), d};
}

Def::In nearly_in_line(Draw& draw) {
  const V2 a = draw.point2();
  const V2 b = draw.point2();
  const auto between = [&] { return a + (b - a) * draw.real(-2, 2); };
  return in_any_order(draw, {a, b, between(), draw.one_in(2) ? between() : draw.point2()});
}

}  // namespace

Operation define() {
  return Def("Whether a point is inside the circle through three others.", answer)
      .also_integers(4)
      .cost(4)
      .singularity(lifted)
      .margins([](const Def::In& in, Kind) { return Margins{{lifted(in)}}; })
      .features([](const Def::In& in) {
        return sides_of({in.a, in.b, in.c, in.d});
      })
      .unrounded([](const Def::In& in, const Def::Out&, bool whole, Conventions) {
        return whole && fits_a_float(points_of(in), 6);
      })
      .regime("random", &Draw::point2)
      .regime("grid", &Draw::small2)
      .regime(cocircular, on_a_circle)
      .regime("trapezoid", trapezoid)
      .regime("rectangle",
              [](Draw& draw) {
                const V2 p = draw.point2();
                const V2 q = draw.point2();
                return in_any_order(draw, {p, V2{p.x, q.y}, q, V2{q.x, p.y}});
              })
      .regime("near_cocircular", [](Draw& draw) { return near_a_circle(draw, Spacing::wide, 0); })
      .regime("thin", [](Draw& draw) { return near_a_circle(draw, Spacing::wide, draw.slight()); })
      .regime("short_arc", [](Draw& draw) { return near_a_circle(draw, Spacing::patch, 0); })
      .regime("cluster",
              [](Draw& draw) { return near_a_circle(draw, Spacing::cluster, draw.slight()); })
      .regime(collinear, in_line)
      .regime("near_collinear", nearly_in_line)
      .regime(equal_points,
              [](Draw& draw) {
                const V2 a = draw.point2();
                return in_any_order(draw, {a, a, draw.point2(), draw.point2()});
              })
      .relation("permuted", "gives signs that disagree when the points are reordered", permuted)
      .fix({"collinear"},
           "Collinear points have no centre, but they have a determinant. Take the sign of the "
           "3x3 determinant with the rows (x, y, x^2 + y^2) of a - d, b - d and c - d.")
      .fix(
          "Subtract d from the other points, then take the 3x3 determinant with the rows (x, y, "
          "x^2 + y^2), with no centre and no epsilon. Its sign flips for a clockwise triangle. Its "
          "cofactors cancel if a, b and c are close together and far from d, which Bareiss's "
          "elimination with pivoting avoids; Gauss's rounds even small whole numbers. "
          "For a sign that is always right, fall back to exact arithmetic "
          "within its error bound. Integers need four times their bits.");
}

}  // namespace plumbline::properties::incircle_2d
