// Axis and angle, Euler angles, and the decomposition of a matrix.

#include <numbers>

#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

constexpr long double pi = std::numbers::pi_v<long double>;

SCALAR_SUITE(Angles);

TYPED_TEST(Angles, AxisAndAngleTakeTheShortWayRound) {
  using T = TypeParam;
  const double bound = bounds::quat_to_axis_angle_ulps * epsilon<T> * pi;
  EXPECT_TRUE(is_near(quat_to_axis_angle<T>({0, 2, 0, -2}), {0, -1, 0, pi / 2}, bound));
  EXPECT_TRUE(is_near(quat_to_axis_angle<T>({0, 0, -largest<T>, 0}), {0, 0, -1, pi}, bound));
  EXPECT_TRUE(is(quat_to_axis_angle<T>({0, least<T>, 0, 1}), Kind::ok, {0, 1, 0, 2 * least<T>}));
  EXPECT_TRUE(is(quat_to_axis_angle<T>({0, 0, 0, -3}), Kind::ok, {1}));
  EXPECT_TRUE(is(quat_to_axis_angle<T>({}), Kind::degenerate));
}

TYPED_TEST(Angles, EulerAnglesTurnAboutXFirst) {
  using T = TypeParam;
  const auto quarter = static_cast<T>(pi / 2);
  const Vec3<T> turned = quat_rotate(quat_from_euler<T>({quarter, quarter, 0}), {0, 1, 0});
  EXPECT_TRUE(is_near(turned, {1, 0, 0}, 16 * epsilon<T>));
}

TYPED_TEST(Angles, GimbalLockPutsTheTurnInZ) {
  using T = TypeParam;
  const double bound = bounds::quat_to_euler_ulps * epsilon<T>;
  EXPECT_TRUE(is_near(quat_to_euler<T>({1, 1, -1, 1}), {0, pi / 2, -pi / 2}, bound));
  EXPECT_TRUE(is_near(quat_to_euler<T>({1, -1, 1, 1}), {0, -pi / 2, pi / 2}, bound));
  EXPECT_TRUE(is_near(quat_to_euler<T>({least<T>, largest<T>, 0, largest<T>}),
                      {pi / 2, pi / 2, pi / 2}, bound));
  EXPECT_TRUE(is(quat_to_euler<T>({}), Kind::degenerate));
}

template <class T>
Decomposition<T> parts_of(T xx, T xy, T yy, T last = 1) {
  return affine_decompose_3d<T>({{{xx, xy, 0, 7}, {0, yy, 0, 8}, {0, 0, 1, 9}, {0, 0, 0, last}}});
}

TYPED_TEST(Angles, DecompositionOfEveryKind) {
  using T = TypeParam;
  const auto most_shear = static_cast<T>(bounds::shear_ulps * epsilon<T>);
  EXPECT_TRUE(is(parts_of<T>(least<T>, 0, largest<T>), Kind::ok,
                 {7, 8, 9, least<T>, largest<T>, 1, 0, 0, 0, 1}));
  EXPECT_TRUE(is(parts_of<T>(2, 0, -3), Kind::ok, {7, 8, 9, -2, 3, 1, 0, 0, 1, 0}));
  EXPECT_EQ(parts_of<T>(1, most_shear, 1).kind, Kind::ok);
  EXPECT_EQ(parts_of<T>(1, std::nextafter(most_shear, T{1}), 1).kind, Kind::sheared);
  EXPECT_TRUE(is(parts_of<T>(1, 1, 0), Kind::singular));
  EXPECT_TRUE(is(parts_of<T>(1, largest<T>, largest<T>), Kind::out_of_range));
  EXPECT_TRUE(is(parts_of<T>(1, 0, 1, 2), Kind::invalid));
}

}  // namespace
}  // namespace plumbline::testing
