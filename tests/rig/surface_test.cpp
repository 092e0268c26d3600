#include "rig/damage/surface.hpp"

#include <cmath>

#include "rig/inspect.hpp"
#include "rig/posing/matrices.hpp"
#include "tests/rig/test_model.hpp"

namespace plumbline::rig::testing {
namespace {

Surface surface_for(const TestModel& arm, const Check& check) {
  const Model model = arm.model();
  for (const Issue& issue : inspect(model).issues) {
    if (issue.check == &check) {
      return surface_of(model, issue);
    }
  }
  throw std::logic_error("the model lacks " + std::string(check.name));
}

::testing::AssertionResult is_at(Vector point, double x, double y) {
  return length(point - Vector{x, y, 0}) < 1e-6
             ? ::testing::AssertionSuccess()
             : ::testing::AssertionFailure() << point.x << " " << point.y << " " << point.z;
}

TEST(Surface, ShowsOneFaultAtATime) {
  TestModel arm;
  arm.attribute("WEIGHTS_0", "VEC4", {0.5, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
  arm.set_elbow_inverse_bind({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1});

  const Surface weights = surface_for(arm, checks::weight_sum);
  EXPECT_TRUE(is_at(weights.repaired[0], 0, 1));
  EXPECT_TRUE(is_at(weights.damaged[0], 0, 0.5));
  EXPECT_TRUE(is_at(weights.damaged[2], 2, 1));

  const Surface bones = surface_for(arm, checks::inverse_bind_singular);
  EXPECT_TRUE(is_at(bones.damaged[0], 0, 1));
  EXPECT_TRUE(is_at(bones.repaired[2], 2, 1));
  EXPECT_TRUE(is_at(bones.damaged[2], 1, 0));
  EXPECT_EQ(bones.marked, (std::vector<std::size_t>{1, 2}));
}

TEST(Surface, AVertexThatIsNaNIsLostOnlyToItsOwnFault) {
  TestModel arm;
  arm.attribute("POSITION", "VEC3", {0, 1, 0, NAN, 1, 0, 2, 1, 0});
  arm.attribute("WEIGHTS_0", "VEC4", {0.5, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});

  const Surface lost = surface_for(arm, checks::vertex_not_finite);
  EXPECT_FALSE(is_finite(lost.damaged[1]));
  EXPECT_TRUE(is_at(lost.repaired[1], 2, 1));
  EXPECT_TRUE(is_at(surface_for(arm, checks::weight_sum).damaged[1], 2, 1));
}

TEST(Surface, ACollapsedBlendIsSetAgainstOneBone) {
  TestModel arm;
  arm.animate(1, "rotation", {0}, {1, 0, 0, 0});
  const Surface surface = surface_for(arm, checks::blend_collapses);
  EXPECT_TRUE(is_at(surface.damaged[1], 1, 0));
  EXPECT_TRUE(is_at(surface.repaired[1], 1, 1));
}

TEST(Surface, ALongQuaternionStretchesWhatItTurns) {
  TestModel arm;
  arm.animate(1, "rotation", {0}, {0, 0, 1, 1});
  const Surface surface = surface_for(arm, checks::rotation_not_unit);
  EXPECT_TRUE(is_at(surface.repaired[2], 0, 1));
  EXPECT_TRUE(is_at(surface.damaged[2], -2, 1));
}

}  // namespace
}  // namespace plumbline::rig::testing
