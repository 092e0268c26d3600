// The value types: plain aggregates. C++17, and free of the rest of the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace plumbline {

/// Specialise this to use a type of your own, as <plumbline/user_types.hpp> describes.
template <class Yours, class = void>
struct UserType {};

namespace detail {

/// The value type that one of the user's stands for.
template <class Yours>
using ValueType = decltype(UserType<Yours>::read(std::declval<const Yours&>()));

/// A value converts only to a type that was declared to stand for it, so no number is narrowed.
template <class Yours, class Value>
using IfMadeFrom = std::enable_if_t<std::is_same_v<ValueType<Yours>, Value>,
                                    decltype(UserType<Yours>::make(std::declval<const Value&>()))>;

}  // namespace detail

template <class T>
struct Vec2 {
  T x, y;

  template <class Yours, class = detail::IfMadeFrom<Yours, Vec2>>
  constexpr operator Yours() const {
    return UserType<Yours>::make(*this);
  }
};

template <class T>
struct Vec3 {
  T x, y, z;

  template <class Yours, class = detail::IfMadeFrom<Yours, Vec3>>
  constexpr operator Yours() const {
    return UserType<Yours>::make(*this);
  }
};

template <class T>
struct Vec4 {
  T x, y, z, w;

  template <class Yours, class = detail::IfMadeFrom<Yours, Vec4>>
  constexpr operator Yours() const {
    return UserType<Yours>::make(*this);
  }
};

/// x, y, z is the vector part, so the identity is {0, 0, 0, 1}.
template <class T>
struct Quat {
  T x, y, z, w;

  template <class Yours, class = detail::IfMadeFrom<Yours, Quat>>
  constexpr operator Yours() const {
    return UserType<Yours>::make(*this);
  }
};

/// The points x with normal . x + d = 0. The inside is where that sum is at most 0.
template <class T>
struct Plane {
  Vec3<T> normal;
  T d;

  template <class Yours, class = detail::IfMadeFrom<Yours, Plane>>
  constexpr operator Yours() const {
    return UserType<Yours>::make(*this);
  }
};

/// A square matrix, stored by rows, that acts on column vectors.
template <class T, std::size_t N>
struct Mat {
  T rows[N][N];

  template <class Yours, class = detail::IfMadeFrom<Yours, Mat>>
  constexpr operator Yours() const {
    return UserType<Yours>::make(*this);
  }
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
