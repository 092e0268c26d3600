// Stands for your own math, which knows nothing of Plumbline.
#pragma once

struct Point {
  float x, y;
};

inline float turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The usual test, with the usual fault: segments that only touch do not count.
inline bool crosses(Point p1, Point p2, Point q1, Point q2) {
  return turn(p1, p2, q1) * turn(p1, p2, q2) < 0 && turn(q1, q2, p1) * turn(q1, q2, p2) < 0;
}
