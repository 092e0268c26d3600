// The small engine of the tutorial. Two of its functions are fragile.
#pragma once
#include <cmath>

struct Vec3 {
  float x, y, z;
};

inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }

// Whether a shot along a unit direction hits a ball.
inline bool shot_hits(Vec3 origin, Vec3 direction, Vec3 center, float radius) {
  const Vec3 to = center - origin;
  const float along = std::fmax(dot(to, direction), 0.0f);
  const float gap_squared = dot(to, to) - along * along;
  return gap_squared <= radius * radius;
}

// How far a turret must turn, in radians.
inline float turn_angle(Vec3 facing, Vec3 wanted) {
  return std::acos(dot(facing, wanted) / (length(facing) * length(wanted)));
}
