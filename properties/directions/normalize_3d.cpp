#include "properties/directions/directions.hpp"

namespace plumbline::properties::normalize_3d {
namespace {

using Def = Definition<ops::Normalize3d>;

constexpr Bound bound{bounds::normalize_3d_ulps};
constexpr InputClass nearly_unit{"nearly_unit", "a vector of nearly unit length"};
constexpr InputClass short_vector{"short", "a short vector"};
constexpr InputClass underflow{"square_underflows", "a vector whose squared length underflows"};
constexpr InputClass overflow{"square_overflows", "a vector whose squared length overflows"};

/// Fixed thresholds on a squared length, or on its distance from 1, are below this.
constexpr Number small_square = 0x1p-8L;

InputClass class_of(Number square, Type type) {
  if (square < smallest_of(type) / epsilon_of(type)) {
    return underflow;
  }
  if (square > largest_of(type)) {
    return overflow;
  }
  if (square < small_square) {
    return short_vector;
  }
  return std::fabs(square - 1) < small_square ? nearly_unit : ordinary;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.v == V3{}) {
    return {zero_vector, {Kind::degenerate}};
  }
  return {class_of(dot(in.v, in.v), precision.type()),
          {Kind::ok, directions::close_to(directions::unit_along(exact(in.v)), bound, precision)}};
}

Holds reverses(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = out.v ? caller.run<ops::Normalize3d>({in.v * -1}) : std::nullopt;
  return other && other->v ? Holds(*other->v == *out.v * -1) : std::nullopt;
}

/// In the outer half of the type's exponents, at the end that `sense` gives.
Def::In beyond_squares(Draw& draw, int sense) {
  const int top = std::ilogb(largest_of(draw.type()));
  const Number size = directions::any_power(draw, top / 2 + 2, top - 12);
  return {directions::any_unit(draw) * draw.real(1, 2) * (sense > 0 ? size : 1 / size)};
}

Def::In uneven(Draw& draw) {
  std::array parts{draw.coordinate(), draw.slight(), draw.one_in(2) ? 0 : draw.slight()};
  draw.shuffle(parts);
  return {vector_of(parts)};
}

}  // namespace

Operation define() {
  return Def("A vector divided by its length.", answer)
      .bounded(bound.ulps, "1")
      .cost(2)
      .normalises()
      .regime("random", &Draw::point3)
      .regime("grid", &Draw::small3)
      .regime("unit", [](Draw& draw) { return Def::In{directions::any_unit(draw)}; })
      .regime("drifted",
              [](Draw& draw) { return Def::In{directions::any_unit(draw) * (1 + draw.slight())}; })
      .regime("uneven", uneven)
      .regime(short_vector,
              [](Draw& draw) {
                return Def::In{directions::any_unit(draw) * directions::any_power(draw, -40, -5)};
              })
      .regime(underflow, [](Draw& draw) { return beyond_squares(draw, -1); })
      .regime(overflow, [](Draw& draw) { return beyond_squares(draw, 1); })
      .regime(zero_vector, [](Draw&) { return Def::In{}; })
      .always("unit_length", "gives a vector that is not of unit length",
              [](const Def::Seen& seen) { return directions::is_unit(seen.got.v, bound.ulps); })
      .relation("reversed", "does not give the opposite direction for the opposite vector",
                reverses)
      .fix({"square_underflows", "square_overflows"},
           "The squared length leaves the type's range. Divide by the largest component before "
           "squaring, or square floats in double.")
      .fix({"short", "zero_vector"},
           "Refuse only a vector that is exactly zero, and test for that before dividing. A fixed "
           "epsilon also refuses short vectors that have a good direction.")
      .fix(
          "Divide by sqrt(dot(v, v)), also where the length is nearly 1 already. An approximate "
          "inverse square root needs a further Newton step, or two, to give all the digits.");
}

}  // namespace plumbline::properties::normalize_3d
