// Lengths, areas and volumes whose terms cancel.
#pragma once

#include "drag.h"
#include "vectors.hpp"

namespace pairs {

inline float line_distance_fragile(Vec3 p, Vec3 origin, Vec3 along) {
  const Vec3 v = p - origin;
  const float t = dot(v, along);
  const float squared = dot(v, v) - t * t;  // blame line_distance: rounding
  return std::sqrt(std::fmax(squared, 0.0f));
}

inline float line_distance_sound(Vec3 p, Vec3 origin, Vec3 along) {
  const Vec3 v = p - origin;
  return norm(cross(v, along));
}

inline float floor_area_fragile(const Path& outline) {
  float twice = 0;
  Vec2 last = outline.back();
  for (const Vec2 next : outline) {
    twice += cross(last, next);  // blame floor_area: rounding
    last = next;
  }
  return std::fabs(twice) / 2;
}

inline float floor_area_sound(const Path& outline) {
  const float base = outline.front().y;
  float twice = 0;
  Vec2 last = outline.back();
  for (const Vec2 next : outline) {
    twice += (last.x - next.x) * ((last.y - base) + (next.y - base));
    last = next;
  }
  return std::fabs(twice) / 2;
}

/// The root mean square of the distances from the mean.
inline float spread_fragile(const Cloud& points) {
  Vec3 sum{0, 0, 0};
  float squares = 0;
  for (const Vec3 p : points) {
    sum = sum + p;
    squares += dot(p, p);
  }
  const auto count = float(points.size());
  const Vec3 mean = sum / count;
  const float variance = squares / count - dot(mean, mean);  // blame spread: rounding
  return std::sqrt(std::fmax(variance, 0.0f));
}

inline float spread_sound(const Cloud& points) {
  const auto count = float(points.size());
  Vec3 sum{0, 0, 0};
  for (const Vec3 p : points) {
    sum = sum + (p - points.front());
  }

  float squares = 0;
  for (const Vec3 p : points) {
    const Vec3 away = p - points.front() - sum / count;
    squares += dot(away, away);
  }
  return std::sqrt(squares / count);
}

/// How far an arc bulges from its chord.
inline float sagitta_fragile(float radius, float half_chord) {
  const float half = std::fmin(half_chord, radius);
  const float apothem = std::sqrt((radius - half) * (radius + half));
  return radius - apothem;  // blame sagitta: rounding
}

inline float sagitta_sound(float radius, float half_chord) {
  const float half = std::fmin(half_chord, radius);
  const float apothem = std::sqrt((radius - half) * (radius + half));
  return half > 0 ? half * half / (radius + apothem) : 0;
}

inline double horizon_fragile(double radius, double height) {
  const double from_center = radius + height;
  const double squared = from_center * from_center - radius * radius;  // blame horizon: rounding
  return std::sqrt(squared);
}

inline double horizon_sound(double radius, double height) {
  const double squared = height * (2 * radius + height);
  return std::sqrt(squared);
}

/// Heron's formula. The product of a flat triangle can round to less than zero.
inline float facet_area_fragile(Vec3 a, Vec3 b, Vec3 c) {
  const float ab = norm(b - a);
  const float bc = norm(c - b);
  const float ca = norm(a - c);
  const float s = (ab + bc + ca) / 2;
  const float squared = s * (s - ab) * (s - bc) * (s - ca);  // blame facet_area: rounding
  return std::sqrt(squared);
}

inline float facet_area_sound(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 n = cross(b - a, c - a);
  return norm(n) / 2;
}

/// As for any closed mesh: the sum of the cones from the origin to the faces.
inline float tetra_volume_fragile(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Vec3 faces[4][3] = {{a, c, b}, {a, b, d}, {b, c, d}, {a, d, c}};
  float sum = 0;
  for (const auto& face : faces) {
    sum += dot(face[0], cross(face[1], face[2]));  // blame tetra_volume: rounding
  }
  return sum / 6;
}

inline float tetra_volume_sound(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const DVec3 base = area_vector(a, b, c);
  return float(dot(base, widened(d) - widened(a)) / 6);
}

inline void bind_measures(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(line_distance)) {
    mine.check(name, f, point("p"), point("origin"), unit("along"));
  }
  for (const auto& [name, f] : PAIR(floor_area)) {
    mine.check(name, f, polygon("outline"));
  }
  for (const auto& [name, f] : PAIR(spread)) {
    mine.check(name, f, list(point("points"))).assume(has_points);
  }
  for (const auto& [name, f] : PAIR(sagitta)) {
    mine.check(name, f, length("radius"), length("half_chord"));
  }
  for (const auto& [name, f] : PAIR(horizon)) {
    mine.check(name, f, length("radius"), length("height"));
  }
  for (const auto& [name, f] : PAIR(facet_area)) {
    mine.check(name, f, point("a"), point("b"), point("c"));
  }
  for (const auto& [name, f] : PAIR(tetra_volume)) {
    mine.check(name, f, point("a"), point("b"), point("c"), point("d"));
  }
  for (const auto& [name, f] : PAIR(coast)) {
    mine.check(name, f, length("speed"), number("drag", 0.001, 2), number("seconds", 0, 1));
  }
}

}  // namespace pairs
