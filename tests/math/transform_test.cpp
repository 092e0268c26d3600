// Quaternions, matrices, curves and the operators on them.
#include <numbers>

#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

constexpr long double root_half = std::numbers::sqrt2_v<long double> / 2;

SCALAR_SUITE(Quaternion);
SCALAR_SUITE(Transform);
SCALAR_SUITE(Bezier);

TYPED_TEST(Quaternion, AxisOfAnyLengthAndAngleOfAnySize) {
  using T = TypeParam;
  for (const T scale : {T{1}, least<T>, largest<T> / 8}) {
    for (const T angle : {T{1}, T{-7}, largest<T>}) {
      const long double sine = std::sin(angle / 2.0L);
      EXPECT_TRUE(is_near(quat_from_axis_angle(Vec3<T>{2, -3, 6} * scale, angle),
                          {2 * sine / 7, -3 * sine / 7, 6 * sine / 7, std::cos(angle / 2.0L)},
                          bounds::quat_from_axis_angle_ulps * epsilon<T>));
    }
  }
  EXPECT_TRUE(is(quat_from_axis_angle<T>({0, -1, 0}, 0), Kind::ok, {0, 0, 0, 1}));
}

TYPED_TEST(Quaternion, NormalizeWhereTheSquareIsOutOfRange) {
  using T = TypeParam;
  for (const T scale : {T{1}, least<T>, largest<T> / 4}) {
    EXPECT_TRUE(is_near(quat_normalize(Quat<T>{1, -2, 2, 4} * scale), {0.2L, -0.4L, 0.4L, 0.8L},
                        bounds::quat_normalize_ulps * epsilon<T>));
  }
}

TYPED_TEST(Quaternion, SlerpTakesTheShorterArc) {
  using T = TypeParam;
  for (const T t : {0.0F, 0.25F, 1.0F, -3.0F}) {
    const long double angle = t * std::numbers::pi_v<long double> / 4;
    const double bound = bounds::quat_slerp_ulps * epsilon<T> * std::max<T>(1, std::fabs(t));
    for (const T scale : {T{1}, T{-1}, -least<T>, largest<T>}) {
      EXPECT_TRUE(is_near(quat_slerp<T>({0, 0, 0, 3}, {scale, 0, 0, scale}, t),
                          {std::sin(angle), 0, 0, std::cos(angle)}, bound));
    }
  }
}

TYPED_TEST(Quaternion, SlerpOfEqualOppositeAndPerpendicular) {
  using T = TypeParam;
  constexpr double bound = bounds::quat_slerp_ulps * epsilon<T>;
  const Quat<T> q{1, 2, 2, 4};
  EXPECT_TRUE(is_near(quat_slerp(q, q * 3, 0.5), {0.2L, 0.4L, 0.4L, 0.8L}, bound));
  EXPECT_TRUE(is_near(quat_slerp(q, -q, 0.5), {0.2L, 0.4L, 0.4L, 0.8L}, bound));
  EXPECT_TRUE(is_near(quat_slerp<T>({0, 0, 0, 1}, {-1, 0, 0, 0}, 1), {-1, 0, 0, 0}, bound));
  EXPECT_TRUE(is_near(quat_slerp<T>({0, 0, 0, 1}, {-1, 0, 0, -least<T>}, 1), {1, 0, 0, 0}, bound));
}

TYPED_TEST(Quaternion, BetweenEqualAndNearlyOpposite) {
  using T = TypeParam;
  constexpr double bound = bounds::quat_between_ulps * epsilon<T>;
  EXPECT_TRUE(is_near(quat_between<T>({least<T>, 0, 0}, {0, largest<T>, 0}),
                      {0, 0, root_half, root_half}, bound));
  EXPECT_TRUE(is(quat_between<T>({1, 2, 3}, {3, 6, 9}), Kind::ok, {0, 0, 0, 1}));
  EXPECT_TRUE(is_near(quat_between<T>({3, 4, 0}, {-3, -4, least<T>}), {0.8L, -0.6L, 0, 0}, bound));
}

TYPED_TEST(Quaternion, BetweenOppositeIsAHalfTurn) {
  using T = TypeParam;
  const auto [kind, q] = quat_between<T>({0, 0, 2}, {0, 0, -5});
  EXPECT_EQ(kind, Kind::ok);
  EXPECT_EQ(q.w, 0);
  EXPECT_EQ(q.z, 0);
  EXPECT_NEAR(length(q), 1, bounds::quat_between_ulps * epsilon<T>);
}

TYPED_TEST(Quaternion, MatrixOfAThirdTurnAndOfHalfTurns) {
  using T = TypeParam;
  const std::pair<Quat<T>, Mat3<T>> turns[] = {
      {{0.5, 0.5, 0.5, 0.5}, {{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}}},
      {{1, 0, 0, 0}, {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}},
      {{0, 1, 0, 0}, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}},
      {{0, 0, 1, 0}, {{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}}}};
  for (const auto& [q, matrix] : turns) {
    EXPECT_TRUE(quat_to_matrix(q) == matrix && quat_to_matrix(-q) == matrix);
    EXPECT_TRUE(is(quat_from_matrix(matrix), Kind::ok, {q.x, q.y, q.z, q.w}));
    EXPECT_TRUE((quat_rotate<T>(q, {1, 2, 3}) == matrix * Vec3<T>{1, 2, 3}));
  }
}

TYPED_TEST(Quaternion, FromAScaledMatrix) {
  using T = TypeParam;
  for (const T s : {T{1}, least<T>, std::ldexp(T{1}, std::ilogb(largest<T>) - 3)}) {
    const Mat3<T> matrix{{{3 * s, 4 * s, 0}, {-4 * s, 3 * s, 0}, {0, 0, 5 * s}}};
    EXPECT_TRUE(is_near(quat_from_matrix(matrix), {0, 0, -std::sqrt(0.2L), std::sqrt(0.8L)},
                        bounds::quat_from_matrix_ulps * epsilon<T>));
  }
}

TYPED_TEST(Quaternion, ZeroLengthAndMirrorsAreDegenerate) {
  using T = TypeParam;
  EXPECT_TRUE(is(quat_from_axis_angle<T>({}, 1), Kind::degenerate));
  EXPECT_TRUE(is(quat_normalize<T>({}), Kind::degenerate));
  EXPECT_TRUE(is(quat_slerp<T>({0, 0, 0, 1}, {}, 0), Kind::degenerate));
  EXPECT_TRUE(is(quat_between<T>({}, {1, 0, 0}), Kind::degenerate));
  EXPECT_TRUE(is(quat_from_matrix<T>({}), Kind::degenerate));
  EXPECT_TRUE(is(quat_from_matrix<T>({{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}), Kind::degenerate));
}

TYPED_TEST(Quaternion, NonFiniteInputIsInvalid) {
  using T = TypeParam;
  for (const T bad : {not_a_number<T>, infinity<T>}) {
    EXPECT_TRUE(is(quat_from_axis_angle<T>({}, bad), Kind::invalid));
    EXPECT_TRUE(is(quat_normalize<T>({0, 0, 0, bad}), Kind::invalid));
    EXPECT_TRUE(is(quat_slerp<T>({0, 0, 0, 1}, {1, 0, 0, 0}, bad), Kind::invalid));
    EXPECT_TRUE(is(quat_between<T>({1, 0, 0}, {0, bad, 0}), Kind::invalid));
    EXPECT_TRUE(is(quat_from_matrix<T>({{{1, 0, 0}, {0, 1, 0}, {0, 0, bad}}}), Kind::invalid));
  }
}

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

TYPED_TEST(Bezier, PointAndDerivativeInEachDimension) {
  using T = TypeParam;
  EXPECT_TRUE(is_near(bezier_cubic<T>(0, 64, 0, 128, 0.25), {29, 60}, 0));
  EXPECT_TRUE(is_near(bezier_cubic(Vec2<T>{0, 0}, {1, 0}, {2, 0}, {3, 1}, 2), {6, 8, 3, 12}, 0));
  EXPECT_TRUE(is_near(bezier_cubic(Vec3<T>{0, 8, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 8}, 0.5),
                      {1.5, 1, 1, 3, -6, 6}, 0));
}

TYPED_TEST(Bezier, EndsAreExactBesideHugeControlPoints) {
  using T = TypeParam;
  EXPECT_EQ(bezier_cubic<T>(least<T>, largest<T>, -largest<T>, 3, 0).point, least<T>);
  EXPECT_EQ(bezier_cubic<T>(3, largest<T>, -largest<T>, least<T>, 1).point, least<T>);
}

TYPED_TEST(Bezier, ConstantCurveStaysPut) {
  using T = TypeParam;
  for (const T p : {T{1} / 3, largest<T>, least<T>}) {
    for (int i = 0; i <= 100; ++i) {
      ASSERT_TRUE(is_near(bezier_cubic(p, p, p, p, T(i) / 100), {p, 0}, 0));
    }
  }
}

}  // namespace
}  // namespace plumbline::testing
