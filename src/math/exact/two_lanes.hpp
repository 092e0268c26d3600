// Two numbers that are worked on together: in one SIMD register where the compiler has vectors, and
// otherwise one after the other. Unlike the SIMD filter, this runs on any processor.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <plumbline/types.hpp>

#include "math/compiler.hpp"

#if defined(PLUMBLINE_GNU) && defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace plumbline::exact {

#ifdef PLUMBLINE_GNU
template <class T>
using TwoLanes [[gnu::vector_size(2 * sizeof(T))]] = T;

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

/// All ones where a comparison holds. A NaN is unequal to everything.
using Answers = TwoLanes<std::int64_t>;

// Given the operators, g++ 12 takes each combination of answers apart and puts it together again.
#ifdef __SSE2__
inline Answers above(TwoLanes<double> a, TwoLanes<double> b) { return Answers(_mm_cmpgt_pd(a, b)); }
inline Answers unequal(TwoLanes<double> a, TwoLanes<double> b) {
  return Answers(_mm_cmpneq_pd(a, b));
}
inline int bits_of(Answers answers) { return _mm_movemask_pd(TwoLanes<double>(answers)); }
#else
inline Answers above(TwoLanes<double> a, TwoLanes<double> b) { return Answers(a > b); }
inline Answers unequal(TwoLanes<double> a, TwoLanes<double> b) { return Answers(a != b); }
inline int bits_of(Answers answers) {
  return static_cast<int>((answers[0] & 1) | (answers[1] & 2));
}
#endif
#else
template <class T>
using TwoLanes = std::array<T, 2>;

template <class T>
TwoLanes<T> operator+(TwoLanes<T> a, TwoLanes<T> b) {
  return {a[0] + b[0], a[1] + b[1]};
}

template <class T>
TwoLanes<T> operator-(TwoLanes<T> a, TwoLanes<T> b) {
  return {a[0] - b[0], a[1] - b[1]};
}

template <class Two>
Two lesser(Two a, Two b) {
  return {std::min(a[0], b[0]), std::min(a[1], b[1])};
}

template <class Two>
Two greater(Two a, Two b) {
  return {std::max(a[0], b[0]), std::max(a[1], b[1])};
}

/// A bit for each comparison that holds.
using Answers = int;

inline Answers above(TwoLanes<double> a, TwoLanes<double> b) {
  return (a[0] > b[0] ? 1 : 0) | (a[1] > b[1] ? 2 : 0);
}

inline Answers unequal(TwoLanes<double> a, TwoLanes<double> b) {
  return (a[0] != b[0] ? 1 : 0) | (a[1] != b[1] ? 2 : 0);
}

inline int bits_of(Answers answers) { return answers; }

template <class TwoBits, class Two>
TwoBits with_bit(TwoBits bits, Two a, Two b) {
  return {2 * bits[0] + (a[0] > b[0] ? 1 : 0), 2 * bits[1] + (a[1] > b[1] ? 1 : 0)};
}
#endif

template <class T>
TwoLanes<T> lanes_of(const Vec2<T>& point) {
  TwoLanes<T> lanes;
  std::memcpy(&lanes, &point, sizeof lanes);
  return lanes;
}

/// A point as (x, y) and (z, z), for work that treats the axes alike. In the plane both are (x, y).
struct Axes {
  TwoLanes<double> front, back;
};

template <class T>
Axes axes_of(const Vec2<T>& point) {
  const TwoLanes<double> both{point.x, point.y};
  return {both, both};
}

template <class T>
Axes axes_of(const Vec3<T>& point) {
  return {TwoLanes<double>{point.x, point.y}, TwoLanes<double>{point.z, point.z}};
}

inline Axes on_all_axes(double x) { return axes_of(Vec2<double>{x, x}); }
inline Axes operator+(Axes a, Axes b) { return {a.front + b.front, a.back + b.back}; }
inline Axes operator-(Axes a, Axes b) { return {a.front - b.front, a.back - b.back}; }
inline Axes lesser(Axes a, Axes b) { return {lesser(a.front, b.front), lesser(a.back, b.back)}; }
inline Axes greater(Axes a, Axes b) { return {greater(a.front, b.front), greater(a.back, b.back)}; }

/// The axes on which a comparison holds.
struct AxisSet {
  [[nodiscard]] bool any() const { return bits_of(front | back) != 0; }
  [[nodiscard]] bool all() const { return bits_of(front & back) == 0b11; }

  Answers front, back;
};

inline AxisSet operator|(AxisSet a, AxisSet b) { return {a.front | b.front, a.back | b.back}; }
inline AxisSet operator&(AxisSet a, AxisSet b) { return {a.front & b.front, a.back & b.back}; }
inline AxisSet above(Axes a, Axes b) { return {above(a.front, b.front), above(a.back, b.back)}; }

inline AxisSet unequal(Axes a, Axes b) {
  return {unequal(a.front, b.front), unequal(a.back, b.back)};
}

/// Writes a point in one store. A load of both coordinates would have to wait for two stores of one
/// each.
template <class T, class Two>
void put_lanes(Vec2<T>& point, Two lanes) {
  static_assert(sizeof point == sizeof lanes);
  std::memcpy(&point, &lanes, sizeof lanes);
}

}  // namespace plumbline::exact
