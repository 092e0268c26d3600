// Polygons and hulls in the plane. Everything here is rounded (see math.hpp), and allocates
// nothing.
//
// A polygon is a list of corners, in either order, whose last is joined to its first. Any list will
// do: corners may repeat or lie in line, and edges may cross. Where a function takes std::int32_t
// and std::int64_t, it takes their whole range.
#pragma once

#include <cstddef>
#include <plumbline/scalar.hpp>
#include <plumbline/span.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

template <class T>
struct PolygonArea {
  Kind kind;
  T area;
  Vec2<T> centroid;
};

/// The hull's corners are the first `count` items of the caller's span.
struct HullSize {
  Kind kind;
  std::size_t count;
};

/// Where `p` is, by the even-odd rule over the polygon and its holes. The time is linear.
///
/// Holes may touch, cross or leave the polygon and each other. One corner is a point, two are a
/// segment, and none hold nothing.
/// Kinds: `boundary`, on an edge or a corner of any ring; `inside`; `outside`.
template <class T, class = detail::IfScalarOrInteger<T>>
[[nodiscard]] Kind point_in_polygon_2d(
    Given<SpanOf<const Vec2<T>>> polygon, Vec2<T> p,
    Given<SpanOf<const SpanOf<const Vec2<T>>>> holes = {}) noexcept;

/// Where `p` is in the triangle a b c, which may run either way round.
///
/// A triangle with no area has no inside, only its three closed edges.
/// Kinds: `boundary`, on an edge or a corner; `inside`; `outside`.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Kind point_in_triangle_2d(Vec2<T> p, Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept;

/// The signed area, which is positive if the corners run counter-clockwise, and its centroid.
///
/// Both are correctly rounded for any number of corners, in linear time. Where the outline crosses
/// itself, each part counts as often as the outline winds around it.
/// Kinds: `ok`, also for an area that underflows to zero; `degenerate`, if it is exactly zero.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] PolygonArea<T> polygon_area_2d(SpanOf<const Vec2<T>> polygon) noexcept;

/// The corners of the convex hull, counter-clockwise from the least point by x and then y.
///
/// No corner repeats or lies inside an edge, so points in line give their two ends, equal points
/// give one, and no points give none. The time is n log n at worst.
/// All of `hull` is working space. It may be `points` itself, but must not overlap it otherwise.
/// Kinds: `ok`; `invalid` if `hull` is shorter than `points`.
template <class T, class = detail::IfScalarOrInteger<T>>
[[nodiscard]] HullSize convex_hull_2d(SpanOf<const Vec2<T>> points, SpanOf<Vec2<T>> hull) noexcept;

// A span's element type is not deduced from a vector or an array, so these let callers pass one.

[[nodiscard]] inline PolygonArea<float> polygon_area_2d(
    SpanOf<const Vec2<float>> polygon) noexcept {
  return polygon_area_2d<float>(polygon);
}

[[nodiscard]] inline PolygonArea<double> polygon_area_2d(
    SpanOf<const Vec2<double>> polygon) noexcept {
  return polygon_area_2d<double>(polygon);
}

[[nodiscard]] inline HullSize convex_hull_2d(SpanOf<const Vec2<float>> points,
                                             SpanOf<Vec2<float>> hull) noexcept {
  return convex_hull_2d<float>(points, hull);
}

[[nodiscard]] inline HullSize convex_hull_2d(SpanOf<const Vec2<double>> points,
                                             SpanOf<Vec2<double>> hull) noexcept {
  return convex_hull_2d<double>(points, hull);
}

[[nodiscard]] inline HullSize convex_hull_2d(SpanOf<const Vec2<std::int32_t>> points,
                                             SpanOf<Vec2<std::int32_t>> hull) noexcept {
  return convex_hull_2d<std::int32_t>(points, hull);
}

[[nodiscard]] inline HullSize convex_hull_2d(SpanOf<const Vec2<std::int64_t>> points,
                                             SpanOf<Vec2<std::int64_t>> hull) noexcept {
  return convex_hull_2d<std::int64_t>(points, hull);
}

}  // namespace plumbline
