// Directions, frames and cameras.

#include <numbers>

#include "tests/math/support.hpp"

namespace plumbline::testing::directions {
namespace {

constexpr long double half_turn_angle = std::numbers::pi_v<long double>;

SCALAR_SUITE(Directions);

TYPED_TEST(Directions, ALengthWhoseSquareIsOutOfRangeIsNormalised) {
  using T = TypeParam;
  const double bound = bounds::normalize_3d_ulps * epsilon<T>;
  for (const T unit : {T{1}, least<T>, largest<T> / 4}) {
    EXPECT_TRUE(is_near(normalize_3d<T>({3 * unit, 0, -4 * unit}), {0.6L, 0, -0.8L}, bound));
  }
  EXPECT_TRUE(is(normalize_3d<T>({0, -least<T>, 0}), Kind::ok, {0, -1, 0}));
  EXPECT_TRUE(is(normalize_3d<T>({}), Kind::degenerate));
  EXPECT_TRUE(is(normalize_3d<T>({1, infinity<T>, 0}), Kind::invalid));
}

template <class T>
::testing::AssertionResult has_angle(Vec3<T> a, Vec3<T> b, long double angle) {
  return is_near(angle_between_3d(a, b), {angle},
                 bounds::angle_between_3d_ulps * epsilon<T> * static_cast<double>(angle));
}

TYPED_TEST(Directions, ATinyAngleKeepsItsDigits) {
  using T = TypeParam;
  // The cross product is epsilon^2 long, and each plain product in it rounds that away.
  const long double e = epsilon<T>;
  EXPECT_TRUE(has_angle<T>({1 + epsilon<T>, 1, 0}, {1, 1 - epsilon<T>, 0}, e * e / 2));
  EXPECT_TRUE(is(angle_between_3d<T>({1, 0, 0}, {1, 5 * least<T>, 0}), Kind::ok, {5 * least<T>}));
  EXPECT_TRUE(is(angle_between_3d<T>({1, 2, 3}, {3, 6, 9}), Kind::ok, {0}));
}

TYPED_TEST(Directions, AnAngleIgnoresLengthsAtTheEndsOfTheRange) {
  using T = TypeParam;
  const T tiny = least<T>;
  const T huge = largest<T>;
  EXPECT_TRUE(has_angle<T>({huge, huge, 0}, {huge, 0, 0}, half_turn_angle / 4));
  EXPECT_TRUE(has_angle<T>({tiny, tiny, 0}, {0, -tiny, 0}, 3 * half_turn_angle / 4));
  EXPECT_TRUE(has_angle<T>({huge, tiny, 0}, {0, huge, 0}, half_turn_angle / 2));
  EXPECT_TRUE(has_angle<T>({tiny, 0, 0}, {0, 0, tiny}, half_turn_angle / 2));
  EXPECT_TRUE(has_angle<T>({huge, 0, 0}, {-tiny, 0, 0}, half_turn_angle));
  EXPECT_TRUE(is(angle_between_3d<T>({1, 0, 0}, {}), Kind::degenerate));
  EXPECT_TRUE(is(angle_between_3d<T>({-infinity<T>, 0, 0}, {1, 0, 0}), Kind::invalid));
}

TYPED_TEST(Directions, ABasisHasNoPoleAtMinusZ) {
  using T = TypeParam;
  const double bound = bounds::basis_3d_ulps * epsilon<T>;
  const auto frame = [](Vec3<T> normal) {
    const TangentBasis<T> basis = basis_3d(normal);
    return std::array{basis.tangent, basis.bitangent};
  };
  EXPECT_TRUE(is_near(frame({0, 0, least<T>}), {1, 0, 0, 0, 1, 0}, 0));
  EXPECT_TRUE(is_near(frame({0, 0, -largest<T>}), {1, 0, 0, 0, -1, 0}, 0));
  EXPECT_TRUE(is_near(frame({0, 3, -4}), {1, 0, 0, 0, -0.8L, -0.6L}, bound));
  EXPECT_TRUE(is_near(frame({0x1p-30F, 0, -1}), {1, 0, 0x1p-30L, 0, -1, 0}, bound));
  EXPECT_EQ(basis_3d<T>({}).kind, Kind::degenerate);
  EXPECT_EQ(basis_3d<T>({not_a_number<T>, 0, 1}).kind, Kind::invalid);
}

TYPED_TEST(Directions, ANeedleHasItsTrueNormalAndArea) {
  using T = TypeParam;
  const T e = epsilon<T>;
  const TriangleNormal<T> needle = triangle_normal_3d<T>({}, {1 + e, 1, 0}, {1, 1 - e, 0});
  EXPECT_TRUE(is_near(needle.normal, {0, 0, -1}, 0));
  EXPECT_EQ(needle.area, e * e / 2);
  EXPECT_EQ(triangle_normal_3d<T>({1, 2, 3}, {2, 4, 6}, {4, 8, 12}).kind, Kind::degenerate);
  EXPECT_EQ(triangle_normal_3d<T>({1, 2, 3}, {}, {1, 2, 3}).kind, Kind::degenerate);
}

TYPED_TEST(Directions, AnAreaMayUnderflowOrOverflow) {
  using T = TypeParam;
  const T huge = largest<T>;
  const TriangleNormal<T> speck = triangle_normal_3d<T>({}, {0, least<T>, 0}, {0, 0, least<T>});
  EXPECT_TRUE(is_near(speck.normal, {1, 0, 0}, 0));
  EXPECT_EQ(speck.area, 0);

  // The base is twice the largest value.
  EXPECT_EQ(triangle_normal_3d<T>({-huge, 0, 0}, {huge, 0, 0}, {0, 1, 0}).area, huge);
  EXPECT_EQ(triangle_normal_3d<T>({-huge, 0, 0}, {huge, 0, 0}, {0, 1 + epsilon<T>, 0}).kind,
            Kind::out_of_range);
  EXPECT_EQ(triangle_normal_3d<T>({infinity<T>, 0, 0}, {}, {0, 1, 0}).kind, Kind::invalid);
}

TYPED_TEST(Directions, AViewLooksDownMinusZ) {
  using T = TypeParam;
  EXPECT_TRUE(is(look_at<T>({5, 2, 3}, {1, 2, 3}, {7, 7, 0}), Kind::ok,
                 {0, 0, -1, 3, 0, 1, 0, -2, 1, 0, 0, -5, 0, 0, 0, 1}));
  EXPECT_TRUE(is(look_at<T>({1, 2, 3}, {1, 2, 3}, {0, 1, 0}), Kind::degenerate));
  EXPECT_TRUE(is(look_at<T>({1, 2, 3}, {}, {}), Kind::degenerate));
  EXPECT_TRUE(is(look_at<T>({}, {}, {0, not_a_number<T>, 0}), Kind::invalid));
}

TYPED_TEST(Directions, AViewAlongUpIsStillRigid) {
  using T = TypeParam;
  EXPECT_TRUE(is(look_at<T>({0, 4, 0}, {}, {0, 1, 0}), Kind::parallel,
                 {0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 0, 1}));

  // The least tilt decides the roll.
  EXPECT_TRUE(is(look_at<T>({0, 4, 0}, {}, {0, largest<T>, -least<T>}), Kind::ok,
                 {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, -4, 0, 0, 0, 1}));
}

TYPED_TEST(Directions, AViewFromTheEndOfTheRange) {
  using T = TypeParam;
  const T huge = largest<T>;
  EXPECT_TRUE(is(look_at<T>({0, 0, huge}, {0, 0, -huge}, {0, 1, 0}), Kind::ok,
                 {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -huge, 0, 0, 0, 1}));
  EXPECT_TRUE(is(look_at<T>({huge, 0, huge}, {}, {0, 1, 0}), Kind::out_of_range));
}

TEST(TriangleNormalOfANeedle, KeepsItsAreaWhenTwoCornersAreSwapped) {
  const Vec3<double> a{0, 0.1, 0}, b{1e30, 0, 5e37}, c{0, 0, 0};
  EXPECT_EQ(triangle_normal_3d(a, b, c).area, triangle_normal_3d(a, c, b).area);
}

}  // namespace
}  // namespace plumbline::testing::directions
