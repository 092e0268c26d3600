// Q16.16 geometry as lockstep games often write it. It is right only at middling sizes:
//
//     plumbline equiv fixed_point.cpp --fraction-bits 16
//     plumbline equiv fixed_point.cpp --fraction-bits 16 --find-range --step 1

#include <algorithm>
#include <cstdint>
#include <plumbline/sdk.hpp>

using Fixed = std::int32_t;
using Point = plumbline::Vec2<Fixed>;

/// The shift drops the low 16 bits of the product, and the cast drops the high 16.
Fixed multiply(Fixed a, Fixed b) { return static_cast<Fixed>(std::int64_t{a} * b >> 16); }

int turn(Point a, Point b, Point c) {
  const Fixed area = multiply(b.x - a.x, c.y - a.y) - multiply(b.y - a.y, c.x - a.x);
  return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

bool overlap(Fixed a1, Fixed a2, Fixed b1, Fixed b2) {
  return std::max(a1, a2) >= std::min(b1, b2) && std::max(b1, b2) >= std::min(a1, a2);
}

bool touches(Point p1, Point p2, Point q1, Point q2) {
  return overlap(p1.x, p2.x, q1.x, q2.x) && overlap(p1.y, p2.y, q1.y, q2.y) &&
         turn(p1, p2, q1) * turn(p1, p2, q2) <= 0 && turn(q1, q2, p1) * turn(q1, q2, p2) <= 0;
}

PLUMBLINE_SUBJECT(q16) {
  q16.bind<plumbline::ops::Orient2d, Fixed>([](auto in) { return turn(in.a, in.b, in.c); });
  q16.bind<plumbline::ops::SegmentTest2d, Fixed>(
      [](auto in) { return touches(in.p1, in.p2, in.q1, in.q2); });
}
