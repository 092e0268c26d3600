#include "properties/geometry/predicates/parity.hpp"

namespace plumbline::properties::orient_2d {
namespace {

using Def = Definition<ops::Orient2d>;

constexpr InputClass turning{"turning", "points that turn"};
constexpr InputClass collinear{"collinear", "collinear points"};
constexpr InputClass equal_points{"equal_points", "two equal points"};

bool has_equal_points(const Def::In& in) { return in.a == in.b || in.b == in.c || in.c == in.a; }

Exact shoelace(const Def::In& in) {
  return cross(exact(in.a), exact(in.b)) + cross(exact(in.b), exact(in.c)) +
         cross(exact(in.c), exact(in.a));
}

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  const int sign = shoelace(in).sign();
  if (sign != 0) {
    return {turning, {sign}};
  }
  return {has_equal_points(in) ? equal_points : collinear, {0}};
}

Def::In in_any_order(Draw& draw, std::array<V2, 3> points) {
  draw.shuffle(points);
  return {points[0], points[1], points[2]};
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  return follows_parity<ops::Orient2d>(out, caller, {in.b, in.c, in.a}, {in.b, in.a, in.c});
}

}  // namespace

Operation define() {
  return Def("Which way three points turn.", answer)
      .also_integers(2)
      .singularity([](const Def::In& in) { return shoelace(in).approximate(); })
      .margins([](const Def::In& in, Kind) { return Margins{{shoelace(in).approximate()}}; })
      .features([](const Def::In& in) {
        return sides_of({in.a, in.b, in.c});
      })
      .on_boundary([](const Record& in, const Record&) {
        return small_integers(in) || has_equal_points(unpack<Def::In>(in));
      })
      .regime("random", &Draw::point2)
      .regime("grid", &Draw::small2)
      .regime(collinear,
              [](Draw& draw) {
                const V2 a = draw.lattice2();
                const V2 step = draw.step2();
                return in_any_order(
                    draw, {a, a + step * draw.integer(1, 9), a - step * draw.integer(1, 9)});
              })
      .regime("near_collinear",
              [](Draw& draw) {
                const V2 a = draw.point2();
                const V2 b = draw.point2();
                return in_any_order(draw, {a, b, a + (b - a) * draw.real(-8, 8)});
              })
      .regime("thin",
              [](Draw& draw) {
                const V2 a = draw.point2();
                const V2 b = draw.point2();
                return in_any_order(
                    draw, {a, b, a + (b - a) * draw.real(-2, 2) + draw.point2() * draw.slight()});
              })
      .regime(equal_points,
              [](Draw& draw) {
                const V2 a = draw.point2();
                return in_any_order(draw, {a, a, draw.point2()});
              })
      .relation("permuted", "gives signs that disagree when the points are reordered", permuted)
      .fix(
          "Subtract one point from the others before multiplying. For a sign that is always "
          "right, fall back to exact arithmetic when the determinant is within its error "
          "bound.");
}

}  // namespace plumbline::properties::orient_2d
