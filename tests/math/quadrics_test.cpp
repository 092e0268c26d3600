#include "tests/math/support.hpp"

namespace plumbline::testing::quadrics {
namespace {

/// The kind, and each number within `ulps` ulps of itself or of `least_size`. Those left out at the
/// end must be zero.
template <class T, template <class> class Result>
::testing::AssertionResult is_about(const Result<T>& result, Kind kind,
                                    std::vector<long double> numbers, double ulps,
                                    long double least_size = 0) {
  const Record got = record(result);
  numbers.resize(got.numbers.size());
  const auto close = [&](double x, long double right) {
    return std::fabs(x - right) <= ulps * epsilon<T> * std::max(std::fabs(right), least_size);
  };
  return verdict(result.kind == kind && std::ranges::equal(got.numbers, numbers, close), got);
}

template <class T>
auto has_roots(const Roots<T>& result, long double low, long double high) {
  return is_about(result, Kind::two, {low, high}, bounds::quadratic_roots_ulps);
}

template <class T>
auto has_points(const CirclePoints<T>& result, const std::vector<long double>& coordinates) {
  return is_about(result, coordinates.size() == 2 ? Kind::point : Kind::two, coordinates,
                  bounds::circle_circle_2d_ulps);
}

template <class T>
auto hits(const SurfaceHit<T>& result, long double t, Vec3<long double> normal) {
  const bool in_place = std::fabs(result.t - t) <= bounds::ray_rod_ulps * epsilon<T> * t;
  return in_place ? is_about(result, Kind::hit, {t, normal.x, normal.y, normal.z},
                             bounds::ray_rod_normal_ulps, 1)
                  : verdict(false, record(result));
}

template <class T>
T half_ulp_of_largest() {
  return (largest<T> - std::nextafter(largest<T>, T{0})) / 2;
}

SCALAR_SUITE(QuadraticRoots);

TYPED_TEST(QuadraticRoots, ZeroCoefficients) {
  using T = TypeParam;
  EXPECT_TRUE(is(quadratic_roots<T>(0, 2, -3), Kind::one, {1.5}));
  EXPECT_TRUE(is(quadratic_roots<T>(0, 2, 0), Kind::one, {0}));
  EXPECT_TRUE(is(quadratic_roots<T>(0, 0, 1), Kind::none));
  EXPECT_TRUE(is(quadratic_roots<T>(0, 0, 0), Kind::all));
  EXPECT_TRUE(is(quadratic_roots<T>(-3, 0, 0), Kind::one, {0}));
  EXPECT_TRUE(has_roots(quadratic_roots<T>(-1, 0, 4), -2, 2));
  EXPECT_TRUE(has_roots(quadratic_roots<T>(2, 6, 0), -3, 0));
  EXPECT_TRUE(is(quadratic_roots<T>(1, not_a_number<T>, 1), Kind::invalid));
}

TYPED_TEST(QuadraticRoots, DiscriminantBelowTheRoundingOfItsTerms) {
  using T = TypeParam;
  constexpr T e = epsilon<T>;
  EXPECT_TRUE(is(quadratic_roots<T>(4, -12, 9), Kind::one, {1.5}));
  EXPECT_TRUE(has_roots(quadratic_roots<T>(1 + e, -2, 1 - e), (1.0L - e) / (1.0L + e), 1));
  EXPECT_TRUE(is(quadratic_roots<T>(1 + e, -2, 1 - e / 2), Kind::none));
}

TYPED_TEST(QuadraticRoots, SmallRootKeepsItsDigits) {
  using T = TypeParam;
  constexpr T large = 0x1p40;
  EXPECT_TRUE(has_roots(quadratic_roots<T>(1, -large, 3), 3.0L / large, large));
  EXPECT_TRUE(has_roots(quadratic_roots<T>(1, large, -3), -large, 3.0L / large));
}

TYPED_TEST(QuadraticRoots, ProductsOutOfRange) {
  using T = TypeParam;
  for (const T size : {least<T>, std::scalbn(T{1}, std::ilogb(largest<T>) - 1)}) {
    EXPECT_TRUE(has_roots(quadratic_roots<T>(size, -3 * size, 2 * size), 1, 2));
  }
  EXPECT_TRUE(is(quadratic_roots<T>(least<T>, 1, 1), Kind::out_of_range));
  EXPECT_TRUE(is(quadratic_roots<T>(0, least<T>, 1), Kind::out_of_range));
  EXPECT_TRUE(has_roots(quadratic_roots<T>(1, largest<T>, 0), -largest<T>, 0));
}

SCALAR_SUITE(Circles);

TYPED_TEST(Circles, LeftPointComesFirst) {
  using T = TypeParam;
  EXPECT_TRUE(has_points(circle_circle_2d<T>({0, 0}, 5, {8, 0}, 5), {4, 3, 4, -3}));
  EXPECT_TRUE(has_points(circle_circle_2d<T>({0, 0}, 5, {0, 8}, 5), {-3, 4, 3, 4}));
  EXPECT_TRUE(has_points(circle_circle_2d<T>({7, 7}, 5, {0, 0}, 5), {4, 3, 3, 4}));
}

TYPED_TEST(Circles, TangentInEitherOrder) {
  using T = TypeParam;
  EXPECT_TRUE(has_points(circle_circle_2d<T>({0, 0}, 1, {2, 0}, 3), {-1, 0}));
  EXPECT_TRUE(has_points(circle_circle_2d<T>({2, 0}, 3, {0, 0}, 1), {-1, 0}));
  EXPECT_TRUE(has_points(circle_circle_2d<T>({0, 0}, 5, {9, 12}, 10), {3, 4}));
  EXPECT_TRUE(is(circle_circle_2d<T>({0, 0}, 1, {2, least<T>}, 1), Kind::none));
  EXPECT_EQ(circle_circle_2d<T>({0, 0}, 1, {2, least<T>}, 3).kind, Kind::two);
}

TYPED_TEST(Circles, OneCentreOrNoRadius) {
  using T = TypeParam;
  EXPECT_TRUE(is(circle_circle_2d<T>({1, 2}, 3, {1, 2}, 3), Kind::coincident));
  EXPECT_TRUE(is(circle_circle_2d<T>({1, 2}, 3, {1, 2}, 4), Kind::none));
  EXPECT_TRUE(has_points(circle_circle_2d<T>({3, 4}, 0, {0, 0}, 5), {3, 4}));
  EXPECT_TRUE(is(circle_circle_2d<T>({0, 0}, 1, {1, 0}, -1), Kind::degenerate));
  EXPECT_TRUE(is(circle_circle_2d<T>({0, 0}, infinity<T>, {1, 0}, 1), Kind::invalid));
}

TYPED_TEST(Circles, VeryDifferentSizes) {
  using T = TypeParam;
  constexpr T large = 0x1p60;
  constexpr long double sag = -0.5L / large;
  EXPECT_TRUE(has_points(circle_circle_2d<T>({-large, 0}, large, {0, 0}, 1), {sag, 1, sag, -1}));
  EXPECT_TRUE(is(circle_circle_2d<T>({largest<T>, 0}, largest<T>, {largest<T>, 1}, largest<T>),
                 Kind::out_of_range));
}

SCALAR_SUITE(Rods);

template <class T>
SurfaceHit<T> at_capsule(Vec3<T> o, Vec3<T> d, T radius = 5) {
  return ray_capsule_3d<T>(o, d, {0, 0, 0}, {0, 0, 8}, radius);
}

template <class T>
SurfaceHit<T> at_cylinder(Vec3<T> o, Vec3<T> d, T radius = 5) {
  return ray_cylinder_3d<T>(o, d, {0, 0, 0}, {0, 0, 8}, radius);
}

TYPED_TEST(Rods, SideFromOutsideInsideAndSurface) {
  using T = TypeParam;
  for (const auto cast : {at_capsule<T>, at_cylinder<T>}) {
    EXPECT_TRUE(hits(cast({3, -8, 1}, {0, 2, 1}, 5), 2, {0.6L, -0.8L, 0}));
    EXPECT_TRUE(hits(cast({3, -2, 1}, {0, 2, 1}, 5), 3, {0.6L, 0.8L, 0}));
    EXPECT_TRUE(hits(cast({3, -4, 1}, {0, 2, 1}, 5), 0, {0.6L, -0.8L, 0}));
    EXPECT_TRUE(hits(cast({5, -8, 1}, {0, 2, 1}, 5), 4, {1, 0, 0}));
    EXPECT_TRUE(is(cast({5, -8, 1}, {least<T>, 2, 1}, 5), Kind::none));
    EXPECT_TRUE(is(cast({3, 8, 1}, {0, 2, 1}, 5), Kind::none));
  }
}

TYPED_TEST(Rods, ParallelToTheAxis) {
  using T = TypeParam;
  EXPECT_TRUE(hits(at_capsule<T>({3, 0, -9}, {0, 0, 1}), 5, {0.6L, 0, -0.8L}));
  EXPECT_TRUE(hits(at_capsule<T>({0, 0, -3}, {0, 0, 1}), 16, {0, 0, 1}));
  EXPECT_TRUE(hits(at_capsule<T>({5, 0, 17}, {0, 0, -1}), 9, {1, 0, 0}));
  EXPECT_TRUE(hits(at_cylinder<T>({3, 0, -9}, {0, 0, 1}), 9, {0, 0, -1}));
  EXPECT_TRUE(hits(at_cylinder<T>({0, 0, 3}, {0, 0, -2}), 1.5, {0, 0, -1}));
  EXPECT_TRUE(hits(at_cylinder<T>({5, 0, 3}, {0, 0, 1}), 0, {1, 0, 0}));
  EXPECT_TRUE(is(at_cylinder<T>({5, least<T>, -9}, {0, 0, 1}), Kind::none));
}

TYPED_TEST(Rods, SeamAndRim) {
  using T = TypeParam;
  EXPECT_TRUE(hits(at_capsule<T>({7, 0, -2}, {-1, 0, 1}), 2, {1, 0, 0}));
  EXPECT_TRUE(hits(at_capsule<T>({9, 0, 12}, {-1, 0, 0}), 6, {0.6L, 0, 0.8L}));
  EXPECT_TRUE(hits(at_cylinder<T>({7, 0, -2}, {-1, 0, 1}), 2, {0, 0, -1}));
  EXPECT_TRUE(hits(at_cylinder<T>({7, least<T>, -2}, {-1, 0, 1}), 2, {1, 0, 0}));
  EXPECT_TRUE(hits(at_cylinder<T>({7, 0, 2}, {-1, 0, -1}), 2, {1, 0, 0}));
  EXPECT_TRUE(is(at_cylinder<T>({7, least<T>, 2}, {-1, 0, -1}), Kind::none));
  EXPECT_TRUE(hits(at_cylinder<T>({9, 0, 0}, {-1, 0, 0}), 4, {1, 0, 0}));
  EXPECT_TRUE(is(at_cylinder<T>({9, 0, -least<T>}, {-1, 0, 0}), Kind::none));
}

TYPED_TEST(Rods, NoLengthOrNoRadius) {
  using T = TypeParam;
  EXPECT_TRUE(hits(ray_capsule_3d<T>({3, 0, -9}, {0, 0, 1}, {}, {}, 5), 5, {0.6L, 0, -0.8L}));
  EXPECT_TRUE(is(ray_cylinder_3d<T>({3, 0, -9}, {0, 0, 1}, {}, {}, 5), Kind::degenerate));
  for (const auto cast : {at_capsule<T>, at_cylinder<T>}) {
    EXPECT_TRUE(hits(cast({-6, 0, -4}, {3, 0, 4}, 0), 2, {-0.6L, 0, -0.8L}));
    EXPECT_TRUE(hits(cast({0, 0, 11}, {0, 0, -1}, 0), 3, {0, 0, 1}));
    EXPECT_TRUE(is(cast({-6, least<T>, -4}, {3, 0, 4}, 0), Kind::none));
    EXPECT_TRUE(is(cast({9, 0, 1}, {-1, 0, 0}, -1), Kind::degenerate));
    EXPECT_TRUE(is(cast({9, 0, 1}, {0, 0, 0}, 1), Kind::degenerate));
    EXPECT_TRUE(is(cast({9, 0, 1}, {-infinity<T>, 0, 0}, 1), Kind::invalid));
  }
}

TYPED_TEST(Rods, DistantToTheVeryPointOfOverflow) {
  using T = TypeParam;
  const T step = half_ulp_of_largest<T>();
  const auto at_side = [&](T radius) {
    return ray_capsule_3d<T>({-2 * step, 0, 0}, {1, 0, 0}, {largest<T>, 0, -1}, {largest<T>, 0, 1},
                             radius);
  };
  EXPECT_TRUE(hits(at_side(std::nextafter(step, infinity<T>)), largest<T>, {-1, 0, 0}));
  EXPECT_TRUE(is(at_side(step), Kind::out_of_range));

  const auto at_cap = [&](T level) {
    return ray_cylinder_3d<T>({0, 0, -largest<T>}, {0, 0, 1}, {0, 0, level}, {0, 0, largest<T>}, 1);
  };
  EXPECT_TRUE(hits(at_cap(std::nextafter(step, T{0})), largest<T>, {0, 0, -1}));
  EXPECT_TRUE(is(at_cap(step), Kind::out_of_range));
  EXPECT_TRUE(hits(at_cylinder<T>({3, -largest<T>, 1}, {0, 1, 0}), largest<T>, {0.6L, -0.8L, 0}));
}

/// Bit for bit.
template <class Result>
::testing::AssertionResult agree(const Result& one, const Result& two) {
  return is(one, two.kind, record(two).numbers);
}

/// Beyond the SIMD filter's range, a power of two leaves the same problem to the exact stages.
constexpr double past_filter = 0x1p200;

/// From 1 down to below an ulp, so that the filters pass, barely pass and fail.
double any_gap(Random& random) { return std::ldexp(random.real(), -random.between(0, 60)); }

/// Only one order of the ends has a zero that comes from cancellation, and leaves the SIMD filter.
TEST(FilteredQuadrics, ExchangingTheEndsChangesNoBit) {
  const auto cast = [](Vec3<double> a, Vec3<double> b) {
    return ray_capsule_3d<double>({0, 0, -3}, {0, 0, 1}, a, b, 2);
  };
  EXPECT_TRUE(hits(cast({1, 1, 0}, {}), 1, {0, 0, -1}));
  EXPECT_TRUE(agree(cast({1, 1, 0}, {}), cast({}, {1, 1, 0})));
}

TEST(FilteredQuadrics, RootsThatNearlyMeetAtTheEndsOfTheRange) {
  Random random;
  for (int i = 0; i < 600; ++i) {
    const double a = std::ldexp(random.real(), std::array{0, -184, 186}[i % 3]);
    const double x = random.real();
    const double y = i % 2 == 0 ? x : any_gap(random);
    const double b = -a * (x + y);
    const double c = a * x * y * (1 + any_gap(random));
    const double k = past_filter * past_filter;
    ASSERT_TRUE(agree(quadratic_roots(a, b, c), quadratic_roots(a * k, b * k, c * k))) << i;
  }
}

TEST(FilteredQuadrics, CirclesThatNearlyTouchOrMeetNearAnAxis) {
  Random random;
  for (int i = 0; i < 300; ++i) {
    const double size = std::array{1.0, 0x1p-23, 0x1p26}[i % 3];
    const Vec2<double> one = Vec2<double>{random.real(), random.real()} * size;
    const Vec2<double> two = Vec2<double>{random.real(), random.real()} * size;
    const Vec2<double> shared =
        i % 2 == 0 ? one + (two - one) * (2 * random.real()) : Vec2<double>{0, size};
    const double radius1 = length(shared - one);
    const double radius2 = length(shared - two) * (1 + any_gap(random));

    const double k = past_filter;
    CirclePoints<double> far = circle_circle_2d(one * k, radius1 * k, two * k, radius2 * k);
    far.points[0] = far.points[0] / k;
    far.points[1] = far.points[1] / k;
    ASSERT_TRUE(agree(circle_circle_2d(one, radius1, two, radius2), far)) << i;
  }
}

TEST(FilteredQuadrics, RaysThatGrazeARodOrStartNearIt) {
  Random random;
  int hit_count = 0;
  for (int i = 0; i < 300; ++i) {
    const double size = std::array{1.0, 0x1p-23, 0x1p26}[i % 3];
    const auto point = [&] {
      return Vec3<double>{random.real(), random.real(), random.real()} * size;
    };
    const Vec3<double> a = point();
    const Vec3<double> b = point();
    const Vec3<double> d = point();
    const Vec3<double> aside = normalize(cross(b - a, i % 2 == 0 ? d : point())) * (size / 2);
    const Vec3<double> near = a + (b - a) * std::max(0.0, random.real()) + aside;
    const Vec3<double> o = i % 2 == 0 ? near - d : near;
    const double radius = size / 2 * (1 + any_gap(random));

    const double k = past_filter;
    const SurfaceHit<double> own = ray_capsule_3d(o, d, a, b, radius);
    const SurfaceHit<double> far = ray_capsule_3d(o * k, d * k, a * k, b * k, radius * k);
    ASSERT_TRUE(agree(own, far)) << i;
    hit_count += own.kind == Kind::hit ? 1 : 0;
  }
  EXPECT_GT(hit_count, 100);
}

}  // namespace
}  // namespace plumbline::testing::quadrics
