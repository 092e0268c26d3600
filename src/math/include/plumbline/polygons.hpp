// Polygons and hulls in the plane. Everything here is rounded (see math.hpp), and allocates
// nothing.
//
// A polygon is a list of corners, in either order, whose last is joined to its first. Any list will
// do: corners may repeat or lie in line, and edges may cross.
#pragma once

#include <cstddef>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>
#include <span>

namespace plumbline {

template <class T>
concept ScalarOrInteger = Scalar<T> || Integer<T>;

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
template <ScalarOrInteger T>
[[nodiscard]] Kind point_in_polygon_2d(
    Given<std::span<const Vec2<T>>> polygon, Vec2<T> p,
    Given<std::span<const std::span<const Vec2<T>>>> holes = {}) noexcept;

/// The signed area, which is positive if the corners run counter-clockwise, and its centroid.
///
/// Both are correctly rounded for any number of corners, in linear time. Where the outline crosses
/// itself, each part counts as often as the outline winds around it.
/// Kinds: `ok`, also for an area that underflows to zero; `degenerate`, if it is exactly zero.
template <Scalar T>
[[nodiscard]] PolygonArea<T> polygon_area_2d(std::span<const Vec2<T>> polygon) noexcept;

/// The corners of the convex hull, counter-clockwise from the least point by x and then y.
///
/// No corner repeats or lies inside an edge, so points in line give their two ends, equal points
/// give one, and no points give none. The time is n log n at worst.
/// All of `hull` is working space. It may be `points` itself, but must not overlap it otherwise.
/// Kinds: `ok`; `invalid` if `hull` is shorter than `points`.
template <ScalarOrInteger T>
[[nodiscard]] HullSize convex_hull_2d(std::span<const Vec2<T>> points,
                                      std::span<Vec2<T>> hull) noexcept;

// A span's element type is not deduced from a vector or an array, so these let callers pass one.

[[nodiscard]] inline PolygonArea<float> polygon_area_2d(
    std::span<const Vec2<float>> polygon) noexcept {
  return polygon_area_2d<float>(polygon);
}

[[nodiscard]] inline PolygonArea<double> polygon_area_2d(
    std::span<const Vec2<double>> polygon) noexcept {
  return polygon_area_2d<double>(polygon);
}

[[nodiscard]] inline HullSize convex_hull_2d(std::span<const Vec2<float>> points,
                                             std::span<Vec2<float>> hull) noexcept {
  return convex_hull_2d<float>(points, hull);
}

[[nodiscard]] inline HullSize convex_hull_2d(std::span<const Vec2<double>> points,
                                             std::span<Vec2<double>> hull) noexcept {
  return convex_hull_2d<double>(points, hull);
}

[[nodiscard]] inline HullSize convex_hull_2d(std::span<const Vec2<std::int32_t>> points,
                                             std::span<Vec2<std::int32_t>> hull) noexcept {
  return convex_hull_2d<std::int32_t>(points, hull);
}

[[nodiscard]] inline HullSize convex_hull_2d(std::span<const Vec2<std::int64_t>> points,
                                             std::span<Vec2<std::int64_t>> hull) noexcept {
  return convex_hull_2d<std::int64_t>(points, hull);
}

}  // namespace plumbline
