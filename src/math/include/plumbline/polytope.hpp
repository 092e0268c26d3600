// Convex bodies bounded by planes. Everything here is rounded (see math.hpp).
#pragma once

#include <array>
#include <plumbline/scalar.hpp>
#include <plumbline/span.hpp>
#include <plumbline/types.hpp>
#include <vector>

namespace plumbline {

/// The exact corners are rounded, then made distinct and sorted by x, y, z.
template <class T>
struct Corners {
  Kind kind;
  std::vector<Vec3<T>> corners;
};

/// One number for each slab of a k-DOP, in this order of directions:
/// - always (1,0,0), (0,1,0), (0,0,1);
/// - for k = 14 and 26, (1,1,1), (1,1,-1), (1,-1,1), (1,-1,-1);
/// - for k = 18 and 26, (1,1,0), (1,-1,0), (1,0,1), (1,0,-1), (0,1,1), (0,1,-1).
///
/// The directions are integers because rounded unit normals would split a corner into several.
template <class T>
struct Slabs {
  std::array<T, 13> values;
  std::size_t count;

  [[nodiscard]] const T* data() const noexcept { return values.data(); }
  [[nodiscard]] const T* begin() const noexcept { return values.data(); }
  [[nodiscard]] const T* end() const noexcept { return values.data() + count; }
  [[nodiscard]] std::size_t size() const noexcept { return count; }
  [[nodiscard]] T operator[](std::size_t slab) const noexcept { return values[slab]; }
};

template <class T>
struct Kdop {
  Kind kind;
  Slabs<T> min, max;
};

/// The corners of the set of points that are inside every plane.
///
/// Planes may repeat, be redundant, or meet many to a corner. For n of them it makes about
/// n log n tests, and never more than a quadratic number.
/// Kinds: `bounded`, also for a polygon, a segment or a point; `unbounded`, with whatever corners
/// the body has; `empty`; `degenerate`, for a zero normal.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Corners<T> polytope_corners(SpanOf<const Plane<T>> planes);

/// The tightest k-DOP that holds the points: each limit is rounded outward.
///
/// Kinds: `ok`; `empty`, for no points; `invalid` unless k is 6, 14, 18 or 26.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Kdop<T> kdop_fit(SpanOf<const Vec3<T>> points, int k) noexcept;

/// The corners of a k-DOP.
///
/// Kinds: `bounded`; `empty`; `invalid` unless both lists have 3, 7, 9 or 13 slabs.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Corners<T> kdop_corners(SpanOf<const T> min, SpanOf<const T> max);

// A span's element type is not deduced from a vector or an array, so these let callers pass one.

[[nodiscard]] inline Corners<float> polytope_corners(SpanOf<const Plane<float>> planes) {
  return polytope_corners<float>(planes);
}

[[nodiscard]] inline Corners<double> polytope_corners(SpanOf<const Plane<double>> planes) {
  return polytope_corners<double>(planes);
}

[[nodiscard]] inline Kdop<float> kdop_fit(SpanOf<const Vec3<float>> points, int k) noexcept {
  return kdop_fit<float>(points, k);
}

[[nodiscard]] inline Kdop<double> kdop_fit(SpanOf<const Vec3<double>> points, int k) noexcept {
  return kdop_fit<double>(points, k);
}

[[nodiscard]] inline Corners<float> kdop_corners(SpanOf<const float> min, SpanOf<const float> max) {
  return kdop_corners<float>(min, max);
}

[[nodiscard]] inline Corners<double> kdop_corners(SpanOf<const double> min,
                                                  SpanOf<const double> max) {
  return kdop_corners<double>(min, max);
}

}  // namespace plumbline
