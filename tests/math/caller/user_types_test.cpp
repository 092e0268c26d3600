// Calls with lists, and with other people's types. The build compiles this file as C++17 and as
// C++20, and links both into one program.

#include <gtest/gtest.h>

#include <plumbline/glm.hpp>
#include <vector>

// Eigen is slow to compile, and has no code of ours that depends on the standard.
#ifndef PLUMBLINE_CXX20
#include <plumbline/eigen.hpp>
#endif

#include "tests/math/record.hpp"

static_assert(__cplusplus / 100 == 2000 + STANDARD, "The library forced another standard.");

namespace {

/// As in a physics engine: four lanes, of which the last is spare, behind accessors.
class alignas(16) Padded {
 public:
  Padded(float x, float y, float z) : lanes_{x, y, z, z} {}
  [[nodiscard]] float at(std::size_t i) const { return lanes_[i]; }

 private:
  std::array<float, 4> lanes_;
};

struct WFirst {
  double w, x, y, z;
};

struct WLast {
  float x, y, z, w;
};

struct ZBeforeY {
  float x, z, y;
};

struct Undeclared {
  float x, y, z;
};

/// It must not be found through the arguments.
template <class... Any>
void quat_normalize(const Any&...) = delete;

}  // namespace

template <>
struct plumbline::UserType<Padded> {
  static Vec3<float> read(const Padded& v) { return {v.at(0), v.at(1), v.at(2)}; }
  static Padded make(Vec3<float> v) { return {v.x, v.y, v.z}; }
};

template <>
struct plumbline::UserType<WFirst> : plumbline::ByMembers<WFirst, plumbline::Quat> {};

template <>
struct plumbline::UserType<WLast> : plumbline::ByMembers<WLast, plumbline::Quat> {};

template <>
struct plumbline::UserType<ZBeforeY> : plumbline::ByMembers<ZBeforeY, plumbline::Vec3> {};

namespace plumbline::testing {
namespace {

#ifdef PLUMBLINE_CXX20
#define TEST_IN_THIS_STANDARD(name) TEST(UserTypesInCxx20, name)
static_assert(std::is_same_v<SpanOf<int>, std::span<int>>);
static_assert(Scalar<float> && Integer<std::int64_t> && ChainPoint<Vec2<float>> && !Scalar<int>);
#else
#define TEST_IN_THIS_STANDARD(name) TEST(UserTypesInCxx17, name)
#endif

using V2 = Vec2<float>;
using V3 = Vec3<float>;

// The value types are still plain, and a function's name with its type still means one function.
static_assert(std::is_aggregate_v<V3> && std::is_trivial_v<Mat4<double>> && sizeof(V3) == 12);
static_assert(std::is_same_v<decltype(&orient_2d<float>), int (*)(V2, V2, V2) noexcept>);
static_assert(V2{1, 2} != V2{1, 3} && identity<float, 3>() != Mat3<float>{});

template <class... Arguments>
constexpr auto takes(int) -> decltype(void(quat_between(std::declval<Arguments>()...)), true) {
  return true;
}

template <class... Arguments>
constexpr bool takes(long) {
  return false;
}

// No number is narrowed or widened, and no shape is taken for another.
static_assert(takes<glm::vec3, Padded>(0) && takes<V3, glm::vec3&>(0));
static_assert(!takes<glm::vec3, glm::dvec3>(0) && !takes<glm::vec4, glm::vec4>(0));
static_assert(!takes<glm::ivec3, glm::ivec3>(0) && !takes<Undeclared, glm::vec3>(0));
static_assert(std::is_convertible_v<V3, glm::vec3> && !std::is_convertible_v<V3, Undeclared>);
static_assert(std::is_convertible_v<const V3&, const glm::vec3&>);
static_assert(!std::is_constructible_v<glm::vec3, Vec3<double>>);
static_assert(!std::is_convertible_v<Vec4<float>, glm::quat>);
static_assert(!std::is_convertible_v<Quat<float>, glm::vec4>);

static_assert(detail::is_usable_in_place<glm::vec3> && detail::is_usable_in_place<glm::dvec4>);
static_assert(!detail::is_usable_in_place<Padded> && !detail::is_usable_in_place<glm::mat4>);
static_assert(!detail::is_usable_in_place<WFirst> && !detail::is_usable_in_place<ZBeforeY>);

// Results go only into a list that can be written and that outlives the call.
static_assert(!std::is_convertible_v<const std::vector<V2>&, SpanOf<V2>>);
static_assert(!std::is_convertible_v<std::vector<V2>, SpanOf<V2>>);
static_assert(std::is_convertible_v<std::vector<V2>, SpanOf<const V2>>);

constexpr WFirst product = quat_multiply(WFirst{0, 1, 0, 0}, WFirst{0, 0, 1, 0});
static_assert(product.z == 1 && product.w == 0);

template <class A, class B>
void expect_same(const A& got, const B& expected) {
  EXPECT_EQ(record(got).kinds, record(expected).kinds);
  EXPECT_EQ(record(got).numbers, record(expected).numbers);
}

void expect_near(glm::vec3 got, glm::vec3 expected) { EXPECT_LT(distance(got, expected), 1e-5F); }

TEST_IN_THIS_STANDARD(GlmAgreesOnWhatTheNumbersMean) {
  const glm::vec3 v(1, 2, 3);
  const glm::quat a = glm::angleAxis(0.3F, normalize(glm::vec3(2, -1, 5)));
  const glm::quat b = glm::angleAxis(1.9F, normalize(glm::vec3(1, 7, 3)));
  const glm::quat q = quat_slerp(a, b, 0.25F).q;
  expect_near(q * v, slerp(a, b, 0.25F) * v);
  expect_near(quat_rotate(a, v), a * v);

  const glm::mat3 turn = quat_to_matrix(a);
  expect_near(turn * v, a * v);
  expect_near(glm::quat(quat_from_matrix(mat3_cast(b)).q) * v, b * v);

  glm::mat4 placement(1);
  placement = affine_compose_3d(glm::vec3(4, 5, 6), glm::vec3(2), a);
  expect_near(placement * glm::vec4(v, 1), 2.0F * (a * v) + glm::vec3(4, 5, 6));
  expect_near(affine_decompose_3d(placement).translation, {4, 5, 6});
  EXPECT_EQ(orient_2d(glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(0, 1)), 1);
}

TEST_IN_THIS_STANDARD(OrderAndPaddingDoNotMatterForSingleValues) {
  const WFirst q = plumbline::quat_normalize(WFirst{0, 0, 2, 0}).q;
  EXPECT_TRUE(q.w == 0 && q.x == 0 && q.y == 1 && q.z == 0);

  const Padded foot =
      closest_point_segment_3d(Padded(1, 2, 3), ZBeforeY{0, 7, 0}, V3{0, 5, 7}).point;
  expect_same(adapted(foot), V3{0, 2, 7});

  const std::array<Padded, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const std::array<Padded, 3> points{{{4, 0, 0}, {0, 5, 0}, {0, 0, 6}}};
  expect_same(three_planes_points(axes, points).point, V3{4, 5, 6});
  EXPECT_TRUE(box_box_3d(Padded(0, 0, 0), axes, Padded(2, 0, 0), axes));
  EXPECT_FALSE(box_box_3d(Padded(0, 0, 0), axes, Padded(3, 0, 0), axes));
}

TEST_IN_THIS_STANDARD(RingsCountByTheEvenOddRule) {
  const auto square = [](float low, float high) {
    return std::vector<glm::vec2>{{low, low}, {high, low}, {high, high}, {low, high}};
  };
  const auto outline = square(0, 9);
  const auto hole = square(2, 7);
  auto island = square(4, 5);
  const std::vector<SpanOf<const V2>> holes{adapted(hole), adapted(island)};
  const auto at = [&](float x) { return point_in_polygon_2d(outline, glm::vec2(x, 4.5F), holes); };

  EXPECT_EQ((std::array{at(-1), at(0), at(1), at(2), at(3), at(4), at(4.5F)}),
            (std::array{Kind::outside, Kind::boundary, Kind::inside, Kind::boundary, Kind::outside,
                        Kind::boundary, Kind::inside}));
  island[1].x = std::numeric_limits<float>::infinity();
  EXPECT_EQ(at(0), Kind::invalid);
}

TEST_IN_THIS_STANDARD(ListsAreReadAndWrittenInPlace) {
  std::vector<glm::vec2> points{{2, 2}, {0, 0}, {1, 1}, {2, 0}, {0, 2}};
  points.resize(convex_hull_2d(points, points).count);
  EXPECT_EQ(points, (std::vector<glm::vec2>{{0, 0}, {2, 0}, {2, 2}, {0, 2}}));
  EXPECT_EQ(polygon_area_2d(points).area, 4);

  const glm::vec3 ends[]{{0, 0, 0}, {1, 2, 3}};
  const Kdop<float> box = kdop_fit(ends, 6);
  EXPECT_EQ(kdop_corners(box.min, box.max).corners.size(), 8U);
  const std::vector<Plane<float>> planes{{{1, 0, 0}, -1}, {{0, 1, 0}, -2}, {{0, 0, 1}, -3}};
  expect_same(polytope_corners(planes).corners, std::array{V3{1, 2, 3}});

  const std::array<glm::vec3, 3> arm{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}};
  std::array<glm::vec3, 3> posed{};
  EXPECT_EQ(fabrik(arm, glm::vec3(1, 1, 0), 32, 1e-5F, posed).kind, Kind::reached);
  expect_near(posed[2], {1, 1, 0});
  EXPECT_EQ(fabrik(arm[0], std::vector{1.0F, 2.0F}, glm::vec3(0, 9, 0), 32, 0.0F, posed).kind,
            Kind::too_far);
  expect_near(posed[2], {0, 3, 0});
}

/// One element is enough to show that each list reaches its own parameter.
template <class Result, class Batch, class... Inputs>
Result of_one(Batch in_batch, const Inputs&... inputs) {
  std::array<Result, 1> results{};
  EXPECT_EQ(in_batch(std::array{inputs}..., results), Kind::ok);
  return results[0];
}

#define EXPECT_BATCH_IS_SINGLE(function, ...)                                          \
  expect_same(of_one<decltype(function(__VA_ARGS__))>(                                 \
                  [](auto&&... all) { return batch::function(all...); }, __VA_ARGS__), \
              function(__VA_ARGS__))

TEST_IN_THIS_STANDARD(GeometryBatchesGiveTheSingleResults) {
  const glm::vec2 a(0, 0), b(4, 3), c(1, 2), d(3, -1);
  const glm::dvec3 e(0, 1, 0), f(4, 3, 1), g(1, 2, 5), h(3, -1, 2);
  EXPECT_BATCH_IS_SINGLE(segment_intersect_2d, a, b, c, d);
  EXPECT_BATCH_IS_SINGLE(line_intersect_2d, a, b, c, d);
  EXPECT_BATCH_IS_SINGLE(line_closest_3d, e, f, g, h);
  EXPECT_BATCH_IS_SINGLE(segment_closest_3d, e, f, g, h);
  const auto plane = [](glm::dvec3 normal) { return Plane<double>{adapted(normal), 1}; };
  EXPECT_BATCH_IS_SINGLE(three_planes, plane(e), plane(f), plane(g));

  using Points = std::vector<glm::vec2>;
  std::vector<std::uint8_t> hits(2);
  EXPECT_EQ(batch::segment_test_2d(a, b, Points{c, c}, Points{d, c}, hits), Kind::ok);
  EXPECT_EQ(hits, (std::vector<std::uint8_t>{1, 0}));
  EXPECT_EQ(batch::segment_test_2d(Points{a, a}, Points{d, b}, Points{c, c}, Points{b, d}, hits),
            Kind::ok);
  EXPECT_EQ(hits, (std::vector<std::uint8_t>{0, 1}));
}

TEST_IN_THIS_STANDARD(RayBatchesGiveTheSingleResults) {
  const glm::vec3 o(1, 2, -5), d(0, 0, 2), a(0, 0, 0), b(8, 0, 0), c(0, 4, 4);
  std::array<TriangleHit<float>, 1> triangles{};
  EXPECT_EQ(batch::ray_triangle_3d(o, d, std::array{a}, std::array{b}, std::array{c}, triangles),
            Kind::ok);
  expect_same(triangles[0], ray_triangle_3d(o, d, a, b, c));

  std::array<BoxHit<float>, 1> boxes{};
  EXPECT_EQ(batch::ray_box_3d(o, d, std::array{a}, std::array{b + c}, boxes), Kind::ok);
  expect_same(boxes[0], ray_box_3d(o, d, a, b + c));

  std::array<SphereHit<float>, 1> spheres{};
  EXPECT_EQ(batch::ray_sphere_3d(o, d, std::array{a}, std::array{3.0F}, spheres), Kind::ok);
  expect_same(spheres[0], ray_sphere_3d(o, d, a, 3.0F));
}

TEST_IN_THIS_STANDARD(PoseBatchesGiveTheSingleResults) {
  const WLast from{0, 0, 0, 1}, to{0, 0.6F, 0, 0.8F};
  EXPECT_BATCH_IS_SINGLE(quat_slerp, from, to, 0.25F);
  EXPECT_BATCH_IS_SINGLE(affine_compose_3d, glm::vec3(1, 2, 3), glm::vec3(4, 5, 6), to);

  std::array<QuatResult<float>, 1> turns{};
  EXPECT_EQ(batch::quat_slerp(std::array{from}, std::array{to}, 0.25F, turns), Kind::ok);
  expect_same(turns[0], quat_slerp(from, to, 0.25F));
  EXPECT_EQ(batch::quat_normalize(std::array{WLast{0, 4, 0, 0}}, turns), Kind::ok);
  expect_same(turns[0].q, Quat<float>{0, 1, 0, 0});
}

TEST_IN_THIS_STANDARD(MeshesGiveTheSingleResults) {
  const glm::mat4 placement = affine_compose_3d<float>({1, 2, 3}, {2, 2, 2}, {1, 0, 0, 0});
  const std::array<Mat4<float>, 1> locals{adapted(placement)};
  std::array<Mat4<float>, 1> palette{};
  EXPECT_EQ(skin_palette(locals, {{-1}}, std::array{identity<float, 4>()}, palette), Kind::ok);
  expect_same(palette, locals);

  std::vector<glm::vec3> positions{{4, 5, 6}};
  const std::vector<glm::vec3> normals{{0, 0, 1}};
  std::vector<glm::vec4> tangents{{1, 0, 0, 1}};
  const std::array joints{0};
  const std::array weights{1.0F};
  std::vector<SkinnedVertex<float>> skinned(1);
  EXPECT_EQ(batch::skin_vertex(positions, normals, tangents, joints, weights, palette, placement,
                               skinned),
            Kind::ok);
  expect_near(skinned[0].position, placement * placement * glm::vec4(4, 5, 6, 1));
  expect_same(skinned[0], skin_vertex(positions[0], normals[0], tangents[0], joints, weights,
                                      palette, placement));

  EXPECT_EQ(batch::transform_3d(placement, tangents, tangents), Kind::ok);
  EXPECT_EQ(tangents[0], glm::vec4(3, 2, 3, 1));
  EXPECT_EQ(batch::transform_2d(glm::mat3(placement), positions, positions), Kind::ok);
  EXPECT_EQ(positions[0], glm::vec3(8, -10, -12));
}

#ifndef PLUMBLINE_CXX20
using Eigen::Vector3d;

static_assert(takes<Vector3d, Eigen::RowVector3d>(0) && !takes<Vector3d, Eigen::Vector3f>(0));
static_assert(!takes<Eigen::VectorXd, Eigen::VectorXd>(0));
static_assert(!std::is_convertible_v<Vec3<double>, Eigen::Vector3f>);
static_assert(detail::is_usable_in_place<Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>);
static_assert(!detail::is_usable_in_place<Eigen::Matrix4f>);
static_assert(!detail::is_usable_in_place<Eigen::Map<Eigen::Vector2d>>);

// Each of these has data() and size(). A row of skinning weights was once read down its column.
static_assert(!std::is_convertible_v<Eigen::MatrixXf::RowXpr, SpanOf<const float>>);
static_assert(!std::is_convertible_v<const Eigen::MatrixXi::RowXpr&, SpanOf<const int>>);
static_assert(!std::is_convertible_v<Eigen::MatrixXf&, SpanOf<const float>>);
static_assert(!std::is_convertible_v<Eigen::Map<Eigen::VectorXf, 0, Eigen::InnerStride<2>>,
                                     SpanOf<const float>>);
static_assert(std::is_convertible_v<Eigen::MatrixXf::ColXpr, SpanOf<const float>>);
static_assert(std::is_convertible_v<const Eigen::VectorXf&, SpanOf<const float>>);

TEST_IN_THIS_STANDARD(EigenAgreesOnWhatTheNumbersMean) {
  const Vector3d v(1, 2, 3);
  const Eigen::Quaterniond a(Eigen::AngleAxisd(0.3, v.normalized()));
  const Eigen::Quaterniond q = quat_from_axis_angle(v, 0.3).q;
  EXPECT_TRUE(q.isApprox(a));
  expect_same(adapted(Eigen::Map<const Eigen::Quaterniond>(a.coeffs().data())), adapted(a));
  expect_same(adapted(std::array{a}), std::array{adapted(a)});

  Eigen::Matrix3d turn;
  turn = quat_to_matrix(a);
  EXPECT_TRUE(turn.isApprox(a.toRotationMatrix()));
  const Eigen::Matrix3d inverse = matrix_inverse(turn).matrix;
  EXPECT_TRUE(inverse.isApprox(turn.transpose()));
  expect_same(adapted(turn.transpose()), transpose(adapted(turn)));

  const std::array planes{Eigen::Hyperplane<double, 3>(Vector3d(0, 0, 1), -2.0)};
  EXPECT_EQ(Vector3d(plane_point(planes[0]).point), Vector3d(0, 0, 2));
  const Eigen::Hyperplane<double, 3> back = adapted(planes)[0];
  EXPECT_EQ(back.offset(), -2);
}

TEST_IN_THIS_STANDARD(EigenExpressionsAreEvaluated) {
  const Eigen::Vector4d v(1, 2, 3, 4);
  const Eigen::Matrix3d twice = 2 * Eigen::Matrix3d::Identity();
  const Vector3d foot = closest_point_segment_3d(v.head<3>() + Vector3d::UnitX(), Vector3d::Zero(),
                                                 twice * twice.col(0))
                            .point;
  EXPECT_EQ(foot, Vector3d(2, 0, 0));

  const std::vector<Eigen::Vector2d> triangle{{0, 0}, {4, 0}, {0, 3}};
  EXPECT_EQ(polygon_area_2d(triangle).area, 6);
}
#endif

}  // namespace
}  // namespace plumbline::testing
