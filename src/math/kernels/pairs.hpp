// Two numbers that are worked on together: in one register where the compiler has vectors, and
// otherwise one after the other.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <plumbline/types.hpp>
#include <type_traits>

#include "math/compiler.hpp"

namespace plumbline::kernels {

/// An unsigned integer of T's width.
template <class T>
using BitsLike = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

#ifdef PLUMBLINE_GNU
template <class T>
using Pair [[gnu::vector_size(2 * sizeof(T))]] = T;

template <class Two>
Two lesser(Two a, Two b) {
  return a < b ? a : b;
}

template <class Two>
Two greater(Two a, Two b) {
  return a > b ? a : b;
}

/// Shifts in a bit for whether a is above b. A comparison of vectors gives -1 for true.
template <class TwoBits, class Two>
TwoBits with_bit(TwoBits bits, Two a, Two b) {
  return bits + bits - reinterpret_cast<TwoBits>(a > b);
}
#else
template <class T>
using Pair = std::array<T, 2>;

template <class T>
Pair<T> operator+(Pair<T> a, Pair<T> b) {
  return {a[0] + b[0], a[1] + b[1]};
}

template <class Two>
Two lesser(Two a, Two b) {
  return {std::min(a[0], b[0]), std::min(a[1], b[1])};
}

template <class Two>
Two greater(Two a, Two b) {
  return {std::max(a[0], b[0]), std::max(a[1], b[1])};
}

template <class TwoBits, class Two>
TwoBits with_bit(TwoBits bits, Two a, Two b) {
  return {2 * bits[0] + (a[0] > b[0] ? 1 : 0), 2 * bits[1] + (a[1] > b[1] ? 1 : 0)};
}
#endif

template <class T>
Pair<T> pair_of(const Vec2<T>& point) {
  Pair<T> pair;
  std::memcpy(&pair, &point, sizeof pair);
  return pair;
}

/// In one store. A load of both coordinates would have to wait for two stores of one each.
template <class T, class Two>
void put_pair(Vec2<T>& point, Two pair) {
  static_assert(sizeof point == sizeof pair);
  std::memcpy(&point, &pair, sizeof pair);
}

}  // namespace plumbline::kernels
