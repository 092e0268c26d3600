// A ball whose midpoint is two doubles. It has 100 bits or more, at a tenth of MPFR's cost, and
// every exact run tries it first.
#pragma once

#include <cmath>

#include "exact_build/operations.hpp"

namespace plumbline::exact_build {

/// The number is within `radius` of head + tail, and head is that sum rounded.
struct QuickBall {
  double head, tail, radius;

  QuickBall operator-() const { return {-head, -tail, radius}; }

  /// In this range, no step of an operation overflows or loses a bit to underflow.
  [[nodiscard]] bool is_in_range() const {
    const double size = std::fabs(head);
    return std::isless(size, 0x1p400) && (size > 0x1p-400 || (size == 0 && radius == 0));
  }

  [[nodiscard]] bool has_sure_sign() const { return radius == 0 || 2 * radius < std::fabs(head); }
};

namespace quick {

/// Each of a product, a quotient and a root drops under 16 * 2^-106 of itself.
inline constexpr double dropped_share = 0x1p-102;

/// Covers the roundings of a radius's own arithmetic, and the tails that it leaves out.
inline constexpr double inflation = 1 + 0x1p-48;

inline QuickBall exact_sum(double a, double b) {
  const double sum = a + b;
  const double part = sum - a;
  return {sum, (a - (sum - part)) + (b - part), 0};
}

/// The radius is what was really dropped, so that a tie of short numbers is exact.
inline QuickBall sum(const QuickBall& a, const QuickBall& b) {
  const QuickBall heads = exact_sum(a.head, b.head);
  const QuickBall tails = exact_sum(a.tail, b.tail);
  const QuickBall middle = exact_sum(heads.tail, tails.head);
  QuickBall y = middle.head == 0 ? QuickBall{heads.head, 0, 0} : exact_sum(heads.head, middle.head);
  y.radius = (a.radius + b.radius + std::fabs(tails.tail) + std::fabs(middle.tail)) * inflation;
  return y;
}

inline QuickBall joined(double head, double rest, double radius) {
  QuickBall y = rest == 0 ? QuickBall{head, 0, 0} : exact_sum(head, rest);
  y.radius = radius * inflation;
  return y;
}

inline QuickBall product(const QuickBall& a, const QuickBall& b) {
  const double head = a.head * b.head;
  const double rest = std::fma(a.head, b.head, -head) + (a.head * b.tail + a.tail * b.head);
  const double dropped = a.tail == 0 && b.tail == 0 ? 0 : dropped_share * std::fabs(head);
  return joined(head, rest,
                dropped + (std::fabs(a.head) + a.radius) * b.radius + std::fabs(b.head) * a.radius);
}

inline QuickBall quotient(const QuickBall& a, const QuickBall& b) {
  const double head = a.head / b.head;
  const double left = std::fma(-head, b.head, a.head);
  const double dropped =
      left == 0 && a.tail == 0 && b.tail == 0 ? 0 : dropped_share * std::fabs(head);
  return joined(head, (left + a.tail - head * b.tail) / b.head,
                dropped + (a.radius + std::fabs(head) * b.radius) / (std::fabs(b.head) - b.radius));
}

inline QuickBall root(const QuickBall& a) {
  const double head = std::sqrt(a.head);
  const double left = std::fma(-head, head, a.head);
  const double dropped = left == 0 && a.tail == 0 ? 0 : dropped_share * head;
  return joined(head, (left + a.tail) / (2 * head), dropped + a.radius / head);
}

/// The operands are in range. False if the operation needs MPFR.
[[gnu::always_inline]] inline bool apply(QuickBall& y, Op op, const QuickBall& a,
                                         const QuickBall& b) {
  if (op == Op::multiply) {
    y = product(a, b);
  } else if (op == Op::add || op == Op::subtract) {
    y = sum(a, op == Op::add ? b : -b);
  } else if (op == Op::divide && b.head != 0) {
    y = quotient(a, b);
  } else if (op == Op::sqrt && a.head > 0) {
    y = root(a);
  } else if (op == Op::convert) {
    y = a;
  } else {
    return false;
  }
  return y.is_in_range() && y.has_sure_sign();
}

}  // namespace quick

}  // namespace plumbline::exact_build
