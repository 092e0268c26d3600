#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_normalize {
namespace {

using Def = Definition<ops::QuatNormalize>;

constexpr Bound bound{bounds::quat_normalize_ulps};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (in.q == Q{}) {
    return {zero_vector, {Kind::degenerate}};
  }
  return {ulps_off_unit(in.q, precision) > bounds::unit_input_ulps ? not_unit : ordinary,
          {Kind::ok, unit_quaternion(balls_of(exact(in.q), precision), bound, precision)}};
}

}  // namespace

Operation define() {
  return Def("A quaternion divided by its length.", answer)
      .bounded(bound.ulps, "1")
      .cost(2)
      .normalises()
      .regime("unit", [](Draw& draw) { return Def::In{any_rotation(draw)}; })
      .regime("drifted",
              [](Draw& draw) { return Def::In{any_rotation(draw) * (1 + draw.slight())}; })
      .regime(not_unit,
              [](Draw& draw) { return Def::In{any_rotation(draw) * draw.real(0.01L, 10)}; })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{{draw.small(), draw.small(), draw.small(), draw.small()}};
              })
      .regime(zero_vector, [](Draw&) { return Def::In{}; })
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) { return has_unit_length(seen.got.q, bound.ulps); })
      .fix(
          "Divide by the largest component before squaring, and refuse only a zero "
          "quaternion.");
}

}  // namespace plumbline::properties::quat_normalize
