// The usual bad ways to find a closest point are caught, and single replies get the right verdict.

#include "tests/faults/sound/closest.hpp"

#include <cmath>
#include <set>

#include "properties/geometry/closest/hull_gap.hpp"
#include "tests/support.hpp"

namespace plumbline::testing::closest {
namespace {

using P = Vec3<float>;
using sound::along;
using sound::inner;
using sound::magnitude;
using sound::minus;
using sound::outer;
using sound::closest::on_segment;
using sound::closest::on_triangle;

using Segment = ops::ClosestPointSegment3d;
using Triangle = ops::ClosestPointTriangle3d;
using Convex = ops::ConvexDistance3d;

/// Each finding of a `stable` audit, as its check and its class of input.
template <class Op, class Function>
std::set<std::string> faults_of(Function function, std::uint64_t cases = 1500) {
  subjects::InProcess subject("flawed", catalog());
  subject.bind<Op, float>(function);

  std::set<std::string> faults;
  for (const Finding& finding : run_audit(subject, stable_contract, cases).findings) {
    faults.insert(std::string(finding.fault().check) + "/" +
                  std::string(finding.smallest.trial.truth.input.id));
  }
  return faults;
}

::testing::AssertionResult has(const std::set<std::string>& faults, const std::string& fault) {
  return ::testing::AssertionResult(faults.contains(fault)) << ::testing::PrintToString(faults);
}

TEST(ClosestOnSegment, DividingByAZeroLength) {
  const auto faults = faults_of<Segment>([](auto in) {
    const P edge = minus(in.b, in.a);
    const float t = std::clamp(inner(minus(in.p, in.a), edge) / inner(edge, edge), 0.0F, 1.0F);
    return Segment::Out<float>{{}, t, along(in.a, edge, t)};
  });
  EXPECT_EQ(faults, std::set<std::string>{"value/zero_length"});
}

TEST(ClosestOnSegment, AFixedThresholdOnTheLength) {
  const auto faults = faults_of<Segment>([](auto in) {
    const P edge = minus(in.b, in.a);
    return Segment::Out<float>{
        {}, {}, inner(edge, edge) < 1e-6F ? in.a : *on_segment(in.p, in.a, in.b).point};
  });
  EXPECT_TRUE(has(faults, "value/beside"));
}

TEST(ClosestOnSegment, ADistanceByPythagoras) {
  const auto faults = faults_of<Segment>([](auto in) {
    auto out = on_segment(in.p, in.a, in.b);
    if (out.t > 0 && out.t < 1) {
      const P offset = minus(in.p, in.a);
      const P leg = minus(*out.point, in.a);
      out.distance = std::sqrt(std::max(0.0F, inner(offset, offset) - inner(leg, leg)));
    }
    return out;
  });
  EXPECT_TRUE(has(faults, "value/beside"));
}

Triangle::Out<float> at(P point) { return {{}, point}; }

/// The weights by dot products alone, which is the usual form.
ops::BarycentricOut<float> by_dot_products(const Triangle::In<float>& in) {
  const P ab = minus(in.b, in.a);
  const P ac = minus(in.c, in.a);
  const P ap = minus(in.p, in.a);
  const float span = inner(ab, ab) * inner(ac, ac) - inner(ab, ac) * inner(ab, ac);
  if (span == 0) {
    return {Kind::degenerate};
  }
  return {Kind::ok, (inner(ac, ac) * inner(ap, ab) - inner(ab, ac) * inner(ap, ac)) / span,
          (inner(ab, ab) * inner(ap, ac) - inner(ab, ac) * inner(ap, ab)) / span};
}

P weighted(const Triangle::In<float>& in, float u, float v) {
  return along(along(in.a, minus(in.b, in.a), u), minus(in.c, in.a), v);
}

TEST(ClosestOnTriangle, WithTwoEqualCornersThePointIsTakenToBeInside) {
  const auto faults = faults_of<Triangle>([](auto in) {
    return at(magnitude(minus(in.b, in.c)) == 0 ? in.p : on_triangle(in.p, in.a, in.b, in.c));
  });
  EXPECT_EQ(faults, std::set<std::string>{"value/equal_corners"});
}

TEST(ClosestOnTriangle, AFixedThresholdTakesASmallTriangleForOneWithNoArea) {
  const auto faults = faults_of<Triangle>([](auto in) {
    const P normal = outer(minus(in.b, in.a), minus(in.c, in.a));
    const bool small = inner(normal, normal) < 1e-10F;
    const P foot = on_triangle(in.p, in.a, in.b, in.c);
    const auto nearer = [&](P x, P y) {
      return magnitude(minus(x, foot)) < magnitude(minus(y, foot));
    };
    return at(
        small ? std::min({*on_segment(foot, in.a, in.b).point, *on_segment(foot, in.b, in.c).point,
                          *on_segment(foot, in.c, in.a).point},
                         nearer)
              : foot);
  });
  EXPECT_TRUE(has(faults, "value/face"));
}

TEST(ClosestOnTriangle, ClampingTheWeights) {
  const auto faults = faults_of<Triangle>(
      [](auto in) {
        const auto weights = sound::closest::weights(in);
        const float u = std::clamp(weights.u.value_or(0), 0.0F, 1.0F);
        return at(weighted(in, u, std::clamp(weights.v.value_or(0), 0.0F, 1 - u)));
      },
      200);
  EXPECT_TRUE(has(faults, "value/edge"));
}

TEST(ClosestOnTriangle, TheFaceOfAThinTriangleByDotProducts) {
  const auto faults = faults_of<Triangle>([](auto in) {
    const auto [kind, u, v] = by_dot_products(in);
    return at(kind == Kind::ok && u > 0 && v > 0 && *u + *v < 1
                  ? weighted(in, *u, *v)
                  : on_triangle(in.p, in.a, in.b, in.c));
  });
  EXPECT_TRUE(has(faults, "value/face"));
}

TEST(BarycentricFaults, ByDotProducts) {
  const auto faults = faults_of<ops::Barycentric3d>(by_dot_products);
  EXPECT_TRUE(has(faults, "value/inside"));
  EXPECT_TRUE(has(faults, "kind/outside"));
}

TEST(BarycentricFaults, AFixedThresholdOnTheArea) {
  const auto faults = faults_of<ops::Barycentric3d>([](auto in) {
    const bool small = magnitude(outer(minus(in.b, in.a), minus(in.c, in.a))) < 1e-6F;
    return small ? ops::BarycentricOut<float>{Kind::degenerate} : sound::closest::weights(in);
  });
  EXPECT_TRUE(has(faults, "kind/inside"));
}

TEST(BarycentricFaults, DroppingAnAxis) {
  const auto faults = faults_of<ops::Barycentric3d>(
      [](auto in) {
        in.p.z = in.a.z = in.b.z = in.c.z = 0;
        return sound::closest::weights(in);
      },
      200);
  EXPECT_TRUE(has(faults, "value/inside"));
}

Convex::Out<float> by_gjk(const Convex::In<float>& in) {
  return sound::closest::Gjk<float>(in).run();
}

TEST(ConvexDistance, AFixedToleranceForTouching) {
  const auto faults = faults_of<Convex>(
      [](const auto& in) {
        return Convex::Out<float>{by_gjk(in).distance < 1e-4F ? Kind::touching : Kind::apart};
      },
      600);
  EXPECT_TRUE(has(faults, "kind/separate"));
}

TEST(ConvexDistance, CallingBodiesThatJustTouchApart) {
  const auto faults = faults_of<Convex>(
      [](const auto& in) {
        const Truth truth = catalog().find(Convex::name).truth(Type::f32, pack(in));
        return Convex::Out<float>{truth.input.id == "overlap" ? Kind::touching : Kind::apart};
      },
      600);
  EXPECT_EQ(faults, std::set<std::string>{"kind/contact"});
}

TEST(ConvexDistance, ForgettingEdgeAgainstEdge) {
  const auto faults = faults_of<Convex>(
      [](const auto& in) {
        float least = std::numeric_limits<float>::max();
        for (const P& corner : in.points1) {
          least = std::min(least, *by_gjk({{corner}, in.points2}).distance);
        }
        for (const P& corner : in.points2) {
          least = std::min(least, *by_gjk({in.points1, {corner}}).distance);
        }
        return Convex::Out<float>{{}, least};
      },
      60);
  EXPECT_TRUE(has(faults, "true_distance/separate"));
}

Outcome verdict_on(const std::string& op, const std::string& in, const std::string& out,
                   const Contract& contract = stable_contract) {
  return judge_text(op, "f32", in, out, contract).outcome;
}

TEST(ClosestOnSegment, AnyParameterNamesThePointOfAZeroLength) {
  const auto with = [](const std::string& out, const Contract& contract) {
    return verdict_on("closest_point_segment_3d", R"("p":[0,3,4],"a":[0,0,0],"b":[0,0,0])", out,
                      contract);
  };
  EXPECT_EQ(with(R"("t":1,"distance":5)", stable_contract), Outcome::passed);
  EXPECT_EQ(with(R"("t":1,"distance":5)", exact_contract), Outcome::failed);
  EXPECT_EQ(with(R"("t":1,"distance":25)", stable_contract), Outcome::failed);
}

/// A unit cube, and a square at this height that overhangs the cube's top for x above 1.
Outcome with_square_at(const std::string& z, const std::string& out,
                       const Contract& contract = stable_contract) {
  return verdict_on(
      "convex_distance_3d",
      R"("points1":[[0,0,0],[1,0,0],[0,1,0],[1,1,0],[0,0,1],[1,0,1],[0,1,1],[1,1,1]],"points2":[)"
      "[0.5,0," +
          z + "],[2,0," + z + "],[0.5,1," + z + "],[2,1," + z + "]]",
      out, contract);
}

TEST(ConvexDistance, AnyClosestPairPassesAndNoOther) {
  for (const Contract& contract : {stable_contract, exact_contract}) {
    const auto with = [&](const std::string& out) { return with_square_at("3", out, contract); };
    EXPECT_EQ(with(R"("distance":2,"point1":[0.6,0.3,1],"point2":[0.6,0.3,3])"), Outcome::passed);
    EXPECT_EQ(with(R"("point1":[1,1,1])"), Outcome::passed);
    EXPECT_EQ(with(R"("distance":2.001)"), Outcome::failed);
    EXPECT_EQ(with(R"("distance":2,"point1":[1.1,0.3,1],"point2":[1.1,0.3,3])"), Outcome::failed);
    EXPECT_EQ(with(R"("distance":2,"point1":[0.6,0.3,1],"point2":[0.9,0.3,3])"), Outcome::failed);
    EXPECT_EQ(with(R"("point1":[0.2,1,1])"), Outcome::failed);
    EXPECT_EQ(with(R"("point2":[2,1,3])"), Outcome::failed);
  }
}

TEST(ConvexDistance, OnlyAGapOrADepthWithinRoundingExcusesTheKind) {
  EXPECT_EQ(with_square_at("1.0000002", R"("kind":"touching","distance":0)"), Outcome::excused);
  EXPECT_EQ(with_square_at("1.0001", R"("kind":"touching")"), Outcome::failed);
  EXPECT_EQ(with_square_at("0.9999998", R"("kind":"apart")"), Outcome::excused);
  EXPECT_EQ(with_square_at("0.9999998", R"("kind":"apart","distance":0.1)"), Outcome::failed);
  EXPECT_EQ(with_square_at("0.9999", R"("kind":"apart")"), Outcome::failed);
  EXPECT_EQ(with_square_at("1", R"("kind":"apart","distance":1e-7)"), Outcome::excused);
  EXPECT_EQ(with_square_at("1", R"("kind":"apart")"), Outcome::failed);
}

TEST(ConvexDistance, BodiesThatOverlapShareTheirClosestPoint) {
  EXPECT_EQ(with_square_at("0.5", R"("distance":0,"point1":[0.7,0.5,0.5],"point2":[0.7,0.5,0.5])"),
            Outcome::passed);
  EXPECT_EQ(with_square_at("0.5", R"("point1":[0.2,0.5,0.5],"point2":[0.2,0.5,0.5])"),
            Outcome::failed);
  EXPECT_EQ(with_square_at("0.5", R"("distance":0.5)"), Outcome::failed);
}

/// The least overlap along the normal of any three differences, which has every face's among them.
Number depth_by_all_planes(const std::vector<V3>& differences) {
  Number least = std::numeric_limits<Number>::infinity();
  for (const V3& a : differences) {
    for (const V3& b : differences) {
      for (const V3& c : differences) {
        const V3 normal = check::cross(check::operator-(b, a), check::operator-(c, a));
        Number reach = 0;
        for (const V3& point : differences) {
          reach = std::max(reach, check::dot(normal, point));
        }
        least = length_of(normal) == 0 ? least : std::min(least, reach / length_of(normal));
      }
    }
  }
  return least;
}

TEST(ConvexDistance, TheOraclesDepthIsThatOfTheNearestOfAllPlanes) {
  int deep = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Draw draw(Type::f32, {}, seed);
    const std::vector one{draw.small3(), draw.small3(), draw.small3(), draw.small3()};
    const std::vector two{draw.small3(), draw.small3(), draw.small3()};
    std::vector<V3> differences;
    for (const V3& p : one) {
      for (const V3& q : two) {
        differences.push_back(check::operator-(p, q));
      }
    }

    const properties::closest::HullGap gap(one, two);
    const Number depth = depth_by_all_planes(differences);
    EXPECT_NEAR(gap.touching() ? gap.depth() : 0, depth, 1e-12) << seed;
    EXPECT_EQ(gap.touching() && gap.overlap(), depth > 0) << seed;
    deep += depth > 0 ? 1 : 0;
  }
  EXPECT_GT(deep, 10);
}

TEST(ClosestPoints, TheBorderOfARegionExcusesNoSlide) {
  EXPECT_EQ(verdict_on("closest_point_segment_3d", R"("p":[0,10,0],"a":[0,0,0],"b":[10,0,0])",
                       R"("point":[0.03125,0,0])"),
            Outcome::failed);
  EXPECT_EQ(verdict_on("closest_point_triangle_3d",
                       R"("p":[0,3,10],"a":[0,0,0],"b":[10,0,0],"c":[0,10,0])",
                       R"("point":[0.01,3.01,0])"),
            Outcome::failed);
}

TEST(ConvexDistance, AnOverlapOfAnUlpAlongTwoAxesIsRounding) {
  const auto with = [](const std::string& x) {
    const std::string corners = "[0,0,0],[0,0,1],[0," + x + ",0],[0," + x + ",1],[" + x +
                                ",0,0],[" + x + ",0,1],[" + x + "," + x + ",0],[" + x + "," + x +
                                ",1]";
    return verdict_on(
        "convex_distance_3d",
        R"("points1":[)" + corners +
            R"(],"points2":[[1,1,0],[1,1,1],[1,1.5,0],[1,1.5,1],[1.5,1,0],[1.5,1,1]])",
        R"("kind":"apart","distance":1e-7)");
  };
  EXPECT_EQ(with("1.0000001"), Outcome::excused);
  EXPECT_EQ(with("1.001"), Outcome::failed);
}

}  // namespace
}  // namespace plumbline::testing::closest
