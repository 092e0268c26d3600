// Copies between the public types and the doubles that the library computes in.
#pragma once

#include <array>
#include <plumbline/types.hpp>

#include "math/exact/floating.hpp"
#include "math/exact/vector.hpp"

namespace plumbline::convert {

// A float loses nothing as a double, so one compiled kernel can serve both types.

template <class T>
Vec2<double> in_double(const Vec2<T>& v) {
  return {static_cast<double>(v.x), static_cast<double>(v.y)};
}

template <class T>
Vec3<double> in_double(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

template <class T>
Quat<double> in_double(const Quat<T>& q) {
  return {q.x, q.y, q.z, q.w};
}

/// For arithmetic: the library must not use Vec3's operators, as exact/floating.hpp explains.
template <class T>
exact::V3<double> triple_of(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

// For the functions of exact/arrays.hpp.

template <class T>
std::array<double, 2> components(const Vec2<T>& v) {
  return {v.x, v.y};
}

template <class T>
std::array<double, 3> components(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

template <class T>
std::array<double, 4> components(const Quat<T>& q) {
  return {q.x, q.y, q.z, q.w};
}

/// As a result: rounded to T, with +0 for -0.
template <class T>
T narrowed(double x) {
  return exact::plus_zero(static_cast<T>(x));
}

template <class T>
Vec3<T> narrowed(const exact::V3<double>& v) {
  return {narrowed<T>(v.x), narrowed<T>(v.y), narrowed<T>(v.z)};
}

}  // namespace plumbline::convert
