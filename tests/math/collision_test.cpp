#include <plumbline/math.hpp>

#include "tests/math/support.hpp"

namespace plumbline::testing::collision {
namespace {

SCALAR_SUITE(Incircle);
SCALAR_SUITE(Insphere);
SCALAR_SUITE(TriangleTriangle);
SCALAR_SUITE(TriangleBox);
SCALAR_SUITE(BoxBox);

template <class T>
using Three = std::array<Vec3<T>, 3>;

template <class T>
T above(T x) {
  return std::nextafter(x, infinity<T>);
}

template <class T>
T below(T x) {
  return std::nextafter(x, -infinity<T>);
}

/// Units in which whole numbers up to 16 are subnormal, ordinary, or near overflow.
template <class T>
std::array<T, 3> units() {
  return {least<T>, 1, std::ldexp(T{1}, std::numeric_limits<T>::max_exponent - 5)};
}

/// Expects `right` of `test(numbers)`, and 0 or false if any one number is not finite.
template <class T, std::size_t N, class Test>
void expect_refusals(const std::array<T, N>& numbers, int right, Test test) {
  EXPECT_EQ(static_cast<int>(test(numbers)), right);
  for (std::size_t i = 0; i < N; ++i) {
    for (const T bad : {not_a_number<T>, infinity<T>, -infinity<T>}) {
      std::array spoiled = numbers;
      spoiled[i] = bad;
      EXPECT_EQ(static_cast<int>(test(spoiled)), 0) << "number " << i << " is " << bad;
    }
  }
}

template <class T, std::size_t N>
Vec3<T> point(const std::array<T, N>& numbers, std::size_t i) {
  return {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
}

TYPED_TEST(Incircle, InsideOnAndOutsideAtEveryScale) {
  using T = TypeParam;
  for (const T k : units<T>()) {
    const Vec2<T> a{5 * k, 0};
    const Vec2<T> b{3 * k, 4 * k};
    const Vec2<T> c{-4 * k, 3 * k};
    EXPECT_EQ(incircle_2d<T>(a, b, c, {0, above(-5 * k)}), 1);
    EXPECT_EQ(incircle_2d<T>(a, b, c, {0, -5 * k}), 0);
    EXPECT_EQ(incircle_2d<T>(a, b, c, {0, below(-5 * k)}), -1);
    EXPECT_EQ(incircle_2d<T>(b, a, c, {0, 0}), -1);
  }
}

TYPED_TEST(Incircle, TheCornersOfAnyRectangleAreOnACircle) {
  using T = TypeParam;
  for (const T x : {T(0.1), least<T>, -largest<T>}) {
    const T y = T(0.7);
    EXPECT_EQ(incircle_2d<T>({x, y}, {3, y}, {3, 9}, {x, 9}), 0);
    EXPECT_EQ(incircle_2d<T>({x, y}, {3, y}, {3, 9}, {x, below<T>(9)}), 1);
  }
}

TYPED_TEST(Incircle, AStepAlongTheTangentLeavesTheCircle) {
  using T = TypeParam;
  EXPECT_EQ(incircle_2d<T>({1, 0}, {0, 1}, {-1, 0}, {least<T>, -1}), -1);
}

TYPED_TEST(Incircle, CollinearAndEqualPoints) {
  using T = TypeParam;
  EXPECT_EQ(incircle_2d<T>({0, 0}, {1, 0}, {2, 0}, {7, 1}), 1);
  EXPECT_EQ(incircle_2d<T>({0, 0}, {1, 0}, {2, 0}, {7, -1}), -1);
  EXPECT_EQ(incircle_2d<T>({0, 0}, {1, 1}, {2, 2}, {7, 7}), 0);

  const Vec2<T> a{T(0.1), T(0.3)};
  EXPECT_EQ(incircle_2d<T>(a, {5, 1}, a, {2, 7}), 0);
}

TYPED_TEST(Incircle, InputThatIsNotFinite) {
  using T = TypeParam;
  expect_refusals(std::array<T, 8>{1, 0, 0, 1, -1, 0, 0, 0}, 1, [](const auto& x) {
    return incircle_2d<T>({x[0], x[1]}, {x[2], x[3]}, {x[4], x[5]}, {x[6], x[7]});
  });
}

template <class T>
void expect_exact_on_the_widest_square() {
  constexpr T low = std::numeric_limits<T>::min();
  constexpr T high = std::numeric_limits<T>::max();
  const auto with = [&](Vec2<T> d) {
    return incircle_2d<T>({low, low}, {high, low}, {high, high}, d);
  };
  EXPECT_EQ(with({low, high}), 0);
  EXPECT_EQ(with({low + 1, high}), 1);
  EXPECT_EQ(with({0, 0}), 1);
  EXPECT_EQ(incircle_2d<T>({low + 1, low}, {high, low}, {high, high}, {low, high}), -1);
}

TEST(IntegerIncircle, TheWholeRange) {
  expect_exact_on_the_widest_square<std::int32_t>();
  expect_exact_on_the_widest_square<std::int64_t>();
}

TYPED_TEST(Insphere, InsideOnAndOutsideAtEveryScale) {
  using T = TypeParam;
  for (const T k : units<T>()) {
    const Vec3<T> a{0, 0, 3 * k};
    const Vec3<T> b{-2 * k, -2 * k, -k};
    const Vec3<T> c{0, 3 * k, 0};
    const Vec3<T> d{3 * k, 0, 0};
    ASSERT_EQ(orient_3d(a, b, c, d), 1);
    EXPECT_EQ(insphere_3d<T>(a, b, c, d, {k, 2 * k, below(2 * k)}), 1);
    EXPECT_EQ(insphere_3d<T>(a, b, c, d, {k, 2 * k, 2 * k}), 0);
    EXPECT_EQ(insphere_3d<T>(a, b, c, d, {k, 2 * k, above(2 * k)}), -1);
    EXPECT_EQ(insphere_3d<T>(b, a, c, d, {0, 0, 0}), -1);
  }
}

TYPED_TEST(Insphere, TheCornersOfAnyBoxAreOnASphere) {
  using T = TypeParam;
  for (const T x : {T(0.1), least<T>, -largest<T>}) {
    const T y = T(0.7);
    const auto with = [&](Vec3<T> e) {
      return insphere_3d<T>({x, y, 1}, {3, y, 1}, {x, 9, 1}, {x, y, 5}, e);
    };
    EXPECT_EQ(with({3, 9, 5}), 0);
    EXPECT_EQ(with({3, 9, below<T>(5)}), 1);
  }
}

TYPED_TEST(Insphere, FivePointsInAPlaneOrFourOnACircle) {
  using T = TypeParam;
  EXPECT_EQ(insphere_3d<T>({0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {3, 4, 7}, {-2, 5, 3}), 0);
  EXPECT_EQ(insphere_3d<T>({5, 0, 1}, {3, 4, 1}, {-4, 3, 1}, {0, -5, 1}, {T(0.1), 7, T(0.3)}), 0);
}

TYPED_TEST(Insphere, InputThatIsNotFinite) {
  using T = TypeParam;
  expect_refusals(std::array<T, 15>{0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 4, 1, 1, 1}, 1, [](auto x) {
    return insphere_3d(point(x, 0), point(x, 1), point(x, 2), point(x, 3), point(x, 4));
  });
}

/// The answer, which must be the same for every order of the corners and of the triangles.
template <class T>
bool triangles_meet(const Three<T>& one, const Three<T>& two) {
  const bool hit = triangle_triangle_3d(one[0], one[1], one[2], two[0], two[1], two[2]);
  for (std::size_t i = 0; i < 36; ++i) {
    const auto ordered = [](const Three<T>& t, std::size_t n) {
      return Three<T>{t[n % 3], t[(n + 1 + n / 3) % 3], t[(n + 2 - n / 3) % 3]};
    };
    const Three<T> p = ordered(one, i % 6);
    const Three<T> q = ordered(two, i / 6);
    EXPECT_EQ(triangle_triangle_3d(p[0], p[1], p[2], q[0], q[1], q[2]), hit) << i;
    EXPECT_EQ(triangle_triangle_3d(q[0], q[1], q[2], p[0], p[1], p[2]), hit) << i;
  }
  return hit;
}

/// In the plane x + y + z = 6 k.
template <class T>
Three<T> slope(T k = 1) {
  return {{{6 * k, 0, 0}, {0, 6 * k, 0}, {0, 0, 6 * k}}};
}

TYPED_TEST(TriangleTriangle, ACornerOnAFaceAtEveryScale) {
  using T = TypeParam;
  for (const T k : units<T>()) {
    const auto with = [&](T z) {
      return triangles_meet<T>(slope(k), {{{k, 2 * k, z}, {4 * k, 4 * k, k}, {k, 5 * k, 5 * k}}});
    };
    EXPECT_TRUE(with(below(3 * k)));
    EXPECT_TRUE(with(3 * k));
    EXPECT_FALSE(with(above(3 * k)));
  }
}

TYPED_TEST(TriangleTriangle, AnEdgeAcrossAnEdge) {
  using T = TypeParam;
  const auto with = [](T y) {
    return triangles_meet<T>(slope<T>(), {{{2, y, -1}, {4, 4, 1}, {9, 9, -1}}});
  };
  EXPECT_TRUE(with(below<T>(2)));
  EXPECT_TRUE(with(2));
  EXPECT_FALSE(with(above<T>(2)));
}

TYPED_TEST(TriangleTriangle, ParallelEdges) {
  using T = TypeParam;
  const auto with = [](T x) {
    return triangles_meet<T>(slope<T>(), {{{x, 6 - x, 0}, {9, -3, 0}, {1, 1, 9}}});
  };
  EXPECT_TRUE(with(5));
  EXPECT_TRUE(with(6));
  EXPECT_FALSE(with(above<T>(6)));
}

TYPED_TEST(TriangleTriangle, CoplanarStarContainmentAndGap) {
  using T = TypeParam;
  EXPECT_TRUE(triangles_meet<T>(slope<T>(), {{{-2, 4, 4}, {4, -2, 4}, {4, 4, -2}}}));
  EXPECT_TRUE(triangles_meet<T>(slope<T>(), {{{4, 1, 1}, {1, 4, 1}, {1, 1, 4}}}));

  const auto with = [](T x) {
    return triangles_meet<T>({{{0, 0, 1}, {4, 0, 1}, {0, 4, 1}}},
                             {{{x, 2, 1}, {5, 1, 1}, {3, 5, 1}}});
  };
  EXPECT_TRUE(with(2));
  EXPECT_FALSE(with(above<T>(2)));
}

TYPED_TEST(TriangleTriangle, ASegmentOrAPointAgainstATriangle) {
  using T = TypeParam;
  EXPECT_TRUE(triangles_meet<T>(slope<T>(), {{{0, 0, 0}, {1, 1, 1}, {3, 3, 3}}}));
  EXPECT_TRUE(triangles_meet<T>(slope<T>(), {{{3, 3, -1}, {3, 3, -1}, {3, 3, 1}}}));
  EXPECT_FALSE(triangles_meet<T>(slope<T>(), {{{3, 4, -2}, {3, 4, -1}, {3, 4, 1}}}));
  EXPECT_TRUE(triangles_meet<T>(slope<T>(), {{{-1, 4, 3}, {4, -1, 3}, {4, -1, 3}}}));

  const Vec3<T> on{1, 2, 3};
  const Vec3<T> off{1, 2, above<T>(3)};
  EXPECT_TRUE(triangles_meet<T>(slope<T>(), {on, on, on}));
  EXPECT_FALSE(triangles_meet<T>(slope<T>(), {off, off, off}));
}

TYPED_TEST(TriangleTriangle, TwoSegments) {
  using T = TypeParam;
  const Three<T> diagonal{{{0, 0, 0}, {0, 0, 0}, {4, 4, 4}}};
  EXPECT_TRUE(triangles_meet<T>(diagonal, {{{0, 4, 1}, {4, 0, 3}, {4, 0, 3}}}));
  EXPECT_FALSE(triangles_meet<T>(diagonal, {{{0, 4, 1}, {4, 0, above<T>(3)}, {0, 4, 1}}}));
  EXPECT_TRUE(triangles_meet<T>(diagonal, {{{3, 3, 3}, {5, 5, 5}, {6, 6, 6}}}));
  EXPECT_FALSE(triangles_meet<T>(diagonal, {{{7, 7, 7}, {5, 5, 5}, {6, 6, 6}}}));
}

TYPED_TEST(TriangleTriangle, InputThatIsNotFinite) {
  using T = TypeParam;
  const auto test = [](auto x) {
    return triangle_triangle_3d(point(x, 0), point(x, 1), point(x, 2), point(x, 3), point(x, 4),
                                point(x, 5));
  };
  using Numbers = std::array<T, 18>;
  expect_refusals(Numbers{6, 0, 0, 0, 6, 0, 0, 0, 6, 0, 0, 0, 3, 3, 3, 3, 4, 3}, 1, test);
  expect_refusals(Numbers{6, 0, 0, 0, 6, 0, 0, 0, 6, 6, 0, 0, 3, 3, 3, 3, 4, 3}, 1, test);
  expect_refusals(Numbers{0, 0, 0, 9, 0, 0, 0, 9, 0, 1, 1, 0, 2, 1, 0, 1, 2, 0}, 1, test);
}

template <class T>
bool meets_box(const Three<T>& t, Vec3<T> min, Vec3<T> max) {
  const bool hit = triangle_box_3d(t[0], t[1], t[2], min, max);
  EXPECT_EQ(triangle_box_3d(t[1], t[2], t[0], min, max), hit);
  EXPECT_EQ(triangle_box_3d(t[1], t[0], t[2], min, max), hit);
  return hit;
}

TYPED_TEST(TriangleBox, AFaceOnACornerAtEveryScale) {
  using T = TypeParam;
  for (const T k : units<T>()) {
    EXPECT_TRUE(meets_box<T>(slope(k), {0, 0, 0}, {k, 2 * k, 3 * k}));
    EXPECT_FALSE(meets_box<T>(slope(k), {0, 0, 0}, {k, 2 * k, below(3 * k)}));
    EXPECT_FALSE(meets_box<T>(slope(k), {k, 2 * k, above(3 * k)}, {4 * k, 4 * k, 4 * k}));
  }
}

TYPED_TEST(TriangleBox, AnEdgeAcrossAnEdge) {
  using T = TypeParam;
  EXPECT_TRUE(meets_box<T>(slope<T>(), {3, 3, -5}, {5, 5, 5}));
  EXPECT_FALSE(meets_box<T>(slope<T>(), {3, above<T>(3), -5}, {5, 5, 5}));
}

TYPED_TEST(TriangleBox, InThePlaneOfAFace) {
  using T = TypeParam;
  const Three<T> floor{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}};
  EXPECT_TRUE(meets_box<T>(floor, {2, 2, 0}, {3, 3, 1}));
  EXPECT_FALSE(meets_box<T>(floor, {2, above<T>(2), 0}, {3, 3, 1}));
  EXPECT_FALSE(meets_box<T>(floor, {1, 1, least<T>}, {3, 3, 1}));
}

TYPED_TEST(TriangleBox, NoAreaAndNoVolume) {
  using T = TypeParam;
  const Three<T> segment{{{0, 0, 0}, {4, 4, 4}, {1, 1, 1}}};
  EXPECT_TRUE(meets_box<T>(segment, {3, 3, 3}, {3, 3, 3}));
  EXPECT_TRUE(meets_box<T>(segment, {2, 0, 0}, {2, 2, 9}));
  EXPECT_FALSE(meets_box<T>(segment, {2, 0, 0}, {2, below<T>(2), 9}));
}

TYPED_TEST(TriangleBox, TheWidestBoxHoldsEverythingAndAnInvertedOneNothing) {
  using T = TypeParam;
  const Vec3<T> far{largest<T>, largest<T>, largest<T>};
  EXPECT_TRUE(meets_box<T>(slope<T>(), -far, far));
  EXPECT_FALSE(meets_box<T>(slope<T>(), far, -far));
  EXPECT_FALSE(meets_box<T>(slope<T>(), {0, 0, above<T>(2)}, {9, 9, 2}));
}

TYPED_TEST(TriangleBox, InputThatIsNotFinite) {
  using T = TypeParam;
  const auto test = [](auto x) {
    return triangle_box_3d(point(x, 0), point(x, 1), point(x, 2), point(x, 3), point(x, 4));
  };
  expect_refusals(std::array<T, 15>{6, 0, 0, 0, 6, 0, 0, 0, 6, 1, 1, 1, 3, 3, 3}, 1, test);
  expect_refusals(std::array<T, 15>{2, 2, 2, 0, 6, 0, 0, 0, 6, 1, 1, 1, 3, 3, 3}, 1, test);
  expect_refusals(std::array<T, 15>{0, 0, 0, 9, 0, 0, 0, 9, 0, 1, 1, 0, 3, 3, 0}, 1, test);
}

/// The first box is at the origin.
template <class T>
bool boxes_meet(const Three<T>& one, Vec3<T> centre, const Three<T>& two) {
  const bool hit = box_box_3d<T>({}, one, centre, two);
  EXPECT_EQ(box_box_3d<T>(centre, {two[1], -two[2], two[0]}, {}, one), hit);
  return hit;
}

TYPED_TEST(BoxBox, FaceToFaceWithAllEdgesParallelAtEveryScale) {
  using T = TypeParam;
  for (const T k : units<T>()) {
    const Three<T> axes{{{k, 2 * k, 2 * k}, {2 * k, k, -2 * k}, {2 * k, -2 * k, k}}};
    EXPECT_TRUE(boxes_meet<T>(axes, {0, 0, 0}, axes));
    EXPECT_TRUE(boxes_meet<T>(axes, {2 * k, 4 * k, 4 * k}, axes));
    EXPECT_FALSE(boxes_meet<T>(axes, {2 * k, 4 * k, above(4 * k)}, axes));
  }
}

/// A ridge along x at z = 1 under a ridge along y. No face's normal parts them.
TYPED_TEST(BoxBox, AnEdgeAcrossAnEdge) {
  using T = TypeParam;
  const Three<T> lower{{{3, 0, 0}, {0, 0.5, 0.5}, {0, -0.5, 0.5}}};
  const Three<T> upper{{{0, 3, 0}, {0.5, 0, 0.5}, {-0.5, 0, 0.5}}};
  EXPECT_TRUE(boxes_meet<T>(lower, {1, 1, 2}, upper));
  EXPECT_FALSE(boxes_meet<T>(lower, {1, 1, above<T>(2)}, upper));
}

TYPED_TEST(BoxBox, SkewedAxes) {
  using T = TypeParam;
  const Three<T> leaning{{{1, 0, 0}, {4, 1, 0}, {0, 0, 1}}};
  EXPECT_TRUE(boxes_meet<T>(leaning, {5, 1, 1}, {}));
  EXPECT_FALSE(boxes_meet<T>(leaning, {above<T>(1), 0, 0}, {}));
}

TYPED_TEST(BoxBox, RectanglesSegmentsAndPoints) {
  using T = TypeParam;
  const Three<T> rectangle{{{1, 1, 0}, {1, -1, 1}, {}}};
  EXPECT_TRUE(boxes_meet<T>(rectangle, {2, 2, 0}, rectangle));
  EXPECT_FALSE(boxes_meet<T>(rectangle, {above<T>(2), above<T>(2), 0}, rectangle));

  const Three<T> segment{{{1, 2, 3}, {}, {-1, -2, -3}}};
  EXPECT_TRUE(boxes_meet<T>(segment, {4, 8, 12}, segment));
  EXPECT_FALSE(boxes_meet<T>(segment, {5, 10, 15}, segment));
  EXPECT_FALSE(boxes_meet<T>(segment, {least<T>, 0, 0}, segment));

  EXPECT_TRUE(boxes_meet<T>({}, {0, 0, 0}, {}));
  EXPECT_FALSE(boxes_meet<T>({}, {0, least<T>, 0}, {}));
}

TYPED_TEST(BoxBox, CornersBeyondTheRange) {
  using T = TypeParam;
  constexpr T far = largest<T>;
  const Three<T> cube{{{far, 0, 0}, {0, far, 0}, {0, 0, far}}};
  const Three<T> less{{{below(far), 0, 0}, cube[1], cube[2]}};
  EXPECT_TRUE(box_box_3d<T>({-far, 0, 0}, cube, {far, 0, 0}, cube));
  EXPECT_FALSE(box_box_3d<T>({-far, 0, 0}, cube, {far, 0, 0}, less));
}

TYPED_TEST(BoxBox, InputThatIsNotFinite) {
  using T = TypeParam;
  expect_refusals(std::array<T, 24>{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, 1, [](auto x) {
    return box_box_3d<T>(point(x, 0), {point(x, 1), point(x, 2), point(x, 3)}, point(x, 4),
                         {point(x, 5), point(x, 6), point(x, 7)});
  });
}

/// Each pair of products rounds to equal doubles. The points are whole, but on too fine a grid for
/// a computed zero to be a true one.
TEST(Orientations, AZeroThatRoundingMade) {
  constexpr double n = 0x1p30;
  EXPECT_EQ(orient_2d<double>({n + 1, n}, {n, n - 1}, {0, 0}), -1);
  EXPECT_EQ(orient_3d<double>({0, 0, 0}, {n + 1, n, 0}, {n, n - 1, 0}, {1, 1, n}), -1);
}

TEST(Orientations, LevelPointsAndTheLeastStepOffTheirPlane) {
  using Point = Vec3<double>;
  std::array<Point, 4> points{{{0.1, 0.2, 0}, {1.3, 0.2, 0}, {0.1, 1.7, 0}, {0.4, 0.9, -0.0}}};
  for (double Point::*height : {&Point::z, &Point::x, &Point::y}) {
    for (const double step : {-least<double>, 0.0, least<double>}) {
      auto [a, b, c, d] = points;
      d.*height += step;
      EXPECT_EQ(orient_3d(a, b, c, d), step / least<double>);
    }
    for (Point& point : points) {
      point = {point.z, point.x, point.y};
    }
  }
}

}  // namespace
}  // namespace plumbline::testing::collision
