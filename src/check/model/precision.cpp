#include "check/model/precision.hpp"

#include <cmath>

namespace plumbline::check {
namespace {

Expected expect(const oracle::Rounded& rounded) {
  Expected result(rounded.nearest);
  result.remainder = rounded.remainder;
  return result;
}

}  // namespace

bool Precision::overflows(Number size) const {
  // The margin is for the roundings on the way, which no bound puts above 64 ulps.
  return size * (1 + 64 * epsilon()) > largest_of(type_);
}

Expected Precision::rounded(const oracle::Ratio& value) const {
  return expect(oracle::round(value, format_of(type_)));
}

Vec2<Expected> Precision::rounded(const std::array<oracle::Ratio, 2>& point) const {
  return {rounded(point[0]), rounded(point[1])};
}

Vec3<Expected> Precision::rounded(const std::array<oracle::Ratio, 3>& point) const {
  return {rounded(point[0]), rounded(point[1]), rounded(point[2])};
}

Expected Precision::rounded_root(const oracle::Ratio& square) const {
  return expect(oracle::round_root(square, format_of(type_)));
}

Expected Precision::parameter(const oracle::Ratio& value) const {
  return expect(oracle::round(value, format_of(is_integer(type_) ? Type::f64 : type_)));
}

Expected Precision::rounded_outward(const oracle::Exact& value, int sense) const {
  const oracle::Rounded up = oracle::round_up(sense > 0 ? value : -value, format_of(type_));
  return expect({sense * up.nearest + 0.0L, sense * up.remainder});
}

Expected Precision::within(const oracle::Ratio& value, Bound bound) const {
  Expected result = rounded(value);
  result.ulps = bound.ulps;
  result.ulp = ulp(bound.scale);
  return result;
}

Expected Precision::within(const oracle::Ball& value, Bound bound) const {
  Expected result = within(value.midpoint(), bound);
  result.radius = value.radius();

  // With no ulp, a ball that holds the point of overflow counts as too wide.
  if (std::fabs(result.nearest) >= largest_of(type_) && std::isfinite(result.radius)) {
    const auto overflows_at = [&](Number side) {
      return std::isinf(rounded(value.midpoint() + side * result.radius).nearest);
    };
    result.ulp = overflows_at(-1) == overflows_at(1) ? result.ulp : 0;
  }
  return result;
}

}  // namespace plumbline::check
