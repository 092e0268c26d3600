#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Rays);

TYPED_TEST(Rays, TriangleOfEveryKind) {
  using T = TypeParam;
  const auto cast = [](Vec3<T> o, Vec3<T> d) {
    return ray_triangle_3d<T>(o, d, {0, 0, 0}, {3, 0, 0}, {0, 4, 0});
  };
  EXPECT_TRUE(is(cast({1, 1, 6}, {0, 0, -2}), Kind::point, {3, T{1} / 3, 0.25}));
  EXPECT_TRUE(is(cast({0, 1, -6}, {0, 0, 2}), Kind::point, {3, 0, 0.25}));
  EXPECT_TRUE(is(cast({0, 4, 0}, {1, 1, 1}), Kind::point, {0, 0, 1}));
  EXPECT_TRUE(is(cast({-least<T>, 1, 6}, {0, 0, -2}), Kind::none));
  EXPECT_TRUE(is(cast({1, 1, least<T>}, {0, 0, 1}), Kind::none));
  EXPECT_TRUE(is(cast({1, 1, 1}, {1, 0, 0}), Kind::none));
  EXPECT_TRUE(is(cast({9, 9, 0}, {1, 0, 0}), Kind::coplanar));
  EXPECT_TRUE(is(cast({1, 1, 1}, {0, 0, 0}), Kind::degenerate));
  EXPECT_TRUE(is(cast({1, 1, 1}, {0, 0, -least<T>}), Kind::out_of_range));
  EXPECT_TRUE(is(cast({1, 1, infinity<T>}, {0, 0, -1}), Kind::invalid));
  EXPECT_TRUE(
      is(ray_triangle_3d<T>({1, 1, 1}, {0, 0, -1}, {}, {1, 1, 0}, {2, 2, 0}), Kind::degenerate));
}

TYPED_TEST(Rays, NoRayLeavesAClosedMesh) {
  using T = TypeParam;
  Random random;
  const auto near = [&](T x, T y, T z) {
    const auto moved = [&](T value) { return static_cast<T>(value + random.real() / 8); };
    return Vec3<T>{moved(x), moved(y), moved(z)};
  };

  for (int round = 0; round < 500; ++round) {
    const std::array corners{near(1, 1, 1), near(1, -1, -1), near(-1, 1, -1), near(-1, -1, 1)};
    const Vec3<T> inside = near(0, 0, 0);
    const auto along = static_cast<T>(round % 4 == 0 ? 0 : std::fabs(random.real()));
    const Vec3<T> to_edge = corners[0] + (corners[1] - corners[0]) * along - inside;

    int hits = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const auto hit =
          ray_triangle_3d(inside, to_edge, corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]);
      hits += hit.kind == Kind::point ? 1 : 0;
    }
    ASSERT_GE(hits, 1) << round;
  }
}

TYPED_TEST(Rays, BoxIsClosed) {
  using T = TypeParam;
  const auto cast = [](Vec3<T> o, Vec3<T> d) { return ray_box_3d<T>(o, d, {0, 0, 0}, {1, 2, 3}); };
  EXPECT_TRUE(is(cast({2, 1, 1}, {-3, 0, 0}), Kind::hit, {T{1} / 3, T{2} / 3}));
  EXPECT_TRUE(is(cast({-1, 2, 0}, {1, -0.0, 0}), Kind::hit, {1, 2}));
  EXPECT_TRUE(is(cast({-1, 1, 1}, {1, 1, 0}), Kind::hit, {1, 1}));
  EXPECT_TRUE(is(cast({1, 1, 1}, {1, 0, 0}), Kind::hit, {0, 0}));
  EXPECT_TRUE(is(cast({-1, 2, 0}, {1, least<T>, 0}), Kind::none));
  EXPECT_TRUE(is(cast({2, 1, 1}, {1, 0, 0}), Kind::none));
  EXPECT_TRUE(is(cast({1, 1, 1}, {0, 0, 0}), Kind::degenerate));
  EXPECT_TRUE(is(ray_box_3d<T>({}, {1, 1, 1}, {2, 0, 0}, {1, 1, 1}), Kind::degenerate));
}

TYPED_TEST(Rays, SphereFromEverySide) {
  using T = TypeParam;
  const auto cast = [](Vec3<T> o, Vec3<T> d) { return ray_sphere_3d<T>(o, d, {0, 0, 0}, 5); };
  const double bound = bounds::ray_sphere_3d_ulps * epsilon<T>;
  EXPECT_TRUE(is_near(cast({3, 0, -8}, {0, 0, 2}), {2}, 2 * bound));
  EXPECT_TRUE(is_near(cast({3, 0, -2}, {0, 0, 2}), {3}, 3 * bound));
  EXPECT_TRUE(is_near(cast({3, 0, 2}, {0, 0, 2}), {1}, bound));
  EXPECT_TRUE(is(cast({3, 0, -4}, {0, 0, 1}), Kind::hit, {0}));
  EXPECT_TRUE(is(cast({5, 0, -8}, {0, 0, 1}), Kind::hit, {8}));
  EXPECT_TRUE(is(cast({5, least<T>, -8}, {0, 0, 1}), Kind::none));
  EXPECT_TRUE(is(cast({0, 0, 6}, {0, 0, 1}), Kind::none));
  EXPECT_TRUE(is(cast({6, 0, -largest<T>}, {0, 0, 1}), Kind::none));
  EXPECT_TRUE(is(cast({0, 0, -largest<T>}, {0, 0, 1}), Kind::hit, {largest<T>}));
  EXPECT_TRUE(is(cast({0, 0, -largest<T>}, {0, 0, 0.5}), Kind::out_of_range));
  EXPECT_TRUE(is(ray_sphere_3d<T>({}, {1, 0, 0}, {3, 0, 0}, -1), Kind::degenerate));
}

}  // namespace
}  // namespace plumbline::testing
