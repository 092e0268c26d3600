// Vector arithmetic on case numbers, for building inputs. It rounds; the oracle's does not.
#pragma once

#include <cmath>
#include <plumbline/types.hpp>

#include "check/model/type.hpp"

namespace plumbline::check {

using V2 = Vec2<Number>;
using V3 = Vec3<Number>;
using Q = Quat<Number>;

inline V2 operator+(V2 a, V2 b) { return {a.x + b.x, a.y + b.y}; }
inline V2 operator-(V2 a, V2 b) { return {a.x - b.x, a.y - b.y}; }
inline V2 operator*(V2 v, Number k) { return {v.x * k, v.y * k}; }
inline bool operator==(V2 a, V2 b) { return a.x == b.x && a.y == b.y; }
inline Number dot(V2 a, V2 b) { return a.x * b.x + a.y * b.y; }
inline Number cross(V2 a, V2 b) { return a.x * b.y - a.y * b.x; }

inline V3 operator+(V3 a, V3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline V3 operator-(V3 a, V3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline V3 operator*(V3 v, Number k) { return {v.x * k, v.y * k, v.z * k}; }
inline bool operator==(V3 a, V3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
inline Number dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline V3 cross(V3 a, V3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Q operator+(Q a, Q b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
inline Q operator*(Q q, Number k) { return {q.x * k, q.y * k, q.z * k, q.w * k}; }
inline bool operator==(Q a, Q b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }
inline Number dot(Q a, Q b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

template <class Vector>
Number length_of(Vector v) {
  return std::sqrt(dot(v, v));
}

template <class Vector>
Vector unit_of(Vector v) {
  return v * (1 / length_of(v));
}

inline Q turn_about(V3 axis, Number angle) {
  const V3 v = unit_of(axis) * std::sin(angle / 2);
  return {v.x, v.y, v.z, std::cos(angle / 2)};
}

}  // namespace plumbline::check
