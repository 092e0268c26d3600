// Real numbers as a midpoint and a radius, in memory that is cleared for each run.
//
// This shares no code with the oracle, so that each is a check on the other.
#pragma once

#include <mpfr.h>

#include <array>
#include <cstddef>
#include <memory>

#include "exact_build/runtime/quick.hpp"

namespace plumbline::exact_build {

/// A copy shares the digits. No ball holds zero unless it is exactly zero, so its sign is sure.
struct Ball {
  __mpfr_struct mid;
  long double radius;

  /// |mid| to 60 bits. It is 0 for an infinity or a NaN.
  [[nodiscard]] long double size() const;

  /// The same with its sign, or the infinity or NaN.
  [[nodiscard]] long double approximate() const;

  [[nodiscard]] bool is_finite() const { return mpfr_regular_p(&mid) || is_zero(); }
  [[nodiscard]] bool is_nan() const { return mpfr_nan_p(&mid); }
  [[nodiscard]] bool is_zero() const { return mpfr_zero_p(&mid); }
  [[nodiscard]] bool is_negative() const { return mpfr_signbit(&mid); }

  [[nodiscard]] Ball operator-() const;
};

using Operands = std::array<Ball, 3>;

class Balls {
 public:
  Balls();

  /// Forgets every ball.
  void restart(long bits);

  /// Whether some result could not be told from zero, and so was taken as zero.
  [[nodiscard]] bool in_doubt() const { return in_doubt_; }

  /// Whether such a result had lost over half the bits to its radius, so that it may be far from 0.
  [[nodiscard]] bool too_wide() const { return too_wide_; }

  /// Whether there is no longer room for the balls of one operation.
  [[nodiscard]] bool is_full() const;

  /// `release(mark())` frees the balls that were made in between.
  [[nodiscard]] std::size_t mark() const { return used_; }
  void release(std::size_t mark) { used_ = mark; }

  Ball blank();
  Ball of(double x);
  Ball of(long double x);
  Ball of(float x) { return of(static_cast<double>(x)); }

  Ball of(const QuickBall& x);

  /// Sets `too_wide` if a QuickBall cannot hold it.
  QuickBall narrowed(const Ball& x);

  /// `y` is a blank. Returns whether the result jumps where some quantity is zero, and sets
  /// `margin` to that.
  bool apply(Ball& y, Op op, const Operands& x, long double& margin);

  Ball result_of(Op op, const Ball& a, const Ball& b = {});

 private:
  void settle(Ball& y, int inexact, long double spread, long double terms);

  void sum(Ball& y, const Ball& a, const Ball& b);
  void product(Ball& y, const Ball& a, const Ball& b);
  void quotient(Ball& y, const Ball& a, const Ball& b);
  void fused(Ball& y, const Operands& x);
  void function(Ball& y, Op op, Ball x);
  void function_of_two(Ball& y, Op op, const Ball& a, Ball b);
  long double to_integer(Ball& y, Op op, const Ball& x);
  long double modulo(Ball& y, Op op, const Ball& a, const Ball& b);

  std::unique_ptr<mp_limb_t[]> limbs_;
  std::size_t used_ = 0;
  std::size_t limbs_each_ = 0;
  long bits_ = 0;
  bool in_doubt_ = false;
  bool too_wide_ = false;
};

}  // namespace plumbline::exact_build
