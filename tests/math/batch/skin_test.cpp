// The SIMD filter of skinning against the exact stages, in the single call and in the batch call on
// every instruction set. The audits of `ours` and `batch` hold it to the oracle.

#include <numeric>

#include "math/skinning/vertex.hpp"
#include "tests/math/batch/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(BatchSkin);

template <class T>
struct Model {
  Model(std::size_t vertices, std::size_t each, std::size_t bones) : influences(each) {
    Dice<T> dice;
    placement = dice.bone();
    std::generate_n(std::back_inserter(palette), bones, [&] { return dice.bone(); });
    for (std::size_t i = 0; i < vertices; ++i) {
      positions.push_back(dice.vec3());
      normals.push_back(dice.vec3());
      tangents.push_back(dice.vec4());
    }
    for (std::size_t i = 0; i < vertices * influences; ++i) {
      joints.push_back(static_cast<int>(dice.engine() % bones));
      weights.push_back(std::fabs(dice.number()));
    }
  }

  [[nodiscard]] SkinnedVertex<T> single(std::size_t i) const {
    return skin_vertex(positions[i], normals[i], tangents[i],
                       std::span(joints).subspan(i * influences, influences),
                       std::span(weights).subspan(i * influences, influences), palette, placement);
  }

  Kind skin(std::span<SkinnedVertex<T>> results) const {
    return batch::skin_vertex(positions, normals, tangents, joints, weights, palette, placement,
                              results);
  }

  [[nodiscard]] skinning::Mesh<T> mesh() const {
    return {positions, normals, tangents, joints, weights, influences, palette, placement};
  }

  [[nodiscard]] SkinnedVertex<T> exactly(std::size_t i) const {
    const skinning::Vertex<T> vertex = mesh().vertex(i);
    return has_finite_matrices(vertex) ? skin_exactly(vertex, tangents[i].w)
                                       : SkinnedVertex<T>{Kind::invalid, {}, {}, {}, {}};
  }

  /// How many vertices the best instruction set leaves to the single call.
  [[nodiscard]] std::size_t hard_count() const {
    std::vector<SkinnedVertex<T>> results(positions.size());
    return skinning::skin_mesh<T>(mesh(), results);
  }

  /// How many the single call leaves to the exact stages.
  [[nodiscard]] std::size_t slow_count() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      SkinnedVertex<T> result{};
      count += skin_by_filter(mesh().vertex(i), tangents[i].w, result) ? 0 : 1;
    }
    return count;
  }

  std::vector<Vec3<T>> positions, normals;
  std::vector<Vec4<T>> tangents;
  std::vector<int> joints;
  std::vector<T> weights;
  std::size_t influences;
  std::vector<Mat4<T>> palette;
  Mat4<T> placement{};
};

/// The exact stages round the position correctly, and their frame is within an ulp.
template <class T>
bool agrees(const SkinnedVertex<T>& got, const SkinnedVertex<T>& exact) {
  const std::vector<double> a = record(got).numbers;
  const std::vector<double> b = record(exact).numbers;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double ulps =
        i < 3 ? (bounds::skin_position_ulps + 0.5) * std::fabs(b[i]) : bounds::skin_frame_ulps + 1;
    if (!(std::fabs(a[i] - b[i]) <= ulps * epsilon<T> + least<T>)) {
      return false;
    }
  }
  return got.kind == exact.kind && a.size() == 12;
}

template <class T>
void expect_right(const Model<T>& model) {
  std::vector<SkinnedVertex<T>> expected(model.positions.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    expected[i] = model.exactly(i);
    const SkinnedVertex<T> got = model.single(i);
    ASSERT_TRUE(verdict(agrees(got, expected[i]), record(got))) << "single vertex " << i;
  }

  on_each_simd([&] {
    std::vector<SkinnedVertex<T>> got(expected.size(), {Kind::none, {}, {}, {}, {}});
    ASSERT_EQ(model.skin(got), Kind::ok);
    for (std::size_t i = 0; i < got.size(); ++i) {
      ASSERT_TRUE(verdict(agrees(got[i], expected[i]), record(got[i]))) << "vertex " << i;
    }
  });
}

template <class T>
void expect_hard(const Model<T>& model, std::size_t count) {
  expect_right(model);
  if (batch::chosen_simd() != batch::Simd::none) {
    EXPECT_EQ(model.hard_count(), count);
  }
}

/// Checks a model whose vertices go from easy to hard, and that they do cross the filters' limits.
template <class T>
void expect_right_on_both_sides(const Model<T>& model) {
  expect_right(model);
  if (batch::chosen_simd() != batch::Simd::none) {
    for (const std::size_t count : {model.hard_count(), model.slow_count()}) {
      EXPECT_GT(count, model.positions.size() / 8);
      EXPECT_LT(count, model.positions.size() * 7 / 8);
    }
  }
}

TYPED_TEST(BatchSkin, TakesEveryLength) {
  for (const std::size_t vertices : {0, 1, 2, 3, 4, 5, 7, 8, 9, 17, 31, 32, 33, 63, 64, 65, 77}) {
    expect_right(Model<TypeParam>(vertices, 4, 5));
  }
}

TYPED_TEST(BatchSkin, OrdinaryMeshesNeedNoSingleCall) {
  for (const std::size_t influences : {1, 2, 3, 4, 8, 16}) {
    expect_hard(Model<TypeParam>(32, influences, 20), 0);
  }
  expect_hard(Model<TypeParam>(8, 17, 20), 8);
  expect_hard(Model<TypeParam>(8, 0, 20), 8);
}

TYPED_TEST(BatchSkin, OrdinaryVerticesNeedNoExactStage) {
  if (batch::chosen_simd() == batch::Simd::none) {
    GTEST_SKIP() << "There may be no SIMD filter here.";
  }
  for (const std::size_t influences : {1, 2, 3, 4, 8, 16}) {
    EXPECT_EQ(Model<TypeParam>(200, influences, 20).slow_count(), 0);
  }
}

TYPED_TEST(BatchSkin, TakesAPaletteOfAnySize) {
  for (const std::size_t bones : {1, 257, 700}) {
    expect_hard(Model<TypeParam>(64, 4, bones), 0);
  }
  Model<TypeParam> model(8, 4, 1);
  model.palette.clear();
  expect_hard(model, 8);
}

TYPED_TEST(BatchSkin, AComponentThatUnderflowsIsPlusZero) {
  using T = TypeParam;
  Model<T> model(8, 1, 1);
  model.placement = model.palette[0] = affine_compose_3d<T>({}, {1, 1, 1}, {0, 0, 0, 1});
  model.weights.assign(8, 1);
  model.normals.assign(8, {-least<T>, 4, 0});
  model.tangents.assign(8, {0, 0, 1, 1});

  on_each_simd([&] {
    std::vector<SkinnedVertex<T>> got(8);
    ASSERT_EQ(model.skin(got), Kind::ok);
    EXPECT_EQ(got[0].kind, Kind::ok);
    EXPECT_EQ(got[0].normal.x, 0);
    EXPECT_FALSE(std::signbit(got[0].normal.x));
  });
}

TYPED_TEST(BatchSkin, HardVerticesFallBackAlone) {
  using T = TypeParam;
  Model<T> model(64, 4, 6);
  const auto influence = [](std::size_t vertex) { return 4 * vertex + vertex % 4; };

  model.joints[influence(1)] = 6;
  model.joints[influence(2)] = -1;
  model.joints[influence(3)] = 256;
  model.joints[influence(8)] = 258;
  model.weights[influence(8)] = 0;
  model.weights[influence(13)] = -least<T>;
  model.weights[influence(18)] = infinity<T>;
  std::fill_n(&model.weights[4 * 23], 4, 0);
  model.positions[28].y = not_a_number<T>;
  model.normals[33] = {};
  model.normals[38].z = infinity<T>;
  model.tangents[43].w = not_a_number<T>;
  model.tangents[48] = {0, 0, 0, 1};
  model.positions[53] = {largest<T>, largest<T>, largest<T>};
  model.weights[influence(58)] = -0.0;
  expect_hard(model, 13);
}

TYPED_TEST(BatchSkin, AHalfTwistCollapsesAndItsNeighboursDoNot) {
  using T = TypeParam;
  Model<T> model(16, 2, 2);
  model.palette[1] = model.palette[0];
  for (std::size_t i = 0; i < 6; ++i) {
    model.palette[1].rows[i / 2][i % 2] *= -1;
  }
  for (std::size_t i = 0; i < 16; ++i) {
    model.joints[2 * i] = 0;
    model.joints[2 * i + 1] = 1;
    model.weights[2 * i] = T(0.3);
    model.weights[2 * i + 1] = T(0.3) + T(i * i) * epsilon<T>;
  }

  EXPECT_EQ(model.single(0).kind, Kind::collapsed);
  EXPECT_EQ(model.single(1).kind, Kind::ok);
  expect_right(model);
}

/// Two equal rows. The volume comes out as rounding noise, and the frame is still there.
template <class T>
Model<T> flattened(Model<T> model) {
  std::copy_n(model.placement.rows[0], 3, model.placement.rows[2]);
  return model;
}

TYPED_TEST(BatchSkin, AFlattenedMeshIsCollapsed) {
  const auto model = flattened(Model<TypeParam>(16, 4, 5));
  EXPECT_EQ(model.single(0).kind, Kind::collapsed);
  expect_hard(model, 16);
}

/// Two bones cancel along the tangent, where only an ever lighter third one is left.
TYPED_TEST(BatchSkin, AThinBlendKeepsTheAccuracyOfItsFrame) {
  using T = TypeParam;
  Model<T> model(56, 3, 3);
  model.palette[2] = model.palette[0];
  for (std::size_t i = 0; i < 3; ++i) {
    model.palette[2].rows[i][0] *= -1;
  }
  for (std::size_t i = 0; i < 56; ++i) {
    model.tangents[i] = {1, 0, 0, 1};
    for (std::size_t k = 0; k < 3; ++k) {
      model.joints[3 * i + k] = static_cast<int>(k);
      model.weights[3 * i + k] = std::ldexp(T(0.3), k == 1 ? -2 * static_cast<int>(i) : 0);
    }
  }
  expect_right(model);
}

template <class T>
Mat4<T> times(Mat4<T> matrix, T factor) {
  for (std::size_t i = 0; i < 12; ++i) {
    matrix.rows[i / 4][i % 4] *= factor;
  }
  return matrix;
}

/// 2^-k, for a k that goes from 0 to the type's digits over `count` vertices. The filters give up
/// at about half way.
template <class T>
T ever_smaller(std::size_t i, std::size_t count) {
  return std::ldexp(T{1}, -static_cast<int>(i * std::numeric_limits<T>::digits / count));
}

TYPED_TEST(BatchSkin, ATangentThatNearsTheNormal) {
  using T = TypeParam;
  Model<T> model(400, 4, 6);
  for (Mat4<T>& bone : model.palette) {
    bone = times(identity<T, 4>(), T(0.7));
  }
  model.placement = times(identity<T, 4>(), T(1.3));
  for (std::size_t i = 0; i < 400; ++i) {
    const Vec4<T> t = model.tangents[i];
    model.normals[i] = Vec3<T>{t.x, t.y, t.z} + model.normals[i] * ever_smaller<T>(i, 400);
  }
  expect_right_on_both_sides(model);
}

/// Two bones nearly cancel in every entry, so the blend's errors are large beside its entries.
TYPED_TEST(BatchSkin, ABlendThatShrinksToAPoint) {
  using T = TypeParam;
  Model<T> model(400, 3, 3);
  model.palette[2] = times(model.palette[0], T{-1});
  for (std::size_t i = 0; i < 400; ++i) {
    std::iota(&model.joints[3 * i], &model.joints[3 * i] + 3, 0);
    model.weights[3 * i + 2] = model.weights[3 * i];
    model.weights[3 * i + 1] *= ever_smaller<T>(i, 400) * ever_smaller<T>(i, 1200);
  }
  expect_right_on_both_sides(model);
}

/// Two far bones cancel in the position, and leave it to a lighter one.
TYPED_TEST(BatchSkin, APositionThatIsSmallBesideItsTerms) {
  using T = TypeParam;
  Model<T> model(400, 3, 3);
  model.palette[2] = model.palette[0];
  for (std::size_t row = 0; row < 3; ++row) {
    model.palette[2].rows[row][3] *= -1;
    model.placement.rows[row][3] = 0;
  }
  for (std::size_t i = 0; i < 400; ++i) {
    const T small = ever_smaller<T>(i, 400) * ever_smaller<T>(i, 1200);
    std::iota(&model.joints[3 * i], &model.joints[3 * i] + 3, 0);
    model.weights[3 * i + 2] = model.weights[3 * i];
    model.weights[3 * i + 1] *= small;
    model.positions[i] = model.positions[i] * small;
  }
  expect_right_on_both_sides(model);
}

TYPED_TEST(BatchSkin, MirrorsInTheBonesAndInThePlacement) {
  using T = TypeParam;
  Model<T> model(32, 1, 2);
  model.palette[1] = times(model.palette[1], T{-1});
  expect_hard(model, 0);
  model.placement = times(model.placement, T{-1});
  expect_hard(model, 0);
}

/// A batch takes its magnitudes from the whole palette.
TYPED_TEST(BatchSkin, AHugeBoneThatNoVertexUses) {
  using T = TypeParam;
  for (int exponent = 0; exponent < 64; exponent += 4) {
    Model<T> model(16, 4, 5);
    model.palette.push_back(times(model.palette[0], std::ldexp(T{1}, exponent)));
    if (exponent <= 4) {
      expect_hard(model, 0);
    } else {
      expect_right(model);
    }
  }
}

template <class Numbers>
void scale(Numbers& numbers, int exponent) {
  for (auto& x : numbers) {
    x = x * std::ldexp(1.0, exponent);
  }
}

/// Columns `first` to `last`, both included.
void scale(Mat4<double>& matrix, std::size_t first, std::size_t last, int exponent) {
  for (std::size_t i = 0; i < 3; ++i) {
    std::span part(&matrix.rows[i][first], last - first + 1);
    scale(part, exponent);
  }
}

/// Each size that has a range test, on either side of both its limits, with the others at theirs.
TEST(BatchSkinDouble, SizesAtTheEndsOfTheRange) {
  for (const int edge : {60, 64, 68}) {
    for (unsigned corner = 0; corner < 32; ++corner) {
      const auto size = [&](unsigned bit) { return (corner >> bit & 1U) != 0 ? edge : -edge; };
      Model<double> model(8, 2, 2);
      scale(model.weights, size(0));
      for (Mat4<double>& bone : model.palette) {
        scale(bone, 0, 3, size(1) - size(0));
      }
      scale(model.placement, 0, 3, size(2));
      scale(model.normals, size(3) - 2 * size(1));
      scale(model.tangents, size(4) - size(1));
      if (edge == 60) {
        expect_hard(model, 0);
      } else {
        expect_right(model);
      }
    }
  }
}

TEST(BatchSkinDouble, AVolumeThatUnderflowsDecidesNothing) {
  auto model = flattened(Model<double>(16, 4, 5));
  scale(model.placement, 0, 2, -350);
  scale(model.normals, 700);
  scale(model.tangents, 350);
  expect_right(model);
}

TEST(BatchSkinDouble, HugeWeightsDoNotHideBonesThatUnderflow) {
  Model<double> model(8, 4, 5);
  scale(model.placement, 0, 2, -520);
  for (Mat4<double>& bone : model.palette) {
    scale(bone, 0, 2, -520);
  }
  scale(model.weights, 1010);
  expect_right(model);
}

TEST(BatchSkinDouble, LightWeightsDoNotRoundATinyPosition) {
  Model<double> model(8, 4, 5);
  scale(model.placement, 3, 3, -1010);
  for (Mat4<double>& bone : model.palette) {
    scale(bone, 3, 3, -1010);
  }
  scale(model.positions, -1010);
  scale(model.weights, -30);
  expect_right(model);
}

TEST(BatchSkinDouble, TakesNormalsWhoseSquaresLeaveTheRange) {
  for (const int exponent : {-530, 530}) {
    Model<double> model(8, 4, 5);
    scale(model.normals, exponent);
    expect_right(model);
  }
}

/// Three ever lighter bones in turn take away what is left of a coordinate, a few bits at a time.
TYPED_TEST(BatchSkin, ACoordinateThatCancelsKeepsItsOwnPrecision) {
  using T = TypeParam;
  constexpr int digits = std::numeric_limits<T>::digits;
  Model<T> model(8, 4, 4);
  for (std::size_t i = 0; i < 4; ++i) {
    model.joints[i] = static_cast<int>(i);
    model.weights[i] = i == 0 ? T(0.3) : std::ldexp(T(0.7), (4 - digits) * static_cast<int>(i - 1));
  }

  const T* row = model.placement.rows[0];
  const Vec3<T> along =
      Vec3<T>{row[0], row[1], row[2]} / (row[0] * row[0] + row[1] * row[1] + row[2] * row[2]);
  for (std::size_t bone = 1; bone < 4; ++bone) {
    for (int bits = 0; bits < digits; bits += 4) {
      const Vec3<T> step = along * (model.single(0).position.x / model.weights[bone] * T(0.94));
      model.palette[bone].rows[0][3] -= step.x;
      model.palette[bone].rows[1][3] -= step.y;
      model.palette[bone].rows[2][3] -= step.z;
      expect_right(model);
    }
  }
  EXPECT_LT(std::fabs(model.single(0).position.x), std::ldexp(1.0, -2 * digits - 8));
}

TYPED_TEST(BatchSkin, AFlatMeshStaysInTheVectorCode) {
  using T = TypeParam;
  Model<T> model(16, 4, 3);
  const auto flat = [](T angle) {
    return affine_compose_3d<T>({angle, 1, 0}, {1, 1, 1},
                                quat_from_axis_angle<T>({0, 0, 1}, angle).q);
  };
  model.palette = {flat(T(0.1)), flat(T(0.5)), flat(T(0.9))};
  model.placement = flat(2);
  for (Vec3<T>& position : model.positions) {
    position.z = 0;
  }
  expect_hard(model, 0);
}

/// The 1 among these shifts is lost in a double, and also in a pair.
TYPED_TEST(BatchSkin, AZeroFromRoundingIsNoZero) {
  using T = TypeParam;
  Model<T> model(8, 5, 5);
  model.placement = identity<T, 4>();
  model.positions[0] = {};
  const std::array<T, 5> shifts{0x1p120, 0x1p60, 1, -0x1p60, -0x1p120};
  for (std::size_t i = 0; i < 5; ++i) {
    model.palette[i] = affine_compose_3d<T>({shifts[i], 0, 0}, {1, 1, 1}, {0, 0, 0, 1});
    model.joints[i] = static_cast<int>(i);
    model.weights[i] = 1;
  }
  EXPECT_EQ(model.single(0).position.x, T(0.2));
  expect_right(model);
}

TYPED_TEST(BatchSkin, ABoneThatIsNotFiniteMakesEveryVertexInvalid) {
  using T = TypeParam;
  Model<T> model(9, 4, 3);
  model.palette.resize(5, model.palette[0]);
  for (std::size_t i = 0; i < 96; ++i) {
    Model<T> spoilt = model;
    Mat4<T>& matrix = i < 80 ? spoilt.palette[i / 16] : spoilt.placement;
    matrix.rows[i / 4 % 4][i % 4] = i % 3 == 0 ? not_a_number<T> : -infinity<T>;
    EXPECT_EQ(spoilt.single(0).kind, Kind::invalid);
    expect_right(spoilt);
  }
}

TYPED_TEST(BatchSkin, RefusesSpansThatDoNotFitAndWritesNothing) {
  using T = TypeParam;
  std::vector<Model<T>> models(5, Model<T>(8, 4, 3));
  models[0].positions.pop_back();
  models[1].normals.pop_back();
  models[2].tangents.pop_back();
  models[3].weights.pop_back();
  models[4].weights.pop_back();
  models[4].joints.pop_back();

  std::vector<SkinnedVertex<T>> results(8, {Kind::none, {}, {}, {}, {}});
  for (const Model<T>& model : models) {
    EXPECT_EQ(model.skin(results), Kind::invalid);
    EXPECT_EQ(results.front().kind, Kind::none);
  }
}

}  // namespace
}  // namespace plumbline::testing
