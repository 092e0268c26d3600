// orient_2d with its first filter inline, for loops over many points in any of the four types.
#pragma once

#include <plumbline/geometry_2d.hpp>

#include "math/exact/plain.hpp"
#include "math/kernels/segments_2d.hpp"

namespace plumbline::kernels {

template <class T>
bool is_finite_point(Vec2<T> point) {
  if constexpr (Scalar<T>) {
    return exact::is_finite(point.x) && exact::is_finite(point.y);
  } else {
    return true;
  }
}

/// to - from. The cross product of two of these can go to surely_nonzero for input of any size,
/// since overflow and NaN fail that test. A scan of the inputs' range would cost as much again.
template <Scalar T>
auto plain_way(Vec2<T> from, Vec2<T> to) {
  const auto minus = [](T x, T y) {
    auto difference = exact::plain(x) - exact::plain(y);
    if constexpr (std::is_same_v<T, double>) {
      difference.magnitude += exact::least_difference;
    }
    return difference;
  };
  return exact::V2{minus(to.x, from.x), minus(to.y, from.y)};
}

template <Scalar T>
auto plain_turn(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  return cross(plain_way(c, a), plain_way(c, b));
}

/// orient_2d, with a first stage that a flattened caller has inline. No branch there depends on
/// which way the points turn.
template <class T>
int turn_sign(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  if constexpr (Scalar<T>) {
    const auto turn = plain_turn(a, b, c);
    if (surely_nonzero(turn)) [[likely]] {
      return 2 * static_cast<int>(turn.value > 0) - 1;
    }
  }
  return orient_2d(a, b, c);
}

}  // namespace plumbline::kernels
