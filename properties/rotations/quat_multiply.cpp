#include "properties/rotations/relations.hpp"
#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_multiply {
namespace {

using Def = Definition<ops::QuatMultiply>;

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Bound bound{bounds::quat_multiply_ulps, length_of(in.a) * length_of(in.b)};
  if (precision.overflows(bound.scale)) {
    return {result_overflows, {}, Demand::nothing};
  }

  const Vector<4> q = product(exact(in.a), exact(in.b));
  const auto part = [&](std::size_t i) { return precision.within(q[i], bound); };
  return {ordinary, {Quat<Expected>{part(0), part(1), part(2), part(3)}}};
}

Measured lengths_multiply(const Def::Seen& seen) {
  if (!seen.got.q) {
    return {};
  }
  const Number length = length_of(seen.in.a) * length_of(seen.in.b);
  return Residual{std::fabs(length_of(*seen.got.q) - length), length,
                  2 * bounds::quat_multiply_ulps};
}

Def::In cancelling(Draw& draw) {
  const Q a = any_rotation(draw);
  const Q b = Q{-a.x, -a.y, -a.z, a.w} + draw.rotation() * (draw.one_in(2) ? 0 : draw.slight());
  return {a, unit_of(b) * draw.sign()};
}

}  // namespace

Operation define() {
  return Def("The product that applies b first, then a.", answer)
      .bounded(bounds::quat_multiply_ulps, "|a| |b|")
      .cost(3)
      .regime("random", &Draw::rotation)
      .regime("special_turns",
              [](Draw& draw) {
                return Def::In{any_rotation(draw), any_rotation(draw)};
              })
      .regime("inverse", cancelling)
      .regime("equal",
              [](Draw& draw) {
                const Q a = any_rotation(draw);
                return Def::In{a, a * draw.sign()};
              })
      .regime(
          "any_length",
          [](Draw& draw) {
            return Def::In{draw.rotation() * draw.real(0, 4), draw.rotation() * draw.real(0, 4)};
          })
      .invariant("lengths_multiply", "gives a product whose length is not |a| |b|",
                 lengths_multiply)
      .relation("long_chain", "drifts over a chain of renormalised products", chain_stays_unit)
      .fix(
          "Use Hamilton's product, in which b turns first, and renormalise along a chain of "
          "products.");
}

}  // namespace plumbline::properties::quat_multiply
