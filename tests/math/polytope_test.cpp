#include <numbers>
#include <random>

#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Polytope);
SCALAR_SUITE(Kdops);

template <class T>
Corners<T> corners_of(const std::vector<Plane<T>>& planes) {
  return polytope_corners(planes);
}

template <class T>
std::vector<Plane<T>> box(Vec3<T> size) {
  return {{{-1, 0, 0}, 0},      {{0, -1, 0}, 0},      {{0, 0, -1}, 0},
          {{1, 0, 0}, -size.x}, {{0, 1, 0}, -size.y}, {{0, 0, 1}, -size.z}};
}

template <class T>
::testing::AssertionResult has(const Corners<T>& got, Kind kind, std::vector<Vec3<T>> corners) {
  std::sort(corners.begin(), corners.end(), [](const Vec3<T>& a, const Vec3<T>& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  });
  return verdict(got.kind == kind && record(got).bits() == record(corners).bits(), record(got));
}

template <class T>
std::vector<Vec3<T>> box_corners(Vec3<T> low, Vec3<T> high) {
  std::vector<Vec3<T>> corners(8);
  for (std::size_t i = 0; i < 8; ++i) {
    corners[i] = {i < 4 ? low.x : high.x, i % 4 < 2 ? low.y : high.y, i % 2 == 0 ? low.z : high.z};
  }
  return corners;
}

TYPED_TEST(Polytope, RepeatedAndTouchingPlanesAddNothing) {
  using T = TypeParam;
  auto planes = box<T>({1, 2, 3});
  planes.insert(planes.end(), {planes[3], {{1, 1, 1}, -6}, {{2, 2, 0}, -6}, {{1, 0, 0}, -9}});
  for (std::size_t i = 0; i < planes.size(); ++i) {
    EXPECT_TRUE(has(corners_of(planes), Kind::bounded, box_corners<T>({}, {1, 2, 3})));
    std::rotate(planes.begin(), planes.begin() + 1, planes.end());
  }
}

TYPED_TEST(Polytope, FlatBodiesAreBounded) {
  using T = TypeParam;
  EXPECT_TRUE(has(corners_of(box<T>({1, 2, 0})), Kind::bounded,
                  {{0, 0, 0}, {0, 2, 0}, {1, 0, 0}, {1, 2, 0}}));
  EXPECT_TRUE(has(corners_of(box<T>({0, 2, 0})), Kind::bounded, {{0, 0, 0}, {0, 2, 0}}));
  EXPECT_TRUE(has(corners_of(box<T>({0, 0, 0})), Kind::bounded, {{0, 0, 0}}));
}

TYPED_TEST(Polytope, EmptyByAnyMargin) {
  using T = TypeParam;
  EXPECT_TRUE(has(corners_of(box<T>({1, 1, -least<T>})), Kind::empty, {}));
  EXPECT_TRUE(has(corners_of<T>({{{1, 2, 3}, 1}, {{-1, -2, -3}, 0}}), Kind::empty, {}));
}

TYPED_TEST(Polytope, UnboundedBodiesKeepTheirCorners) {
  using T = TypeParam;
  auto planes = box<T>({1, 1, 1});
  planes.resize(4);
  EXPECT_TRUE(has(corners_of(planes), Kind::unbounded, {{0, 0, 0}, {1, 0, 0}}));
  planes.resize(2);
  EXPECT_TRUE(has(corners_of(planes), Kind::unbounded, {}));
  EXPECT_TRUE(has(corners_of<T>({}), Kind::unbounded, {}));
}

TYPED_TEST(Polytope, BadPlanesAndFarCorners) {
  using T = TypeParam;
  auto planes = box<T>({1, 1, 1});
  planes[3].normal.x = least<T>;
  EXPECT_TRUE(has(corners_of(planes), Kind::out_of_range, {}));
  planes[3].normal.x = 0;
  EXPECT_TRUE(has(corners_of(planes), Kind::degenerate, {}));
  planes[5].d = not_a_number<T>;
  EXPECT_TRUE(has(corners_of(planes), Kind::invalid, {}));
}

/// Planes in general position that all touch a sphere leave 2n - 4 corners, by Euler's formula.
TYPED_TEST(Polytope, ThousandTangentsOfASphere) {
  using T = TypeParam;
  std::vector<Plane<T>> planes(1000);
  for (int i = 0; i < 1000; ++i) {
    const double z = (i + 0.3) / 500 - 1;
    const double radius = std::sqrt(1 - z * z);
    const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
    planes[i] = {{T(radius * std::cos(angle)), T(radius * std::sin(angle)), T(z)}, -1};
  }

  const Corners<T> got = corners_of(planes);
  EXPECT_EQ(got.kind, Kind::bounded);
  EXPECT_EQ(got.corners.size(), 1996U);
  for (const Vec3<T>& corner : got.corners) {
    const auto beyond = [&](T height) {
      return std::count_if(planes.begin(), planes.end(), [&](const Plane<T>& plane) {
        return dot(plane.normal, corner) + plane.d > height;
      });
    };
    ASSERT_EQ(beyond(4 * epsilon<T>), 0);
    ASSERT_GE(beyond(-4 * epsilon<T>), 3);
  }
}

/// The polygon with corners (i, i^2) for |i| < 500 at z = 1, as 999 sides of a cone or a prism.
template <class T>
std::vector<Plane<T>> parabola_sides(bool cone) {
  std::vector<Plane<T>> planes;
  const auto add = [&](T x, T y, T d) { planes.push_back({{x, y, cone ? d : 0}, cone ? 0 : d}); };
  for (int step = 0; step < 998; ++step) {
    const int i = step * 401 % 998 - 499;
    add(2 * i + 1, -1, -i * (i + 1));
  }
  add(0, 1, -499 * 499);
  return planes;
}

template <class T>
void add_parabola(std::vector<Vec3<T>>& corners, T z) {
  for (int i = -499; i < 500; ++i) {
    corners.push_back({T(i), T(i * i), z});
  }
}

TYPED_TEST(Polytope, ThousandPlanesThroughOneApex) {
  using T = TypeParam;
  auto planes = parabola_sides<T>(true);
  std::vector<Vec3<T>> corners{{0, 0, 0}};
  EXPECT_TRUE(has(corners_of(planes), Kind::unbounded, corners));

  planes.insert(planes.begin(), {{0, 0, 1}, -1});
  add_parabola<T>(corners, 1);
  EXPECT_TRUE(has(corners_of(planes), Kind::bounded, corners));
}

TYPED_TEST(Polytope, ThousandSidesOfAPrism) {
  using T = TypeParam;
  auto planes = parabola_sides<T>(false);
  planes.insert(planes.end(), {{{0, 0, 1}, -1}, {{0, 0, -1}, 0}});
  std::vector<Vec3<T>> corners;
  add_parabola<T>(corners, 0);
  add_parabola<T>(corners, 1);
  EXPECT_TRUE(has(corners_of(planes), Kind::bounded, corners));
}

/// Every point where three planes meet and that is inside the rest. Exact for small integers.
template <class T>
std::vector<Vec3<T>> corners_by_trial(const std::vector<Plane<T>>& planes) {
  std::vector<Vec3<T>> corners;
  const auto try_corner = [&](const Plane<T>& a, const Plane<T>& b, const Plane<T>& c) {
    const T w = dot(a.normal, cross(b.normal, c.normal));
    const Vec3<T> xyz = -(cross(b.normal, c.normal) * a.d + cross(c.normal, a.normal) * b.d +
                          cross(a.normal, b.normal) * c.d);
    const auto holds = [&](const Plane<T>& p) { return (dot(p.normal, xyz) + p.d * w) * w <= 0; };
    if (w != 0 && std::all_of(planes.begin(), planes.end(), holds) &&
        std::find(corners.begin(), corners.end(), xyz / w) == corners.end()) {
      corners.push_back(xyz / w + Vec3<T>{});
    }
  };

  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        try_corner(planes[i], planes[j], planes[k]);
      }
    }
  }
  return corners;
}

/// Past 26 planes the search for a corner to cut follows the history of the body. These bodies are
/// bounded or open below, and many of their planes repeat, cut nothing or share a corner.
TYPED_TEST(Polytope, ManySmallIntegerPlanesAgreeWithTryingEveryTriple) {
  using T = TypeParam;
  std::mt19937 random(1);
  const auto small = [&](int low) { return T(low + static_cast<int>(random() % (4 - low))); };

  for (int body = 0; body < 12; ++body) {
    std::vector<Plane<T>> planes;
    while (planes.size() < 48) {
      const Vec3<T> normal{small(-3), small(-3), small(body % 3 == 0 ? 1 : -3)};
      if (normal != Vec3<T>{}) {
        planes.push_back({normal, -std::ceil(length(normal) * T(1 + body % 4))});
      }
    }
    const Kind kind = body % 3 == 0 ? Kind::unbounded : Kind::bounded;
    EXPECT_TRUE(has(corners_of(planes), kind, corners_by_trial(planes))) << "body " << body;
  }
}

template <class T>
Kdop<T> fit(const std::vector<Vec3<T>>& points, int k) {
  return kdop_fit(points, k);
}

TYPED_TEST(Kdops, SlabsComeInTheStatedOrder) {
  using T = TypeParam;
  const auto slabs = [](int k) { return record(fit<T>({{1, 10, 100}}, k).max).numbers; };
  using List = std::vector<double>;
  EXPECT_EQ(slabs(6), (List{1, 10, 100}));
  EXPECT_EQ(slabs(14), (List{1, 10, 100, 111, -89, 91, -109}));
  EXPECT_EQ(slabs(18), (List{1, 10, 100, 11, -9, 101, -99, 110, -90}));
  EXPECT_EQ(slabs(26), (List{1, 10, 100, 111, -89, 91, -109, 11, -9, 101, -99, 110, -90}));
}

TYPED_TEST(Kdops, LimitsRoundOutward) {
  using T = TypeParam;
  const Kdop<T> got = fit<T>({{1, least<T>, 0}}, 14);
  EXPECT_EQ(got.min[3], 1);
  EXPECT_EQ(got.max[3], 1 + epsilon<T>);
  EXPECT_EQ(got.min[5], 1 - epsilon<T> / 2);
  EXPECT_EQ(got.max[5], 1);
  EXPECT_TRUE(is(fit<T>({{0, -0.0, 0}}, 26), Kind::ok));
}

TYPED_TEST(Kdops, BoxKeepsEightCorners) {
  using T = TypeParam;
  const auto corners = box_corners<T>({-1.25, 0, 3}, {2, 0.375, 7});
  for (const int k : {6, 14, 18, 26}) {
    const Kdop<T> kdop = fit(corners, k);
    EXPECT_TRUE(has(kdop_corners(kdop.min, kdop.max), Kind::bounded, corners));
  }
}

TYPED_TEST(Kdops, BadInput) {
  using T = TypeParam;
  using List = std::vector<T>;
  EXPECT_TRUE(is(fit<T>({}, 6), Kind::empty));
  EXPECT_TRUE(is(fit<T>({{1, 2, 3}}, 7), Kind::invalid));
  EXPECT_TRUE(is(fit<T>({{1, 2, 3}}, -6), Kind::invalid));
  EXPECT_TRUE(is(fit<T>({{1, 2, infinity<T>}}, 6), Kind::invalid));
  EXPECT_TRUE(is(fit<T>({{largest<T>, least<T>, 0}}, 14), Kind::out_of_range));
  EXPECT_TRUE(has(kdop_corners(List{0, 0, 2}, List{1, 1, 1}), Kind::empty, {}));
  EXPECT_TRUE(has(kdop_corners(List(3), List(7)), Kind::invalid, {}));
  EXPECT_TRUE(has(kdop_corners(List(4), List(4)), Kind::invalid, {}));
}

}  // namespace
}  // namespace plumbline::testing
