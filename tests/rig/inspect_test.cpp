#include "rig/inspect.hpp"

#include <cmath>

#include "tests/rig/test_model.hpp"

namespace plumbline::rig::testing {
namespace {

/// The names of the checks that spoke, with "!" after a fault.
std::string summary(const TestModel& arm) {
  std::string text;
  for (const Issue& issue : inspect(arm.model()).issues) {
    text += (text.empty() ? "" : " ") + std::string(issue.check->name);
    text += issue.check->severity == Severity::fault ? "!" : "";
  }
  return text;
}

Issue last_of(const TestModel& arm) {
  const Inspection inspection = inspect(arm.model());
  return inspection.issues.at(inspection.issues.size() - 1);
}

TestModel with(const char* place, const char* value) {
  TestModel arm;
  arm.json[Json::json_pointer(place)] = Json::parse(value);
  return arm;
}

TestModel with_middle_weights(double shoulder, double elbow) {
  TestModel arm;
  arm.attribute("WEIGHTS_0", "VEC4", {1, 0, 0, 0, shoulder, elbow, 0, 0, 1, 0, 0, 0});
  return arm;
}

TEST(Inspect, CountsAPrimitiveOnceHoweverManyNodesUseIt) {
  TestModel arm = with_middle_weights(0.5, 0.4);
  arm.json["skins"].push_back(arm.json["skins"][0]);
  arm.json["nodes"].push_back({{"mesh", 0}, {"skin", 1}});
  const Inspection inspection = inspect(arm.model());
  EXPECT_EQ(inspection.vertices, 3);
  EXPECT_EQ(inspection.joints, 2);
  EXPECT_EQ(inspection.bad_weight_sums, 1);
  EXPECT_EQ(last_of(arm).count, 1);
}

TEST(Inspect, InverseBinds) {
  TestModel arm;
  EXPECT_EQ(summary(arm), "");
  arm.set_elbow_inverse_bind({1, 0, 0, -1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  EXPECT_EQ(summary(arm), "inverse_bind_not_affine!");
  arm.set_elbow_inverse_bind({1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  EXPECT_EQ(summary(arm), "inverse_bind_singular!");
  EXPECT_EQ(inspect(arm.model()).issues[0].place.vertex->index, 2);
  arm.set_elbow_inverse_bind({1e-4, 0, 0, 0, 0, 1e-4, 0, 0, 0, 0, 1e-4, 0, -1, 0, 0, 1});
  EXPECT_EQ(summary(arm), "rest_is_not_bind");
  arm.set_elbow_inverse_bind(Values(16, NAN));
  EXPECT_EQ(summary(arm), "inverse_bind_not_finite! bone_not_finite!");
}

TEST(Inspect, Hierarchy) {
  EXPECT_TRUE(summary(with("/nodes/1/children", "[0]")).starts_with("cycle!"));
  EXPECT_EQ(summary(with("/nodes/2/children", "[2]")), "cycle!");
  EXPECT_EQ(summary(with("/nodes/2/children", "[1]")), "several_parents!");
  EXPECT_EQ(summary(with("/skins/0/joints", "[0, 0]")), "repeated_joint! rest_is_not_bind");
  EXPECT_EQ(summary(with("/nodes/0/children", "[]")), "no_common_root");
  EXPECT_EQ(summary(with("/nodes/3", R"({"matrix": [1,0,0,1, 0,1,0,0, 0,0,1,0, 0,0,0,1]})")),
            "node_not_affine!");
}

TEST(Inspect, OnlyATransformThatNoJointSharesIsIgnored) {
  EXPECT_EQ(summary(with("/nodes/2/translation", "[0, 5, 0]")), "mesh_transform");
  EXPECT_EQ(summary(with("/nodes/3", R"({"children": [0, 2], "rotation": [0.8, 0, 0, 0.6]})")), "");
  EXPECT_EQ(summary(with("/nodes/2", R"({"mesh":0, "skin":0, "children":[0], "scale":[2,2,2]})")),
            "");
  EXPECT_EQ(summary(with("/nodes/1/children", "[2]")), "");

  // The mesh was bound below node 3, and so with the translation of node 4.
  TestModel nested = with("/nodes/3", R"({"children": [4], "scale": [2, 2, 2]})");
  nested.json["nodes"][4] = {{"children", {0, 2}}, {"translation", {-1, 0, 0}}};
  nested.json["nodes"][0]["translation"] = {1, 0, 0};
  EXPECT_EQ(summary(nested), "");

  TestModel arm = with("/nodes/3", R"({"children": [0, 2]})");
  arm.animate(3, "translation", {0}, {0, 5, 0});
  EXPECT_EQ(summary(arm), "");
  arm.json["nodes"][3]["children"] = {2};
  EXPECT_EQ(summary(arm), "mesh_parent_transform");
  EXPECT_EQ(last_of(arm).place.node, 3);
  EXPECT_EQ(last_of(arm).size, 5);
}

TEST(Inspect, UnderATurnedParentOnlyAJointThatMovedDiffersFromTheBindPose) {
  TestModel arm = with("/nodes/3", R"({"children": [0, 2], "rotation": [0.8, 0, 0, 0.6]})");
  arm.json["nodes"][1].update({{"translation", {1, 3, 4}},
                               {"rotation", {0, 0, half_root, half_root}},
                               {"scale", {2, 2, 2}}});
  const Issue issue = inspect(arm.model()).issues.at(0);
  ASSERT_EQ(issue.check, &checks::rest_is_not_bind);
  ASSERT_EQ(issue.count, 1);
  EXPECT_NEAR(issue.affected[0].size, 5, 1e-12);
  EXPECT_NEAR(issue.affected[0].values[0], 90, 1e-9);
  EXPECT_NEAR(issue.affected[0].values[1], 2, 1e-12);
}

TEST(Inspect, ADeepHierarchyNeedsNoRecursion) {
  TestModel arm;
  constexpr int last = 50'000;
  for (int node = 3; node <= last; ++node) {
    arm.json["nodes"].push_back({{"children", {node == last ? 0 : node + 1}}});
  }
  EXPECT_EQ(summary(arm), "");
}

TEST(Inspect, RotationKeys) {
  for (const auto& [w, expected] :
       {std::pair(1.0002, "rotation_off_unit"), std::pair(1.5, "rotation_not_unit!"),
        std::pair(0.0, "rotation_not_unit!")}) {
    TestModel arm;
    arm.animate(1, "rotation", {0, 2}, {0, 0, 0, 1, 0, 0, 0, w});
    EXPECT_EQ(summary(arm), expected);
    EXPECT_EQ(last_of(arm).place.moment, (Moment{0, 2}));
    EXPECT_NEAR(last_of(arm).size, std::fabs(w - 1), 1e-7);
  }
}

TEST(Inspect, Weights) {
  EXPECT_EQ(summary(with_middle_weights(0.5, 0.5009)), "");
  EXPECT_EQ(summary(with_middle_weights(0.5, 0.5011)), "weight_sum!");
  EXPECT_EQ(summary(with_middle_weights(0, 0)), "zero_weights!");
  EXPECT_EQ(summary(with_middle_weights(1.5, -0.5)), "negative_weight!");
  EXPECT_EQ(summary(with_middle_weights(1, NAN)), "weight_not_finite!");
  EXPECT_EQ(summary(with("/skins/0/joints", "[0]")), "bad_joint!");
  EXPECT_EQ(summary(with("/meshes/0/primitives/0/attributes", R"({"POSITION": 0})")),
            "no_influences!");
}

TEST(Inspect, EveryJointMustExistAndHaveOneWeight) {
  const auto with_middle = [](const Values& joints, const Values& weights) {
    TestModel arm = with_middle_weights(weights[0], weights[1]);
    arm.attribute("JOINTS_0", "VEC4", {0, 0, 0, 0, joints[0], joints[1], 0, 0, 1, 0, 0, 0}, u8);
    arm.attribute("JOINTS_1", "VEC4", {0, 0, 0, 0, 0, 0, 0, joints[2], 0, 0, 0, 0}, u16);
    arm.attribute("WEIGHTS_1", "VEC4", {0, 0, 0, 0, 0, 0, 0, weights[2], 0, 0, 0, 0});
    return summary(arm);
  };
  EXPECT_EQ(with_middle({1, 1, 1}, {1, 0, 0}), "");
  EXPECT_EQ(with_middle({1, 2, 0}, {1, 0, 0}), "bad_unused_joint!");
  EXPECT_EQ(with_middle({1, 0, 65535}, {1, 0, 0}), "bad_unused_joint!");
  EXPECT_EQ(with_middle({1, 2, 0}, {0, 0, 0}), "bad_unused_joint! zero_weights!");
  EXPECT_EQ(with_middle({1, 1, 0}, {0.5, 0.5, 0}), "repeated_influence!");
  EXPECT_EQ(with_middle({1, 0, 1}, {0.25, 0.5, 0.25}), "repeated_influence!");
}

TEST(Inspect, ListsTheWorstVerticesEachInItsWorstPose) {
  // The sums are a permutation of 1 - k / 4096 for k from 1000 to 3999.
  constexpr int vertices = 3000;
  Values weights;
  for (int i = 0; i < vertices; ++i) {
    weights.push_back(1 - (1000 + i * 7 % vertices) / 4096.0);
  }
  TestModel arm;
  arm.set_shoulder_weights(weights);
  arm.animate(0, "translation", {0, 1, 2}, {0, 0, 0, 2, 3, 0, 0, 0, 0});

  const Issue issue = last_of(arm);
  EXPECT_EQ(issue.count, vertices);
  ASSERT_EQ(issue.affected.size(), most_listed);
  for (int i = 0; i < std::ssize(issue.affected); ++i) {
    const auto& [place, size, values] = issue.affected[i];
    ASSERT_EQ(values[0], weights[place.vertex->index]);
    ASSERT_NEAR(size, 5 * (3999 - i) / 4096.0, 1e-12);
    ASSERT_EQ(place.moment, (Moment{0, 1}));
  }
}

TEST(Inspect, ABadSumMovesAVertexMostWhereItIsFarthest) {
  TestModel arm = with_middle_weights(0.5, 0.49);
  arm.animate(0, "translation", {0, 1, 2}, {0, 0, 0, 999, -1, 0, 5, 0, 0});
  const Issue issue = last_of(arm);
  EXPECT_NEAR(issue.size, 10, 1e-4);
  EXPECT_EQ(describe(arm.model(), issue.place),
            "mesh 0 \"Arm\" primitive 0 vertex 1, skin 0, joint at node 0 \"Shoulder\", "
            "animation 0 \"Wave\" at 1 s");
}

TEST(Inspect, ABentElbowIsARemark) {
  TestModel arm;
  arm.animate(1, "rotation", {0}, {0, 0, half_root, half_root});
  EXPECT_EQ(summary(arm), "volume_loss");
  EXPECT_NEAR(last_of(arm).size, 0.5, 1e-7);
}

TEST(Inspect, FindsACollapseThatIsOnlyBetweenKeys) {
  TestModel arm;
  arm.animate(1, "rotation", {0, 1}, {0.8, 0, 0, 0.6, 0.8, 0, 0, -0.6});
  EXPECT_EQ(summary(arm), "blend_collapses! volume_loss");
  EXPECT_EQ(inspect(arm.model()).issues[0].place.moment, (Moment{0, 0.5}));
}

TEST(Inspect, ScalesAndMirrors) {
  EXPECT_EQ(summary(with("/nodes/0/scale", "[-1, 1, 1]")), "mirrored_bone rest_is_not_bind");
  EXPECT_EQ(summary(with("/nodes/1/scale", "[0, 0, 0]")), "flat_bone rest_is_not_bind");
  EXPECT_EQ(summary(with("/nodes/0/scale", "[1, 2, 1]")), "rest_is_not_bind uneven_bone");
  EXPECT_EQ(summary(with("/nodes/1/scale", "[-1, 1, 1]")),
            "mirrored_bone rest_is_not_bind blend_collapses!");

  EXPECT_NEAR(last_of(with("/nodes/0/scale", "[0.5, 2, 1]")).size, 4, 1e-6);

  // A shear of 1 has the golden ratio and its inverse for singular values.
  TestModel sheared;
  sheared.set_elbow_inverse_bind({1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  EXPECT_NEAR(last_of(sheared).size, (3 + std::sqrt(5.0)) / 2, 1e-6);

  // Neither bone is mirrored, but their mean is.
  TestModel arm = with("/nodes/1/scale", "[3, 0.5, 1]");
  arm.json["nodes"][1]["rotation"] = {0, 0, 1, 0};
  EXPECT_EQ(summary(arm), "rest_is_not_bind blend_flips! uneven_bone");
}

TEST(Inspect, Frames) {
  const auto with_tangent = [](double x, double z, double w) {
    TestModel arm;
    arm.attribute("NORMAL", "VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    arm.attribute("TANGENT", "VEC4", {1, 0, 0, 1, 1, 0, 0, -1, x, 0, z, w});
    return arm;
  };
  EXPECT_EQ(summary(with_tangent(1, 0, 1)), "");
  EXPECT_EQ(summary(with_tangent(0.8, 0.6, 1)), "frame_skewed");
  EXPECT_NEAR(last_of(with_tangent(half_root, half_root, 1)).size, 45, 1e-5);
  EXPECT_EQ(summary(with_tangent(2, 0, 1)), "frame_not_unit!");
  EXPECT_EQ(summary(with_tangent(1, 0, 0)), "frame_not_unit!");
  EXPECT_EQ(summary(with_tangent(0, 1, 1)), "frame_collapses!");
  EXPECT_EQ(summary(with_tangent(NAN, 0, 1)), "vertex_not_finite!");

  TestModel morphed = with_tangent(1, 0, 1);
  const int flip = morphed.accessor("VEC3", {0, 0, -2, 0, 0, 0, 0, 0, 0});
  morphed.primitive()["targets"][0]["NORMAL"] = flip;
  morphed.animate(2, "weights", {0, 1}, {0, 1});
  EXPECT_EQ(summary(morphed), "frame_collapses!");
}

}  // namespace
}  // namespace plumbline::rig::testing
