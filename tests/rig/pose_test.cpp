#include "rig/posing/pose.hpp"

#include <plumbline/operators.hpp>

#include "tests/rig/test_model.hpp"

namespace plumbline::rig::testing {
namespace {

double shoulder_x(const TestModel& arm, double time) {
  return Pose(arm.model(), {0, time}).global(0).rows[0][3];
}

TEST(Pose, StepAndLinearHoldStillOutsideTheirKeys) {
  for (const auto& [name, between] : {std::pair("STEP", 2.0), std::pair("LINEAR", 3.0)}) {
    TestModel arm;
    arm.animate(0, "translation", {1, 3}, {2, 0, 0, 6, 0, 0}, name);
    EXPECT_EQ(shoulder_x(arm, 0), 2);
    EXPECT_EQ(shoulder_x(arm, 1.5), between);
    EXPECT_EQ(shoulder_x(arm, 3), 6);
    EXPECT_EQ(shoulder_x(arm, 9), 6);
  }
}

TEST(Pose, ACubicSplineReproducesACubic) {
  // x = t^3, whose slopes at 1 and 3 are 3 and 27. The two 99s are never used.
  TestModel arm;
  arm.animate(0, "translation", {1, 3}, {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0},
              "CUBICSPLINE");
  for (const double t : {1.0, 1.5, 2.0, 3.0}) {
    EXPECT_DOUBLE_EQ(shoulder_x(arm, t), t * t * t);
  }
  EXPECT_EQ(moments_of(arm.model()).size(), 6);
}

TEST(Pose, RotationsTakeTheShorterArcAtConstantSpeed) {
  TestModel arm;
  arm.animate(0, "rotation", {0, 3}, {0, 0, 0, 1, 0, 0, -half_root, -half_root});
  EXPECT_NEAR(Pose(arm.model(), {0, 1}).global(1).rows[1][3], 0.5, 1e-12);
}

TEST(Pose, MomentsAreAtAndBetweenTheKeysOfAllChannels) {
  TestModel arm;
  arm.animate(0, "scale", {0, 2}, Values(6, 1));
  arm.animate(1, "scale", {1, 2}, Values(6, 1));
  EXPECT_EQ(moments_of(arm.model()),
            (std::vector<Moment>{{}, {0, 0}, {0, 0.5}, {0, 1}, {0, 1.5}, {0, 2}}));
}

TEST(Pose, APointerMovesANodeAsAPlainChannelDoes) {
  for (const auto& [path, values] : {std::pair("translation", Values{1, 0, 0, 3, 4, 5}),
                                     std::pair("rotation", Values{0, 0, 0, 1, 0.8, 0, 0, 0.6}),
                                     std::pair("scale", Values{1, 1, 1, 2, 3, 4})}) {
    TestModel arm;
    arm.animate(1, path, {0, 1}, values);
    const Matrix plain = Pose(arm.model(), {0, 0.5}).global(1);
    arm.point_at(std::string("/nodes/1/") + path);
    arm.json["extensionsRequired"] = {"KHR_animation_pointer"};
    EXPECT_TRUE(Pose(arm.model(), {0, 0.5}).global(1) == plain) << path;
    EXPECT_FALSE(Pose(arm.model(), {}).global(1) == plain) << path;
  }
}

TEST(Pose, APointerMayTranslateANodeThatHasAMatrix) {
  TestModel arm;
  arm.json["nodes"][0]["matrix"] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 7, 0, 0, 1};
  arm.animate(0, "translation", {0}, {10, 0, 0});
  arm.point_at("/nodes/0/translation");
  EXPECT_EQ(Pose(arm.model(), {}).global(1).rows[0][3], 9);
  EXPECT_EQ(Pose(arm.model(), {0, 0}).global(1).rows[0][3], 12);
}

TEST(Pose, APointerSetsOneMorphWeightOrAll) {
  TestModel arm;
  arm.primitive()["targets"] = Json::parse(R"([{"POSITION": 0}, {"POSITION": 0}])");
  arm.json["meshes"][0]["weights"] = {0.25, 0.125};
  const auto weights_with = [&](const char* pointer, const Values& values) {
    TestModel animated = arm;
    animated.animate(2, "weights", {0, 1}, values);
    animated.point_at(pointer);
    const Model model = animated.model();
    const Pose pose(model, {0, 0.5});
    const auto weights = pose.morph_weights(model.instances[0]);
    return Values(weights.begin(), weights.end());
  };
  EXPECT_EQ(weights_with("/nodes/2/weights/1", {0, 1}), (Values{0.25, 0.5}));
  EXPECT_EQ(weights_with("/nodes/2/weights", {0, 0, 2, 4}), (Values{1, 2}));
}

}  // namespace
}  // namespace plumbline::rig::testing
