// The value types: plain aggregates with no functions. C++17, and free of the rest of the library.
#pragma once

#include <cstddef>
#include <cstdint>

namespace plumbline {

template <class T>
struct Vec2 {
  T x, y;
};

template <class T>
struct Vec3 {
  T x, y, z;
};

template <class T>
struct Vec4 {
  T x, y, z, w;
};

/// x, y, z is the vector part, so the identity is {0, 0, 0, 1}.
template <class T>
struct Quat {
  T x, y, z, w;
};

/// The points x with normal . x + d = 0. The inside is where that sum is at most 0.
template <class T>
struct Plane {
  Vec3<T> normal;
  T d;
};

/// A square matrix, stored by rows, that acts on column vectors.
template <class T, std::size_t N>
struct Mat {
  T rows[N][N];
};

template <class T>
using Mat3 = Mat<T, 3>;

template <class T>
using Mat4 = Mat<T, 4>;

/// What an operation found. Each function lists the kinds that it gives; any of them may also give
/// `invalid` or `out_of_range`. Numbers that a kind does not define are zero.
enum class Kind : std::uint8_t {
  invalid,       ///< The input is not finite, or breaks a stated rule.
  out_of_range,  ///< A result would round to infinity.
  ok,
  none,
  point,
  overlap,
  line,
  plane,
  parallel,
  coincident,
  degenerate,
  skew,
  intersecting,
  bounded,
  unbounded,
  empty,
  at_infinity,
  singular,
  bad_hierarchy,
  collapsed,
  reached,
  too_far,
  too_close,
  not_converged,
  coplanar,
  hit,
  sheared,
  inside,
  outside,
  boundary,
  one,
  two,
  all,
  apart,
  touching,
};

}  // namespace plumbline
