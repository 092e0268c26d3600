// Comparisons of inputs and pieces of results, which need no stage.
#pragma once

#include <plumbline/types.hpp>

#include "math/exact/floating.hpp"

namespace plumbline::kernels {

template <class T>
bool same(const Vec2<T>& a, const Vec2<T>& b) {
  return a.x == b.x && a.y == b.y;
}

template <class T>
bool same(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

template <class Vector>
bool is_null(const Vector& v) {
  return same(v, Vector{});
}

/// An input as a result, where a zero must be +0.
template <class T>
Vec2<T> as_result(const Vec2<T>& v) {
  return {exact::plus_zero(v.x), exact::plus_zero(v.y)};
}

template <class T>
Vec3<T> as_result(const Vec3<T>& v) {
  return {exact::plus_zero(v.x), exact::plus_zero(v.y), exact::plus_zero(v.z)};
}

/// c / (x + y), from c / 2x and y / x, where y is at most x. No step overflows unless that does.
inline double over_sum(double half, double ratio) { return half / (0.5 + 0.5 * ratio); }

/// A result that has a kind and no numbers.
template <class Result>
Result only(Kind kind) {
  Result result{};
  result.kind = kind;
  return result;
}

}  // namespace plumbline::kernels
