#include <numeric>

#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Fabrik);

using Precise = Vec3<long double>;

template <class T>
using Pose = std::vector<Vec3<T>>;

template <class T>
Precise precise(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

template <class T>
Vec3<T> narrow(Precise v) {
  return {T(v.x), T(v.y), T(v.z)};
}

template <class T>
std::vector<long double> bone_lengths(const Pose<T>& pose) {
  std::vector<long double> lengths(pose.size() - 1);
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    lengths[i] = length(precise(pose[i + 1]) - precise(pose[i]));
  }
  return lengths;
}

struct Reach {
  long double inner, outer;
};

template <class T>
Reach reach_of(const Pose<T>& pose) {
  const auto lengths = bone_lengths(pose);
  const long double sum = std::accumulate(lengths.begin(), lengths.end(), 0.0L);
  return {std::max(0.0L, 2 * *std::max_element(lengths.begin(), lengths.end()) - sum), sum};
}

/// The unit of the bounds on a chain.
template <class T>
long double ulp_of(const Pose<T>& pose) {
  const T root = std::max({std::fabs(pose[0].x), std::fabs(pose[0].y), std::fabs(pose[0].z)});
  return epsilon<T> * (reach_of(pose).outer + root) + least<T>;
}

template <class T>
void expect_same_bones(const Pose<T>& joints, const Pose<T>& posed) {
  const auto before = bone_lengths(joints);
  const auto after = bone_lengths(posed);
  const long double bound = bounds::fabrik_length_ulps * ulp_of(joints);
  EXPECT_TRUE(posed[0] == joints[0]);
  for (std::size_t i = 0; i < before.size(); ++i) {
    ASSERT_LE(std::fabs(after[i] - before[i]), bound) << "bone " << i;
  }
}

/// Solves at the least tolerance that is promised, and checks all that every pose must satisfy.
template <class T>
FabrikResult<T> solve_checked(const Pose<T>& joints, Vec3<T> target) {
  const auto tolerance = static_cast<T>(bounds::fabrik_reach_ulps * ulp_of(joints));
  Pose<T> posed(joints.size());
  const FabrikResult<T> result = fabrik(joints, target, 1000, tolerance, posed);
  expect_same_bones(joints, posed);

  const Reach reach = reach_of(joints);
  const long double distance = length(precise(target) - precise(joints[0]));
  const long double best = std::max({0.0L, distance - reach.outer, reach.inner - distance});
  const long double error = length(precise(target) - precise(posed.back()));
  EXPECT_LE(error, best + tolerance);
  EXPECT_LE(std::fabs(result.error - error),
            bounds::fabrik_error_ulps * (epsilon<T> * error + least<T>));
  EXPECT_LE(result.iterations, bounds::fabrik_passes);
  return result;
}

Precise any_direction(Random& random) {
  return normalize(Precise{random.real(), random.real(), random.real()});
}

/// A straight chain lies along x. One bone in five has no length, and one in five is very short.
template <class T>
Pose<T> hard_chain(Random& random, int bones, bool straight) {
  Pose<T> joints{narrow<T>(any_direction(random) * random.between(0, 1))};
  for (int i = 0; i < bones; ++i) {
    const double scales[] = {1, 1, 5, 1e-4, 0};
    const double size = std::fabs(random.real()) * scales[random.between(0, 4)];
    const Precise bone = (straight ? Precise{1, 0, 0} : any_direction(random)) * size;
    joints.push_back(narrow<T>(precise(joints.back()) + bone));
  }
  return joints;
}

template <class T>
Pose<T> plain_passes(const Pose<T>& joints, Vec3<T> target, int passes) {
  const auto lengths = bone_lengths(joints);
  std::vector<Precise> p(joints.size());
  std::transform(joints.begin(), joints.end(), p.begin(), precise<T>);

  for (int pass = 0; pass < passes; ++pass) {
    p.back() = precise(target);
    for (std::size_t i = lengths.size(); i-- > 0;) {
      p[i] = p[i + 1] + normalize(p[i] - p[i + 1]) * lengths[i];
    }
    p[0] = precise(joints[0]);
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      p[i + 1] = p[i] + normalize(p[i + 1] - p[i]) * lengths[i];
    }
  }

  Pose<T> posed(joints.size());
  std::transform(p.begin(), p.end(), posed.begin(), narrow<T>);
  return posed;
}

TYPED_TEST(Fabrik, QuickConvergenceKeepsThePoseAndCountOfPlainPasses) {
  using T = TypeParam;
  const Pose<T> joints{{1, 1, 1}, {2, 2, 1}, {3, 1, 2}, {4, 2, 2}};
  const T tolerance = 0x1p-10;
  for (const Vec3<T> target : {Vec3<T>{3, 3, 0}, {1, 4, 2}, {-1, 2, 3}, {4, 3, 3}}) {
    int passes = 0;
    while (length(plain_passes(joints, target, passes).back() - target) > tolerance) {
      ASSERT_LT(++passes, bounds::fabrik_passes);
    }

    Pose<T> posed(4);
    const FabrikResult<T> result = fabrik(joints, target, 100, tolerance, posed);
    EXPECT_EQ(result.kind, Kind::reached);
    EXPECT_EQ(result.iterations, passes);

    const auto right = record(plain_passes(joints, target, passes)).numbers;
    EXPECT_TRUE(is_near(posed, {right.begin(), right.end()},
                        passes * bounds::fabrik_length_ulps * ulp_of(joints)));
  }
}

TYPED_TEST(Fabrik, StraightChainNeedsTheFinish) {
  using T = TypeParam;
  const std::vector<T> lengths{1, 1, 1};
  std::vector<Vec2<T>> posed(4);
  const auto solve = [&](FabrikFinish finish) {
    return fabrik(Vec2<T>{0, 0}, lengths, {1.5, 0}, 100, 0x1p-16, posed, finish);
  };
  EXPECT_TRUE(is(solve(FabrikFinish::none), Kind::not_converged, {0.5, 100}));

  const FabrikResult<T> finished = solve(FabrikFinish::closed_form);
  EXPECT_EQ(finished.kind, Kind::reached);
  EXPECT_EQ(finished.iterations, bounds::fabrik_passes);
  EXPECT_LE(length(posed[3] - Vec2<T>{1.5, 0}), 0x1p-16);
}

TYPED_TEST(Fabrik, HardChainsReachEveryPartOfTheirRange) {
  using T = TypeParam;
  Random random;
  for (int i = 0; i < 600 && !this->HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Pose<T> joints = hard_chain<T>(random, random.between(1, 8), i % 2 == 0);
    const Reach reach = reach_of(joints);
    const Precise direction = i % 4 == 0 ? Precise{1, 0, 0} : any_direction(random);

    for (const long double part : {0.0L, 1e-5L, 0.5L, 0.99999L, 1.0L}) {
      const long double distance = reach.inner + part * (reach.outer - reach.inner);
      const Vec3<T> target = narrow<T>(precise(joints[0]) + direction * distance);
      EXPECT_EQ(solve_checked(joints, target).kind, Kind::reached);
    }
    for (const Vec3<T>& joint : joints) {
      solve_checked(joints, joint);
    }
  }
}

TYPED_TEST(Fabrik, TenThousandBones) {
  using T = TypeParam;
  Random random;
  const Pose<T> joints = hard_chain<T>(random, 10000, true);
  const Precise target = any_direction(random) * (0.99999L * reach_of(joints).outer);
  EXPECT_EQ(solve_checked(joints, narrow<T>(precise(joints[0]) + target)).kind, Kind::reached);
}

TYPED_TEST(Fabrik, ChainsAtTheEndsOfTheRange) {
  using T = TypeParam;
  for (const T s : {1024 * least<T>, largest<T> / 4}) {
    EXPECT_EQ(solve_checked<T>({{}, {s, 0, 0}, {2 * s, 0, 0}}, {s, 0, 0}).kind, Kind::reached);
  }

  constexpr T far = largest<T>;
  Pose<T> posed(2);
  EXPECT_TRUE(is(fabrik(Pose<T>{{far, 0, 0}, {far, 1, 0}}, Vec3<T>{-far, 0, 0}, 9, 0, posed),
                 Kind::out_of_range));
}

TYPED_TEST(Fabrik, UnreachableTargetGetsTheNearestPose) {
  using T = TypeParam;
  const Pose<T> joints{{0, 0, 0}, {1, 0, 0}, {1, 5, 0}, {1, 5, 2}};
  Pose<T> posed(4);
  EXPECT_TRUE(is(fabrik(joints, Vec3<T>{0, 0, -10}, 9, 0, posed), Kind::too_far, {2, 0}));
  EXPECT_TRUE((posed == Pose<T>{{0, 0, 0}, {0, 0, -1}, {0, 0, -6}, {0, 0, -8}}));
  EXPECT_EQ(solve_checked(joints, {0.5, 1, -0.25}).kind, Kind::too_close);
  EXPECT_EQ(solve_checked(joints, {0, 0, 0}).kind, Kind::too_close);
  EXPECT_TRUE(is(fabrik(Pose<T>(4), Vec3<T>{3, 4, 0}, 9, 0, posed), Kind::too_far, {5, 0}));
}

TYPED_TEST(Fabrik, NoPassLeavesThePose) {
  using T = TypeParam;
  const Pose<T> joints{{T{1} / 3, 0, 0}, {1, 1, 0}, {2, 0, 0}};
  for (const auto& [iterations, tolerance, kind] :
       {std::tuple{0, T{0}, Kind::not_converged}, std::tuple{9, T{1}, Kind::reached}}) {
    Pose<T> posed(3);
    EXPECT_TRUE(is(fabrik(joints, Vec3<T>{1, 0, 0}, iterations, tolerance, posed), kind, {1, 0}));
    EXPECT_TRUE(posed == joints);
  }
}

TYPED_TEST(Fabrik, InvalidInputLeavesTheOutputUntouched) {
  using T = TypeParam;
  using Lengths = std::vector<T>;
  const Pose<T> joints{{1, 0, 0}, {2, 0, 0}};
  const Vec3<T> target{0, 1, 0};
  const Vec3<T> bad{0, not_a_number<T>, 0};
  Pose<T> posed = joints;

  for (const FabrikResult<T>& result :
       {fabrik(joints, bad, 9, 0, posed), fabrik(joints, target, -1, 0, posed),
        fabrik(joints, target, 9, -1, posed), fabrik(joints, target, 9, infinity<T>, posed),
        fabrik(Pose<T>{target, bad}, target, 9, 0, posed), fabrik(Pose<T>(3), target, 9, 0, posed),
        fabrik(Pose<T>{}, target, 9, 0, {}), fabrik(posed, target, 9, 0, posed),
        fabrik(bad, Lengths{1}, target, 9, 0, posed),
        fabrik(target, Lengths{-1}, target, 9, 0, posed),
        fabrik(target, Lengths{1, 1}, target, 9, 0, posed)}) {
    EXPECT_TRUE(is(result, Kind::invalid));
  }
  EXPECT_TRUE(posed == joints);
}

}  // namespace
}  // namespace plumbline::testing
