#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Geometry2d);

TYPED_TEST(Geometry2d, OrientationAtTheEndsOfTheRange) {
  using T = TypeParam;
  constexpr T far = largest<T>;
  EXPECT_EQ(orient_2d<T>({0, 0}, {1, 0}, {0, 1}), 1);
  EXPECT_EQ(orient_2d<T>({0, 0}, {0, least<T>}, {least<T>, 0}), -1);
  EXPECT_EQ(orient_2d<T>({-far, -far}, {far, far}, {0, least<T>}), 1);
  EXPECT_EQ(orient_2d<T>({-far, -far}, {far, far}, {least<T>, least<T>}), 0);
}

TYPED_TEST(Geometry2d, SegmentsAreClosed) {
  using T = TypeParam;
  EXPECT_TRUE(segment_test_2d<T>({0, 0}, {1, 1}, {0, 1}, {1, 0}));
  EXPECT_TRUE(segment_test_2d<T>({0, 0}, {2, 0}, {1, 0}, {1, 1}));
  EXPECT_FALSE(segment_test_2d<T>({0, 0}, {2, 0}, {1, least<T>}, {1, 1}));
  EXPECT_TRUE(segment_test_2d<T>({0, 0}, {1, 3}, {5, 2}, {1, 3}));
  EXPECT_TRUE(segment_test_2d<T>({1, 1}, {1, 1}, {0, 0}, {2, 2}));
  EXPECT_FALSE(segment_test_2d<T>({0, 0}, {1, 1}, {2, 2}, {3, 3}));
}

TYPED_TEST(Geometry2d, SegmentsCrossTouchOrMiss) {
  using T = TypeParam;
  EXPECT_TRUE(is(segment_intersect_2d<T>({0, 0}, {3, 3}, {0, 2}, {4, -2}), Kind::point,
                 {T{1} / 3, 0.25, 1, 1}));
  EXPECT_TRUE(
      is(segment_intersect_2d<T>({0, 0}, {4, 0}, {1, 5}, {1, -0.0}), Kind::point, {0.25, 1, 1, 0}));
  EXPECT_TRUE(is(segment_intersect_2d<T>({0, 0}, {2, 2}, {1, 0}, {3, 2}), Kind::none));
}

TYPED_TEST(Geometry2d, CollinearSegmentsOverlapAlongTheFirst) {
  using T = TypeParam;
  EXPECT_TRUE(is(segment_intersect_2d<T>({4, 4}, {0, 0}, {-1, -1}, {3, 3}), Kind::overlap,
                 {0.25, 1, 3, 3, 0, 0}));
  EXPECT_TRUE(
      is(segment_intersect_2d<T>({0, 0}, {0, 2}, {0, 5}, {0, 2}), Kind::point, {1, 1, 0, 2}));
}

TYPED_TEST(Geometry2d, ZeroLengthSegmentHasParameterZero) {
  using T = TypeParam;
  EXPECT_TRUE(
      is(segment_intersect_2d<T>({1, 1}, {1, 1}, {0, 0}, {4, 4}), Kind::point, {0, 0.25, 1, 1}));
  EXPECT_TRUE(
      is(segment_intersect_2d<T>({0, 0}, {4, 4}, {1, 1}, {1, 1}), Kind::point, {0.25, 0, 1, 1}));
  EXPECT_TRUE(is(segment_intersect_2d<T>({1, 2}, {1, 2}, {0, 0}, {4, 4}), Kind::none));
}

TYPED_TEST(Geometry2d, CrossingOnATieRoundsToEven) {
  using T = TypeParam;
  const auto halfway = [](T from, T to) {
    return segment_intersect_2d<T>({from, -1}, {to, 1}, {-4, 0}, {4, 0}).point.x;
  };
  EXPECT_EQ(halfway(1, 1 + epsilon<T>), 1);
  EXPECT_EQ(halfway(1 + epsilon<T>, 1 + 2 * epsilon<T>), 1 + 2 * epsilon<T>);
  EXPECT_EQ(halfway(0, 3 * least<T>), 2 * least<T>);
  EXPECT_FALSE(std::signbit(halfway(0, -least<T>)));
}

TYPED_TEST(Geometry2d, LinesOfEveryKind) {
  using T = TypeParam;
  const auto meet = line_intersect_2d<T>;
  EXPECT_TRUE(is(meet({0, 0}, {-3, 0}, {1, 2}, {0, 4}), Kind::point, {T{-1} / 3, -0.5, 1, 0}));
  EXPECT_TRUE(is(meet({0, 0}, {1, 2}, {least<T>, 0}, {-2, -4}), Kind::parallel));
  EXPECT_TRUE(is(meet({0, 0}, {1, 2}, {3, 6}, {-2, -4}), Kind::coincident));
  EXPECT_TRUE(is(meet({0, 0}, {1, 2}, {3, 6}, {0, -0.0}), Kind::degenerate));
  EXPECT_TRUE(is(meet({0, 0}, {1, 0}, {0, 1}, {1, least<T>}), Kind::out_of_range));
}

TYPED_TEST(Geometry2d, LinesThroughPointsOfEveryKind) {
  using T = TypeParam;
  const auto meet = line_intersect_points_2d<T>;
  EXPECT_TRUE(is(meet({0, 0}, {1, 0}, {3, 2}, {3, 1}), Kind::point, {3, 2, 3, 0}));
  EXPECT_TRUE(is(meet({-largest<T>, 0}, {largest<T>, 0}, {0, 1}, {0, 2}), Kind::point, {0.5, -1}));
  EXPECT_TRUE(is(meet({0, 0}, {1, 1}, {0, 1}, {1, 2}), Kind::parallel));
  EXPECT_TRUE(is(meet({0, 0}, {1, 1}, {5, 5}, {3, 3}), Kind::coincident));
  EXPECT_TRUE(is(meet({1, 1}, {1, 1}, {5, 5}, {3, 3}), Kind::degenerate));
  EXPECT_TRUE(is(meet({0, 0}, {least<T>, 0}, {1, 1}, {1, 2}), Kind::out_of_range));
}

TYPED_TEST(Geometry2d, RayLimitsAreClosed) {
  using T = TypeParam;
  const auto within = [](std::optional<T> s_max, std::optional<T> t_max) {
    return ray_intersect_2d<T>({0, 0}, {1, 0}, {2, 1}, {0, -1}, s_max, t_max);
  };
  EXPECT_TRUE(is(within({}, {}), Kind::point, {2, 1, 2, 0}));
  EXPECT_TRUE(is(within(2, 1), Kind::point, {2, 1, 2, 0}));
  EXPECT_TRUE(is(within(2 - epsilon<T>, {}), Kind::none));
  EXPECT_TRUE(is(within({}, 1 - epsilon<T>), Kind::none));
  EXPECT_TRUE(is(within(-1, {}), Kind::none));
  EXPECT_TRUE(is(within(infinity<T>, {}), Kind::invalid));
}

TYPED_TEST(Geometry2d, RaysThatCannotMeet) {
  using T = TypeParam;
  EXPECT_TRUE(is(ray_intersect_2d<T>({0, 0}, {-1, 0}, {2, 1}, {0, -1}), Kind::none));
  EXPECT_TRUE(is(ray_intersect_2d<T>({0, 0}, {1, 0}, {2, 1}, {1, 0}), Kind::none));
  EXPECT_TRUE(is(ray_intersect_2d<T>({0, 0}, {0, 0}, {2, 1}, {1, 0}), Kind::degenerate));
  EXPECT_TRUE(is(ray_intersect_2d<T>({0, 0}, {least<T>, 0}, {2, 0}, {0, 1}), Kind::out_of_range));
}

TYPED_TEST(Geometry2d, CollinearRaysGiveTheFirstSharedPoint) {
  using T = TypeParam;
  const auto meet = [](T start, T speed, std::optional<T> s_max, std::optional<T> t_max) {
    return ray_intersect_2d<T>({0, 0}, {0, 2}, {0, start}, {0, speed}, s_max, t_max);
  };
  EXPECT_TRUE(is(meet(4, 1, {}, {}), Kind::overlap, {2, 0, 0, 4}));
  EXPECT_TRUE(is(meet(4, 1, 2, {}), Kind::point, {2, 0, 0, 4}));
  EXPECT_TRUE(is(meet(4, -1, {}, {}), Kind::overlap, {0, 4, 0, 0}));
  EXPECT_TRUE(is(meet(4, -1, {}, 3), Kind::overlap, {0.5, 3, 0, 1}));
  EXPECT_TRUE(is(meet(0, -1, {}, {}), Kind::point));
  EXPECT_TRUE(is(meet(-1, -1, {}, {}), Kind::none));
}

TYPED_TEST(Geometry2d, NonFiniteInputInAnyPlace) {
  using T = TypeParam;
  for (const T bad : {not_a_number<T>, infinity<T>, -infinity<T>}) {
    for (std::size_t i = 0; i < 8; ++i) {
      std::array<Vec2<T>, 4> p{{{1, 1}, {4, 5}, {1, 3}, {5, 2}}};
      (i % 2 == 0 ? p[i / 2].x : p[i / 2].y) = bad;
      EXPECT_EQ(orient_2d(p[0], p[1], p[i < 6 ? 2 : 3]), 0);
      EXPECT_FALSE(std::apply(segment_test_2d<T>, p));
      EXPECT_TRUE(is(std::apply(segment_intersect_2d<T>, p), Kind::invalid));
      EXPECT_TRUE(is(std::apply(line_intersect_2d<T>, p), Kind::invalid));
      EXPECT_TRUE(is(std::apply(line_intersect_points_2d<T>, p), Kind::invalid));
      EXPECT_TRUE(is(ray_intersect_2d(p[0], p[1], p[2], p[3]), Kind::invalid));
    }
  }
}

}  // namespace
}  // namespace plumbline::testing
