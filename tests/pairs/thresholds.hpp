// Fixed epsilons, which make a small scene differ from a large one.
#pragma once

#include "vectors.hpp"

namespace pairs {

inline Vec3 face_normal_fragile(Vec3 a, Vec3 b, Vec3 c) {
  const DVec3 n = area_vector(a, b, c);
  const double twice_area = norm(n);
  if (twice_area < 1e-6) {  // blame face_normal: threshold
    return {0, 1, 0};
  }
  return narrowed(n / twice_area);
}

inline Vec3 face_normal_sound(Vec3 a, Vec3 b, Vec3 c) {
  const DVec3 n = area_vector(a, b, c);
  return narrowed(normalized(n));
}

inline Vec2 snap_to_edge_fragile(Vec2 p, Vec2 a, Vec2 b) {
  const Vec2 edge = b - a;
  const float squared = dot(edge, edge);
  if (squared < 1e-6f) {  // blame snap_to_edge: threshold
    return a;
  }
  const float t = clamped(dot(p - a, edge) / squared, 0, 1);
  return a + edge * t;
}

inline Vec2 snap_to_edge_sound(Vec2 p, Vec2 a, Vec2 b) {
  const Vec2 edge = b - a;
  const float squared = dot(edge, edge);
  if (squared == 0) {
    return a;
  }
  const float t = clamped(dot(p - a, edge) / squared, 0, 1);
  return a + edge * t;
}

/// The share of the light probe at b, by inverse distance.
inline float probe_weight_fragile(Vec3 p, Vec3 a, Vec3 b) {
  const float to_a = norm(a - p);
  const float to_b = norm(b - p);
  const float total = to_a + to_b + 1e-7f;  // blame probe_weight: threshold
  return to_a / total;
}

inline float probe_weight_sound(Vec3 p, Vec3 a, Vec3 b) {
  const float to_a = norm(a - p);
  const float to_b = norm(b - p);
  const float total = to_a + to_b;
  return total > 0 ? to_a / total : 0.5f;
}

/// Twice the signed area, from the two shortest sides, whose products round least.
inline double twice_area_of(DVec2 ab, DVec2 bc, DVec2 ca) {
  if (dot(ab, ab) >= dot(bc, bc) && dot(ab, ab) >= dot(ca, ca)) {
    return cross(bc, ca);
  }
  return dot(bc, bc) >= dot(ca, ca) ? cross(ca, ab) : cross(ab, bc);
}

/// Of the circle through three points of a path.
inline double curvature_fragile(DVec2 a, DVec2 b, DVec2 c) {
  const double sides = norm(b - a) * norm(c - b) * norm(a - c);
  if (sides < 1e-9) {  // blame curvature: threshold
    return 0;
  }
  return 2 * twice_area_of(b - a, c - b, a - c) / sides;
}

inline double curvature_sound(DVec2 a, DVec2 b, DVec2 c) {
  const double sides = norm(b - a) * norm(c - b) * norm(a - c);
  if (sides == 0) {
    return 0;
  }
  return 2 * twice_area_of(b - a, c - b, a - c) / sides;
}

inline void bind_thresholds(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(face_normal)) {
    mine.check(name, f, point("a"), point("b"), point("c")).assume(has_area);
  }
  for (const auto& [name, f] : PAIR(snap_to_edge)) {
    mine.check(name, f, point("p"), point("a"), point("b"));
  }
  for (const auto& [name, f] : PAIR(probe_weight)) {
    mine.check(name, f, point("p"), point("a"), point("b"));
  }
  for (const auto& [name, f] : PAIR(curvature)) {
    mine.check(name, f, point("a"), point("b"), point("c"));
  }
}

}  // namespace pairs
