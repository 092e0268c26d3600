// The small vector types that an engine would have, and the way to bind a pair.
#pragma once

#include <array>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <utility>
#include <vector>

/// The names and the functions of a pair, so that one loop gives both the same roles.
#define PAIR(name)                                                                            \
  std::array {                                                                                \
    std::pair{#name "_fragile", &name##_fragile}, std::pair { #name "_sound", &name##_sound } \
  }

namespace pairs {

using namespace plumbline::roles;

constexpr float pi = 3.14159265f;

template <class T>
struct Vector2 {
  T x, y;

  friend Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector2 operator*(Vector2 a, T s) { return {a.x * s, a.y * s}; }
  friend Vector2 operator/(Vector2 a, T s) { return {a.x / s, a.y / s}; }
  friend T dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
  friend T cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
};

template <class T>
struct Vector3 {
  T x, y, z;

  friend Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend Vector3 operator/(Vector3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  friend T dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

using Vec2 = Vector2<float>;
using Vec3 = Vector3<float>;
using DVec2 = Vector2<double>;
using DVec3 = Vector3<double>;
using Path = std::vector<Vec2>;
using Cloud = std::vector<Vec3>;

struct Quat {
  float x, y, z, w;
};

struct Circle {
  Vec2 center;
  float radius;
};

template <class V>
auto norm(V v) {
  return std::sqrt(dot(v, v));
}

template <class V>
V normalized(V v) {
  return v / norm(v);
}

inline DVec2 widened(Vec2 v) { return {v.x, v.y}; }
inline DVec3 widened(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec2 narrowed(DVec2 v) { return {float(v.x), float(v.y)}; }
inline Vec3 narrowed(DVec3 v) { return {float(v.x), float(v.y), float(v.z)}; }

inline float clamped(float x, float low, float high) { return x < low ? low : x > high ? high : x; }

/// Twice the area, along the normal. In double, products of float differences hardly round.
inline DVec3 area_vector(Vec3 a, Vec3 b, Vec3 c) {
  return cross(widened(b) - widened(a), widened(c) - widened(a));
}

inline double turn(Vec2 a, Vec2 b, Vec2 c) {
  return cross(widened(b) - widened(a), widened(c) - widened(a));
}

inline bool has_area(Vec3 a, Vec3 b, Vec3 c) {
  const DVec3 n = area_vector(a, b, c);
  return dot(n, n) > 0;
}

inline bool has_points(const Cloud& points) { return !points.empty(); }

}  // namespace pairs

PLUMBLINE_CONVERT(Vec2<float>, pairs::Vec2, x, y);
PLUMBLINE_CONVERT(Vec3<float>, pairs::Vec3, x, y, z);
PLUMBLINE_CONVERT(Vec3<double>, pairs::DVec3, x, y, z);
PLUMBLINE_CONVERT(Vec2<double>, pairs::DVec2, x, y);
PLUMBLINE_CONVERT(Quat<float>, pairs::Quat, x, y, z, w);
