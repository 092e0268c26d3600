// What loops over many points in the plane ask of each, in any of the four types.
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

/// The plain stage's orientation, for input of any size: overflow and NaN fail surely_nonzero. It
/// needs no scan of the inputs' range, which would cost as much again.
template <Scalar T>
auto plain_turn(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  const auto minus = [](T x, T y) {
    auto difference = exact::plain(x) - exact::plain(y);
    if constexpr (std::is_same_v<T, double>) {
      difference.magnitude += exact::least_difference;
    }
    return difference;
  };
  return minus(a.x, c.x) * minus(b.y, c.y) - minus(a.y, c.y) * minus(b.x, c.x);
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
