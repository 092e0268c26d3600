#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(PointAndSegment);
SCALAR_SUITE(PointAndTriangle);
SCALAR_SUITE(BarycentricWeights);

TYPED_TEST(PointAndSegment, BesideAndPastEachEnd) {
  using T = TypeParam;
  const auto from = [](Vec3<T> p) { return closest_point_segment_3d<T>(p, {1, 0, 0}, {4, 0, 0}); };
  EXPECT_TRUE(is(from({2, 3, 4}), Kind::ok, {T{1} / 3, 2, 0, 0, 5}));
  EXPECT_TRUE(is(from({-1, 1, 2}), Kind::ok, {0, 1, 0, 0, 3}));
  EXPECT_TRUE(is(from({7, 4, 0}), Kind::ok, {1, 4, 0, 0, 5}));
  EXPECT_TRUE(is(from({4, -1, 1}), Kind::ok, {1, 4, 0, 0, std::sqrt(T{2})}));
  EXPECT_TRUE(is(from({2.5, 0, 0}), Kind::ok, {0.5, 2.5, 0, 0, 0}));
}

TYPED_TEST(PointAndSegment, ZeroLengthIsAPointWithPlusZeros) {
  using T = TypeParam;
  const Vec3<T> a{1, -0.0, 0};
  EXPECT_TRUE(is(closest_point_segment_3d<T>({1, 3, 4}, a, a), Kind::ok, {0, 1, 0, 0, 5}));
  EXPECT_TRUE(is(closest_point_segment_3d<T>(a, a, a), Kind::ok, {0, 1, 0, 0, 0}));
}

TYPED_TEST(PointAndSegment, EndsOfTheRange) {
  using T = TypeParam;
  constexpr T top = largest<T>;
  constexpr T step = least<T>;
  EXPECT_TRUE(is(closest_point_segment_3d<T>({step, step, 0}, {-top, 0, 0}, {top, 0, 0}), Kind::ok,
                 {0.5, step, 0, 0, step}));
  EXPECT_TRUE(is(closest_point_segment_3d<T>({step, 1, 0}, {}, {4 * step, 0, 0}), Kind::ok,
                 {0.25, step, 0, 0, 1}));
  EXPECT_TRUE(
      is(closest_point_segment_3d<T>({-top, 0, 0}, {top, 0, 0}, {top, 1, 0}), Kind::out_of_range));
  EXPECT_TRUE(
      is(closest_point_segment_3d<T>({}, {1, 0, 0}, {2, not_a_number<T>, 0}), Kind::invalid));
}

TYPED_TEST(PointAndSegment, ADistanceThatIsATieGoesToEven) {
  using T = TypeParam;
  constexpr T half = epsilon<T> / 2;
  const auto from = [](T y) {
    return closest_point_segment_3d<T>({T(0.3), y, 0}, {T(0.1), -half, 0}, {T(0.7), -half, 0});
  };
  EXPECT_EQ(from(1).distance, 1);
  EXPECT_EQ(from(1 + epsilon<T>).distance, 1 + 2 * epsilon<T>);
}

/// In each of the six orders of the corners.
template <class T>
::testing::AssertionResult has_foot(Vec3<T> p, std::array<Vec3<T>, 3> corners,
                                    const std::vector<double>& numbers) {
  std::array<std::size_t, 3> order{0, 1, 2};
  do {
    auto result =
        is(closest_point_triangle_3d(p, corners[order[0]], corners[order[1]], corners[order[2]]),
           Kind::ok, numbers);
    if (!result) {
      return result << " in the order " << order[0] << order[1] << order[2];
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return ::testing::AssertionSuccess();
}

TYPED_TEST(PointAndTriangle, EachRegionAndItsBorders) {
  using T = TypeParam;
  const std::array<Vec3<T>, 3> floor{{{0, 0, 0}, {8, 0, 0}, {0, 6, 0}}};
  EXPECT_TRUE(has_foot<T>({1, 2, -7}, floor, {1, 2, 0, 7}));
  EXPECT_TRUE(has_foot<T>({5, -3, 4}, floor, {5, 0, 0, 5}));
  EXPECT_TRUE(has_foot<T>({7, 7, 0}, floor, {4, 3, 0, 5}));
  EXPECT_TRUE(has_foot<T>({-1, -2, 2}, floor, {0, 0, 0, 3}));
  EXPECT_TRUE(has_foot<T>({12, 0, 3}, floor, {8, 0, 0, 5}));

  EXPECT_TRUE(has_foot<T>({4, 3, 2}, floor, {4, 3, 0, 2}));
  EXPECT_TRUE(has_foot<T>({11, 4, 0}, floor, {8, 0, 0, 5}));
  EXPECT_TRUE(has_foot<T>({0, 6, 1}, floor, {0, 6, 0, 1}));
  EXPECT_TRUE(has_foot<T>({least<T>, -1, 0}, floor, {least<T>, 0, 0, 1}));
}

TYPED_TEST(PointAndTriangle, ASlopingFace) {
  using T = TypeParam;
  const T third = T{1} / 3;
  EXPECT_TRUE(
      has_foot<T>({-1, -1, -1}, {{{3, 0, 0}, {0, 3, 0}, {0, 0, 3}}}, {1, 1, 1, std::sqrt(T{12})}));
  EXPECT_EQ(closest_point_triangle_3d<T>({}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}).point,
            (Vec3<T>{third, third, third}));
}

/// The point is outside both edges at the obtuse corner, and yet nearest one of them.
TYPED_TEST(PointAndTriangle, BesideAnObtuseCorner) {
  using T = TypeParam;
  EXPECT_TRUE(has_foot<T>({1, -5, 0}, {{{0, 0, 0}, {8, 0, 0}, {-8, 1, 0}}}, {1, 0, 0, 5}));
}

TYPED_TEST(PointAndTriangle, NoArea) {
  using T = TypeParam;
  const Vec3<T> end{T(0.7), 0, 0};
  EXPECT_TRUE(has_foot<T>({0.5, 3, 4}, {{{}, end, end}}, {0.5, 0, 0, 5}));
  EXPECT_TRUE(has_foot<T>({end.x, 3, 4}, {end, end, end}, {end.x, 0, 0, 5}));

  const std::array<Vec3<T>, 3> in_line{{{0, 0, 0}, {1, 1, 0}, {4, 4, 0}}};
  EXPECT_TRUE(has_foot<T>({3, 3, 2}, in_line, {3, 3, 0, 2}));
  EXPECT_TRUE(has_foot<T>({1, 1, 2}, in_line, {1, 1, 0, 2}));
  EXPECT_TRUE(has_foot<T>({7, 8, 0}, in_line, {4, 4, 0, 5}));
}

TYPED_TEST(PointAndTriangle, EndsOfTheRange) {
  using T = TypeParam;
  constexpr T top = largest<T>;
  constexpr T step = least<T>;
  EXPECT_TRUE(
      has_foot<T>({step, step, 1}, {{{}, {4 * step, 0, 0}, {0, 4 * step, 0}}}, {step, step, 0, 1}));
  EXPECT_TRUE(
      has_foot<T>({0, step, 3}, {{{-top, 0, 0}, {top, 0, 0}, {0, 2 * step, 0}}}, {0, step, 0, 3}));
  EXPECT_TRUE(is(closest_point_triangle_3d<T>({0, 0, -top}, {0, 0, top}, {1, 0, top}, {0, 1, top}),
                 Kind::out_of_range));
  EXPECT_TRUE(
      is(closest_point_triangle_3d<T>({}, {}, {1, 0, 0}, {0, infinity<T>, 0}), Kind::invalid));
}

TYPED_TEST(BarycentricWeights, AreThoseOfTheProjection) {
  using T = TypeParam;
  const auto of = [](Vec3<T> p) { return barycentric_3d<T>(p, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}); };
  EXPECT_TRUE(is(of({7, 7, 7}), Kind::ok, {T{1} / 3, T{1} / 3}));
  EXPECT_TRUE(is(of({3, 0, 0}), Kind::ok, {0, 0}));
  EXPECT_TRUE(is(of({0, 3, 0}), Kind::ok, {1, 0}));
  EXPECT_TRUE(is(of({1, 1, 4}), Kind::ok, {0, 1}));
  EXPECT_TRUE(is(of({0, 6, -3}), Kind::ok, {2, -1}));
}

TYPED_TEST(BarycentricWeights, OnlyNoAreaIsDegenerate) {
  using T = TypeParam;
  constexpr T step = least<T>;
  const Vec3<T> b{T(0.1), T(0.2), T(0.3)};
  EXPECT_TRUE(is(barycentric_3d<T>(b, {1, 1, 1}, b, b), Kind::degenerate));
  EXPECT_TRUE(is(barycentric_3d<T>(b, {}, b, b * T{2}), Kind::degenerate));
  EXPECT_TRUE(
      is(barycentric_3d<T>({1, step, 5}, {}, {2, 0, 0}, {0, 4 * step, 0}), Kind::ok, {0.5, 0.25}));
  EXPECT_TRUE(is(barycentric_3d<T>({1, 1, 5}, {}, {2, 0, 0}, {0, step, 0}), Kind::out_of_range));
  EXPECT_TRUE(is(barycentric_3d<T>({0, 0, infinity<T>}, {}, {1, 0, 0}, {0, 1, 0}), Kind::invalid));
}

}  // namespace
}  // namespace plumbline::testing
