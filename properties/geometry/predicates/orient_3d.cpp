#include "properties/geometry/predicates/parity.hpp"

namespace plumbline::properties::orient_3d {
namespace {

using Def = Definition<ops::Orient3d>;

constexpr InputClass solid{"solid", "points that span a volume"};
constexpr InputClass coplanar{"coplanar", "coplanar points"};

Exact volume(const Def::In& in) {
  const auto row = [](V3 p) { return std::vector<Exact>{1, p.x, p.y, p.z}; };
  return oracle::determinant({row(in.a), row(in.b), row(in.c), row(in.d)});
}

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  const int sign = volume(in).sign();
  return {sign == 0 ? coplanar : solid, {sign}};
}

Def::In in_any_order(Draw& draw, std::array<V3, 4> points) {
  draw.shuffle(points);
  return {points[0], points[1], points[2], points[3]};
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  return follows_parity<ops::Orient3d>(out, caller, {in.b, in.a, in.d, in.c},
                                       {in.b, in.c, in.d, in.a});
}

}  // namespace

Operation define() {
  return Def("Which side of the plane through three points a fourth is on.", answer)
      .also_integers(3)
      .singularity([](const Def::In& in) { return volume(in).approximate(); })
      .margins([](const Def::In& in, Kind) { return Margins{{volume(in).approximate()}}; })
      .features([](const Def::In& in) {
        return sides_of({in.a, in.b, in.c, in.d});
      })
      .cost(2)
      .regime("random", &Draw::point3)
      .regime("grid", &Draw::small3)
      .regime(
          coplanar,
          [](Draw& draw) {
            const V3 a = draw.lattice3();
            const V3 u = draw.step3();
            const V3 v = draw.step3();
            return in_any_order(draw, {a, a + u, a + v, a + u * draw.small() + v * draw.small()});
          })
      .regime("near_coplanar",
              [](Draw& draw) {
                const V3 a = draw.point3();
                const V3 b = draw.point3();
                const V3 c = draw.point3();
                return in_any_order(
                    draw, {a, b, c, a + (b - a) * draw.real(-2, 2) + (c - a) * draw.real(-2, 2)});
              })
      .regime("thin",
              [](Draw& draw) {
                const V3 a = draw.point3();
                const V3 b = draw.point3();
                const V3 c = draw.point3();
                const V3 in_plane = a + (b - a) * draw.real(-2, 2) + (c - a) * draw.real(-2, 2);
                return in_any_order(draw, {a, b, c, in_plane + draw.point3() * draw.slight()});
              })
      .regime("near_collinear",
              [](Draw& draw) {
                const V3 a = draw.point3();
                const V3 b = draw.point3();
                return in_any_order(draw, {a, b, a + (b - a) * draw.real(-2, 2), draw.point3()});
              })
      .regime("equal_points",
              [](Draw& draw) {
                const V3 a = draw.point3();
                return in_any_order(draw, {a, a, draw.point3(), draw.point3()});
              })
      .relation("permuted", "gives signs that disagree when the points are reordered", permuted)
      .fix(
          "Subtract one point from the others before the triple product. For a sign that is "
          "always right, fall back to exact arithmetic when it is within its error bound.");
}

}  // namespace plumbline::properties::orient_3d
