// Composed matrices, perspective divides and inverses.
#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Transform);

TYPED_TEST(Transform, ComposeScalesThenRotatesThenTranslates) {
  using T = TypeParam;
  const long double sine = std::sin(1.0L);
  const long double cosine = std::cos(1.0L);
  EXPECT_TRUE(is_near(affine_compose_2d<T>({5, 6}, {2, -3}, 1),
                      {2 * cosine, 3 * sine, 5, 2 * sine, -3 * cosine, 6, 0, 0, 1},
                      3 * bounds::affine_compose_2d_ulps * epsilon<T>));

  const Mat4<T> matrix = affine_compose_3d<T>({10, 20, 30}, {2, 3, 4}, {0.5, 0.5, 0.5, 0.5});
  EXPECT_TRUE((transform_3d<T>(matrix, {1, 1, 1, 1}) == Vec4<T>{14, 22, 33, 1}));
  EXPECT_TRUE((transform_3d<T>(matrix, {1, 1, 1, 0}) == Vec4<T>{4, 2, 3, 0}));
}

TYPED_TEST(Transform, AffineMatrixKeepsW) {
  using T = TypeParam;
  const Mat3<T> matrix{{{1, 2, largest<T>}, {3, 4, 5}, {0, 0, 1}}};
  EXPECT_TRUE((transform_2d<T>(matrix, {1, 10, 0}) == Vec3<T>{21, 43, 0}));
  EXPECT_EQ(transform_2d<T>(matrix, {1, 10, -least<T>}).z, -least<T>);
}

TYPED_TEST(Transform, PerspectiveDivideOfEveryKind) {
  using T = TypeParam;
  constexpr T tiny = least<T>;
  EXPECT_TRUE(is(perspective_divide_2d<T>({2 * tiny, 3 * tiny, tiny}), Kind::point, {2, 3}));
  EXPECT_TRUE(is(perspective_divide_3d<T>({1, 0, -6, -3}), Kind::point, {T{-1} / 3, 0, 2}));
  EXPECT_TRUE(is(perspective_divide_2d<T>({3 * tiny, -tiny, 2}), Kind::point, {2 * tiny, 0}));
  EXPECT_TRUE(is(perspective_divide_2d<T>({1, 2, -1}, 1), Kind::point, {-1, -2}));
  EXPECT_TRUE(is(perspective_divide_2d<T>({1, 2, -1}, 2), Kind::at_infinity));
  EXPECT_TRUE(is(perspective_divide_3d<T>({0, 0, 1, 0}), Kind::at_infinity));
  EXPECT_TRUE(is(perspective_divide_3d<T>({}), Kind::degenerate));
  EXPECT_TRUE(is(perspective_divide_3d<T>({0, 0, 1, tiny}), Kind::out_of_range));
  EXPECT_TRUE(is(perspective_divide_2d<T>({1, 2, not_a_number<T>}), Kind::invalid));
}

TYPED_TEST(Transform, InverseOfEveryKind) {
  using T = TypeParam;
  const auto with_corner = [](T x) {
    return matrix_inverse(Mat3<T>{{{1, 1, 0}, {1, x, 0}, {0, 0, -3}}});
  };
  constexpr T big = 1 / epsilon<T>;
  EXPECT_TRUE(
      is(with_corner(1 + epsilon<T>), Kind::ok, {big + 1, -big, 0, -big, big, 0, 0, 0, T{-1} / 3}));
  EXPECT_TRUE(is(with_corner(1), Kind::singular));
  EXPECT_TRUE(is(with_corner(infinity<T>), Kind::invalid));

  const auto with_scale = [](T x) {
    return matrix_inverse(Mat4<T>{{{0, x, 0, 6}, {1, 0, 0, 5}, {0, 0, 4, 2}, {0, 0, 0, 1}}});
  };
  EXPECT_TRUE(
      is(with_scale(3), Kind::ok, {0, 1, 0, -5, T{1} / 3, 0, 0, -2, 0, 0, 0.25, -0.5, 0, 0, 0, 1}));
  EXPECT_TRUE(is(with_scale(0), Kind::singular));
  EXPECT_TRUE(is(with_scale(least<T>), Kind::out_of_range));
}

}  // namespace
}  // namespace plumbline::testing
