// How an operation's definition turns exact numbers into what a reply is compared with.
#pragma once

#include <array>
#include <plumbline/types.hpp>

#include "check/model/type.hpp"
#include "oracle/ball.hpp"
#include "oracle/exact.hpp"

namespace plumbline::check {

/// One number of the right answer, which is `nearest + remainder`, give or take `radius`.
struct Expected {
  Expected(Number value = 0) : nearest(value) {}

  Number nearest;
  Number remainder = 0;
  Number radius = 0;

  /// For a bounded operation the error may be `ulps * ulp`. With no ulps, only `nearest` is right.
  Number ulps = 0;
  Number ulp = 0;
};

/// `ulps` ulps of `scale`, in the sense of <plumbline/bounds.hpp>.
struct Bound {
  Number ulps;
  Number scale = 1;
};

class Precision {
 public:
  Precision(Type type, long bits) : type_(type), bits_(bits) {}

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] Number epsilon() const { return epsilon_of(type_); }

  /// One ulp of a scale, in the sense of <plumbline/bounds.hpp>.
  [[nodiscard]] Number ulp(Number scale) const { return epsilon() * scale + smallest_of(type_); }

  /// Whether plain arithmetic may overflow on the way to a sum of this size.
  [[nodiscard]] bool overflows(Number size) const;

  [[nodiscard]] oracle::Ball ball(const oracle::Exact& value) const { return {value, bits_}; }

  [[nodiscard]] Expected rounded(const oracle::Ratio& value) const;
  [[nodiscard]] Vec2<Expected> rounded(const std::array<oracle::Ratio, 2>& point) const;
  [[nodiscard]] Vec3<Expected> rounded(const std::array<oracle::Ratio, 3>& point) const;
  [[nodiscard]] Expected rounded_root(const oracle::Ratio& square) const;

  /// Like `rounded`, but to a double where the type is an integer.
  [[nodiscard]] Expected parameter(const oracle::Ratio& value) const;

  /// Toward positive infinity if `sense` is 1, and toward negative infinity if it is -1.
  [[nodiscard]] Expected rounded_outward(const oracle::Exact& value, int sense) const;

  [[nodiscard]] Expected within(const oracle::Ratio& value, Bound bound) const;
  [[nodiscard]] Expected within(const oracle::Ball& value, Bound bound) const;

 private:
  Type type_;
  long bits_;
};

}  // namespace plumbline::check
