// Enclosures of the numbers that no fraction can hold: roots and trigonometry.
#pragma once

#include <memory>

#include "oracle/exact.hpp"

namespace plumbline::oracle {

/// A midpoint of a chosen precision, and a radius that surely holds the true value.
///
/// The radius is infinite where the operands were too wide to say anything, such as a divisor that
/// may be zero. The caller then starts again with more bits.
class Ball {
 public:
  /// Results take the larger precision of their operands.
  Ball(const Exact& value, long bits);

  friend Ball operator-(const Ball& a);
  friend Ball operator+(const Ball& a, const Ball& b);
  friend Ball operator-(const Ball& a, const Ball& b);
  friend Ball operator*(const Ball& a, const Ball& b);
  friend Ball operator/(const Ball& a, const Ball& b);

  /// The true value must not be negative.
  friend Ball sqrt(const Ball& a);
  friend Ball sin(const Ball& a);
  friend Ball cos(const Ball& a);

  /// The true y must not be negative, which keeps the angle away from its jump.
  friend Ball atan2(const Ball& y, const Ball& x);

  [[nodiscard]] Exact midpoint() const;
  [[nodiscard]] long double radius() const;

 private:
  struct State;

  explicit Ball(State state);

  std::shared_ptr<const State> state_;
};

}  // namespace plumbline::oracle
