#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Geometry3d);

TYPED_TEST(Geometry3d, OrientationAtTheEndsOfTheRange) {
  using T = TypeParam;
  constexpr T far = largest<T>;
  EXPECT_EQ(orient_3d<T>({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}), 1);
  EXPECT_EQ(orient_3d<T>({-far, 0, 0}, {far, 0, 0}, {0, far, 0}, {1, 1, -least<T>}), -1);
  EXPECT_EQ(orient_3d<T>({3, 0, 0}, {0, 3, 0}, {0, 0, 3}, {1, 1, 1}), 0);
}

TYPED_TEST(Geometry3d, ClosestLinesOfEveryKind) {
  using T = TypeParam;
  const auto to_x_axis = [](Vec3<T> o, Vec3<T> d) {
    return line_closest_3d<T>(o, d, {0, 0, 0}, {3, 0, 0});
  };
  const T third = T{1} / 3;
  EXPECT_TRUE(is(to_x_axis({1, 2, 0}, {0, -1, 1}), Kind::skew,
                 {1, third, 1, 1, 1, 1, 0, 0, std::sqrt(T{2})}));
  EXPECT_TRUE(is(to_x_axis({1, 2, 2}, {0, 1, 1}), Kind::intersecting, {-2, third, 1, 0, 0, 1}));
  EXPECT_TRUE(is(to_x_axis({6, 3, 4}, {-1, 0, 0}), Kind::parallel, {0, 2, 6, 3, 4, 6, 0, 0, 5}));
  EXPECT_TRUE(is(to_x_axis({6, -0.0, 0}, {1, 0, 0}), Kind::coincident, {0, 2, 6, 0, 0, 6}));
  EXPECT_TRUE(is(to_x_axis({6, 0, 0}, {0, 0, 0}), Kind::degenerate));
  EXPECT_TRUE(is(to_x_axis({0, 1, 0}, {1, least<T>, 0}), Kind::out_of_range));
}

TYPED_TEST(Geometry3d, DistanceThatUnderflowsIsStillSkew) {
  using T = TypeParam;
  const auto got = line_closest_3d<T>({0, 0, 0}, {0, 1, 0}, {0, 0, least<T>}, {1, 0, 4});
  EXPECT_TRUE(is(got, Kind::skew));
}

TYPED_TEST(Geometry3d, ClosestSegmentsClampTogether) {
  using T = TypeParam;
  const auto to = [](Vec3<T> q1, Vec3<T> q2) {
    return segment_closest_3d<T>({0, 0, 0}, {4, 0, 0}, q1, q2);
  };
  EXPECT_TRUE(is(to({1, -1, 2}, {1, 1, 2}), Kind::ok, {0.25, 0.5, 1, 0, 0, 1, 0, 2, 2}));
  EXPECT_TRUE(is(to({3, 1, 0}, {9, 2, 0}), Kind::ok, {0.75, 0, 3, 0, 0, 3, 1, 0, 1}));
  EXPECT_TRUE(is(to({4, 2, 0}, {6, 0, 0}), Kind::ok, {1, 0.5, 4, 0, 0, 5, 1, 0, std::sqrt(T{2})}));
  EXPECT_TRUE(is(to({9, 9, 9}, {4, 0, 0}), Kind::ok, {1, 1, 4, 0, 0, 4}));
  EXPECT_TRUE(is(to({7, 4, 0}, {7, 4, 0}), Kind::ok, {1, 0, 4, 0, 0, 7, 4, 0, 5}));
  EXPECT_TRUE(is(to({0, largest<T>, largest<T>}, {1, largest<T>, largest<T>}), Kind::out_of_range));
}

TYPED_TEST(Geometry3d, ParallelSegmentsTakeTheSmallestS) {
  using T = TypeParam;
  EXPECT_TRUE(is(segment_closest_3d<T>({0, 0, 0}, {4, 0, 0}, {3, 1, 0}, {1, 1, 0}), Kind::ok,
                 {0.25, 1, 1, 0, 0, 1, 1, 0, 1}));
  EXPECT_TRUE(
      is(segment_closest_3d<T>({0, 0, 0}, {4, 0, 0}, {4, 0, 0}, {-4, 0, 0}), Kind::ok, {0, 0.5}));
}

TYPED_TEST(Geometry3d, LineAndPlaneOfEveryKind) {
  using T = TypeParam;
  const auto meet = [](Vec3<T> o, Vec3<T> d) { return line_plane_3d<T>(o, d, {{0, 0, 2}, -2}); };
  EXPECT_TRUE(is(meet({1, 0, 2}, {3, 6, 3}), Kind::point, {T{-1} / 3, 0, -2, 1}));
  EXPECT_TRUE(is(meet({1, 0, 2}, {3, 6, 0}), Kind::parallel));
  EXPECT_TRUE(is(meet({1, 0, 1}, {3, 6, 0}), Kind::coincident));
  EXPECT_TRUE(is(meet({1, 0, 1}, {0, 0, 0}), Kind::degenerate));
  EXPECT_TRUE(is(meet({0, 0, 0}, {1, 0, least<T>}), Kind::out_of_range));
  EXPECT_TRUE(is(line_plane_3d<T>({}, {1, 0, 0}, {{}, 1}), Kind::degenerate));
}

TYPED_TEST(Geometry3d, PlanePointNeedsNoUnitNormal) {
  using T = TypeParam;
  EXPECT_TRUE(is(plane_point<T>({{0, 3, 4}, 5}), Kind::point, {0, T{-3} / 5, T{-4} / 5}));
  EXPECT_TRUE(is(plane_point<T>({{least<T>, 0, 0}, -least<T>}), Kind::point, {1}));
  EXPECT_TRUE(is(plane_point<T>({{least<T>, 0, 0}, 1}), Kind::out_of_range));
  EXPECT_TRUE(is(plane_point<T>({{0, 0, 0}, 1}), Kind::degenerate));
}

template <class T>
void expect_in_any_order(std::array<Plane<T>, 3> planes, Kind kind,
                         const std::vector<double>& point = {}) {
  for (int order = 0; order < 6; ++order) {
    EXPECT_TRUE(is(std::apply(three_planes<T>, planes), kind, point)) << "order " << order;
    std::swap(planes[1], planes[order % 2 == 0 ? 0 : 2]);
  }
}

TYPED_TEST(Geometry3d, ThreePlanesOfEveryKind) {
  using T = TypeParam;
  const Plane<T> a{{1, 2, 3}, -4};
  const Plane<T> b{{1, -1, 0}, -1};
  const Plane<T> same_as_a{{-2, -4, -6}, 8};
  const Plane<T> beside_a{{-1, -2, -3}, 5};
  expect_in_any_order<T>({a, b, {{0, 3, 0}, 0}}, Kind::point, {1, 0, 1});
  expect_in_any_order<T>({a, b, {{2, 1, 3}, -5}}, Kind::line);
  expect_in_any_order<T>({a, b, {{2, 1, 3}, -6}}, Kind::none);
  expect_in_any_order<T>({a, b, same_as_a}, Kind::line);
  expect_in_any_order<T>({a, b, beside_a}, Kind::none);
  expect_in_any_order<T>({a, a, same_as_a}, Kind::plane);
  expect_in_any_order<T>({a, beside_a, same_as_a}, Kind::none);
  expect_in_any_order<T>({a, b, {{0, 0, 0}, 1}}, Kind::degenerate);
  expect_in_any_order<T>({a, b, {{0, least<T>, 0}, 1}}, Kind::out_of_range);
}

TYPED_TEST(Geometry3d, PlanesThroughPointsKeepTheirExactOffsets) {
  using T = TypeParam;
  const Vec3<T> p{T{1} / 3, T{1} / 7, least<T>};
  const Vec3<T> n{1, 2, 3};
  const auto third = [&](Vec3<T> normal, Vec3<T> point) {
    return three_planes_points<T>({n, {1, -1, 0}, normal}, {p, p, point});
  };
  EXPECT_TRUE(is(third({5, 0, 7}, p), Kind::point, {p.x, p.y, p.z}));
  EXPECT_TRUE(is(third({2, 1, 3}, p), Kind::line));
  EXPECT_TRUE(is(third({2, 1, 3}, {p.x, p.y, 0}), Kind::none));
  EXPECT_TRUE(is(third({0, 0, 0}, p), Kind::degenerate));
  EXPECT_TRUE(is(third({1, 0, 0}, {not_a_number<T>, 0, 0}), Kind::invalid));
  EXPECT_TRUE(is(third({1, 0, 1 - epsilon<T>}, {largest<T>, 0, 0}), Kind::out_of_range));
  EXPECT_TRUE(is(three_planes_points<T>({n, -n, n}, {p, p, p}), Kind::plane));
}

TYPED_TEST(Geometry3d, NonFiniteInputInAnyPlace) {
  using T = TypeParam;
  for (const T bad : {not_a_number<T>, -infinity<T>}) {
    for (std::size_t i = 0; i < 12; ++i) {
      std::array<T, 12> x{1, 2, 3, 5, 8, 1, 4, 9, 2, 7, 6, 3};
      x[i] = bad;
      const auto v = [&](std::size_t j) { return Vec3<T>{x[j], x[j + 1], x[j + 2]}; };
      const auto plane = [&](std::size_t j) { return Plane<T>{v(j), x[j + 3]}; };

      EXPECT_EQ(orient_3d(v(0), v(3), v(6), v(9)), 0);
      EXPECT_TRUE(is(line_closest_3d(v(0), v(3), v(6), v(9)), Kind::invalid));
      EXPECT_TRUE(is(segment_closest_3d(v(0), v(3), v(6), v(9)), Kind::invalid));
      EXPECT_TRUE(is(line_plane_3d(v(0), v(3), plane(i < 10 ? 6 : 8)), Kind::invalid));
      EXPECT_TRUE(is(plane_point(plane(i / 4 * 4)), Kind::invalid));
      EXPECT_TRUE(is(three_planes(plane(0), plane(4), plane(8)), Kind::invalid));
    }
  }
}

}  // namespace
}  // namespace plumbline::testing
