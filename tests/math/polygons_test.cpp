#include <array>
#include <string>

#include "tests/math/support.hpp"

namespace plumbline::testing::polygons {
namespace {

template <class T>
using Ring = std::vector<Vec2<T>>;

using AllTypes = ::testing::Types<float, double, std::int32_t, std::int64_t>;

template <class T>
class PointInPolygon : public ::testing::Test {};
TYPED_TEST_SUITE(PointInPolygon, AllTypes, );

template <class T>
class ConvexHull : public ::testing::Test {};
TYPED_TEST_SUITE(ConvexHull, AllTypes, );

SCALAR_SUITE(PolygonAreas);
SCALAR_SUITE(PolygonFloats);

template <class T>
Vec2<T> at(int x, int y) {
  return {static_cast<T>(x), static_cast<T>(y)};
}

/// A character for each grid point from (0, 0) on, a row at a time from the top: # inside, + on the
/// boundary and . outside.
template <class T>
std::string map_of(int width, int height, const Ring<T>& polygon,
                   const std::vector<Ring<T>>& holes = {}) {
  const std::vector<std::span<const Vec2<T>>> spans(holes.begin(), holes.end());
  std::string map;
  for (int y = height - 1; y >= 0; --y) {
    for (int x = 0; x < width; ++x) {
      const Kind kind = point_in_polygon_2d(polygon, at<T>(x, y), spans);
      map += kind == Kind::inside ? '#' : kind == Kind::boundary ? '+' : '.';
    }
    map += y == 0 ? "" : " ";
  }
  return map;
}

/// A square with a corner at every whole step of its outline.
template <class T>
Ring<T> fine_square(int side) {
  Ring<T> ring;
  for (int i = 0; i < 4 * side; ++i) {
    const int step = i % side;
    const std::array sides{at<T>(step, 0), at<T>(side, step), at<T>(side - step, side),
                           at<T>(0, side - step)};
    ring.push_back(sides[i / side]);
  }
  return ring;
}

template <class T>
::testing::AssertionResult has_hull(Ring<T> points, const Ring<T>& corners) {
  const HullSize size = convex_hull_2d(points, points);
  points.resize(size.count);
  const auto same = [](Vec2<T> a, Vec2<T> b) { return a.x == b.x && a.y == b.y; };
  return verdict(size.kind == Kind::ok && std::ranges::equal(points, corners, same),
                 record(points));
}

template <class T>
::testing::AssertionResult has_area(const Ring<T>& polygon, Kind kind, double area = 0,
                                    Vec2<double> centroid = {}) {
  const PolygonArea<T> result = polygon_area_2d(polygon);
  const Record got = record(result.kind, result.area, result.centroid);
  return verdict(result.kind == kind && got.bits() == record(area, centroid).bits(), got);
}

TYPED_TEST(PointInPolygon, RaysThroughCornersAndAlongEdges) {
  Ring<TypeParam> crown{{1, 0}, {5, 0}, {5, 3}, {4, 3}, {3, 1}, {1, 3}};
  for (int winding = 0; winding < 2; ++winding) {
    EXPECT_EQ(map_of(7, 4, crown), ".+..++. .++.#+. .+#+#+. .+++++.");
    std::reverse(crown.begin(), crown.end());
  }
}

TYPED_TEST(PointInPolygon, RepeatedCornersAndSpikesAddOnlyBoundary) {
  const Ring<TypeParam> spiked{{0, 0}, {0, 0}, {2, 0}, {2, 1}, {4, 1},
                               {2, 1}, {2, 2}, {0, 2}, {0, 0}};
  EXPECT_EQ(map_of(6, 3, spiked), "+++... +#+++. +++...");
}

TYPED_TEST(PointInPolygon, WhatIsCircledTwiceIsOutside) {
  const Ring<TypeParam> twice{{0, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}, {2, 0}, {2, 2}, {0, 2}};
  EXPECT_EQ(map_of(3, 3, twice), "+++ +.+ +++");

  const Ring<TypeParam> bow_tie{{0, 0}, {4, 4}, {4, 0}, {0, 4}};
  EXPECT_EQ(map_of(5, 5, bow_tie), "+...+ ++.++ +#+#+ ++.++ +...+");
}

TYPED_TEST(PointInPolygon, HolesMayTouchAndLeaveTheOutline) {
  const Ring<TypeParam> bar{{0, 0}, {6, 0}, {6, 2}, {0, 2}};
  const std::vector<Ring<TypeParam>> holes{
      {{0, 0}, {2, 0}, {2, 2}, {0, 2}}, {}, {{4, 0}, {4, 2}, {8, 2}, {8, 0}}};
  EXPECT_EQ(map_of(10, 3, bar, holes), "+++++++++. +.+#+.+#+. +++++++++.");
}

TYPED_TEST(PointInPolygon, UnderThreeCornersHaveNoInside) {
  EXPECT_EQ(map_of<TypeParam>(3, 1, {}), "...");
  EXPECT_EQ(map_of<TypeParam>(3, 1, {{1, 0}}), ".+.");
  EXPECT_EQ(map_of<TypeParam>(4, 3, {{0, 0}, {2, 2}}), "..+. .+.. +...");
}

TYPED_TEST(PointInPolygon, ALongRingIsRightFromEveryStartingCorner) {
  constexpr int side = 75;
  Ring<TypeParam> ring = fine_square<TypeParam>(side);
  for (int start = 0; start < 33; start += 3) {
    for (int i = 0; i < (side + 3) * (side + 3); i += 5) {
      const int x = i % (side + 3) - 1;
      const int y = i / (side + 3) - 1;
      const int depth = std::min({x, y, side - x, side - y});
      ASSERT_EQ(point_in_polygon_2d(ring, at<TypeParam>(x, y)), depth == 0  ? Kind::boundary
                                                                : depth > 0 ? Kind::inside
                                                                            : Kind::outside)
          << start << ": " << x << ", " << y;
    }
    std::rotate(ring.begin(), ring.begin() + 3, ring.end());
  }
}

TYPED_TEST(PointInPolygon, AnEdgeAcrossTheWholeRangeIsExact) {
  using T = TypeParam;
  constexpr T top = std::numeric_limits<T>::max();
  constexpr T step = Integer<T> ? 1 : std::numeric_limits<T>::denorm_min();
  const Ring<T> half{{-top, -top}, {top, -top}, {top, top}};
  EXPECT_EQ(point_in_polygon_2d(half, Vec2<T>{step, 0}), Kind::inside);
  EXPECT_EQ(point_in_polygon_2d(half, Vec2<T>{step, step}), Kind::boundary);
  EXPECT_EQ(point_in_polygon_2d(half, Vec2<T>{0, step}), Kind::outside);
}

TYPED_TEST(PolygonFloats, ANumberThatIsNotFiniteIsRefusedWhereverItIs) {
  using T = TypeParam;
  const Ring<T> square = fine_square<T>(70);
  for (std::size_t i = 0; i < 2 * square.size(); ++i) {
    for (const T bad : {not_a_number<T>, infinity<T>, -infinity<T>}) {
      Ring<T> ring = square;
      (i % 2 == 0 ? ring[i / 2].x : ring[i / 2].y) = bad;
      const std::array holes{std::span<const Vec2<T>>(ring)};
      ASSERT_EQ(point_in_polygon_2d(ring, Vec2<T>{99, 99}), Kind::invalid) << i;
      ASSERT_EQ(point_in_polygon_2d(square, Vec2<T>{0, 0}, holes), Kind::invalid) << i;
      ASSERT_TRUE(has_area(ring, Kind::invalid)) << i;
      ASSERT_EQ(convex_hull_2d(ring, ring).kind, Kind::invalid) << i;
    }
  }
  EXPECT_EQ(point_in_polygon_2d({}, Vec2<T>{not_a_number<T>, 0}), Kind::invalid);
}

/// An empty hole changes nothing, but it keeps a ring from the SIMD filter.
TYPED_TEST(PolygonFloats, AShortRingOfAnySizeIsRightBesideItsEdges) {
  using T = TypeParam;
  const std::array<std::span<const Vec2<T>>, 1> empty_hole{};
  Random random;
  for (const int size : {3, 4, 5, 6, 7, 8, 9, 30, 255}) {
    Ring<T> ring(size);
    std::ranges::generate(ring, [&] { return Vec2<T>{T(random.real()), T(random.real())}; });
    for (int i = 0; i < 400; ++i) {
      if (i == 200) {
        ring.push_back(ring.front());
      }
      const Vec2<T> from = ring[i % size];
      const Vec2<T> on_edge = from + (ring[(i + 1) % size] - from) * T(random.real());
      const T step = std::ldexp(T(random.real()), -random.between(0, 60));
      const Vec2<T> p{on_edge.x + step, i % 7 == 0 ? from.y : on_edge.y};
      ASSERT_EQ(point_in_polygon_2d(ring, p), point_in_polygon_2d(ring, p, empty_hole)) << size;
    }

    for (std::size_t i = 0; i < 2 * ring.size(); ++i) {
      Ring<T> bad = ring;
      (i % 2 == 0 ? bad[i / 2].x : bad[i / 2].y) = i % 3 == 0 ? not_a_number<T> : infinity<T>;
      ASSERT_EQ(point_in_polygon_2d(bad, Vec2<T>{9, 9}), Kind::invalid) << size << ", " << i;
    }
  }
}

TYPED_TEST(PolygonFloats, CornersWhoseSumOverflowsAreStillFinite) {
  using T = TypeParam;
  const T unit = std::ldexp(T{1}, std::numeric_limits<T>::max_exponent - 7);
  Ring<T> ring = fine_square<T>(70);
  for (Vec2<T>& corner : ring) {
    corner = {corner.x * unit, corner.y * unit};
  }
  EXPECT_EQ(point_in_polygon_2d(ring, Vec2<T>{1, 1}), Kind::inside);
}

TYPED_TEST(PolygonAreas, TheSignIsTheWindingAndTheCentroidIsNot) {
  // A 4 by 2 bar around (2, 1), and a 2 by 4 post around (1, 4).
  Ring<TypeParam> bracket{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 6}, {0, 6}};
  EXPECT_TRUE(has_area(bracket, Kind::ok, 16, {1.5, 2.5}));
  std::reverse(bracket.begin(), bracket.end());
  EXPECT_TRUE(has_area(bracket, Kind::ok, -16, {1.5, 2.5}));
}

TYPED_TEST(PolygonAreas, NoAreaIsDegenerate) {
  EXPECT_TRUE(has_area<TypeParam>({}, Kind::degenerate));
  EXPECT_TRUE(has_area<TypeParam>({{1, 2}, {3, 4}}, Kind::degenerate));
  EXPECT_TRUE(has_area<TypeParam>({{0, 0}, {1, 3}, {3, 9}}, Kind::degenerate));
  EXPECT_TRUE(has_area<TypeParam>({{0, 0}, {2, 2}, {2, 0}, {0, 2}}, Kind::degenerate));
}

TYPED_TEST(PolygonAreas, ASquareOfTwoUlpsFarFromTheOrigin) {
  constexpr TypeParam far = 1 / epsilon<TypeParam>;
  EXPECT_TRUE(has_area<TypeParam>({{far, far}, {far + 2, far}, {far + 2, far + 2}, {far, far + 2}},
                                  Kind::ok, 4, {far + 1, far + 1}));
}

TYPED_TEST(PolygonAreas, ATieGoesToEvenUnlessTheLeastTriangleBreaksIt) {
  using T = TypeParam;
  constexpr T e = epsilon<T>;

  // 3 (1 + 3 e) is halfway between 3 + 8 e, which is even, and 3 + 10 e.
  Ring<T> ring{{0, 0}, {1 + 3 * e, 0}, {1 + 3 * e, 3}, {0, 3}};
  EXPECT_EQ(polygon_area_2d(ring).area, 3 + 8 * e);
  ring.push_back({-least<T>, least<T>});
  EXPECT_EQ(polygon_area_2d(ring).area, 3 + 10 * e);
}

TYPED_TEST(PolygonAreas, AtTheEndsOfTheRange) {
  using T = TypeParam;
  constexpr T tiny = least<T>;
  constexpr T huge = largest<T>;
  EXPECT_TRUE(has_area<T>({{0, 0}, {0, 3 * tiny}, {3 * tiny, 0}}, Kind::ok, 0, {tiny, tiny}));
  EXPECT_TRUE(
      has_area<T>({{-huge, 0}, {huge, 0}, {0, 3 * tiny}}, Kind::ok, huge * (3 * tiny), {0, tiny}));
  EXPECT_TRUE(has_area<T>({{0, 0}, {huge, 0}, {0, 3}}, Kind::out_of_range));

  // The halves of this bow tie nearly cancel, which throws its centroid out of range.
  EXPECT_TRUE(has_area<T>({{0, 0}, {2, 2}, {2, tiny}, {0, 2}}, Kind::out_of_range));
}

TYPED_TEST(PolygonAreas, NoTriangleIsLostBetweenBlocks) {
  // A block has 2^16 triangles.
  constexpr int side = (1 << 15) + 2;
  EXPECT_TRUE(has_area(fine_square<TypeParam>(side), Kind::ok, TypeParam{side} * side,
                       {side / 2.0, side / 2.0}));
}

TYPED_TEST(ConvexHull, PointsInsideEdgesAndRepeatsAreLeftOut) {
  Ring<TypeParam> grid;
  for (int i = 0; i < 200; ++i) {
    grid.push_back(at<TypeParam>(i * 7 % 10, i * 37 % 100 / 10));
  }
  EXPECT_TRUE(has_hull(grid, {{0, 0}, {9, 0}, {9, 9}, {0, 9}}));
}

TYPED_TEST(ConvexHull, FlatSetsGiveTheirEnds) {
  EXPECT_TRUE(has_hull<TypeParam>({}, {}));
  EXPECT_TRUE(has_hull<TypeParam>({{3, 4}, {3, 4}, {3, 4}}, {{3, 4}}));
  EXPECT_TRUE(has_hull<TypeParam>({{1, 5}, {1, 2}}, {{1, 2}, {1, 5}}));
  EXPECT_TRUE(has_hull<TypeParam>({{3, 0}, {1, 4}, {2, 2}, {0, 6}, {3, 0}}, {{0, 6}, {3, 0}}));
}

TYPED_TEST(ConvexHull, EveryPointOfAParabolaIsACornerInAnyOrder) {
  constexpr int count = 1001;
  Ring<TypeParam> parabola;
  for (int x = 0; x < count; ++x) {
    parabola.push_back(at<TypeParam>(x, x * x));
  }
  for (const int stride : {1, count - 1, 2, 500, 383}) {
    Ring<TypeParam> points;
    for (int i = 0; i < 3 * count; ++i) {
      points.push_back(parabola[i * stride % count]);
    }
    EXPECT_TRUE(has_hull(points, parabola)) << stride;
  }
}

/// The sort deals points into buckets by their x as a double, where it can.
TEST(HullBuckets, WidthsAtTheEndsOfTheRangeAndWholeNumbersThatRoundAlike) {
  const auto is_its_own_hull = [](auto start, auto step) {
    using T = decltype(start);
    Ring<T> parabola;
    Ring<T> mixed(101);
    for (int i = 0; i < 101; ++i) {
      parabola.push_back({start + (i - 50) * step, static_cast<T>(i * i)});
      mixed[i * 37 % 101] = parabola.back();
    }
    return has_hull(mixed, parabola);
  };
  for (const int exponent : {-1074, -907, -906, 893, 894, 1018}) {
    EXPECT_TRUE(is_its_own_hull(0.0, std::ldexp(1.0, exponent))) << exponent;
  }
  for (const std::int64_t step : {1, 16, 256}) {
    EXPECT_TRUE(is_its_own_hull(std::int64_t{1} << 62, step)) << step;
  }
}

TYPED_TEST(ConvexHull, ARingThatTurnsOneWayIsItsOwnHullOnlyIfItGoesRoundOnce) {
  const Ring<TypeParam> pentagon{{0, 3}, {1, 0}, {5, 0}, {6, 3}, {3, 5}};
  EXPECT_TRUE(has_hull({{5, 0}, {1, 0}, {0, 3}, {3, 5}, {6, 3}}, pentagon));
  EXPECT_TRUE(has_hull({{6, 3}, {3, 5}, {0, 3}, {1, 0}, {5, 0}}, pentagon));
  EXPECT_TRUE(has_hull({{0, 3}, {5, 0}, {3, 5}, {1, 0}, {6, 3}}, pentagon));
}

TYPED_TEST(ConvexHull, TheLeastStepOffADiagonalOfTheWholeRangeIsACorner) {
  using T = TypeParam;
  constexpr T top = std::numeric_limits<T>::max();
  constexpr T bottom = std::numeric_limits<T>::lowest();
  constexpr T step = Integer<T> ? 1 : std::numeric_limits<T>::denorm_min();
  EXPECT_TRUE(has_hull<T>({{top, top}, {0, 0}, {step, 0}, {bottom, bottom}, {step, step}},
                          {{bottom, bottom}, {step, 0}, {top, top}}));
}

TYPED_TEST(ConvexHull, NeedsRoomForEveryPointAndTouchesNoMore) {
  const Ring<TypeParam> points{{0, 0}, {4, 0}, {1, 1}, {0, 4}};
  Ring<TypeParam> room(5, {7, 7});
  EXPECT_EQ(convex_hull_2d(points, std::span(room).first(3)).kind, Kind::invalid);
  EXPECT_EQ(convex_hull_2d(points, room).count, 3U);
  EXPECT_EQ(room.back().x, 7);
}

TYPED_TEST(PolygonFloats, AHullHasNoNegativeZero) {
  Ring<TypeParam> points{{-0.0F, 1}, {1, -0.0F}, {-0.0F, -0.0F}, {0, 0}};
  points.resize(convex_hull_2d(points, points).count);
  EXPECT_EQ(record(points).bits(), record(0, 0, 1, 0, 0, 1).bits());
}

}  // namespace
}  // namespace plumbline::testing::polygons
