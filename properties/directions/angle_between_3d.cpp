#include "properties/directions/directions.hpp"
#include "properties/directions/vector_pairs.hpp"

namespace plumbline::properties::angle_between_3d {
namespace {

using Def = Definition<ops::AngleBetween3d>;
using namespace vector_pairs;

constexpr InputClass perpendicular{"perpendicular", "perpendicular vectors"};

/// The float nearest to pi is above it.
constexpr Interval up_to_half_turn{0, std::numbers::pi_v<float>};

InputClass class_of(Number sine, int cosine_sign) {
  if (sine >= directions::small_sine) {
    return cosine_sign == 0 ? perpendicular : ordinary;
  }
  return class_in_line(sine, cosine_sign > 0);
}

/// The squares of the sine and the cosine are exact fractions. The smaller of the two gives the
/// angle without magnifying its rounding.
Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.a == V3{} || in.b == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Vector<3> a = exact(in.a);
  const Vector<3> b = exact(in.b);
  const Exact product = dot(a, b);
  const Exact squares = dot(a, a) * dot(b, b);
  const Number sine = std::sqrt(Ratio(squares - product * product, squares).approximate());
  const Number cosine = std::sqrt(Ratio(product * product, squares).approximate());

  const Number acute = sine < cosine ? std::asin(sine) : std::acos(cosine);
  const Number angle = product.sign() < 0 ? pi - acute : acute;
  return {
      class_of(sine, product.sign()),
      {Kind::ok, directions::close_to(angle, {bounds::angle_between_3d_ulps, angle}, precision)}};
}

Holds is_symmetric(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = out.angle ? caller.run<ops::AngleBetween3d>({in.b, in.a}) : std::nullopt;
  return other && other->angle ? Holds(other->angle == out.angle) : std::nullopt;
}

Def::In in_line(Draw& draw, Number sense) {
  if (draw.one_in(2)) {
    const V3 step = draw.step3();
    return {step * std::fabs(draw.factor()), step * (sense * std::fabs(draw.factor()))};
  }
  const V3 a = draw.round(directions::any_unit(draw));
  return {a, a * sense};
}

Def::In nearly_in_line(Draw& draw, Number sense) {
  const V3 a = draw.round(directions::any_unit(draw));
  const Number length = draw.one_in(2) ? 1 : draw.real(0.25L, 4);
  return {a, directions::tilted(draw, a, draw.slight()) * (sense * length)};
}

/// In line but for rounding, which often takes the computed cosine past 1.
Def::In rounded_multiple(Draw& draw) {
  const V3 a = draw.point3();
  return {a, a * (draw.sign() * draw.real(0.25L, 4))};
}

/// Only beside an axis can an angle be far below epsilon.
Def::In beside_an_axis(Draw& draw) {
  const V3 a = draw.axis();
  const Number angle = directions::any_power(draw, std::ilogb(smallest_of(draw.type())), -20);
  return {a, directions::tilted(draw, a, angle) * draw.real(0.5L, 2)};
}

Def::In at_right_angles(Draw& draw) {
  const V3 a = draw.coarse3();
  return {a, cross(a, draw.coarse3())};
}

}  // namespace

Operation define() {
  return Def("The angle between two vectors, from 0 to pi.", answer)
      .bounded(bounds::angle_between_3d_ulps, "the angle")
      .cost(2)
      .range({"angle"}, up_to_half_turn)
      .regime("random", &Draw::unit3)
      .regime("any_length", &Draw::point3)
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small3(), draw.pick({draw.small3(), draw.axis()})};
              })
      .regime(same_way, [](Draw& draw) { return in_line(draw, 1); })
      .regime(opposite, [](Draw& draw) { return in_line(draw, -1); })
      .regime(nearly_same, [](Draw& draw) { return nearly_in_line(draw, 1); })
      .regime(nearly_opposite, [](Draw& draw) { return nearly_in_line(draw, -1); })
      .regime("rounded_multiple", rounded_multiple)
      .regime("beside_an_axis", beside_an_axis)
      .regime(perpendicular, at_right_angles)
      .regime("nearly_perpendicular",
              [](Draw& draw) {
                const V3 a = directions::any_unit(draw);
                return Def::In{a, directions::across(draw, a) + a * draw.slight()};
              })
      .regime(zero_vector, with_a_zero_vector<Def::In>)
      .relation("symmetric", "gives another angle when the vectors are swapped", is_symmetric)
      .fix({"same_direction", "opposite", "nearly_same", "nearly_opposite"},
           "Use atan2(length(cross(a, b)), dot(a, b)). A rounded cosine can pass 1, where acos "
           "gives NaN. Clamping it cures only that: in float, acos still gives no angle between 0 "
           "and 0.02 degrees.")
      .fix(
          "Use atan2(length(cross(a, b)), dot(a, b)), which needs no unit vectors and no epsilon. "
          "If your function is meant for unit vectors only, declare assume_unit.");
}

}  // namespace plumbline::properties::angle_between_3d
