#include "rig/inspect.hpp"

#include <cmath>

#include "tests/rig/draft.hpp"

namespace plumbline::rig::testing {
namespace {

/// The names of the checks that spoke, with "!" after a fault.
std::string summary(const Draft& draft) {
  std::string text;
  for (const Observation& seen : inspect(draft.model()).observations) {
    text += (text.empty() ? "" : " ") + std::string(seen.check->name);
    text += seen.check->severity == Severity::fault ? "!" : "";
  }
  return text;
}

Observation last_of(const Draft& draft) {
  const Inspection inspection = inspect(draft.model());
  return inspection.observations.at(inspection.observations.size() - 1);
}

Draft with(const char* place, const char* value) {
  Draft draft;
  draft.json[Json::json_pointer(place)] = Json::parse(value);
  return draft;
}

Draft with_middle_weights(double shoulder, double elbow) {
  Draft draft;
  draft.attribute("WEIGHTS_0", "VEC4", {1, 0, 0, 0, shoulder, elbow, 0, 0, 1, 0, 0, 0});
  return draft;
}

TEST(Inspect, CountsAPrimitiveOnceHoweverManyNodesUseIt) {
  Draft draft = with_middle_weights(0.5, 0.4);
  draft.json["skins"].push_back(draft.json["skins"][0]);
  draft.json["nodes"].push_back({{"mesh", 0}, {"skin", 1}});
  const Inspection inspection = inspect(draft.model());
  EXPECT_EQ(inspection.vertices, 3);
  EXPECT_EQ(inspection.joints, 2);
  EXPECT_EQ(inspection.bad_weight_sums, 1);
  EXPECT_EQ(last_of(draft).count, 1);
}

TEST(Inspect, InverseBinds) {
  Draft draft;
  EXPECT_EQ(summary(draft), "");
  draft.set_elbow_inverse_bind({1, 0, 0, -1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
  EXPECT_EQ(summary(draft), "inverse_bind_not_affine!");
  draft.set_elbow_inverse_bind({1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  EXPECT_EQ(summary(draft), "inverse_bind_singular!");
  EXPECT_EQ(inspect(draft.model()).observations[0].place.vertex->index, 2);
  draft.set_elbow_inverse_bind({1e-4, 0, 0, 0, 0, 1e-4, 0, 0, 0, 0, 1e-4, 0, -1, 0, 0, 1});
  EXPECT_EQ(summary(draft), "rest_is_not_bind");
  draft.set_elbow_inverse_bind(Values(16, NAN));
  EXPECT_EQ(summary(draft), "inverse_bind_not_finite! bone_not_finite!");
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
  Draft nested = with("/nodes/3", R"({"children": [4], "scale": [2, 2, 2]})");
  nested.json["nodes"][4] = {{"children", {0, 2}}, {"translation", {-1, 0, 0}}};
  nested.json["nodes"][0]["translation"] = {1, 0, 0};
  EXPECT_EQ(summary(nested), "");

  Draft draft = with("/nodes/3", R"({"children": [0, 2]})");
  draft.animate(3, "translation", {0}, {0, 5, 0});
  EXPECT_EQ(summary(draft), "");
  draft.json["nodes"][3]["children"] = {2};
  EXPECT_EQ(summary(draft), "mesh_parent_transform");
  EXPECT_EQ(last_of(draft).place.node, 3);
  EXPECT_EQ(last_of(draft).size, 5);
}

TEST(Inspect, UnderATurnedParentOnlyAJointThatMovedDiffersFromTheBindPose) {
  Draft draft = with("/nodes/3", R"({"children": [0, 2], "rotation": [0.8, 0, 0, 0.6]})");
  draft.json["nodes"][1].update({{"translation", {1, 3, 4}},
                                 {"rotation", {0, 0, half_root, half_root}},
                                 {"scale", {2, 2, 2}}});
  const Observation seen = inspect(draft.model()).observations.at(0);
  ASSERT_EQ(seen.check, &checks::rest_is_not_bind);
  ASSERT_EQ(seen.count, 1);
  EXPECT_NEAR(seen.affected[0].size, 5, 1e-12);
  EXPECT_NEAR(seen.affected[0].values[0], 90, 1e-9);
  EXPECT_NEAR(seen.affected[0].values[1], 2, 1e-12);
}

TEST(Inspect, ADeepHierarchyNeedsNoRecursion) {
  Draft draft;
  constexpr int last = 50'000;
  for (int node = 3; node <= last; ++node) {
    draft.json["nodes"].push_back({{"children", {node == last ? 0 : node + 1}}});
  }
  EXPECT_EQ(summary(draft), "");
}

TEST(Inspect, RotationKeys) {
  for (const auto& [w, expected] :
       {std::pair(1.0002, "rotation_off_unit"), std::pair(1.5, "rotation_not_unit!"),
        std::pair(0.0, "rotation_not_unit!")}) {
    Draft draft;
    draft.animate(1, "rotation", {0, 2}, {0, 0, 0, 1, 0, 0, 0, w});
    EXPECT_EQ(summary(draft), expected);
    EXPECT_EQ(last_of(draft).place.moment, (Moment{0, 2}));
    EXPECT_NEAR(last_of(draft).size, std::fabs(w - 1), 1e-7);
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
    Draft draft = with_middle_weights(weights[0], weights[1]);
    draft.attribute("JOINTS_0", "VEC4", {0, 0, 0, 0, joints[0], joints[1], 0, 0, 1, 0, 0, 0}, u8);
    draft.attribute("JOINTS_1", "VEC4", {0, 0, 0, 0, 0, 0, 0, joints[2], 0, 0, 0, 0}, u16);
    draft.attribute("WEIGHTS_1", "VEC4", {0, 0, 0, 0, 0, 0, 0, weights[2], 0, 0, 0, 0});
    return summary(draft);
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
  Draft draft;
  draft.set_shoulder_weights(weights);
  draft.animate(0, "translation", {0, 1, 2}, {0, 0, 0, 2, 3, 0, 0, 0, 0});

  const Observation seen = last_of(draft);
  EXPECT_EQ(seen.count, vertices);
  ASSERT_EQ(seen.affected.size(), most_listed);
  for (int i = 0; i < std::ssize(seen.affected); ++i) {
    const auto& [place, size, values] = seen.affected[i];
    ASSERT_EQ(values[0], weights[place.vertex->index]);
    ASSERT_NEAR(size, 5 * (3999 - i) / 4096.0, 1e-12);
    ASSERT_EQ(place.moment, (Moment{0, 1}));
  }
}

TEST(Inspect, ABadSumMovesAVertexMostWhereItIsFarthest) {
  Draft draft = with_middle_weights(0.5, 0.49);
  draft.animate(0, "translation", {0, 1, 2}, {0, 0, 0, 999, -1, 0, 5, 0, 0});
  const Observation seen = last_of(draft);
  EXPECT_NEAR(seen.size, 10, 1e-4);
  EXPECT_EQ(describe(draft.model(), seen.place),
            "mesh 0 \"Arm\" primitive 0 vertex 1, skin 0, joint at node 0 \"Shoulder\", "
            "animation 0 \"Wave\" at 1 s");
}

TEST(Inspect, ABentElbowIsARemark) {
  Draft draft;
  draft.animate(1, "rotation", {0}, {0, 0, half_root, half_root});
  EXPECT_EQ(summary(draft), "volume_loss");
  EXPECT_NEAR(last_of(draft).size, 0.5, 1e-7);
}

TEST(Inspect, FindsACollapseThatIsOnlyBetweenKeys) {
  Draft draft;
  draft.animate(1, "rotation", {0, 1}, {0.8, 0, 0, 0.6, 0.8, 0, 0, -0.6});
  EXPECT_EQ(summary(draft), "blend_collapses! volume_loss");
  EXPECT_EQ(inspect(draft.model()).observations[0].place.moment, (Moment{0, 0.5}));
}

TEST(Inspect, ScalesAndMirrors) {
  EXPECT_EQ(summary(with("/nodes/0/scale", "[-1, 1, 1]")), "mirrored_bone rest_is_not_bind");
  EXPECT_EQ(summary(with("/nodes/1/scale", "[0, 0, 0]")), "flat_bone rest_is_not_bind");
  EXPECT_EQ(summary(with("/nodes/0/scale", "[1, 2, 1]")), "rest_is_not_bind uneven_bone");
  EXPECT_EQ(summary(with("/nodes/1/scale", "[-1, 1, 1]")),
            "mirrored_bone rest_is_not_bind blend_collapses!");

  EXPECT_NEAR(last_of(with("/nodes/0/scale", "[0.5, 2, 1]")).size, 4, 1e-6);

  // A shear of 1 has the golden ratio and its inverse for singular values.
  Draft sheared;
  sheared.set_elbow_inverse_bind({1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  EXPECT_NEAR(last_of(sheared).size, (3 + std::sqrt(5.0)) / 2, 1e-6);

  // Neither bone is mirrored, but their mean is.
  Draft draft = with("/nodes/1/scale", "[3, 0.5, 1]");
  draft.json["nodes"][1]["rotation"] = {0, 0, 1, 0};
  EXPECT_EQ(summary(draft), "rest_is_not_bind blend_flips! uneven_bone");
}

TEST(Inspect, Frames) {
  const auto with_tangent = [](double x, double z, double w) {
    Draft draft;
    draft.attribute("NORMAL", "VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    draft.attribute("TANGENT", "VEC4", {1, 0, 0, 1, 1, 0, 0, -1, x, 0, z, w});
    return draft;
  };
  EXPECT_EQ(summary(with_tangent(1, 0, 1)), "");
  EXPECT_EQ(summary(with_tangent(0.8, 0.6, 1)), "frame_skewed");
  EXPECT_NEAR(last_of(with_tangent(half_root, half_root, 1)).size, 45, 1e-5);
  EXPECT_EQ(summary(with_tangent(2, 0, 1)), "frame_not_unit!");
  EXPECT_EQ(summary(with_tangent(1, 0, 0)), "frame_not_unit!");
  EXPECT_EQ(summary(with_tangent(0, 1, 1)), "frame_collapses!");
  EXPECT_EQ(summary(with_tangent(NAN, 0, 1)), "vertex_not_finite!");

  Draft morphed = with_tangent(1, 0, 1);
  const int flip = morphed.accessor("VEC3", {0, 0, -2, 0, 0, 0, 0, 0, 0});
  morphed.primitive()["targets"][0]["NORMAL"] = flip;
  morphed.animate(2, "weights", {0, 1}, {0, 1});
  EXPECT_EQ(summary(morphed), "frame_collapses!");
}

}  // namespace
}  // namespace plumbline::rig::testing
