#include <array>
#include <numeric>
#include <plumbline/math.hpp>

#include "math/skinning/blend.hpp"
#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(SkinPalette);
SCALAR_SUITE(SkinVertex);

template <class T>
Mat4<T> scaling(Given<T> x, Given<T> y, Given<T> z) {
  return {{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}}};
}

template <class T>
Mat4<T> step(Given<T> x) {
  return {{{1, 0, 0, x}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

template <class T>
struct Skeleton {
  Skeleton(std::vector<int> parent_list, const Mat4<T>& local)
      : parents(std::move(parent_list)),
        locals(parents.size(), local),
        inverse_binds(parents.size(), step<T>(0)),
        palette(parents.size(), step<T>(7)) {}

  Kind run() { return skin_palette(locals, parents, inverse_binds, palette); }

  std::vector<int> parents;
  std::vector<Mat4<T>> locals, inverse_binds, palette;
};

/// Every child comes before its parent.
std::vector<int> reversed_chain(std::size_t joints) {
  std::vector<int> parents(joints);
  std::iota(parents.begin(), parents.end(), 1);
  parents.back() = -1;
  return parents;
}

TYPED_TEST(SkinPalette, AppliesTheInverseBindThenTheChildThenTheParent) {
  using T = TypeParam;
  Skeleton<T> skeleton({1, -1}, step<T>(1));
  skeleton.locals[1] = scaling<T>(2, 1, 1);
  skeleton.inverse_binds[0] = scaling<T>(3, 1, 1);
  ASSERT_EQ(skeleton.run(), Kind::ok);
  EXPECT_EQ(skeleton.palette[0].rows[0][0], 6);
  EXPECT_EQ(skeleton.palette[0].rows[0][3], 2);
}

TYPED_TEST(SkinPalette, ADeepChainGathersNoRounding) {
  using T = TypeParam;
  constexpr int joints = 100'000;
  Skeleton<T> skeleton(reversed_chain(joints), step<T>(0.1));
  ASSERT_EQ(skeleton.run(), Kind::ok);
  for (int i = 0; i < joints; ++i) {
    ASSERT_EQ(skeleton.palette[i].rows[0][3], static_cast<T>(joints - i) * static_cast<T>(0.1));
  }
}

TYPED_TEST(SkinPalette, CombsAndFullTreesFitTheFixedStack) {
  using T = TypeParam;
  for (const bool comb : {true, false}) {
    std::vector<int> parents{-1};
    std::vector<T> depths{1};
    for (int i = 1; i < 20'000; ++i) {
      parents.push_back(comb ? (i - 1) / 2 * 2 : (i - 1) / 2);
      depths.push_back(depths[parents.back()] + 1);
    }

    Skeleton<T> skeleton(parents, step<T>(1));
    ASSERT_EQ(skeleton.run(), Kind::ok);
    for (std::size_t i = 0; i < parents.size(); ++i) {
      ASSERT_EQ(skeleton.palette[i].rows[0][3], depths[i]);
    }
  }
}

TYPED_TEST(SkinPalette, AGlobalMayUnderflowOnTheWay) {
  using T = TypeParam;
  Skeleton<T> skeleton(reversed_chain(6000), scaling<T>(0.5, 1, 1));
  std::fill_n(skeleton.locals.begin(), 3000, scaling<T>(2, 1, 1));
  ASSERT_EQ(skeleton.run(), Kind::ok);
  EXPECT_EQ(skeleton.palette[3000].rows[0][0], 0);
  EXPECT_EQ(skeleton.palette[0].rows[0][0], 1);
}

TYPED_TEST(SkinPalette, OnlyAResultThatOverflowsIsOutOfRange) {
  using T = TypeParam;
  Skeleton<T> skeleton({-1, 0}, scaling<T>(largest<T>, 1, 1));
  skeleton.locals[1] = scaling<T>(2, 1, 1);
  EXPECT_EQ(skeleton.run(), Kind::out_of_range);
  EXPECT_TRUE(skeleton.palette[1] == Mat4<T>{});

  skeleton.inverse_binds[1] = scaling<T>(0.25, 1, 1);
  ASSERT_EQ(skeleton.run(), Kind::ok);
  EXPECT_EQ(skeleton.palette[1].rows[0][0], largest<T> / 2);
}

TYPED_TEST(SkinPalette, RefusesCyclesAndMissingParents) {
  using T = TypeParam;
  for (const auto& parents :
       std::vector<std::vector<int>>{{0}, {1, 0}, {-1, 2, 3, 1, 3}, {-2}, {-1, 2}}) {
    Skeleton<T> skeleton(parents, step<T>(1));
    EXPECT_EQ(skeleton.run(), Kind::bad_hierarchy);
    EXPECT_TRUE(skeleton.palette[0] == Mat4<T>{});
  }
  EXPECT_EQ(Skeleton<T>({}, {}).run(), Kind::ok);
}

TYPED_TEST(SkinPalette, RefusesSpansThatOverlapOrDiffer) {
  using T = TypeParam;
  Skeleton<T> s({-1, 0}, step<T>(1));
  EXPECT_EQ(skin_palette(s.locals, s.parents, s.inverse_binds, s.locals), Kind::invalid);
  EXPECT_TRUE(s.locals[0] == step<T>(1));
  s.inverse_binds.pop_back();
  EXPECT_EQ(s.run(), Kind::invalid);
  EXPECT_EQ(Skeleton<T>({-1}, step<T>(infinity<T>)).run(), Kind::invalid);
}

template <class T>
SkinnedVertex<T> skinned(const std::vector<Mat4<T>>& palette, const std::vector<T>& weights,
                         Vec4<T> tangent = {1, 0, 0, 1}, Vec3<T> normal = {0, 0, 1}) {
  std::vector<int> joints(weights.size());
  std::iota(joints.begin(), joints.end(), 0);
  return skin_vertex(Vec3<T>{1, 1, 0}, normal, tangent, joints, weights, palette, step<T>(1000));
}

template <class T>
bool is_orthonormal(const SkinnedVertex<T>& v) {
  const T tolerance = 4 * bounds::skin_frame_ulps * epsilon<T>;
  return std::fabs(length(v.normal) - 1) <= tolerance &&
         std::fabs(length(v.tangent) - 1) <= tolerance &&
         std::fabs(dot(v.normal, v.tangent)) <= tolerance &&
         std::fabs(std::fabs(dot(cross(v.normal, v.tangent), v.bitangent)) - 1) <= tolerance;
}

TYPED_TEST(SkinVertex, AMirrorFlipsTheBitangentWithTheSurface) {
  using T = TypeParam;
  const auto v = skinned<T>({scaling<T>(-1, 1, 1)}, {0.99F});
  EXPECT_EQ(v.kind, Kind::ok);
  EXPECT_TRUE((v.position == Vec3<T>{999, 1, 0}));
  EXPECT_TRUE((v.normal == Vec3<T>{0, 0, 1}));
  EXPECT_TRUE((v.tangent == Vec3<T>{-1, 0, 0}));
  EXPECT_TRUE((v.bitangent == Vec3<T>{0, 1, 0}));
  EXPECT_EQ(skinned<T>({scaling<T>(-1, 1, 1)}, {1}, {1, 0, 0, -1}).bitangent.y, -1);
}

TYPED_TEST(SkinVertex, TheNormalFollowsTheInverseTranspose) {
  using T = TypeParam;
  const auto v = skinned<T>({scaling<T>(4, 1, 3)}, {1}, {0, 1, 0, 1}, {1, 0, 1});
  EXPECT_NEAR(v.normal.x, 0.6, bounds::skin_frame_ulps * epsilon<T>);
  EXPECT_NEAR(v.normal.z, 0.8, bounds::skin_frame_ulps * epsilon<T>);
}

TYPED_TEST(SkinVertex, CollapseHasNoThreshold) {
  using T = TypeParam;
  const std::vector twist{step<T>(0), scaling<T>(1, -1, -1)};
  const auto half = skinned<T>(twist, {0.5, 0.5});
  EXPECT_EQ(half.kind, Kind::collapsed);
  EXPECT_TRUE((half.position == Vec3<T>{1001, 0, 0}));
  EXPECT_TRUE(is_orthonormal(half));

  const auto nearly = skinned<T>(twist, {1, 1 + epsilon<T>});
  EXPECT_EQ(nearly.kind, Kind::ok);
  EXPECT_EQ(nearly.normal.z, -1);
  EXPECT_EQ(skinned<T>({scaling<T>(least<T>, least<T>, least<T>)}, {least<T>}).kind, Kind::ok);
}

TYPED_TEST(SkinVertex, ALostFrameIsStillOrthonormal) {
  using T = TypeParam;
  for (const auto& v :
       {skinned<T>({step<T>(0)}, {1}, {1, 2, 3, 1}, {2, 4, 6}),
        skinned<T>({step<T>(0)}, {1}, {1, 0, 0, 1}, {}), skinned<T>({scaling<T>(0, 0, 0)}, {1})}) {
    EXPECT_EQ(v.kind, Kind::collapsed);
    EXPECT_TRUE(is_orthonormal(v));
  }
}

TYPED_TEST(SkinVertex, TakesAnyNumberOfInfluences) {
  using T = TypeParam;
  for (const int count : {9, 40'001}) {
    std::vector<Mat4<T>> palette(count);
    std::generate(palette.begin(), palette.end(), [x = T{0}]() mutable { return step<T>(x++); });
    EXPECT_EQ(skinned<T>(palette, std::vector<T>(count, 0.1F)).position.x, 1001 + (count - 1) / 2);
  }
}

TYPED_TEST(SkinVertex, RefusesBadInfluences) {
  using T = TypeParam;
  const std::vector two{step<T>(0), step<T>(1)};
  for (const auto& weights :
       std::vector<std::vector<T>>{{}, {0, 0}, {2, -1}, {1, 1, 0}, {1, not_a_number<T>}}) {
    EXPECT_EQ(skinned<T>(two, weights).kind, Kind::invalid);
  }
  EXPECT_EQ(skinned<T>({scaling<T>(largest<T>, 1, 1) * step<T>(1)}, {1}).kind, Kind::out_of_range);
}

TEST(SkinStages, OrdinaryFloatsStayInTheFirstStage) {
  Random random;
  const auto any = [&] { return static_cast<float>(random.real()); };
  const std::array joints{0, 1, 2, 3};
  const std::array weights{0.4F, 0.3F, 0.2F, 0.1F};
  const Mat4<float> world = step<float>(3);

  std::array<int, 4> by_stage{};
  for (int i = 0; i < 2000; ++i) {
    std::array<Mat4<float>, 4> palette{};
    for (Mat4<float>& bone : palette) {
      const Quat<float> turn = quat_normalize(Quat<float>{any(), any(), any(), 2}).q;
      bone = affine_compose_3d(Vec3<float>{any(), any(), any()}, {1, 1, 1}, turn);
    }

    // Exporters leave such dust where a zero belongs.
    palette[0].rows[0][1] = 1e-30F;
    const skinning::Vertex<float> vertex{
        {any(), any(), any()}, {0, any(), 1}, {1, 0, 0}, joints, weights, palette, world};
    ++by_stage[static_cast<int>(skinning::staged<skinning::Frame>(vertex).stage)];
    ++by_stage[static_cast<int>(skinning::staged<skinning::Position>(vertex).stage)];
  }
  EXPECT_GE(by_stage[static_cast<int>(exact::StageName::plain)], 3990);
  EXPECT_EQ(by_stage[static_cast<int>(exact::StageName::big)], 0);
}

}  // namespace
}  // namespace plumbline::testing
