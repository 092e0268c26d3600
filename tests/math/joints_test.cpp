#include <numbers>

#include "tests/math/support.hpp"

namespace plumbline::testing::joints {
namespace {

constexpr long double root_half = 1 / std::numbers::sqrt2_v<long double>;

template <class T>
::testing::AssertionResult splits_into(Quat<T> q, Vec3<T> axis,
                                       const std::vector<long double>& swing_and_twist) {
  const SwingTwist<T> parts = quat_swing_twist(q, axis);
  return is_near(std::array{parts.swing, parts.twist}, swing_and_twist,
                 bounds::quat_swing_twist_ulps * epsilon<T>);
}

SCALAR_SUITE(Joints);

TYPED_TEST(Joints, TheTwistComesFirstAndKeepsTheSignOfQ) {
  using T = TypeParam;
  // (i + 1) (k + 1) = i - j + k + 1.
  const long double h = root_half;
  EXPECT_TRUE(splits_into<T>({1, -1, 1, 1}, {0, 0, 2}, {h, 0, 0, h, 0, 0, h, h}));
  EXPECT_TRUE(splits_into<T>({-1, 1, -1, -1}, {0, 0, least<T>}, {h, 0, 0, h, 0, 0, -h, -h}));
  EXPECT_EQ(quat_swing_twist<T>({}, {0, 0, 1}).kind, Kind::degenerate);
  EXPECT_EQ(quat_swing_twist<T>({0, 0, 0, 1}, {}).kind, Kind::degenerate);
  EXPECT_EQ(quat_swing_twist<T>({0, 0, 0, infinity<T>}, {0, 0, 1}).kind, Kind::invalid);
}

TYPED_TEST(Joints, AHalfTurnAcrossTheAxisHasNoTwist) {
  using T = TypeParam;
  const long double h = root_half;
  EXPECT_TRUE(splits_into<T>({1, 0, 0, 0}, {0, 1, 0}, {1, 0, 0, 0, 0, 0, 0, 1}));

  // Beside it, the least numbers make a quarter turn: i (1 - k) = i + j.
  EXPECT_TRUE(
      splits_into<T>({largest<T>, 0, least<T>, least<T>}, {0, 0, 1}, {h, h, 0, 0, 0, 0, h, h}));
}

template <class T>
::testing::AssertionResult has_pose(const TwoBonePose<T>& pose, Kind kind,
                                    const std::vector<long double>& joints, double size = 0) {
  if (pose.kind != kind) {
    return ::testing::AssertionFailure() << "kind " << static_cast<int>(pose.kind);
  }
  return is_near(std::array{pose.middle, pose.tip}, joints,
                 bounds::two_bone_ik_ulps * epsilon<T> * size);
}

TYPED_TEST(Joints, ALimbBendsTowardsThePole) {
  using T = TypeParam;
  EXPECT_TRUE(has_pose(two_bone_ik<T>({1, 1, 1}, 15, 20, {26, 1, 1}, {-9, 1, 0}), Kind::reached,
                       {10, 1, -11, 26, 1, 1}, 36));
  EXPECT_TRUE(has_pose(two_bone_ik<T>({}, 5, 5, {6, 0, 0}, {largest<T>, 0, least<T>}),
                       Kind::reached, {3, 0, 4, 6, 0, 0}, 10));
  EXPECT_TRUE(has_pose(two_bone_ik<T>({}, 5, 5, {6, 0, 0}, {3, 0, 0}), Kind::reached,
                       {3, 4, 0, 6, 0, 0}, 10));
}

TYPED_TEST(Joints, TheLimitsOfReachAreExact) {
  using T = TypeParam;
  const auto reaching = [](T length1, T length2, Vec3<T> target) {
    return two_bone_ik<T>({}, length1, length2, target, {0, 0, 1});
  };
  EXPECT_TRUE(has_pose(reaching(1, 2, {3, 0, 0}), Kind::reached, {1, 0, 0, 3, 0, 0}));
  EXPECT_EQ(reaching(1, 2, {3, least<T>, 0}).kind, Kind::too_far);
  EXPECT_TRUE(has_pose(reaching(1, 2, {0, 9, 0}), Kind::too_far, {0, 1, 0, 0, 3, 0}));
  EXPECT_TRUE(has_pose(reaching(1, 3, {2, 0, 0}), Kind::reached, {-1, 0, 0, 2, 0, 0}));
  EXPECT_TRUE(has_pose(reaching(1, 3, {1, 0, 0}), Kind::too_close, {-1, 0, 0, 2, 0, 0}));
  EXPECT_TRUE(has_pose(reaching(3, 1, {1, 0, 0}), Kind::too_close, {3, 0, 0, 2, 0, 0}));

  // Short of full reach by 2 epsilon, the height is sqrt(1 - (1 - epsilon)^2).
  const long double e = epsilon<T>;
  EXPECT_TRUE(has_pose(reaching(1, 1, {2 - 2 * epsilon<T>, 0, 0}), Kind::reached,
                       {1 - e, 0, std::sqrt(e * (2 - e)), 2 - 2 * e, 0, 0}, 2));
}

TYPED_TEST(Joints, ATargetOnTheRootAndBonesOfNoLength) {
  using T = TypeParam;
  EXPECT_TRUE(has_pose(two_bone_ik<T>({}, 2, 2, {}, {0, 7, 0}), Kind::reached, {0, 2, 0, 0, 0, 0}));
  EXPECT_TRUE(has_pose(two_bone_ik<T>({}, 1, 3, {}, {}), Kind::too_close, {1, 0, 0, -2, 0, 0}));
  EXPECT_TRUE(has_pose(two_bone_ik<T>({}, 0, 2, {0, 2, 0}, {}), Kind::reached, {0, 0, 0, 0, 2, 0}));
  EXPECT_TRUE(has_pose(two_bone_ik<T>({}, 0, 0, {0, 2, 0}, {}), Kind::too_far, {0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(two_bone_ik<T>({}, 1, -least<T>, {1, 0, 0}, {}).kind, Kind::invalid);
  EXPECT_EQ(two_bone_ik<T>({}, 1, 1, {9, 0, 0}, {infinity<T>, 0, 0}).kind, Kind::invalid);
}

TYPED_TEST(Joints, ALimbAsLongAsTheRange) {
  using T = TypeParam;
  const T huge = largest<T>;
  EXPECT_TRUE(has_pose(two_bone_ik<T>({-huge, 0, 0}, huge, huge, {huge, 1, 0}, {}), Kind::too_far,
                       {0, 0, 0, huge, 0, 0}, huge));
  EXPECT_EQ(two_bone_ik<T>({huge, 0, 0}, huge, huge, {huge, 1, 0}, {0, 0, 0}).kind, Kind::reached);
  EXPECT_EQ(two_bone_ik<T>({huge / 2, 0, 0}, huge, huge, {huge / 2, 1, 0}, {huge, 0, 0}).kind,
            Kind::out_of_range);
}

}  // namespace
}  // namespace plumbline::testing::joints
