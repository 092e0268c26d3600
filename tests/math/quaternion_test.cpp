#include <numbers>

#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

constexpr long double root_half = std::numbers::sqrt2_v<long double> / 2;

SCALAR_SUITE(Quaternion);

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

}  // namespace
}  // namespace plumbline::testing
