#include "rig/pose.hpp"

#include <plumbline/operators.hpp>
#include <plumbline/ops.hpp>
#include <set>

#include "rig/cases.hpp"
#include "tests/rig/draft.hpp"

namespace plumbline::rig::testing {
namespace {

using In = ops::SkinVertex::In<check::Number>;

double shoulder_x(const Draft& draft, double time) {
  return Pose(draft.model(), {0, time}).global(0).rows[0][3];
}

TEST(Pose, StepAndLinearHoldStillOutsideTheirKeys) {
  for (const auto& [name, between] : {std::pair("STEP", 2.0), std::pair("LINEAR", 3.0)}) {
    Draft draft;
    draft.animate(0, "translation", {1, 3}, {2, 0, 0, 6, 0, 0}, name);
    EXPECT_EQ(shoulder_x(draft, 0), 2);
    EXPECT_EQ(shoulder_x(draft, 1.5), between);
    EXPECT_EQ(shoulder_x(draft, 3), 6);
    EXPECT_EQ(shoulder_x(draft, 9), 6);
  }
}

TEST(Pose, ACubicSplineReproducesACubic) {
  // x = t^3, whose slopes at 1 and 3 are 3 and 27. The two 99s are never used.
  Draft draft;
  draft.animate(0, "translation", {1, 3},
                {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}, "CUBICSPLINE");
  for (const double t : {1.0, 1.5, 2.0, 3.0}) {
    EXPECT_DOUBLE_EQ(shoulder_x(draft, t), t * t * t);
  }
  EXPECT_EQ(moments_of(draft.model()).size(), 6);
}

TEST(Pose, RotationsTakeTheShorterArcAtConstantSpeed) {
  Draft draft;
  draft.animate(0, "rotation", {0, 3}, {0, 0, 0, 1, 0, 0, -half_root, -half_root});
  EXPECT_NEAR(Pose(draft.model(), {0, 1}).global(1).rows[1][3], 0.5, 1e-12);
}

TEST(Pose, MomentsAreAtAndBetweenTheKeysOfAllChannels) {
  Draft draft;
  draft.animate(0, "scale", {0, 2}, Values(6, 1));
  draft.animate(1, "scale", {1, 2}, Values(6, 1));
  EXPECT_EQ(moments_of(draft.model()),
            (std::vector<Moment>{{}, {0, 0}, {0, 0.5}, {0, 1}, {0, 1.5}, {0, 2}}));
}

TEST(Pose, APointerMovesANodeAsAPlainChannelDoes) {
  for (const auto& [path, values] : {std::pair("translation", Values{1, 0, 0, 3, 4, 5}),
                                     std::pair("rotation", Values{0, 0, 0, 1, 0.8, 0, 0, 0.6}),
                                     std::pair("scale", Values{1, 1, 1, 2, 3, 4})}) {
    Draft draft;
    draft.animate(1, path, {0, 1}, values);
    const Matrix plain = Pose(draft.model(), {0, 0.5}).global(1);
    draft.point_at(std::string("/nodes/1/") + path);
    draft.json["extensionsRequired"] = {"KHR_animation_pointer"};
    EXPECT_TRUE(Pose(draft.model(), {0, 0.5}).global(1) == plain) << path;
    EXPECT_FALSE(Pose(draft.model(), {}).global(1) == plain) << path;
  }
}

TEST(Pose, APointerMayTranslateANodeThatHasAMatrix) {
  Draft draft;
  draft.json["nodes"][0]["matrix"] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 7, 0, 0, 1};
  draft.animate(0, "translation", {0}, {10, 0, 0});
  draft.point_at("/nodes/0/translation");
  EXPECT_EQ(Pose(draft.model(), {}).global(1).rows[0][3], 9);
  EXPECT_EQ(Pose(draft.model(), {0, 0}).global(1).rows[0][3], 12);
}

TEST(Pose, APointerSetsOneMorphWeightOrAll) {
  Draft draft;
  draft.primitive()["targets"] = Json::parse(R"([{"POSITION": 0}, {"POSITION": 0}])");
  draft.json["meshes"][0]["weights"] = {0.25, 0.125};
  const auto weights_with = [&](const char* pointer, const Values& values) {
    Draft animated = draft;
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

TEST(Cases, MorphsComeFirstAndTheMeshNodeIsIgnored) {
  Draft draft;
  const int lift = draft.accessor("VEC3", {0, 0, 0, 0, 0, 0, 0, 4, 0});
  draft.primitive()["targets"][0]["POSITION"] = lift;
  draft.json["meshes"][0]["weights"] = {0.25};
  draft.json["nodes"][2]["translation"] = {50, 0, 0};
  draft.animate(2, "weights", {0, 1}, {0, 1});
  draft.animate(1, "scale", {0}, {1, 10, 1});

  const Model model = draft.model();
  const auto position_at = [&](Moment moment) {
    const auto [target, in] = case_of(model, Pose(model, moment), {0, 0, 2}, check::Type::f32);
    const check::Record right = target.op->truth(target.type, in).nearest();
    return std::pair<double, double>(right.numbers[1], right.numbers[2]);
  };
  EXPECT_EQ(position_at({}), std::pair(2.0, 2.0));
  EXPECT_EQ(position_at({0, 0.5}), std::pair(2.0, 30.0));
}

TEST(Cases, HoldTheInfluencesOfEverySet) {
  Draft draft;
  draft.attribute("JOINTS_1", "VEC4", Values(12, 1), u16);
  draft.attribute("WEIGHTS_1", "VEC4", Values(12, 0.25));
  const Model model = draft.model();
  const In in = check::unpack<In>(case_of(model, Pose(model, {}), {0, 0, 1}, check::Type::f64).in);
  EXPECT_EQ(in.weights, (std::vector<check::Number>{0.5, 0.5, 0.25, 0.25, 0.25, 0.25}));
}

TEST(Cases, ASampleHasNoRepeatsAndASmallModelIsWhole) {
  Draft draft;
  draft.animate(0, "scale", {0, 1, 2}, Values(9, 1));
  const Model model = draft.model();
  const Inspection inspection = inspect(model);

  for (const std::uint64_t most : {7, 18, 1000}) {
    Sampler sampler(model, inspection, {check::Type::f32}, most, 1);
    std::set<std::string> origins;
    while (const auto stored = sampler.next()) {
      EXPECT_TRUE(origins.insert(stored->origin).second);
    }
    EXPECT_EQ(sampler.population(), 18);
    EXPECT_EQ(origins.size(), std::min<std::uint64_t>(most, 18));
  }
}

}  // namespace
}  // namespace plumbline::rig::testing
