// What the functions that return a rotation share.
#pragma once

#include <array>
#include <plumbline/types.hpp>

#include "math/exact/working.hpp"

namespace plumbline::rotation {

template <class T>
std::array<double, 3> components(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

template <class T>
std::array<double, 4> components(Quat<T> q) {
  return {q.x, q.y, q.z, q.w};
}

template <class T>
T narrowed(double x) {
  return exact::plus_zero(static_cast<T>(x));
}

template <class T>
Quat<T> narrowed(const std::array<double, 4>& q) {
  return {narrowed<T>(q[0]), narrowed<T>(q[1]), narrowed<T>(q[2]), narrowed<T>(q[3])};
}

}  // namespace plumbline::rotation
