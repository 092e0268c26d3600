#include "rig/cases.hpp"

#include <plumbline/operators.hpp>
#include <plumbline/ops.hpp>
#include <set>

#include "tests/rig/test_model.hpp"

namespace plumbline::rig::testing {
namespace {

using In = ops::SkinVertex::In<check::Number>;

TEST(Cases, MorphsComeFirstAndTheMeshNodeIsIgnored) {
  TestModel arm;
  const int lift = arm.accessor("VEC3", {0, 0, 0, 0, 0, 0, 0, 4, 0});
  arm.primitive()["targets"][0]["POSITION"] = lift;
  arm.json["meshes"][0]["weights"] = {0.25};
  arm.json["nodes"][2]["translation"] = {50, 0, 0};
  arm.animate(2, "weights", {0, 1}, {0, 1});
  arm.animate(1, "scale", {0}, {1, 10, 1});

  const Model model = arm.model();
  const auto position_at = [&](Moment moment) {
    const auto [target, in] = case_of(model, Pose(model, moment), {0, 0, 2}, check::Type::f32);
    const check::Record right = target.op->truth(target.type, in).nearest();
    return std::pair<double, double>(right.numbers[1], right.numbers[2]);
  };
  EXPECT_EQ(position_at({}), std::pair(2.0, 2.0));
  EXPECT_EQ(position_at({0, 0.5}), std::pair(2.0, 30.0));
}

TEST(Cases, HoldTheInfluencesOfEverySet) {
  TestModel arm;
  arm.attribute("JOINTS_1", "VEC4", Values(12, 1), u16);
  arm.attribute("WEIGHTS_1", "VEC4", Values(12, 0.25));
  const Model model = arm.model();
  const In in = check::unpack<In>(case_of(model, Pose(model, {}), {0, 0, 1}, check::Type::f64).in);
  EXPECT_EQ(in.weights, (std::vector<check::Number>{0.5, 0.5, 0.25, 0.25, 0.25, 0.25}));
}

TEST(Cases, ASampleHasNoRepeatsAndASmallModelIsWhole) {
  TestModel arm;
  arm.animate(0, "scale", {0, 1, 2}, Values(9, 1));
  const Model model = arm.model();
  const Inspection inspection = inspect(model);

  for (const std::uint64_t most : {7, 18, 1000}) {
    VertexSampler sampler(model, inspection, {check::Type::f32}, most, 1);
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
