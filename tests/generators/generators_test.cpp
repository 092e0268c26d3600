// <plumbline/generators.hpp>, as a user's suite sees it.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <plumbline/generators.hpp>
#include <plumbline/math.hpp>
#include <set>

#if __has_include("check/model/operation.hpp")
#error plumbline::generators leaks private headers
#endif

namespace plumbline::generators {
namespace {

using namespace roles;
using Orientation = HardCase<ops::Orient2d, float>;

template <class Case>
std::set<std::string> regimes_in(const std::vector<Case>& cases) {
  std::set<std::string> names;
  for (const Case& c : cases) {
    names.insert(c.regime);
  }
  return names;
}

float extent(const Orientation& c) {
  const auto& [a, b, p] = c.in;
  return std::max({std::fabs(a.x), std::fabs(a.y), std::fabs(b.x), std::fabs(b.y), std::fabs(p.x),
                   std::fabs(p.y)});
}

/// The case that RapidCheck ends with. Empty if the property holds.
template <class Case, class Property>
std::optional<Case> counterexample(const Cases<Case>& cases, const Property& holds) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 2000;

  std::optional<Case> last;
  const auto test = [&] {
    const Case c = *shrinking(cases);
    last = holds(c) ? last : c;
    RC_ASSERT(holds(c));
  };
  rc::detail::checkTestable(test, rc::detail::TestMetadata(), parameters);
  return last;
}

TEST(HardCases, HaveTheRightAnswers) {
  std::set<int> signs;
  for (const Orientation& c : hard_cases<ops::Orient2d, float>().take(500)) {
    EXPECT_EQ(orient_2d(c.in.a, c.in.b, c.in.c), c.out.sign) << c;
    signs.insert(c.out.sign.value());
  }
  EXPECT_EQ(signs, (std::set{-1, 0, 1}));

  for (const auto& c : hard_cases<ops::Orient2d, std::int64_t>().in_full_world().take(500)) {
    EXPECT_EQ(orient_2d(c.in.a, c.in.b, c.in.c), c.out.sign) << c;
  }
}

TEST(HardCases, HaveNumbersOnlyWithTheirKind) {
  std::set<bool> seen;
  for (const auto& c : hard_cases<ops::SegmentIntersect2d, double>().take(300)) {
    const auto right = segment_intersect_2d(c.in.p1, c.in.p2, c.in.q1, c.in.q2);
    ASSERT_EQ(c.out.kind, right.kind) << c;
    ASSERT_EQ(c.out.point.has_value(), right.kind != Kind::none) << c;
    EXPECT_EQ(c.out.point.value_or(right.point).x, right.point.x) << c;
    seen.insert(c.out.point.has_value());
  }
  EXPECT_EQ(seen.size(), 2U);
}

TEST(HardCases, FollowTheSeed) {
  const auto cases = hard_cases<ops::Orient2d, float>();
  EXPECT_EQ(cases.take(20, 7).back().json, cases.take(30, 7)[19].json);
  EXPECT_NE(cases.take(1, 7)[0].json, cases.take(1, 8)[0].json);
}

TEST(HardCases, KeepToTheirWorld) {
  const auto cases = hard_cases<ops::Orient2d, float>();
  const auto largest = [](const std::vector<Orientation>& drawn) {
    float most = 0;
    for (const Orientation& c : drawn) {
      most = std::max(most, extent(c));
    }
    return most;
  };
  EXPECT_LE(largest(cases.in_world(0.01, 100).take(300)), 100);
  EXPECT_GT(largest(cases.take(300)), 1e4);
  EXPECT_LE(largest(cases.take(300)), 1e5);

  EXPECT_FALSE(regimes_in(cases.take(300)).contains("non_finite"));
  EXPECT_TRUE(regimes_in(cases.in_full_world().take(300)).contains("non_finite"));
}

TEST(HardCases, MeetTheUsualPreconditions) {
  for (const auto& c : hard_cases<ops::QuatRotate, float>().take(300)) {
    const auto [x, y, z, w] = c.in.q;
    EXPECT_NEAR(x * x + y * y + z * z + w * w, 1, 1e-6) << c;
  }
}

TEST(HardCases, ArePrintedExactly) {
  const auto c = hard_cases<ops::Orient2d, double>().take(1)[0];
  const std::string printed = ::testing::PrintToString(c);
  const std::string start = R"({"op":"orient_2d","type":"f64","in":{"a":[)";
  ASSERT_TRUE(printed.starts_with(start)) << printed;
  EXPECT_EQ(std::stod(printed.substr(start.size())), c.in.a.x);
  EXPECT_EQ(rc::toString(c), printed);
}

TEST(HardCases, RefuseWhatCannotBeDrawn) {
  EXPECT_THROW((hard_cases<ops::QuatRotate, std::int32_t>()), std::runtime_error);
  EXPECT_THROW(std::ignore = (hard_cases<ops::Orient2d, float>().in_world(2, 1)),
               std::runtime_error);
  EXPECT_THROW(hard_arguments<float>(number("t", 2, 1)), std::runtime_error);
}

TEST(Shrinking, EndsWithASimpleCaseAndItsOwnAnswer) {
  const auto c = counterexample(hard_cases<ops::Orient2d, float>(), [](const Orientation& given) {
    return given.out.sign != -1 || extent(given) < 1000;
  });
  ASSERT_TRUE(c);
  EXPECT_EQ(orient_2d(c->in.a, c->in.b, c->in.c), -1);
  for (const Vec2<float> p : {c->in.a, c->in.b, c->in.c}) {
    EXPECT_TRUE(p.x == std::round(p.x) && p.y == std::round(p.y)) << *c;
  }
}

struct Point {
  float x, y, z;
};

TEST(HardArguments, FitTheirRoles) {
  const auto cases =
      hard_arguments<std::vector<Point>, Point, float, int>(list(point("points"), 2, 9), unit("up"),
                                                            parameter("t"), integer("n", 3, 5))
          .take(400);
  std::size_t repeats = 0;
  for (const auto& c : cases) {
    const auto& [points, up, t, n] = c.in;
    ASSERT_TRUE(points.size() >= 2 && points.size() <= 9) << c;
    EXPECT_NEAR(std::hypot(up.x, up.y, up.z), 1, 1e-6) << c;
    EXPECT_TRUE(t >= 0 && t <= 1 && n >= 3 && n <= 5) << c;
    repeats += c.regime == "coincident" && points[0].x == points[1].x ? 1 : 0;
  }
  EXPECT_GT(repeats, 0U);
  EXPECT_TRUE(regimes_in(cases).contains("coplanar"));
}

TEST(HardArguments, ShrinkWithinTheirRoles) {
  const auto cases = hard_arguments<std::vector<Point>, Point>(list(point("points")), direction());
  const auto c =
      counterexample(cases, [](const auto& given) { return std::get<0>(given.in).size() < 3; });
  ASSERT_TRUE(c);

  const auto& [points, way] = c->in;
  EXPECT_EQ(points.size(), 3U) << *c;
  EXPECT_GT(std::hypot(way.x, way.y, way.z), 0) << *c;
}

}  // namespace
}  // namespace plumbline::generators
