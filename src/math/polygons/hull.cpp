// Andrew's monotone chain, after steps of quickhull have thrown out most points of each chain.
//
// The loops over all the points have no branch that depends on one, since no predictor can guess
// on which side of a line or a pivot a point is.
//
// On 16 points this just misses twice CGAL's speed. A search for the ends without branches, and
// other limits on throwing points out, gain at most 10%.

#include <algorithm>
#include <array>
#include <bit>
#include <plumbline/polygons.hpp>
#include <utility>

#include "math/compiler.hpp"
#include "math/exact/two_lanes.hpp"
#include "math/kernels/turns.hpp"
#include "math/polygons/sort_points.hpp"

namespace plumbline {
namespace {

using namespace exact;
using namespace kernels;
using namespace sorting;

/// Of up to this many, none is thrown out first.
constexpr std::size_t few_candidates = 10;
static_assert(few_candidates <= few_points);

/// The sign of the turn from a chain's left end through its right end to one of its corners.
enum Chain : int { lower = -1, upper = 1 };

/// In plain arithmetic. Any of the points would serve, and a farther one only saves time.
template <class T>
Vec2<T> about_farthest(Points2d<T> points, Vec2<T> left, Vec2<T> right, Chain chain) {
  const auto from_left = [left](Vec2<T> point) {
    return exact::V2{static_cast<double>(point.x) - static_cast<double>(left.x),
                     static_cast<double>(point.y) - static_cast<double>(left.y)};
  };
  const auto along = from_left(right) * static_cast<double>(chain);

  const Vec2<T>* farthest = points.data();
  double greatest = 0;
  for (const Vec2<T>& point : points) {
    const double height = cross(along, from_left(point));
    farthest = height > greatest ? &point : farthest;
    greatest = height > greatest ? height : greatest;
  }
  return *farthest;
}

/// Keeps at the front, in order, some points that include all the chain's corners between `left`
/// and `right`, and counts them. It goes on throwing points out while each step removes a quarter,
/// so all the steps together take linear time.
template <class T>
std::size_t sort_candidates(Points2d<T> points, Vec2<T> left, Vec2<T> right, Chain chain) {
  if (points.size() <= few_candidates) {
    sort_by_rank(points);
    return points.size();
  }

  // The apex is not beyond itself, so there is room to put it back.
  const Vec2<T> apex = about_farthest(points, left, right, chain);
  const std::array bends{left, apex, right};
  const std::size_t kept = split(points, [&bends, chain](Vec2<T> point) {
    const auto leg = static_cast<std::size_t>(is_before(bends[1], point));
    return turn_sign(bends[leg], bends[leg + 1], point) == chain;
  });
  points[kept] = apex;
  if (kept > points.size() / 4 * 3) {
    sort_points(points.first(kept + 1), 2 * static_cast<int>(std::bit_width(kept)));
    return kept + 1;
  }

  const std::size_t less = split(points.first(kept), [=](Vec2<T> p) { return is_before(p, apex); });
  std::swap(points[less], points[kept]);
  const Points2d<T> rest = points.subspan(less + 1, kept - less);

  std::size_t count = sort_candidates(points.first(less), left, apex, chain);
  points[count++] = apex;
  for (const Vec2<T> point : rest.first(sort_candidates(rest, apex, right, chain))) {
    points[count++] = point;
  }
  return count;
}

/// Drops corners from the end of the hull so far, which has `count`, until it turns left toward
/// `next`. The first `fixed` stay.
template <class T>
PLUMBLINE_FLATTEN std::size_t turn_left(Points2d<T> hull, std::size_t count, std::size_t fixed,
                                        Vec2<T> next) {
  while (count > fixed && turn_sign(hull[count - 2], hull[count - 1], next) <= 0) {
    --count;
  }
  return count;
}

/// `points` has the least first and the greatest last, and those two differ. The hull grows from
/// the front, and never overtakes the candidates that are still to be read.
template <class T>
std::size_t wrap(Points2d<T> points) {
  const Vec2<T> least = points.front();
  const Vec2<T> greatest = points.back();
  const Points2d<T> between = points.subspan(1, points.size() - 2);
  const std::size_t below =
      split(between, [=](Vec2<T> point) { return turn_sign(least, greatest, point) == lower; });

  const std::size_t bottom = sort_candidates(between.first(below), least, greatest, lower);
  const std::size_t top = sort_candidates(between.subspan(below), least, greatest, upper);
  const Points2d<T> way_back = points.subspan(1 + below, top + 1);
  way_back.back() = greatest;
  std::reverse(way_back.begin(), way_back.end());

  std::size_t count = 1;
  const auto extend = [&](Points2d<T> candidates, std::size_t fixed) {
    for (const Vec2<T> point : candidates) {
      count = turn_left(points, count, fixed, point);
      points[count++] = point;
    }
  };
  extend(between.first(bottom), 1);
  extend(way_back.first(1), 1);

  const std::size_t lower_corners = count;
  extend(way_back.subspan(1), lower_corners);
  return turn_left(points, count, lower_corners, least);
}

/// The way that the points turn if they already are a hull's corners in order, and otherwise 0.
/// They are if they all turn one way, and go from left to right and back just once.
template <class T>
PLUMBLINE_FLATTEN int sense_as_hull(Points2d<T> points) {
  Vec2<T> before = points[points.size() - 2];
  Vec2<T> corner = points.back();
  const int sense = turn_sign(before, corner, points.front());
  std::size_t reversals = 0;
  for (const Vec2<T> next : points) {
    if (sense == 0 || turn_sign(before, corner, next) != sense) {
      return 0;
    }
    reversals += static_cast<std::size_t>(is_before(before, corner) != is_before(corner, next));
    before = std::exchange(corner, next);
  }
  return reversals == 2 ? sense : 0;
}

}  // namespace

template <class T, class>
HullSize convex_hull_2d(std::span<const Vec2<T>> points, std::span<Vec2<T>> hull) noexcept {
  if (hull.size() < points.size()) {
    return {};
  }
  if (points.empty()) {
    return {Kind::ok, 0};
  }

  Vec2<T> least = points.front();
  Vec2<T> greatest = least;
  std::size_t least_place = 0;
  std::size_t greatest_place = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2<T> point = points[i];
    if (!is_finite_point(point)) {
      return {};
    }
    put_lanes(hull[i], lanes_of(points[i]) + TwoLanes<T>{});  // The sum turns -0 into +0.
    if (is_before(point, least)) {
      least = point;
      least_place = i;
    } else if (is_before(greatest, point)) {
      greatest = point;
      greatest_place = i;
    }
  }
  if (least_place == greatest_place) {
    return {Kind::ok, 1};
  }

  hull = hull.first(points.size());
  if (const int sense = sense_as_hull(hull); sense != 0) {
    std::rotate(hull.data(), &hull[least_place], hull.data() + hull.size());
    if (sense < 0) {
      std::reverse(hull.begin() + 1, hull.end());
    }
    return {Kind::ok, hull.size()};
  }

  std::swap(hull.front(), hull[least_place]);
  std::swap(hull.back(), hull[greatest_place == 0 ? least_place : greatest_place]);
  return {Kind::ok, wrap(hull)};
}

#define PLUMBLINE_INSTANTIATE(T) \
  template HullSize convex_hull_2d<T>(std::span<const Vec2<T>>, std::span<Vec2<T>>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)
PLUMBLINE_INSTANTIATE(std::int32_t)
PLUMBLINE_INSTANTIATE(std::int64_t)

}  // namespace plumbline
