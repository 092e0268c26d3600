#include <gtest/gtest.h>

#include <plumbline/operators.hpp>

namespace {

using Vec2 = plumbline::Vec2<float>;
using Vec3 = plumbline::Vec3<double>;
using Vec4 = plumbline::Vec4<double>;
using Quat = plumbline::Quat<double>;
using Mat3 = plumbline::Mat3<double>;

static_assert(Vec2{1, 2} + 2 * Vec2{3, 4} == Vec2{7, 10}, "operators work at compile time");

TEST(Operators, EqualityLooksAtEveryComponent) {
  for (const Vec4 other : {Vec4{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}) {
    EXPECT_NE(other, Vec4{});
  }
  EXPECT_EQ((Vec3{0, -0.0, 0}), Vec3{});
  EXPECT_NE((Mat3{{{}, {}, {0, 0, 1}}}), Mat3{});
}

TEST(Operators, VectorArithmetic) {
  Vec3 v{1, 2, 3};
  EXPECT_EQ(-v - v * 2 + v / 2, (Vec3{-2.5, -5, -7.5}));
  EXPECT_EQ((v += Vec3{1, 2, 5}), (Vec3{2, 4, 8}));
  EXPECT_EQ((v -= Vec3{1, 1, 1}), (Vec3{1, 3, 7}));
  EXPECT_EQ(v *= 4, (Vec3{4, 12, 28}));
  EXPECT_EQ(v /= 2, (Vec3{2, 6, 14}));
}

TEST(Operators, ProductsAndLengths) {
  EXPECT_EQ(dot(Vec4{1, 2, 3, 4}, Vec4{1, 10, 100, 1000}), 4321);
  EXPECT_EQ(cross(Vec2{1, 2}, Vec2{3, 4}), -2);
  EXPECT_EQ(cross(Vec3{1, 2, 3}, Vec3{-4, 5, 7}), (Vec3{-1, -19, 13}));
  EXPECT_EQ(length(Vec3{2, 3, 6}), 7);
  EXPECT_EQ(normalize(Vec2{3, -4}), (Vec2{0.6F, -0.8F}));
}

TEST(Operators, QuaternionsApplyTheRightFactorFirst) {
  Quat q{1, 2, 3, 4};
  EXPECT_EQ(q * conjugate(q), (Quat{0, 0, 0, 30}));
  EXPECT_EQ((q *= Quat{5, 6, 7, 8}), (Quat{24, 48, 48, -6}));

  const Quat cycle{0.5, 0.5, 0.5, 0.5};
  const Quat flip{1, 0, 0, 0};
  EXPECT_EQ((cycle * flip * Vec3{1, 2, 3}), (Vec3{-3, 1, -2}));
}

TEST(Operators, MatricesActOnColumns) {
  Mat3 m{{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}};
  EXPECT_EQ((m * Vec3{1, 0, 0}), (Vec3{1, 4, 7}));
  EXPECT_EQ((transpose(m) * Vec3{1, 0, 0}), (Vec3{1, 2, 3}));
  EXPECT_EQ((m *= Mat3{{{0, 1, 0}, {2, 0, 0}, {0, 0, 1}}}),
            (Mat3{{{4, 1, 3}, {10, 4, 6}, {16, 7, 9}}}));
  EXPECT_EQ((plumbline::identity<double, 4>() * Vec4{1, 2, 3, 4}), (Vec4{1, 2, 3, 4}));
}

}  // namespace
