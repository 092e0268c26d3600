// What the *_inl.hpp files need from outside. It must be included before an instruction set is
// switched on, or the linker could keep a copy of a shared inline function that needs that set.
#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <plumbline/types.hpp>
#include <type_traits>
#include <utility>

#include "math/compiler.hpp"
#include "math/exact/floating.hpp"
#include "math/simd/error_rules.hpp"

namespace plumbline::kernels {

struct SegmentTest2d;
struct SegmentIntersect2d;
struct LineIntersect2d;
struct LineIntersectPoints2d;
struct LinePlane3d;
struct PlanePoint;
struct ThreePlanes;
struct ThreePlanesPoints;
struct LineClosest3d;
struct SegmentClosest3d;

}  // namespace plumbline::kernels

namespace plumbline::simd {

/// The bits that are clear in a double with at most 17 significant ones.
inline constexpr std::int64_t fine_bits = (std::int64_t{1} << 36) - 1;

/// Guesses at which special cases are worth looking for. A wrong one costs time and nothing else.
struct Hints {
  /// Look for zeros that come from cancellation.
  bool on_grid = false;

  /// Look for numbers that are one difference of inputs.
  bool aligned = false;
};

/// Writes number `index` of a result that is a Kind followed by `Count` numbers of type T.
template <std::size_t Count, class T, class Result>
void set_number(Result& result, std::size_t index, T number) {
  static_assert(std::is_trivially_copyable_v<Result> && sizeof(Result) == (Count + 1) * sizeof(T));
  std::memcpy(reinterpret_cast<char*>(&result) + (index + 1) * sizeof(T), &number, sizeof(T));
}

}  // namespace plumbline::simd
