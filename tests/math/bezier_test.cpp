#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Bezier);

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
