// The integer versions at the ends of their range, where the answers can be worked out by hand.

#include <gtest/gtest.h>

#include <limits>
#include <plumbline/math.hpp>

namespace plumbline::testing {
namespace {

template <class T>
class Integers : public ::testing::Test {};
using IntegerTypes = ::testing::Types<std::int32_t, std::int64_t>;
TYPED_TEST_SUITE(Integers, IntegerTypes, );

template <class T>
constexpr T low = std::numeric_limits<T>::min();
template <class T>
constexpr T high = std::numeric_limits<T>::max();

TYPED_TEST(Integers, TheLargestAreaAndTheSmallestKeepTheirSigns) {
  using T = TypeParam;
  constexpr T l = low<T>;
  constexpr T h = high<T>;
  EXPECT_EQ(orient_2d<T>({l, l}, {h, l}, {l, h}), 1);
  EXPECT_EQ(orient_2d<T>({l, l}, {l, h}, {h, l}), -1);
  EXPECT_EQ(orient_2d<T>({l, l}, {h, h}, {-1, -1}), 0);

  // n (n - 2) - (n - 1)^2 = -1
  EXPECT_EQ(orient_2d<T>({l, l}, {h, h - 1}, {h - 1, h - 2}), -1);
}

TYPED_TEST(Integers, TheLargestVolumeKeepsItsSign) {
  using T = TypeParam;
  constexpr T l = low<T>;
  constexpr T h = high<T>;
  EXPECT_EQ(orient_3d<T>({l, l, l}, {h, h, l}, {l, h, h}, {h, l, h}), 1);
  EXPECT_EQ(orient_3d<T>({l, l, l}, {l, h, h}, {h, h, l}, {h, l, h}), -1);
  EXPECT_EQ(orient_3d<T>({l, l, l}, {h, h, h}, {l, h, l}, {0, 0, 0}), 0);
}

TYPED_TEST(Integers, ParallelAndCollinearSegmentsAreDecided) {
  using T = TypeParam;
  constexpr T l = low<T>;
  constexpr T h = high<T>;
  EXPECT_FALSE(segment_test_2d<T>({l, l}, {h - 1, h - 1}, {l + 1, l}, {h, h - 1}));
  EXPECT_FALSE(segment_test_2d<T>({l, l}, {-1, -1}, {0, 0}, {h, h}));
  EXPECT_TRUE(segment_test_2d<T>({l, l}, {1, 1}, {0, 0}, {h, h}));
  EXPECT_TRUE(segment_test_2d<T>({l, l}, {h, h}, {5, 5}, {5, 5}));

  const auto shared = segment_intersect_2d<T>({h, h}, {l, l}, {l, l}, {7, 7});
  EXPECT_EQ(shared.kind, Kind::overlap);
  EXPECT_EQ(shared.point.x, 7);
  EXPECT_EQ(shared.end.y, l);
}

TYPED_TEST(Integers, TheDiagonalsOfTheWholeRangeCrossOnATie) {
  using T = TypeParam;
  const auto hit = segment_intersect_2d<T>({low<T>, low<T>}, {high<T>, high<T>}, {low<T>, high<T>},
                                           {high<T>, low<T>});
  EXPECT_EQ(hit.kind, Kind::point);
  EXPECT_EQ(hit.s, 0.5);
  EXPECT_EQ(hit.t, 0.5);
  EXPECT_EQ(hit.point.x, 0) << "-0.5 goes to the even side";
  EXPECT_EQ(hit.point.y, 0);
}

TYPED_TEST(Integers, TiesGoToTheEvenGridPoint) {
  using T = TypeParam;
  for (const T x :
       {low<T>, T{low<T> + 1}, T{-2}, T{-1}, T{0}, T{1}, T{high<T> - 2}, T{high<T> - 1}}) {
    const auto hit = segment_intersect_2d<T>({x, 0}, {x + 1, 1}, {x, 1}, {x + 1, 0});
    EXPECT_EQ(hit.point.x, x % 2 == 0 ? x : x + 1);
    EXPECT_EQ(hit.point.y, 0);
  }
}

TEST(Int64, SegmentsCrossAlikeOnBothSidesOfThirtyTwoBits) {
  constexpr std::int64_t x = (std::int64_t{1} << 40) + 1;
  for (std::int64_t length = INT32_MAX - 3; length <= std::int64_t{INT32_MAX} + 3; ++length) {
    const auto hit =
        segment_intersect_2d<std::int64_t>({x, 0}, {x + length, 2}, {x, 2}, {x + length, 0});
    const std::int64_t below = x + length / 2;
    EXPECT_EQ(hit.point.x, length % 2 == 0 ? below : below + below % 2);
    EXPECT_EQ(hit.point.y, 1);
    EXPECT_EQ(hit.end.x, 0);
  }
}

}  // namespace
}  // namespace plumbline::testing
