// Sorts points by x and then y, for the hull, with no allocation and few branches that depend on
// the points. The functions are static so that the compiler inlines those that have one caller.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <plumbline/types.hpp>
#include <span>

#include "math/compiler.hpp"
#include "math/exact/two_lanes.hpp"

namespace plumbline::sorting {

using exact::lanes_of;
using exact::put_lanes;
using exact::TwoLanes;

/// Up to this many points are sorted by rank.
inline constexpr std::size_t few_points = 16;

/// Up to this many are sorted by buckets, through a copy on the stack.
inline constexpr std::size_t bucketed_points = 512;

template <class T>
using Points2d = std::span<Vec2<T>>;

/// By x, and then by y. The coordinates are seldom equal, so that branch is foreseen.
template <class T>
static bool is_before(const Vec2<T>& a, const Vec2<T>& b) {
  if (a.x == b.x) [[unlikely]] {
    return a.y < b.y;
  }
  return a.x < b.x;
}

/// Moves the points that pass the test to the front, and counts them. A block is tested before any
/// of it moves: where a store's address waited for a test, so might every load after it.
template <class T, class Test>
PLUMBLINE_FLATTEN static std::size_t split(Points2d<T> points, Test test) {
  constexpr std::size_t block = 64;
  std::size_t count = 0;
  for (std::size_t first = 0; first < points.size(); first += block) {
    std::uint64_t passed = 0;
    for (std::size_t i = std::min(first + block, points.size()); i-- > first;) {
      passed = 2 * passed + static_cast<unsigned>(test(points[i]));
    }

    for (; passed != 0; passed &= passed - 1) {
      Vec2<T>& place = points[first + static_cast<std::size_t>(std::countr_zero(passed))];
      const TwoLanes<T> point = lanes_of(place);
      put_lanes(place, lanes_of(points[count]));
      put_lanes(points[count++], point);
    }
  }
  return count;
}

/// Puts each of a few points at its rank. Of equal ones, the earlier stays first.
template <class T>
static void sort_by_rank(Points2d<T> points) {
  std::array<Vec2<T>, few_points> copies;
  std::array<std::size_t, few_points> ranks{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    put_lanes(copies[i], lanes_of(points[i]));
    std::size_t rank = i;
    for (std::size_t j = 0; j < i; ++j) {
      const auto overtakes = static_cast<std::size_t>(is_before(points[i], points[j]));
      ranks[j] += overtakes;
      rank -= overtakes;
    }
    ranks[i] = rank;
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    put_lanes(points[ranks[i]], lanes_of(copies[i]));
  }
}

/// Deals the points by x into twice as many buckets, which leaves little for an insertion sort. It
/// does nothing, and says so, if a bucket would get more than a few.
template <class T>
PLUMBLINE_NOINLINE static bool sort_by_buckets(Points2d<T> points) {
  auto left = static_cast<double>(points.front().x);
  double right = left;
  for (const Vec2<T> point : points) {
    left = std::min(left, static_cast<double>(point.x));
    right = std::max(right, static_cast<double>(point.x));
  }

  // The limits keep the scale finite. Rounding moves the last index by far less than a bucket.
  const double width = right - left;
  if (!(width > 0x1p-900 && width < 0x1p900)) {
    return false;
  }
  const std::size_t buckets = 2 * points.size();
  const double scale = static_cast<double>(buckets - 1) / width;
  const auto bucket_of = [=](const Vec2<T>& point) {
    return static_cast<unsigned>((static_cast<double>(point.x) - left) * scale);
  };

  std::array<Vec2<T>, bucketed_points> copies;
  std::array<std::uint16_t, 2 * bucketed_points> places;
  std::fill_n(places.begin(), buckets, 0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    put_lanes(copies[i], lanes_of(points[i]));
    if (++places[bucket_of(points[i])] > few_points) {
      return false;
    }
  }
  std::exclusive_scan(places.begin(), places.begin() + buckets, places.begin(), std::uint16_t{0});
  for (std::size_t i = 0; i < points.size(); ++i) {
    put_lanes(points[places[bucket_of(copies[i])]++], lanes_of(copies[i]));
  }

  for (std::size_t i = 1; i < points.size(); ++i) {
    for (std::size_t j = i; j > 0 && is_before(points[j], points[j - 1]); --j) {
      const TwoLanes<T> point = lanes_of(points[j]);
      put_lanes(points[j], lanes_of(points[j - 1]));
      put_lanes(points[j - 1], point);
    }
  }
  return true;
}

template <class T>
static Vec2<T> median_of(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  const auto before = [](const Vec2<T>& p, const Vec2<T>& q) { return is_before(p, q); };
  return std::max(std::min(a, b, before), std::min(std::max(a, b, before), c, before), before);
}

/// Quicksort, for `depth` levels. What bad pivots or repeated points leave over goes to std::sort,
/// which takes n log n time on any input.
template <class T>
static void sort_points(Points2d<T> points, int depth) {
  for (; points.size() > few_points && depth > 0; --depth) {
    if (points.size() <= bucketed_points && sort_by_buckets(points)) {
      return;
    }

    const std::size_t quarter = points.size() / 4;
    const Vec2<T> pivot = median_of(points[quarter], points[2 * quarter], points[3 * quarter]);
    const std::size_t less = split(points, [=](Vec2<T> p) { return is_before(p, pivot); });
    if (less == 0) {
      points = points.subspan(split(points, [=](Vec2<T> p) { return !is_before(pivot, p); }));
    } else {
      sort_points(points.first(less), depth - 1);
      points = points.subspan(less);
    }
  }

  if (points.size() <= few_points) {
    sort_by_rank(points);
  } else {
    std::sort(points.begin(), points.end(), [](Vec2<T> a, Vec2<T> b) { return is_before(a, b); });
  }
}

}  // namespace plumbline::sorting
