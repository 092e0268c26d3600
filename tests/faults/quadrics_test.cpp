// The usual faults of round shapes, of quadratics and of hit normals, and the lines that `stable`
// must draw for them.

#include <cmath>
#include <set>

#include "check/model/scene.hpp"
#include "tests/support.hpp"

namespace plumbline::testing::quadrics {
namespace {

using RodIn = ops::RayRodIn<Number>;
using RodOut = ops::RayRodOut<Number>;

/// The check that fails on `out`, as the reply of a subject in its own process, or else the
/// outcome.
std::string result_of(std::string_view op, const std::string& in, const std::string& out,
                      std::string_view convention = {}) {
  return said(judge_text(op, "f64", in, out, stable_contract, convention));
}

constexpr std::uint64_t short_audit = 900;

using Found = std::set<std::string>;

/// The faults in the first cases of a `stable` audit, each as "check/class of input". Shrinking
/// them would take most of the time.
Found findings_in(subjects::InProcess subject) {
  const Target& target = subject.info().targets.front();
  const std::vector<Record> inputs = first_stable_cases(target, short_audit);

  Found found;
  for (const Trial& trial : Judge(subject, target, stable_contract).try_all(inputs)) {
    if (trial.verdict.fault) {
      found.insert(std::string(trial.verdict.fault->check) + "/" +
                   std::string(trial.truth.input.id));
    }
  }
  return found;
}

template <class Op, class Function>
Found findings_of(Function function) {
  subjects::InProcess subject("faulty", catalog());
  subject.bind<Op, float>(function);
  return findings_in(std::move(subject));
}

::testing::AssertionResult has(const Found& found, const Found& wanted) {
  return std::ranges::includes(found, wanted)
             ? ::testing::AssertionSuccess()
             : ::testing::AssertionFailure() << "found " << ::testing::PrintToString(found);
}

TEST(QuadraticFaults, TheSchoolbookFormula) {
  const Found found = findings_of<ops::QuadraticRoots>([](auto in) -> ops::RootsOut<float> {
    const float discriminant = in.b * in.b - 4 * in.a * in.c;
    if (discriminant < 0) {
      return {Kind::none};
    }
    const float first = (-in.b - std::sqrt(discriminant)) / (2 * in.a);
    const float second = (-in.b + std::sqrt(discriminant)) / (2 * in.a);
    return discriminant == 0
               ? ops::RootsOut<float>{Kind::one, std::vector{first}}
               : ops::RootsOut<float>{
                     Kind::two, std::vector{std::min(first, second), std::max(first, second)}};
  });
  EXPECT_TRUE(has(found, {"solves/unlike_roots", "kind/linear", "kind/constant"}));
}

TEST(QuadraticFaults, ASignOfZeroForB) {
  const Found found = findings_of<ops::QuadraticRoots>([](auto in) {
    const auto sign = static_cast<float>(static_cast<int>(in.b > 0) - static_cast<int>(in.b < 0));
    const float q = -(in.b + sign * std::sqrt(in.b * in.b - 4 * in.a * in.c)) / 2;
    return ops::RootsOut<float>{{}, std::vector{q / in.a, in.c / q}};
  });
  EXPECT_TRUE(has(found, {"value/opposite_roots"}));
}

TEST(QuadraticFaults, AnEpsilonOnTheDiscriminant) {
  const Found found = findings_in(spoiled<ops::QuadraticRoots>([](const auto& in, auto& out) {
    if (in.a != 0 && std::fabs(in.b * in.b - 4 * in.a * in.c) < 1e-9L) {
      out = {Kind::one, std::vector{-in.b / (2 * in.a)}};
    }
  }));
  EXPECT_TRUE(has(found, {"kind/two_roots", "kind/no_root"}));
}

TEST(QuadraticVerdicts, EachRootIsHeldToItsOwnSize) {
  const auto with = [](const std::string& roots) {
    return result_of("quadratic_roots", R"("a":-1,"b":1e9,"c":-1)", R"("roots":)" + roots);
  };
  EXPECT_EQ(with("[1e-9,1e9]"), "passed");
  EXPECT_EQ(with("[1.000001e-9,1e9]"), "solves");
  EXPECT_EQ(with("[1e9,1e-9]"), "value");
  EXPECT_EQ(with("[1e9]"), "roots");
}

TEST(QuadraticVerdicts, OnlyRoundingMayMergeOrLoseRoots) {
  const auto with = [](const std::string& c, const std::string& out) {
    return result_of("quadratic_roots", R"("a":1,"b":-2,"c":)" + c, out);
  };
  EXPECT_EQ(with("0.9999999999999999", R"("kind":"none")"), "excused");
  EXPECT_EQ(with("0.9999999999999999", R"("roots":[1])"), "excused");
  EXPECT_EQ(with("0.9999999999999999", R"("kind":"one","roots":[1.001])"), "solves");
  EXPECT_EQ(with("0.9999999999", R"("kind":"one","roots":[1])"), "kind");
  EXPECT_EQ(with("1.0000000001", R"("roots":[1])"), "roots");
  EXPECT_EQ(with("1", R"("kind":"none")"), "kind");
}

/// The chord's place from the first circle, with differences of squares.
ops::CirclePointsOut<float> plain_circles(const ops::CirclesIn<float>& in) {
  const float x = in.center2.x - in.center1.x;
  const float y = in.center2.y - in.center1.y;
  const float d = std::sqrt(x * x + y * y);
  if (d > in.radius1 + in.radius2 || d < std::fabs(in.radius1 - in.radius2)) {
    return {Kind::none};
  }
  const float along = (in.radius1 * in.radius1 - in.radius2 * in.radius2 + d * d) / (2 * d);
  const float half = std::sqrt(in.radius1 * in.radius1 - along * along);
  const auto point = [&](float side) {
    return Vec2<float>{in.center1.x + (along * x - side * y) / d,
                       in.center1.y + (along * y + side * x) / d};
  };
  return half == 0 ? ops::CirclePointsOut<float>{Kind::point, std::vector{point(0)}}
                   : ops::CirclePointsOut<float>{Kind::two, std::vector{point(half), point(-half)}};
}

TEST(CircleFaults, ThePlainFormula) {
  EXPECT_TRUE(has(findings_of<ops::CircleCircle2d>(plain_circles),
                  {"on_both/crossing", "value/nearly_tangent", "kind/equal"}));
}

TEST(CircleFaults, ATangentPointThatIsAlwaysTowardTheSecondCentre) {
  const Found found = findings_in(spoiled<ops::CircleCircle2d>([](const auto& in, auto& out) {
    if (out.kind == Kind::point) {
      out.points = {{in.center1 + unit_of(in.center2 - in.center1) * in.radius1}};
    }
  }));
  EXPECT_EQ(found, Found{"on_both/inner_tangent"});
}

TEST(CircleVerdicts, ThePointsMayComeInAnyOrderButMustBothCome) {
  const auto with = [](const std::string& points) {
    return result_of("circle_circle_2d",
                     R"("center1":[0,0],"radius1":5,"center2":[8,0],"radius2":5)",
                     R"("kind":"two","points":)" + points);
  };
  EXPECT_EQ(with("[[4,3],[4,-3]]"), "passed");
  EXPECT_EQ(with("[[4,-3],[4,3]]"), "passed");
  EXPECT_EQ(with("[[4,3],[4,3]]"), "both_points");
  EXPECT_EQ(with("[[4,3],[4,-3.000001]]"), "on_both");
  EXPECT_EQ(with("[[4,3]]"), "points");
}

TEST(CircleVerdicts, ThePointsInTheOtherOrderGetNoFinding) {
  EXPECT_EQ(findings_in(spoiled<ops::CircleCircle2d>([](const auto&, auto& out) {
              if (out.points) {
                std::ranges::reverse(*out.points);
              }
            })),
            Found{});
}

bool is_parallel(const RodIn& in) { return cross(in.d, in.b - in.a) == V3{}; }

TEST(RodFaults, ARayFromInsideThatMeetsNoSideIsLost) {
  const Found found = findings_in(spoiled<ops::RayCylinder3d>([](const RodIn& in, RodOut& out) {
    if (is_parallel(in) && out.normal && dot(*out.normal, in.d) > 0 && out.t != 0) {
      out = {Kind::none};
    }
  }));
  EXPECT_EQ(found, Found{"kind/inside_along_axis"});
}

/// The side's equation by dot products, and then the sphere at the end which that hit is past.
ops::RayRodOut<float> plain_capsule(const ops::RayRodIn<float>& in) {
  const auto from = [](Vec3<float> p, Vec3<float> q) {
    return Vec3<float>{q.x - p.x, q.y - p.y, q.z - p.z};
  };
  const auto inner = [](Vec3<float> p, Vec3<float> q) { return p.x * q.x + p.y * q.y + p.z * q.z; };
  const auto entry = [](float a, float b, float c) { return (-b - std::sqrt(b * b - a * c)) / a; };
  const Vec3<float> axis = from(in.a, in.b);
  Vec3<float> start = from(in.a, in.o);
  const float square = inner(axis, axis);
  const float climb = inner(axis, in.d);
  const float level = inner(axis, start);

  float t =
      entry(square * inner(in.d, in.d) - climb * climb, square * inner(in.d, start) - level * climb,
            square * (inner(start, start) - in.radius * in.radius) - level * level);
  if (const float along = level + t * climb; along <= 0 || along >= square) {
    start = along <= 0 ? start : from(in.b, in.o);
    t = entry(inner(in.d, in.d), inner(in.d, start), inner(start, start) - in.radius * in.radius);
  }
  return t >= 0 ? ops::RayRodOut<float>{Kind::hit, t} : ops::RayRodOut<float>{Kind::none};
}

TEST(RodFaults, ThePlainCapsule) {
  EXPECT_TRUE(has(findings_of<ops::RayCapsule3d>(plain_capsule),
                  {"kind/along_axis", "kind/no_length", "kind/beside"}));
}

TEST(RodFaults, ANormalThatFacesARayFromInsideIsAConvention) {
  const Found found = findings_in(spoiled<ops::RayCapsule3d>([](const RodIn& in, RodOut& out) {
    const V3 axis = in.b - in.a;
    const Number share = in.a == in.b ? 0 : dot(in.o - in.a, axis) / dot(axis, axis);
    if (out.normal && length_of(in.o - in.a - axis * std::clamp(share, 0.0L, 1.0L)) < in.radius) {
      out.normal = *out.normal * -1;
    }
  }));
  ASSERT_FALSE(found.empty());
  EXPECT_TRUE(std::ranges::all_of(found, [](const std::string& finding) {
    return finding.starts_with("convention/");
  })) << ::testing::PrintToString(found);
}

/// The margin is worked out in floating point, and shares nothing with the exact answer.
TEST(RodVerdicts, TheMarginOfAHitHasTheSignThatTheOracleGives) {
  for (const std::string_view name : {"ray_capsule_3d", "ray_cylinder_3d"}) {
    const Operation& op = catalog().find(name);
    const Generator generator(op, Type::f64, default_stable_world);
    for (std::uint64_t i = 0; i < 6000; ++i) {
      const Record in = generator.draw(i % generator.regimes().size(), 1, i);
      const auto kind = unpack<RodOut>(op.truth(Type::f64, in).nearest()).kind;
      const Number gap = op.margins(in, Kind::hit, 0).front().front();
      const Number noise = epsilon_of(Type::f64) / 16 * Scene(op.inputs, in).extent();
      ASSERT_TRUE(kind == Kind::degenerate || (kind == Kind::hit ? gap <= noise : gap >= -noise))
          << gap << " " << format::write_case({&op, Type::f64, {}}, in).dump();
    }
  }
}

TEST(RodVerdicts, ARimHasTheNormalsOfBothFacesAndThoseBetween) {
  const auto with = [](const std::string& out) {
    return result_of("ray_cylinder_3d",
                     R"("o":[7,0,-2],"d":[-1,0,1],"a":[0,0,0],"b":[0,0,8],"radius":5)", out);
  };
  for (const std::string normal : {"[1,0,0]", "[0,0,-1]", "[0.6,0,-0.8]"}) {
    EXPECT_EQ(with(R"("t":2,"normal":)" + normal), "passed");
  }
  EXPECT_EQ(with(R"("t":2,"normal":[0,0,1])"), "outward");
  EXPECT_EQ(with(R"("t":2,"normal":[0.6,0.8,0])"), "perpendicular");
  EXPECT_EQ(with(R"("t":2,"normal":[1,0,-1])"), "unit_normal");
  EXPECT_EQ(with(R"("t":10,"normal":[0,0,1])"), "value");
}

TEST(RodVerdicts, ARayAlongTheSideMayHitItAnywhereButNotBeyond) {
  const auto with = [](const std::string& t) {
    return result_of("ray_capsule_3d",
                     R"("o":[0.1,0,-9],"d":[0,0,1],"a":[0,0,0],"b":[0,0,8],"radius":0.1)",
                     R"("t":)" + t);
  };
  EXPECT_EQ(with("9"), "passed");
  EXPECT_EQ(with("13"), "excused");
  EXPECT_EQ(with("17.001"), "value");
}

TEST(HitNormalVerdicts, Box) {
  const auto with = [](const std::string& o, const std::string& out) {
    return result_of("ray_box_3d", R"("min":[0,0,0],"max":[4,4,4],"d":[1,1,0],"o":)" + o, out);
  };
  EXPECT_EQ(with("[-1,1,2]", R"("t_enter":1,"normal":[-1,0,0])"), "passed");
  EXPECT_EQ(with("[-1,1,2]", R"("t_enter":1,"normal":[1,0,0])"), "outward");
  EXPECT_EQ(with("[-1,1,2]", R"("t_enter":1,"normal":[0,0,0])"), "unit_normal");
  EXPECT_EQ(with("[-1,1,2]", R"("kind":"hit","normal":[0,-1,0])"), "perpendicular");
  EXPECT_EQ(with("[-1,-1,2]", R"("t_enter":1,"normal":[-0.6,-0.8,0])"), "passed");
  EXPECT_EQ(with("[-1,-0.999999,2]", R"("t_enter":1,"normal":[-0.6,-0.8,0])"), "perpendicular");
  EXPECT_EQ(with("[-1,-1,2]", R"("t_enter":1,"normal":["nan",0,0])"), "value");
  EXPECT_EQ(with("[1,1,2]", R"("t_enter":0,"normal":[0,0,0])"), "passed");
  EXPECT_EQ(with("[1,1,2]", R"("t_enter":0,"normal":[0,0,2])"), "unit_normal");
}

TEST(HitNormalVerdicts, SphereFromInside) {
  const auto with = [](const std::string& z, std::string_view convention) {
    return result_of("ray_sphere_3d", R"("o":[3,0,0],"d":[0,0,1],"center":[0,0,0],"radius":5)",
                     R"("t":4,"normal":)" + z, convention);
  };
  EXPECT_EQ(with("[0.6,0,0.8]", ""), "passed");
  EXPECT_EQ(with("[-0.6,0,-0.8]", ""), "outward");
  EXPECT_EQ(with("[0.6,0,-0.8]", ""), "perpendicular");
  EXPECT_EQ(with("[-0.6,0,-0.8]", "inward_normal"), "passed");
  EXPECT_EQ(with("[0.6,0,0.8]", "inward_normal"), "outward");
}

TEST(HitNormalVerdicts, OnlyAOneSidedTriangleHasAWrongSide) {
  const auto with = [](const std::string& normal, std::string_view convention) {
    return result_of("ray_triangle_3d",
                     R"("o":[1,1,2],"d":[0,0,-1],"a":[0,0,0],"b":[4,0,0],"c":[0,4,0])",
                     R"("t":2,"normal":)" + normal, convention);
  };
  EXPECT_EQ(with("[0,0,1]", ""), "passed");
  EXPECT_EQ(with("[0,0,-1]", ""), "passed");
  EXPECT_EQ(with("[0,0,1]", "one_sided"), "passed");
  EXPECT_EQ(with("[0,0,-1]", "one_sided"), "outward");
  EXPECT_EQ(with("[0,0,16]", ""), "unit_normal");
  EXPECT_EQ(with("[0,1e-9,1]", ""), "perpendicular");
}

TEST(HitNormalFaults, ASphereNormalThatIsDividedByTheRadius) {
  const Found found = findings_in(spoiled<ops::RaySphere3d>([](const auto& in, auto& out) {
    if (out.t) {
      out.normal = (in.o + in.d * *out.t - in.center) * (1 / in.radius);
    }
  }));
  EXPECT_TRUE(has(found, {"unit_normal/through"}));
}

TEST(HitNormalFaults, ABoxNormalFromTheLargestCoordinateOfTheHit) {
  const Found found = findings_in(spoiled<ops::RayBox3d>([](const auto& in, auto& out) {
    if (out.t_enter) {
      const V3 spoke = in.o + in.d * *out.t_enter - (in.min + in.max) * 0.5L;
      const auto axis = std::max({&V3::x, &V3::y, &V3::z}, [&](auto a, auto b) {
        return std::fabs(spoke.*a) < std::fabs(spoke.*b);
      });
      out.normal = V3{};
      (*out.normal).*axis = std::copysign(1.0L, spoke.*axis);
    }
  }));
  EXPECT_TRUE(has(found, {"perpendicular/through"}));
}

TEST(HitNormalVerdicts, LeavingOutTExcusesNoNormal) {
  EXPECT_EQ(said(judge_text("ray_sphere_3d", "f32",
                            R"("o":[-300.125,0.25,0.25],"d":[1,0,0],"center":[0,0,0],"radius":1)",
                            R"("kind":"hit","normal":[0,0,-1])")),
            "perpendicular");
  EXPECT_EQ(
      result_of("ray_box_3d", R"("o":[-3.1,0.2,0.3],"d":[1,0,0],"min":[-1,-1,-1],"max":[1,1,1])",
                R"("kind":"hit","normal":[0,0,0])"),
      "unit_normal");
}

}  // namespace
}  // namespace plumbline::testing::quadrics
