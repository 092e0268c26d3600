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

inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

/// Whether a line with a unit direction meets a circle. It loses a small circle that is far away.
inline bool meets_circle(Point origin, Point direction, Point center, float radius) {
  const Point m = origin - center;
  const float b = dot(m, direction);
  const float c = dot(m, m) - radius * radius;
  const float disc = b * b - c;
  return disc >= 0;
}
