// The fast paths of rays, inverses and quaternions at their edges, and their batch calls.
#include <map>

#include "math/bounded/scalar.hpp"
#include "math/kernels/matrices.hpp"
#include "math/kernels/rays.hpp"
#include "tests/math/batch/support.hpp"

#if defined(__x86_64__) || defined(__aarch64__)
#define PLUMBLINE_CAN_FLUSH
#include "tests/math/flushing.hpp"
#endif

namespace plumbline::testing {
namespace {

SCALAR_SUITE(FastPaths);

/// Two blocks of the widest vectors, one vector more, and a remainder.
constexpr std::size_t many = 64 + 64 + 16 + 3;

/// Powers of two that put the products of two, three or four lengths near each end of the range.
template <class T>
std::vector<T> scales() {
  std::vector<T> all{1};
  for (const int degree : {1, 2, 3, 4, 6}) {
    const int exponent = (std::numeric_limits<T>::max_exponent - 4) / degree;
    all.insert(all.end(), {std::ldexp(T{1}, exponent), std::ldexp(T{1}, -exponent - 3)});
  }
  return all;
}

/// A ray at one scale, and points that it passes within a few roundings, or within a few thousand.
template <class T>
struct Grazer {
  Grazer(Dice<T>& source, T size, bool along_axis)
      : dice(source), scale(size), o(near()), d(along_axis ? Vec3<T>{0, -1, 0} : near()) {}

  Vec3<T> near() { return dice.vec3() * scale; }

  Vec3<T> touched() {
    const T blur = std::ldexp(epsilon<T>, static_cast<int>(dice.engine() % 14) - 2);
    return o + d * (dice.number() + T{0.75}) * (d.x == 0 ? scale : 1) + near() * blur;
  }

  Dice<T>& dice;
  T scale;
  Vec3<T> o, d;
};

/// `draw` gives a shape that the ray grazes. The single call must have the bits of `exact`, and the
/// batch those of the single call.
template <class T, class Draw, class Exact, class Single, class Batch>
void expect_same_at_every_scale(Draw draw, Exact exact, Single single, Batch in_batch) {
  Dice<T> dice;
  std::map<Kind, int> seen;
  for (std::size_t round = 0; round < 4 * scales<T>().size(); ++round) {
    Grazer<T> ray(dice, scales<T>()[round / 4], round % 4 == 0);
    std::vector<decltype(draw(ray))> shapes(many);
    std::vector<decltype(single(ray, shapes[0]))> expected;
    for (auto& shape : shapes) {
      shape = draw(ray);
      expected.push_back(single(ray, shape));
      ASSERT_TRUE(exact(ray, shape, expected.back())) << round;
      ++seen[expected.back().kind];
    }
    on_each_simd([&] {
      auto hits = expected;
      std::reverse(hits.begin(), hits.end());
      ASSERT_EQ(in_batch(ray, shapes, hits), Kind::ok);
      for (std::size_t i = 0; i < many; ++i) {
        ASSERT_TRUE(is(hits[i], expected[i].kind, record(expected[i]).numbers))
            << round << ' ' << i;
      }
    });
  }
  EXPECT_GT(seen[Kind::none], 500);
  EXPECT_GT(seen[Kind::hit] + seen[Kind::point], 500);
}

template <std::size_t I, class Shape>
auto column(const std::vector<Shape>& shapes) {
  std::vector<std::tuple_element_t<I, Shape>> all;
  all.reserve(shapes.size());
  for (const Shape& shape : shapes) {
    all.push_back(std::get<I>(shape));
  }
  return all;
}

template <class Result>
::testing::AssertionResult same(const Result& got, const Result& expected) {
  return is(got, expected.kind, record(expected).numbers);
}

TYPED_TEST(FastPaths, RaysThatGrazeAnEdgeOfATriangle) {
  using T = TypeParam;
  expect_same_at_every_scale<T>(
      [](Grazer<T>& ray) {
        const Vec3<T> middle = ray.touched();
        const Vec3<T> half = ray.near();
        std::array corners{middle - half, middle + half, ray.near()};
        std::shuffle(corners.begin(), corners.end(), ray.dice.engine);
        return corners;
      },
      [](const auto& ray, const auto& s, const auto& got) {
        return same(
            got, exact::staged<kernels::RayTriangle3d, T>(ray.o, ray.d, s[0], s[1], s[2]).result);
      },
      [](const auto& ray, const auto& s) {
        return ray_triangle_3d(ray.o, ray.d, s[0], s[1], s[2]);
      },
      [](const auto& ray, const auto& all, auto& hits) {
        return batch::ray_triangle_3d(ray.o, ray.d, column<0>(all), column<1>(all), column<2>(all),
                                      hits);
      });
}

TYPED_TEST(FastPaths, RaysThatGrazeACornerOfABox) {
  using T = TypeParam;
  expect_same_at_every_scale<T>(
      [](Grazer<T>& ray) {
        const Vec3<T> a = ray.touched();
        const Vec3<T> b = ray.near();
        return std::array{Vec3<T>{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                          Vec3<T>{std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
      },
      [](const auto& ray, const auto& s, const auto& got) {
        return same(got, exact::staged<kernels::RayBox3d, T>(ray.o, ray.d, s[0], s[1]).result);
      },
      [](const auto& ray, const auto& s) { return ray_box_3d(ray.o, ray.d, s[0], s[1]); },
      [](const auto& ray, const auto& all, auto& hits) {
        return batch::ray_box_3d(ray.o, ray.d, column<0>(all), column<1>(all), hits);
      });
}

TYPED_TEST(FastPaths, RaysThatGrazeASphere) {
  using T = TypeParam;
  expect_same_at_every_scale<T>(
      [](Grazer<T>& ray) {
        const T radius = std::fabs(ray.near().x);
        const Vec3<T> aside = normalize(cross(normalize_3d(ray.d).v, ray.dice.vec3()));
        return std::pair{ray.touched() + aside * radius, radius};
      },
      [](const auto& ray, const auto& s, const auto& got) {
        const auto truth =
            exact::staged<kernels::RaySphere3d, T>(ray.o, ray.d, s.first, s.second).result;
        const double room = 2 * bounds::ray_sphere_3d_ulps * (epsilon<T> * truth.t + least<T>);
        return verdict(got.kind == truth.kind && std::fabs(got.t - truth.t) <= room, record(got));
      },
      [](const auto& ray, const auto& s) { return ray_sphere_3d(ray.o, ray.d, s.first, s.second); },
      [](const auto& ray, const auto& all, auto& hits) {
        return batch::ray_sphere_3d(ray.o, ray.d, column<0>(all), column<1>(all), hits);
      });
}

/// The last row is the first but for a change of any size, so the filter meets every condition.
template <class Kernel, class T, std::size_t N>
void expect_exact_inverses() {
  Dice<T> dice;
  for (int round = 0; round < 2000; ++round) {
    Mat<T, N> m{};
    for (std::size_t i = 0; i < N * N; ++i) {
      m.rows[i / N][i % N] = i / N == N - 1
                                 ? m.rows[0][i % N] + std::ldexp(dice.number(), -round % 40)
                                 : dice.number();
    }
    ASSERT_TRUE(same(matrix_inverse(m), exact::staged<Kernel, T>(m).result)) << round;
  }
}

TYPED_TEST(FastPaths, InversesHaveTheBitsOfTheExactStages) {
  expect_exact_inverses<kernels::Inverse3, TypeParam, 3>();
  expect_exact_inverses<kernels::Inverse4, TypeParam, 4>();
}

TYPED_TEST(FastPaths, SeriesAreAsAccurateAsTheBoundsAssume) {
  const long double unit = std::is_same_v<TypeParam, float> ? 0x1p-32 : exact::roundoff;
  Random random;
  for (int round = 0; round < 20'000; ++round) {
    const double angle = std::ldexp(random.real(), round % 21);
    const auto [sine, cosine] = simd::scalar::sine_cosine<TypeParam>(angle);
    ASSERT_LE(std::hypot(sine - std::sin(static_cast<long double>(angle)),
                         cosine - std::cos(static_cast<long double>(angle))),
              2 * unit)
        << angle;

    const double y = std::fabs(sine);
    const double x = std::fabs(random.real());
    ASSERT_LE(std::fabs(simd::scalar::first_quadrant_angle<TypeParam>(y, x) -
                        std::atan2(static_cast<long double>(y), x)),
              2.5 * unit)
        << y << ' ' << x;
  }
}

template <class Result>
::testing::AssertionResult is_within(const Result& got, const Result& expected, double bound) {
  const std::vector<double> numbers = record(expected).numbers;
  return record(got).kinds == record(expected).kinds
             ? is_near(got, {numbers.begin(), numbers.end()}, bound)
             : verdict(false, record(got));
}

/// Every seventh is one that the vector code must leave to the single call.
template <class T>
std::vector<Quat<T>> mixed_quaternions(Dice<T>& dice) {
  const std::array<T, 4> odd{0, least<T>, largest<T>, not_a_number<T>};
  std::vector<Quat<T>> all(many);
  for (Quat<T>& q : all) {
    const T size = dice.engine() % 7 == 0 ? odd[dice.engine() % odd.size()] : 1;
    q = {size * dice.number(), size * dice.number(), size * dice.number(), size * dice.number()};
  }
  return all;
}

TYPED_TEST(FastPaths, BatchesOfQuaternionsAgreeWithTheSingleCalls) {
  using T = TypeParam;
  Dice<T> dice;
  const auto a = mixed_quaternions(dice);
  const auto b = mixed_quaternions(dice);
  std::vector<T> t(many);
  std::generate(t.begin(), t.end(), [&] { return dice.number(); });

  on_each_simd([&] {
    std::vector<QuatResult<T>> units(many), blends(many), thirds(many);
    ASSERT_EQ(batch::quat_normalize(a, units), Kind::ok);
    ASSERT_EQ(batch::quat_slerp(a, b, t, blends), Kind::ok);
    ASSERT_EQ(batch::quat_slerp(a, b, T{1} / 3, thirds), Kind::ok);
    for (std::size_t i = 0; i < many; ++i) {
      ASSERT_TRUE(is_within(units[i], quat_normalize(a[i]), 2 * epsilon<T>)) << i;
      ASSERT_TRUE(is_within(blends[i], quat_slerp(a[i], b[i], t[i]), 4 * epsilon<T>)) << i;
      ASSERT_TRUE(is_within(thirds[i], quat_slerp(a[i], b[i], T{1} / 3), 4 * epsilon<T>)) << i;
    }
    EXPECT_EQ(batch::quat_slerp(a, b, std::span(t).first(3), blends), Kind::invalid);
  });
}

TYPED_TEST(FastPaths, ABatchOfPosesAgreesWithTheSingleCall) {
  using T = TypeParam;
  Dice<T> dice;
  std::vector<Vec3<T>> translations, scales;
  std::vector<Quat<T>> rotations;
  for (std::size_t i = 0; i < many; ++i) {
    translations.push_back(dice.vec3());
    scales.push_back(dice.vec3());
    rotations.push_back(quat_from_euler(dice.vec3() * 3));
  }
  on_each_simd([&] {
    std::vector<Mat4<T>> poses(many);
    ASSERT_EQ(batch::affine_compose_3d(translations, scales, rotations, poses), Kind::ok);
    for (std::size_t i = 0; i < many; ++i) {
      ASSERT_TRUE(is_within(poses[i], affine_compose_3d(translations[i], scales[i], rotations[i]),
                            5 * epsilon<T>));
    }
  });
}

#ifdef PLUMBLINE_CAN_FLUSH
TYPED_TEST(FastPaths, ABatchKeepsSubnormalsAfterItsLastWholeVector) {
  using T = TypeParam;
  constexpr T near_face = std::numeric_limits<T>::min();
  const std::vector<Vec3<T>> min(many, {near_face, -1, -1});
  const std::vector<Vec3<T>> max(many, {4, 1, 1});
  on_each_simd([&] {
    std::vector<BoxHit<T>> hits(many);
    {
      const Flushing flushing(flush_modes[0]);
      ASSERT_EQ(batch::ray_box_3d(Vec3<T>{}, Vec3<T>{4, 0, 0}, min, max, hits), Kind::ok);
      ASSERT_TRUE(flushing.is_still_on());
    }
    for (std::size_t i = 0; i < many; ++i) {
      ASSERT_EQ(hits[i].t_enter, near_face / 4) << i;
    }
  });
}
#endif

template <class Result, class... Inputs>
Result refused(Inputs... /*inputs*/) {
  return {};
}

/// What a processor with no fused multiply-add runs. None of this input needs a fallback.
TYPED_TEST(FastPaths, TheUnfusedFormulasAgreeWithTheCalls) {
  using T = TypeParam;
  using V = Vec3<T>;
  using Q = Quat<T>;
  using Turn = QuatResult<T>;
  namespace own = simd::scalar;
  Dice<T> dice;
  for (int round = 0; round < 500; ++round) {
    const V u = dice.vec3();
    const V v = dice.vec3();
    const Q a = quat_from_euler(u * 3);
    const Q b = quat_from_euler(v * 3);
    const Mat3<T> m = quat_to_matrix(a);
    ASSERT_TRUE(is_within(own::slerp<refused<Turn, Q, Q, T>>(a, b, u.x), quat_slerp(a, b, u.x),
                          4 * epsilon<T>));
    ASSERT_TRUE(is_within(own::between<refused<Turn, V, V>>(u, v), quat_between(u, v), epsilon<T>));
    ASSERT_TRUE(
        is_within(own::from_matrix<refused<Turn, Mat3<T>>>(m), quat_from_matrix(m), epsilon<T>));
    const SphereHit<T> hit = ray_sphere_3d(u, u - v, v, T{4});
    ASSERT_TRUE(is_within(own::ray_sphere<refused<SphereHit<T>, V, V, V, T>>(u, u - v, v, T{4}),
                          hit, 2 * epsilon<T> * hit.t));
  }
}

}  // namespace
}  // namespace plumbline::testing
