// The usual faults of circle, sphere, triangle and box tests are found, and rounding is excused.

#include <cmath>
#include <plumbline/operators.hpp>
#include <set>

#include "tests/support.hpp"

namespace plumbline::testing::collision {
namespace {

using P2 = Vec2<float>;
using P3 = Vec3<float>;
using Points = std::vector<P3>;

/// Fewer than a default audit gives a user's function.
constexpr std::uint64_t cases = 1500;

/// A `stable` audit of `function` in float has a finding for each of these classes of input.
template <class Op, class Function>
void expect_found(std::initializer_list<std::string_view> classes, Function function) {
  subjects::InProcess subject("faulty", catalog());
  subject.bind<Op, float>(function);

  std::set<std::string_view> found;
  for (const Finding& finding : run_audit(subject, stable_contract, cases).findings) {
    found.insert(finding.smallest.trial.truth.input.id);
  }
  for (const std::string_view input_class : classes) {
    EXPECT_TRUE(found.contains(input_class)) << input_class;
  }
}

int sign_of(float x, float tolerance = 0) {
  return static_cast<int>(x > tolerance) - static_cast<int>(x < -tolerance);
}

float lifted(P2 a, P2 b, P2 c) {
  return dot(a, a) * cross(b, c) + dot(b, b) * cross(c, a) + dot(c, c) * cross(a, b);
}

float lifted(P3 a, P3 b, P3 c, P3 d) {
  return dot(a, a) * dot(b, cross(c, d)) - dot(b, b) * dot(a, cross(c, d)) +
         dot(c, c) * dot(a, cross(b, d)) - dot(d, d) * dot(a, cross(b, c));
}

TEST(CircleFaults, AnAbsoluteEpsilon) {
  expect_found<ops::Incircle2d>({"off_circle"}, [](auto in) {
    return sign_of(lifted(in.a - in.d, in.b - in.d, in.c - in.d), 1e-6F);
  });
}

TEST(CircleFaults, NoPointIsSubtractedFirst) {
  expect_found<ops::Incircle2d>({"off_circle"}, [](auto in) {
    const auto [a, b, c, d] = in;
    return sign_of(lifted(a, b, c) - lifted(a, b, d) + lifted(a, c, d) - lifted(b, c, d));
  });
}

TEST(CircleFaults, TheDistanceFromTheCentre) {
  const auto by_centre = [](auto in) {
    const P2 u = in.b - in.a;
    const P2 v = in.c - in.a;
    const P2 way = v * dot(u, u) - u * dot(v, v);
    const P2 centre = P2{way.y, -way.x} / (2 * cross(u, v));
    return sign_of(length(centre) - length(in.d - in.a - centre));
  };
  expect_found<ops::Incircle2d>({"clockwise", "collinear", "cocircular"}, by_centre);
}

TEST(SphereFaults, TheOrientationIgnoredAnEpsilonAndNoZero) {
  const auto determinant = [](auto in) {
    return lifted(in.a - in.e, in.b - in.e, in.c - in.e, in.d - in.e);
  };
  using Op = ops::Insphere3d;
  expect_found<Op>({"left_handed"}, [&](auto in) {
    const float volume = dot(cross(in.b - in.a, in.c - in.a), in.d - in.a);
    return sign_of(determinant(in)) * (volume < 0 ? -1 : 1);
  });
  expect_found<Op>({"off_sphere"}, [&](auto in) { return sign_of(determinant(in), 1e-6F); });
  expect_found<Op>({"cospherical"}, [&](auto in) { return determinant(in) > 0 ? 1 : -1; });
}

/// The gap between two shapes along an axis, times its length.
float gap_along(P3 axis, const Points& one, const Points& two) {
  const auto height = [&](P3 p) { return dot(axis, p - one[0]); };
  const auto first = std::ranges::minmax(one, {}, height);
  const auto second = std::ranges::minmax(two, {}, height);
  return std::max(height(second.min) - height(first.max), height(first.min) - height(second.max));
}

Points edges_of(const Points& t) { return {t[1] - t[0], t[2] - t[1], t[0] - t[2]}; }
P3 normal_of(const Points& t) { return cross(t[1] - t[0], t[2] - t[0]); }

Points with_crosses(Points axes, const Points& first, const Points& second) {
  for (const P3 a : first) {
    for (const P3 b : second) {
      axes.push_back(cross(a, b));
    }
  }
  return axes;
}

bool overlap_on(const Points& axes, const Points& one, const Points& two) {
  return std::ranges::none_of(axes, [&](P3 axis) { return gap_along(axis, one, two) > 0; });
}

/// Eleven separating axes, but `coplanar` decides where the second triangle is in the first one's
/// plane.
template <class Coplanar>
auto with_coplanar_branch(float tolerance, Coplanar coplanar) {
  return [=](const ops::TrianglesIn<float>& in) {
    const Points one{in.a1, in.b1, in.c1};
    const Points two{in.a2, in.b2, in.c2};
    const auto in_plane = [&](P3 p) {
      return std::fabs(dot(normal_of(one), p - in.a1)) <= tolerance;
    };
    if (std::ranges::all_of(two, in_plane)) {
      return coplanar(one, two);
    }
    return overlap_on(with_crosses({normal_of(one), normal_of(two)}, edges_of(one), edges_of(two)),
                      one, two);
  };
}

/// How many of the points are within the triangle, as seen along its normal.
std::ptrdiff_t count_within(const Points& points, const Points& t) {
  const Points normals = with_crosses({}, {normal_of(t)}, edges_of(t));
  return std::ranges::count_if(points, [&](P3 p) { return overlap_on(normals, t, {p}); });
}

bool overlap_in_plane(const Points& one, const Points& two) {
  const Points normal{normal_of(one)};
  return overlap_on(with_crosses(with_crosses({}, normal, edges_of(one)), normal, edges_of(two)),
                    one, two);
}

TEST(TriangleFaults, TheCoplanarBranch) {
  using Op = ops::TriangleTriangle3d;
  expect_found<Op>({"coplanar_overlap"},
                   with_coplanar_branch(0, [](auto&, auto&) { return false; }));
  expect_found<Op>({"coplanar_apart"}, with_coplanar_branch(0, [](auto&, auto&) { return true; }));

  const auto corners_only = [](const Points& one, const Points& two) {
    return count_within(one, two) + count_within(two, one) > 0;
  };
  const auto edges_only = [](const Points& one, const Points& two) {
    return overlap_in_plane(one, two) && count_within(one, two) < 3 && count_within(two, one) < 3;
  };
  expect_found<Op>({"coplanar_overlap"}, with_coplanar_branch(0, corners_only));
  expect_found<Op>({"coplanar_overlap"}, with_coplanar_branch(0, edges_only));
}

TEST(TriangleFaults, AnAbsoluteEpsilonAndNoArea) {
  expect_found<ops::TriangleTriangle3d>({"apart"}, with_coplanar_branch(1e-6F, overlap_in_plane));
  expect_found<ops::TriangleTriangle3d>({"no_area"}, with_coplanar_branch(0, overlap_in_plane));
}

TEST(TriangleFaults, TouchingIsAMiss) {
  const auto open = [](const ops::TrianglesIn<float>& in) {
    const Points one{in.a1, in.b1, in.c1};
    const Points two{in.a2, in.b2, in.c2};
    return gap_along(normal_of(one), one, two) < 0 && gap_along(normal_of(two), one, two) < 0 &&
           overlap_on(with_crosses({}, edges_of(one), edges_of(two)), one, two);
  };
  expect_found<ops::TriangleTriangle3d>({"touching"}, open);
}

Points corners_of(P3 centre, const Points& half_edges) {
  Points corners{centre};
  for (const P3 half_edge : half_edges) {
    for (std::size_t i = corners.size(); i-- > 0;) {
      corners.push_back(corners[i] + half_edge);
      corners[i] -= half_edge;
    }
  }
  return corners;
}

/// `hit` takes the triangle, the box's corners and the coordinate axes.
template <class Hit>
void expect_found_against_box(std::initializer_list<std::string_view> classes, Hit hit) {
  expect_found<ops::TriangleBox3d>(classes, [&](const ops::TriangleBoxIn<float>& in) {
    const P3 half = (in.max - in.min) / 2;
    const Points box = corners_of(in.min + half, {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}});
    return hit(Points{in.a, in.b, in.c}, box, Points{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  });
}

TEST(TriangleBoxFaults, AxesLeftOut) {
  expect_found_against_box({"apart"}, [](const Points& t, const Points& box, const Points& axes) {
    return overlap_on(axes, t, box) && overlap_on({normal_of(t)}, t, box);
  });
  expect_found_against_box({"apart"}, [](const Points& t, const Points& box, const Points& axes) {
    return overlap_on(with_crosses(axes, axes, edges_of(t)), t, box);
  });
}

TEST(TriangleBoxFaults, OnlyCornersAreTested) {
  expect_found_against_box(
      {"overlapping"}, [](const Points& t, const Points& box, const auto& axes) {
        return std::ranges::any_of(t, [&](P3 p) { return overlap_on(axes, {p}, box); });
      });
}

TEST(TriangleBoxFaults, TouchingOrAZeroAxisSeparates) {
  const auto open = [](const Points& t, const Points& box, Points axes) {
    axes = with_crosses(axes, axes, edges_of(t));
    axes.push_back(normal_of(t));
    return std::ranges::all_of(axes, [&](P3 axis) { return gap_along(axis, t, box) < 0; });
  };
  expect_found_against_box({"touching", "no_area"}, open);
}

/// Gottschalk's test in the first box's frame. `padding` is added to |R|.
bool in_first_frame(const ops::BoxesIn<float>& in, float padding) {
  const auto r = [&](std::size_t i, std::size_t j) {
    return dot(normalize(in.axes1[i % 3]), normalize(in.axes2[j % 3]));
  };
  const auto size = [&](std::size_t i, std::size_t j) { return std::fabs(r(i, j)) + padding; };
  const auto a = [&](std::size_t i) { return length(in.axes1[i % 3]); };
  const auto b = [&](std::size_t j) { return length(in.axes2[j % 3]); };
  const auto t = [&](std::size_t i) {
    return dot(in.center2 - in.center1, normalize(in.axes1[i % 3]));
  };

  bool apart = false;
  for (std::size_t i = 0; i < 3; ++i) {
    apart = apart ||
            std::fabs(t(i)) > a(i) + b(0) * size(i, 0) + b(1) * size(i, 1) + b(2) * size(i, 2) ||
            std::fabs(t(0) * r(0, i) + t(1) * r(1, i) + t(2) * r(2, i)) >
                b(i) + a(0) * size(0, i) + a(1) * size(1, i) + a(2) * size(2, i);
    for (std::size_t j = 0; j < 3; ++j) {
      apart = apart || std::fabs(t(i + 2) * r(i + 1, j) - t(i + 1) * r(i + 2, j)) >
                           a(i + 1) * size(i + 2, j) + a(i + 2) * size(i + 1, j) +
                               b(j + 1) * size(i, j + 2) + b(j + 2) * size(i, j + 1);
    }
  }
  return !apart;
}

TEST(BoxFaults, ParallelEdgesSeparateByRounding) {
  expect_found<ops::BoxBox3d>({"parallel_edges"}, [](auto in) { return in_first_frame(in, 0); });
}

TEST(BoxFaults, ALargeEpsilon) {
  expect_found<ops::BoxBox3d>({"apart"}, [](auto in) { return in_first_frame(in, 1e-3F); });
}

TEST(BoxFaults, OnlyTheFacesAreTested) {
  expect_found<ops::BoxBox3d>({"apart"}, [](const ops::BoxesIn<float>& in) {
    const Points one(in.axes1.begin(), in.axes1.end());
    const Points two(in.axes2.begin(), in.axes2.end());
    return overlap_on(with_crosses(with_crosses({}, one, one), two, two),
                      corners_of(in.center1, one), corners_of(in.center2, two));
  });
}

/// The verdict of `stable` on this reply, for a case in float.
Outcome verdict_on(const std::string& op, const std::string& in, const std::string& out) {
  return judge_text(op, "f32", in, out).outcome;
}

constexpr const char* says_hit = R"("hit":true)";
constexpr const char* says_miss = R"("hit":false)";

TEST(CollisionVerdicts, AWrongSignNeedsAPointWithinRoundingOfTheCircle) {
  const auto with = [](const std::string& y) {
    return verdict_on("incircle_2d", R"("a":[5,0],"b":[3,4],"c":[-4,3],"d":[0,)" + y + "]",
                      R"("sign":1)");
  };
  EXPECT_EQ(with("-5.000001"), Outcome::excused);
  EXPECT_EQ(with("-5.0001"), Outcome::failed);
  EXPECT_EQ(with("-5"), Outcome::failed);
}

TEST(CollisionVerdicts, WholeNumbersWhoseProductsRoundAreExcused) {
  EXPECT_EQ(verdict_on("incircle_2d", R"("a":[63,16],"b":[33,56],"c":[-39,52],"d":[-25,-60])",
                       R"("sign":1)"),
            Outcome::excused);
}

TEST(CollisionVerdicts, ACornerWithinRoundingOfAFaceMayHitOrMiss) {
  const auto with = [](const std::string& z, const std::string& out) {
    return verdict_on("triangle_triangle_3d",
                      R"("a1":[6,0,0],"b1":[0,6,0],"c1":[0,0,6],"b2":[4,4,1],"c2":[1,5,5],)"
                      R"("a2":[1,2,)" +
                          z + "]",
                      out);
  };
  EXPECT_EQ(with("3.000001", says_hit), Outcome::excused);
  EXPECT_EQ(with("3.0001", says_hit), Outcome::failed);
  EXPECT_EQ(with("2.999999", says_miss), Outcome::excused);
  EXPECT_EQ(with("2.9999", says_miss), Outcome::failed);
  EXPECT_EQ(with("3", says_miss), Outcome::failed);
}

TEST(CollisionVerdicts, BeingCoplanarIsNoExcuseForAHit) {
  EXPECT_EQ(verdict_on("triangle_triangle_3d",
                       R"("a1":[0,0,0.1],"b1":[4,0,0.1],"c1":[0,4,0.1],)"
                       R"("a2":[2.01,2,0.1],"b2":[5,1,0.1],"c2":[3,5,0.1])",
                       says_hit),
            Outcome::failed);
}

TEST(CollisionVerdicts, TheMissedCoplanarOverlapOfAPublicReport) {
  EXPECT_EQ(verdict_on("triangle_triangle_3d",
                       R"("a1":[0,0,0],"b1":[0,0,8],"c1":[8,0,0],)"
                       R"("a2":[2,0,2],"b2":[1,0,4],"c2":[9,0,0])",
                       says_miss),
            Outcome::failed);
}

TEST(CollisionVerdicts, EdgesThatCrossOnWholeNumbersMayRoundApart) {
  EXPECT_EQ(verdict_on("triangle_triangle_3d",
                       R"("a1":[6,0,0],"b1":[0,6,0],"c1":[0,0,6],)"
                       R"("a2":[2,2,-1],"b2":[4,4,1],"c2":[9,9,-1])",
                       says_miss),
            Outcome::excused);
}

TEST(CollisionVerdicts, AnEdgeWithinRoundingOfABox) {
  const auto with = [](const std::string& y) {
    return verdict_on("triangle_box_3d",
                      R"("a":[6,0,0],"b":[0,6,0],"c":[0,0,6],"max":[5,5,5],"min":[3,)" + y + ",-5]",
                      says_hit);
  };
  EXPECT_EQ(with("3.000001"), Outcome::excused);
  EXPECT_EQ(with("3.0001"), Outcome::failed);
}

TEST(CollisionVerdicts, WholeBoxesThatTouchRoundOnlyIfTheyAreTurned) {
  const auto with = [](const std::string& axes, const std::string& centre) {
    return verdict_on(
        "box_box_3d",
        R"("center1":[0,0,0],"axes1":)" + axes + R"(,"axes2":)" + axes + R"(,"center2":)" + centre,
        says_miss);
  };
  EXPECT_EQ(with("[[3,0,0],[0,4,0],[0,0,1]]", "[6,0,0]"), Outcome::failed);
  EXPECT_EQ(with("[[3,4,0],[-4,3,0],[0,0,1]]", "[6,8,0]"), Outcome::excused);
  EXPECT_EQ(with("[[3,4,0],[-4,3,0],[0,0,1]]", "[6,7.999,0]"), Outcome::failed);
}

TEST(BoxFaults, AnyOneOfTheFifteenAxesIsLeftOut) {
  for (std::ptrdiff_t missing = 0; missing < 15; ++missing) {
    SCOPED_TRACE(missing);
    expect_found<ops::BoxBox3d>({"apart"}, [missing](const ops::BoxesIn<float>& in) {
      const Points one(in.axes1.begin(), in.axes1.end());
      const Points two(in.axes2.begin(), in.axes2.end());
      Points axes =
          with_crosses({cross(one[0], one[1]), cross(one[1], one[2]), cross(one[2], one[0]),
                        cross(two[0], two[1]), cross(two[1], two[2]), cross(two[2], two[0])},
                       one, two);
      axes.erase(axes.begin() + missing);
      return overlap_on(axes, corners_of({}, one), corners_of(in.center2 - in.center1, two));
    });
  }
}

TEST(CollisionVerdicts, AGapOfAnUlpAlongTwoAxesIsRounding) {
  const auto with = [](const std::string& xy) {
    return verdict_on("triangle_triangle_3d",
                      R"("a1":[1,1,0],"b1":[1,1,1],"c1":[0,0.5,0.5],"c2":[1.5,1.75,0.5],"a2":[)" +
                          xy + R"(,0],"b2":[)" + xy + ",1]",
                      says_hit);
  };
  EXPECT_EQ(with("1.0000001,1.0000001"), Outcome::excused);
  EXPECT_EQ(with("1.0001,1.0001"), Outcome::failed);
}

TEST(CollisionVerdicts, TheSameGapToABoxWithNoWidthIsRounding) {
  const auto with = [](const std::string& xy) {
    return verdict_on("triangle_box_3d",
                      R"("min":[1,1,0],"max":[1,1,1],"c":[1.5,1.75,0.5],"a":[)" + xy +
                          R"(,0],"b":[)" + xy + ",1]",
                      says_hit);
  };
  EXPECT_EQ(with("1.0000001,1.0000001"), Outcome::excused);
  EXPECT_EQ(with("1.0001,1.0001"), Outcome::failed);
}

}  // namespace
}  // namespace plumbline::testing::collision
