// Which stage answers. The last one is far slower, so ordinary input must avoid it.
#include "math/exact/stages.hpp"

#include "math/kernels/closest_3d.hpp"
#include "math/kernels/closest_point.hpp"
#include "math/kernels/corners.hpp"
#include "math/kernels/matrices.hpp"
#include "math/kernels/planes.hpp"
#include "math/kernels/rays.hpp"
#include "math/kernels/segments_2d.hpp"
#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

using exact::staged;
using exact::StageName;

enum class Family : std::uint8_t { random, grid, axis_aligned, shared_points };

/// The points and directions of one case.
template <class T>
class Scene {
 public:
  Scene(Random& random, Family family) : random_(random), family_(family) {}

  T number() {
    if (family_ == Family::grid) {
      return static_cast<T>(random_.between(-8, 8));
    }
    return family_ == Family::axis_aligned && one_in(4) ? 0 : static_cast<T>(100 * random_.real());
  }

  /// In the shared family, half the calls repeat a point of an earlier call.
  template <std::size_t N>
  auto point() {
    const bool repeat = family_ == Family::shared_points && !points_.empty() && one_in(2);
    const int last = static_cast<int>(points_.size()) - 1;
    points_.push_back(repeat ? points_[random_.between(0, last)] : any());
    return vector<N>(points_.back());
  }

  /// In the axis-aligned family it lies along an axis, and has unit length half the time.
  template <std::size_t N>
  auto direction() {
    if (family_ != Family::axis_aligned) {
      return vector<N>(any());
    }
    Triple v{};
    v[axis<N>()] = static_cast<T>(one_in(2) ? 2 * random_.between(0, 1) - 1 : random_.real());
    return vector<N>(v);
  }

  template <std::size_t N>
  auto segment() {
    const auto start = point<N>();
    Triple end = points_.back();
    if (family_ == Family::axis_aligned) {
      end[axis<N>()] = number();
    } else {
      end = any();
    }
    points_.push_back(end);
    return one_in(2) ? std::tuple{start, vector<N>(end)} : std::tuple{vector<N>(end), start};
  }

  template <std::size_t N>
  auto segments() {
    const auto first = segment<N>();
    return std::tuple_cat(first, segment<N>());
  }

  template <std::size_t N>
  auto lines() {
    return std::tuple{point<N>(), direction<N>(), point<N>(), direction<N>()};
  }

  /// In the shared family, planes pass through shared points, to rounding.
  Plane<T> plane() {
    const Vec3<T> normal = direction<3>();
    return {normal, family_ == Family::shared_points ? -dot(normal, point<3>()) : number()};
  }

  std::optional<T> limit() { return one_in(2) ? std::optional(std::fabs(number())) : std::nullopt; }

  Mat3<T> linear() {
    Mat3<T> matrix{};
    for (auto& row : matrix.rows) {
      const Vec3<T> v = direction<3>();
      std::tie(row[0], row[1], row[2]) = std::tie(v.x, v.y, v.z);
    }
    return matrix;
  }

  /// Affine, except in the random and grid families.
  Mat4<T> transform() {
    const Mat3<T> part = linear();
    const bool projective = family_ == Family::random || family_ == Family::grid;
    Mat4<T> matrix = identity<T, 4>();
    for (std::size_t i = 0; i < 3; ++i) {
      std::copy_n(part.rows[i], 3, matrix.rows[i]);
      matrix.rows[i][3] = number();
      matrix.rows[3][i] = projective ? number() : 0;
    }
    return matrix;
  }

  Vec3<T> slab() {
    const auto entry = [&] { return static_cast<T>(random_.between(-1, 1)); };
    return {1, entry(), entry()};
  }

 private:
  using Triple = std::array<T, 3>;

  bool one_in(int n) { return random_.between(1, n) == 1; }
  Triple any() { return {number(), number(), number()}; }

  template <std::size_t N>
  int axis() {
    return random_.between(0, N - 1);
  }

  template <std::size_t N>
  static auto vector(const Triple& v) {
    if constexpr (N == 2) {
      return Vec2<T>{v[0], v[1]};
    } else {
      return Vec3<T>{v[0], v[1], v[2]};
    }
  }

  Random& random_;
  Family family_;
  std::vector<Triple> points_;
};

constexpr int cases = 20000;

template <class Kernel, class T, class Draw>
int count_big(Family family, const Draw& draw) {
  int wrong = 0;
  const auto run = [&](const auto&... inputs) {
    const auto answer = staged<Kernel, T>(inputs...);
    const Record got = record(answer.result);
    const Record truth = record(exact::attempt_big<Kernel, T>(inputs...));
    wrong += got.kinds == truth.kinds && got.bits() == truth.bits() ? 0 : 1;
    return answer.stage;
  };
  Random random;
  int count = 0;
  for (int i = 0; i < cases; ++i) {
    Scene<T> scene(random, family);
    count += std::apply(run, draw(scene)) == StageName::big ? 1 : 0;
  }
  EXPECT_EQ(wrong, 0) << "answers differ from the last stage's";
  return count;
}

template <class Kernel, class Draw>
void expect_rarely_big(const Draw& draw) {
  const std::pair<Family, std::string> families[] = {{Family::random, "random"},
                                                     {Family::grid, "grid"},
                                                     {Family::axis_aligned, "axis_aligned"},
                                                     {Family::shared_points, "shared_points"}};
  const auto expect_rare = [](const std::string& name, int count) {
    ::testing::Test::RecordProperty(name, count);
    EXPECT_LT(count, cases / 1000) << name << ", of " << cases << " cases";
  };
  for (const auto& [family, name] : families) {
    expect_rare(name + "_f32", count_big<Kernel, float>(family, draw));
    expect_rare(name + "_f64", count_big<Kernel, double>(family, draw));
  }
}

const auto segments_2d = [](auto& scene) { return scene.template segments<2>(); };
const auto segments_3d = [](auto& scene) { return scene.template segments<3>(); };

TEST(RarelyBig, Orient2d) {
  expect_rarely_big<kernels::Orient2d>([](auto& scene) {
    const auto [a, b, c, unused] = segments_2d(scene);
    return std::tuple{a, b, c};
  });
}

TEST(RarelyBig, SegmentTest2d) { expect_rarely_big<kernels::SegmentTest2d>(segments_2d); }

TEST(RarelyBig, SegmentIntersect2d) { expect_rarely_big<kernels::SegmentIntersect2d>(segments_2d); }

TEST(RarelyBig, LineIntersectPoints2d) {
  expect_rarely_big<kernels::LineIntersectPoints2d>(segments_2d);
}

TEST(RarelyBig, LineIntersect2d) {
  expect_rarely_big<kernels::LineIntersect2d>(
      [](auto& scene) { return scene.template lines<2>(); });
}

TEST(RarelyBig, RayIntersect2d) {
  expect_rarely_big<kernels::RayIntersect2d>([](auto& scene) {
    const auto limits = std::tuple{scene.limit(), scene.limit()};
    return std::tuple_cat(scene.template lines<2>(), limits);
  });
}

TEST(RarelyBig, Orient3d) { expect_rarely_big<kernels::Orient3d>(segments_3d); }

TEST(RarelyBig, SegmentClosest3d) { expect_rarely_big<kernels::SegmentClosest3d>(segments_3d); }

TEST(RarelyBig, LineClosest3d) {
  expect_rarely_big<kernels::LineClosest3d>([](auto& scene) { return scene.template lines<3>(); });
}

TEST(RarelyBig, LinePlane3d) {
  expect_rarely_big<kernels::LinePlane3d>([](auto& scene) {
    return std::tuple{scene.template point<3>(), scene.template direction<3>(), scene.plane()};
  });
}

TEST(RarelyBig, PlanePoint) {
  expect_rarely_big<kernels::PlanePoint>([](auto& scene) { return std::tuple{scene.plane()}; });
}

TEST(RarelyBig, ThreePlanes) {
  expect_rarely_big<kernels::ThreePlanes>([](auto& scene) {
    return std::tuple{scene.plane(), scene.plane(), scene.plane()};
  });
}

TEST(RarelyBig, ThreePlanesPoints) {
  expect_rarely_big<kernels::ThreePlanesPoints>([](auto& scene) {
    const auto normal = [&] { return scene.template direction<3>(); };
    const auto point = [&] { return scene.template point<3>(); };
    return std::tuple{std::array{normal(), normal(), normal()},
                      std::array{point(), point(), point()}};
  });
}

TEST(RarelyBig, RayTriangle3d) {
  expect_rarely_big<kernels::RayTriangle3d>([](auto& scene) {
    const auto point = [&] { return scene.template point<3>(); };
    return std::tuple{point(), scene.template direction<3>(), point(), point(), point()};
  });
}

TEST(RarelyBig, RayBox3d) {
  expect_rarely_big<kernels::RayBox3d>([](auto& scene) {
    auto [o, d, min, unused] = scene.template lines<3>();
    auto max = scene.template point<3>();
    for (const auto axis : {&decltype(o)::x, &decltype(o)::y, &decltype(o)::z}) {
      std::tie(min.*axis, max.*axis) = std::minmax({min.*axis, max.*axis});
    }
    return std::tuple{o, d, min, max};
  });
}

TEST(RarelyBig, RaySphere3d) {
  expect_rarely_big<kernels::RaySphere3d>([](auto& scene) {
    const auto [o, d, center, unused] = scene.template lines<3>();
    return std::tuple{o, d, center, std::fabs(scene.number())};
  });
}

TEST(RarelyBig, CornerSide) {
  expect_rarely_big<kernels::CornerSide>([](auto& scene) {
    while (true) {
      const std::array planes{scene.plane(), scene.plane(), scene.plane()};
      if (three_planes(planes[0], planes[1], planes[2]).kind == Kind::point) {
        return std::tuple{planes, scene.plane()};
      }
    }
  });
}

TEST(RarelyBig, Projection) {
  expect_rarely_big<kernels::Projection>([](auto& scene) {
    return std::tuple{scene.slab(), scene.template point<3>()};
  });
}

TEST(RarelyBig, ProjectionSide) {
  expect_rarely_big<kernels::ProjectionSide>([](auto& scene) {
    const auto slab = scene.slab();
    const auto point = scene.template point<3>();
    return std::tuple{slab, point, dot(slab, point)};
  });
}

TEST(RarelyBig, ClosestPointSegment3d) {
  expect_rarely_big<kernels::ClosestPointSegment3d>([](auto& scene) {
    const auto [a, b] = scene.template segment<3>();
    return std::tuple{scene.template point<3>(), a, b};
  });
}

const auto point_and_triangle = [](auto& scene) {
  const auto [a, b] = scene.template segment<3>();
  const auto c = scene.template point<3>();
  return std::tuple{scene.template point<3>(), a, b, c};
};

TEST(RarelyBig, ClosestPointTriangle3d) {
  expect_rarely_big<kernels::ClosestPointTriangle3d>(point_and_triangle);
}

TEST(RarelyBig, Barycentric3d) { expect_rarely_big<kernels::Barycentric3d>(point_and_triangle); }

TEST(RarelyBig, Inverse3) {
  expect_rarely_big<kernels::Inverse3>([](auto& scene) { return std::tuple{scene.linear()}; });
}

TEST(RarelyBig, DeterminantSign3) {
  expect_rarely_big<kernels::DeterminantSign3>(
      [](auto& scene) { return std::tuple{scene.linear()}; });
}

TEST(RarelyBig, Inverse4) {
  expect_rarely_big<kernels::Inverse4>([](auto& scene) { return std::tuple{scene.transform()}; });
}

template <class T>
std::pair<int, StageName> turn(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  const auto answer = staged<kernels::Orient2d, T>(a, b, c);
  return {answer.result, answer.stage};
}

TEST(Stages, EachDecidesASign) {
  constexpr double up = 1 + epsilon<double>;
  EXPECT_EQ(turn<double>({1, 0}, {0, 1}, {0, 0}), std::pair(1, StageName::plain));
  EXPECT_EQ(turn<double>({up, 1}, {1, 2 - up}, {0, 0}), std::pair(-1, StageName::wide));
  EXPECT_EQ(turn<float>({1, 1}, {2, 2}, {3, 3}), std::pair(0, StageName::wide));
  EXPECT_EQ(turn<double>({1, 1}, {2, 2}, {0, least<double>}), std::pair(1, StageName::big));
  EXPECT_EQ(turn<float>({1, 0}, {0, infinity<float>}, {0, 0}), std::pair(0, StageName::refused));
}

template <class T>
std::pair<T, StageName> sum(Vec3<T> terms) {
  const auto answer = staged<kernels::Projection, T>(Vec3<T>{1, 1, 1}, terms);
  return {answer.result, answer.stage};
}

TEST(Stages, EachRoundsANumber) {
  EXPECT_EQ(sum<float>({1, 0x1p-25F, 0}), std::pair(1.0F, StageName::plain));
  EXPECT_EQ(sum<float>({1, 0x1p-24F, 0}), std::pair(1.0F, StageName::wide));
  EXPECT_EQ(sum<float>({1, 0x1p-24F, 0x1p-140F}), std::pair(1 + 0x1p-23F, StageName::big));
  EXPECT_EQ(sum<double>({1, 0x1p-53, 0}), std::pair(1.0, StageName::wide));
  EXPECT_EQ(sum<double>({1, 0x1p-53, 0x1p-200}), std::pair(1 + 0x1p-52, StageName::big));
}

/// The result, which a stage before the last must give.
template <class Kernel, class... Inputs>
auto cheaply(const Inputs&... inputs) {
  const auto answer = staged<Kernel, double>(inputs...);
  EXPECT_NE(answer.stage, StageName::big);
  return answer.result;
}

using P2 = Vec2<double>;
using P3 = Vec3<double>;

TEST(Shortcuts, OnlyEdgesAlongOneAxisAreCoplanar) {
  const P3 a{0.1, 0.2, 0.3};
  const P3 b{7.7, 0.2, 0.3};
  const P3 c{1.3, 5.9, 9.1};
  EXPECT_EQ(cheaply<kernels::Orient3d>(a, b, c, P3{4.7, 5.9, 9.1}), 0);
  EXPECT_EQ(cheaply<kernels::Orient3d>(a, c, P3{4.7, 5.9, 9.1}, b), 0);
  EXPECT_EQ(cheaply<kernels::Orient3d>(a, b, c, P3{1.3, 5.9, std::nextafter(9.1, 10.0)}), 1);
}

/// Full-length numbers at both ends of a spread, which runs past what the narrow width can hold.
TEST(NarrowBig, AgreesWithTheFullWidthAtEverySpread) {
  Random random;
  for (int spread = 400; spread < 1000; ++spread) {
    const auto number = [&] {
      return std::ldexp(random.real(), spread * random.between(0, 1) - 1000);
    };
    const auto point = [&] { return P2{number(), number()}; };
    const auto plane = [&] { return Plane<double>{{number(), number(), number()}, number()}; };
    const auto expect_same = [&]<class Kernel>(Kernel /*kernel*/, const auto&... inputs) {
      const Record got = record(staged<Kernel, double>(inputs...).result);
      const Record truth = record(exact::attempt_big<Kernel, double>(inputs...));
      EXPECT_TRUE(got.kinds == truth.kinds && got.bits() == truth.bits()) << spread;
    };
    expect_same(kernels::SegmentTest2d(), point(), point(), point(), point());
    expect_same(kernels::SegmentIntersect2d(), point(), point(), point(), point());
    expect_same(kernels::ThreePlanes(), plane(), plane(), plane());
  }
}

TEST(Shortcuts, LinesMeetAtASharedPoint) {
  using Kernel = kernels::LineIntersectPoints2d;
  const P2 a{0.1, 7.3};
  const P2 b{5.9, 0.7};
  const P2 c{-3.3, 0.9};
  EXPECT_TRUE(is(cheaply<Kernel>(a, b, c, a), Kind::point, {0, 1, a.x, a.y}));
  EXPECT_TRUE(is(cheaply<Kernel>(a, b, b, c), Kind::point, {1, 0, b.x, b.y}));
  EXPECT_TRUE(is(cheaply<Kernel>(a, b, b, a), Kind::coincident));
  EXPECT_TRUE(is(cheaply<Kernel>(P2{0, 0}, P2{1, 2}, P2{1, 2}, P2{3, 6}), Kind::coincident));
}

TEST(Shortcuts, ATieAlongAUnitAxisGoesToEven) {
  constexpr double half = 0x1p-53;
  EXPECT_TRUE(is(cheaply<kernels::LineIntersect2d>(P2{-half, 3}, P2{1, 0}, P2{1, 5}, P2{0, 0.1}),
                 Kind::point, {1, -2 / 0.1, 1, 3}));

  const P3 origin{-half, 3, 0};
  const P3 axis{1, 0, 0};
  EXPECT_TRUE(is(cheaply<kernels::LineClosest3d>(origin, axis, P3{1, 5, 2}, P3{0, 0.1, 0}),
                 Kind::skew, {1, -2 / 0.1, 1, 3, 0, 1, 3, 2, 2}));
  EXPECT_EQ(cheaply<kernels::LineClosest3d>(origin, axis, P3{1, 5, 0}, axis).t, -1);
  EXPECT_TRUE(is(cheaply<kernels::LinePlane3d>(origin, axis, Plane<double>{axis, -1}), Kind::point,
                 {1, 1, 3, 0}));
}

}  // namespace
}  // namespace plumbline::testing
