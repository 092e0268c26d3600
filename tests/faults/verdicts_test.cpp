// Single replies, each on one side of a line that `stable` must draw.

#include "check/draw/world.hpp"
#include "fuzz/mutation/world.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

/// The check that fails, or else the outcome.
std::string result_of(const std::string& op, const std::string& in, const std::string& out,
                      const std::string& type = "f64") {
  return said(judge_text(op, type, in, out));
}

TEST(Verdicts, AJumpGivesTwoAnswersAndNoAllowance) {
  const std::string half_turn = R"("a":[0,0,0,1],"b":[0,0,1,0],"t":0.5)";
  const auto slerp = [&](const std::string& q) {
    return result_of("quat_slerp", half_turn, R"("q":)" + q, "f32");
  };
  EXPECT_EQ(slerp("[0,0,0.70710677,0.70710677]"), "passed");
  EXPECT_EQ(slerp("[0,0,-0.70710677,0.70710677]"), "excused");
  EXPECT_EQ(slerp("[9,9,9,9]"), "value");
  EXPECT_EQ(slerp("[0,0,0,1]"), "value");

  const std::string on_sphere = R"("o":[0,0,-1],"d":[0,0,1],"center":[0,0,0],"radius":1)";
  const auto hit = [&](const std::string& t) {
    return result_of("ray_sphere_3d", on_sphere, R"("kind":"hit","t":)" + t);
  };
  EXPECT_EQ(hit("0"), "passed");
  EXPECT_EQ(hit("2"), "excused");
  EXPECT_EQ(hit("1"), "value");
  EXPECT_EQ(hit("-100"), "value");
}

TEST(Verdicts, AWrongDecisionNeedsANearbyInputThatHasIt) {
  const auto level_ray = [](const std::string& z) {
    return result_of(
        "ray_triangle_3d",
        R"("o":[-1.1,0.3,)" + z + R"(],"d":[1,0,0],"a":[0,0,0],"b":[1,0,0],"c":[0,1,0])",
        R"("kind":"point")");
  };
  EXPECT_EQ(level_ray("50"), "kind");
  EXPECT_EQ(level_ray("1e-16"), "excused");

  const auto tangent = [](const std::string& z) {
    return result_of("ray_sphere_3d",
                     R"("o":[0.1,0,0],"d":[0,0,1],"radius":0.1,"center":[-1e-17,0,)" + z + "]",
                     R"("kind":"hit")");
  };
  EXPECT_EQ(tangent("-1000"), "kind");
  EXPECT_EQ(tangent("1000"), "excused");

  const auto lines = [](const std::string& y) {
    return result_of("line_intersect_2d",
                     R"("o1":[0.1,0],"d1":[1,0],"d2":[1,0],"o2":[0,)" + y + "]",
                     R"("kind":"coincident")");
  };
  EXPECT_EQ(lines("1000"), "kind");
  EXPECT_EQ(lines("1e-17"), "excused");

  const auto rays = [](const std::string& x) {
    return result_of("ray_intersect_2d", R"("o1":[0.1,0],"d1":[1,0],"o2":[0,9],"d2":[)" + x + ",0]",
                     R"("kind":"point")");
  };
  EXPECT_EQ(rays("-1"), "kind");
  EXPECT_EQ(rays("1"), "excused");
}

TEST(Verdicts, ADecisionThatTheSearchCannotSettleIsCountedApart) {
  const auto with_w = [](const std::string& w) {
    return result_of("perspective_divide_2d", R"("min_w":1,"v":[1,1,)" + w + "]",
                     R"("kind":"at_infinity")", "f32");
  };
  EXPECT_EQ(with_w("1.0000002"), "excused");
  EXPECT_EQ(with_w("1.0000014"), "undecided");
  EXPECT_EQ(with_w("1.00001"), "kind");
}

TEST(Verdicts, SmallWholeNumbersLeaveNoRoundingAtAnyScale) {
  for (const std::string in : {R"("p1":[0,0],"p2":[4,2],"q1":[2,1],"q2":[2,1])",
                               R"("p1":[0,0],"p2":[0.5,0.25],"q1":[0.25,0.125],"q2":[0.25,0.125])",
                               R"("p1":[0,0],"p2":[4096,2048],"q1":[2048,1024],"q2":[0,4096])",
                               R"("p1":[0.1,0.3],"p2":[0.9,0.3],"q1":[0.7,0.3],"q2":[0.7,0.3])",
                               R"("p1":[0.1,0.1],"p2":[0.7,0.7],"q1":[0.3,0.3],"q2":[0.3,0.3])"}) {
    const Verdict verdict = judge_text("segment_test_2d", "f64", in, R"("hit":false)");
    ASSERT_TRUE(verdict.fault) << in;
    EXPECT_EQ(verdict.fault->fault_class, FaultClass::boundary) << in;
  }
}

TEST(Verdicts, AFailureThatNeedsNoWholeNumbersKeepsItsClass) {
  const Verdict verdict =
      judge_text("segment_test_2d", "f64",
                 R"("p1":[0,0],"p2":[1,0],"q1":[0.5,-0.5],"q2":[0.5,0.5])", R"("hit":false)");
  ASSERT_TRUE(verdict.fault);
  EXPECT_EQ(verdict.fault->fault_class, FaultClass::wrong_decision);
}

TEST(Verdicts, AllPositionsShareOneUlp) {
  const auto flat = [](const std::string& x) {
    return result_of("orient_2d", R"("a":[1.1,1.3],"b":[0,0],"c":[)" + x + ",0]", R"("sign":0)",
                     "f32");
  };
  EXPECT_EQ(flat("1e-8"), "excused");
  EXPECT_EQ(flat("1e-4"), "sign");
}

TEST(Verdicts, AZeroGetsTheRoundingOfItsTerms) {
  const auto inverse = [](const std::string& zero) {
    return result_of("matrix_inverse", R"("matrix":[[1,0,0,0],[0,1,0,0],[0,0,1,0],[9,0,0,0.1]])",
                     R"("matrix":[[1,0,0,)" + zero + "],[0,1,0,0],[0,0,1,0],[-90,0,0,10]]");
  };
  EXPECT_EQ(inverse("1e-17"), "passed");
  EXPECT_EQ(inverse("1e-9"), "value");
}

TEST(Verdicts, WhereAnyNumberIsCloseThePointMustStillBeOnTheLines) {
  const auto meet = [](const std::string& point) {
    return result_of("line_intersect_2d", R"("o1":[0,0],"d1":[1,0],"o2":[0,0.0001],"d2":[1,-1e-6])",
                     R"("kind":"point","point":)" + point, "f32");
  };
  EXPECT_EQ(meet("[90,0]"), "passed");
  EXPECT_EQ(meet("[100,9]"), "on_both");
}

TEST(Verdicts, AShortNormalHasTheRoundingOfTheLongest) {
  const auto corner = [](const std::string& x) {
    return result_of("three_planes",
                     R"("planes":[[0,0,1,1],[0.00014,0,0,0],[0.000153,1,7.999997,0]])",
                     R"("point":[)" + x + ",7.9999976,-1]", "f32");
  };
  EXPECT_EQ(corner("-0.0031"), "passed");
  EXPECT_EQ(corner("-31"), "value");
}

TEST(Verdicts, AClosestPointThatComesAloneMustStillBeClosest) {
  const auto closest = [](const std::string& out) {
    return result_of("segment_closest_3d",
                     R"("p1":[0,0,0],"p2":[10,0,0],"q1":[20,1,0],"q2":[30,1,0])", out, "f32");
  };
  EXPECT_EQ(closest(R"("point1":[10,0,0])"), "passed");
  for (const char* out :
       {R"("point1":[0,0,0])", R"("s":0)", R"("t":1)", R"("s":0,"point2":[20,1,0])"}) {
    EXPECT_EQ(closest(out), "closest_pair") << out;
  }
}

TEST(Verdicts, PointsThatMaySlideLendNothingToTheirDistance) {
  const auto distance = [](const std::string& x) {
    return result_of("line_closest_3d", R"("o1":[0,0,0],"d1":[1,0,0],"o2":[0,1,1],"d2":[1,1e-4,0])",
                     R"("distance":)" + x, "f32");
  };
  EXPECT_EQ(distance("1.001"), "passed");
  EXPECT_EQ(distance("0"), "value");
  EXPECT_EQ(distance("3"), "value");

  EXPECT_EQ(result_of("segment_closest_3d",
                      R"("p1":[0,0,0],"p2":[10,0,0],"q1":[0,-0.001,1],"q2":[10,0.001,1])",
                      R"("s":0,"t":1,"distance":1)", "f32"),
            "closest_pair");
}

TEST(Verdicts, AnInverseMayComeFromEliminationByColumns) {
  EXPECT_EQ(
      result_of(
          "matrix_inverse", R"("matrix":[[0.1,0,0.1,0],[0,1,0,0],[0,0,0,1],[429.9,0,0,0]])",
          R"("matrix":[[-9.536743e-07,0,0,0.0023261225],[0,1,0,0],[10,0,0,-0.0023261225],[0,0,1,0]])",
          "f32"),
      "passed");
  EXPECT_EQ(
      result_of("matrix_inverse",
                R"("matrix":[[0.0031,0,0,0.0037233066],[0,1,0,0],[0,0,1,0],[0,0,0,1]])",
                R"("matrix":[[322.58066,0,0,-1.2010666],[0,1,0,0],[0,0,1,0],[3e-5,0,0,1]])", "f32"),
      "passed");
  EXPECT_EQ(result_of("matrix_inverse", R"("matrix":[[1,2,3],[4,5,6],[7,8,9.0001]])",
                      R"("matrix":[[9,9,9],[9,9,9],[9,9,9]])", "f32"),
            "multiplies_back");
}

TEST(Verdicts, AChainThatIsSaidToReachMustDoSo) {
  EXPECT_EQ(
      result_of(
          "fabrik",
          R"("joints":[[0,0],[1,0],[2,0]],"target":[0,1.5],"iterations":10,"tolerance":0.001)",
          R"("kind":"reached","joints":[[0,0],[1,0],[2,0]])", "f32"),
      "true_kind");
}

TEST(Verdicts, ATangentAlongTheNormalDoesNotFreeTheNormal) {
  const auto normal = [](const std::string& z) {
    const std::string identity = "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]";
    return result_of(
        "skin_vertex",
        R"("position":[0,0,0],"normal":[0,0,1],"tangent":[0,1e-7,1,1],"joints":[0],"weights":[1],"palette":[)" +
            identity + R"(],"object_to_world":)" + identity,
        R"("normal":[0,0,)" + z + "]", "f32");
  };
  EXPECT_EQ(normal("1"), "passed");
  EXPECT_EQ(normal("-1"), "value");
}

TEST(Verdicts, AGrazingHitStaysAbreastOfTheTriangle) {
  const auto hit = [](const std::string& t) {
    return result_of("ray_triangle_3d",
                     R"("o":[-3,1,0],"d":[1,0,0],"a":[0,0,0],"b":[4,0,0],"c":[0,4,0])",
                     R"("kind":"point","t":)" + t);
  };
  EXPECT_EQ(hit("4"), "excused");
  EXPECT_EQ(hit("0"), "on_both");
}

TEST(Verdicts, AReciprocalMayRoundSmallWholeNumbers) {
  const auto miss = [](const std::string& ray) {
    return result_of("ray_box_3d", ray + R"(,"min":[0,0,-1],"max":[0,0,0])", R"("kind":"none")");
  };
  EXPECT_EQ(miss(R"("o":[21,-3,20],"d":[-7,1,-7])"), "excused");
  EXPECT_EQ(miss(R"("o":[24,-3,23],"d":[-8,1,-8])"), "kind");
}

TEST(Verdicts, AClampedParameterGetsTheRoundingOfItsTerms) {
  const auto closest = [](const std::string& s) {
    return result_of("segment_closest_3d",
                     R"("p1":[4000,0,0],"p2":[4001,0,0],"q1":[3999,1,-1],"q2":[3999,1,1])",
                     R"("s":)" + s);
  };
  EXPECT_EQ(closest("7e-14"), "passed");
  EXPECT_EQ(closest("1e-6"), "value");
}

TEST(Verdicts, AnOverlapHasItsOwnEnds) {
  const auto overlap = [](const std::string& ends) {
    return result_of("segment_intersect_2d", R"("p1":[0,0],"p2":[4,4],"q1":[1,1],"q2":[3,3])",
                     R"("kind":"overlap",)" + ends);
  };
  EXPECT_EQ(overlap(R"("point":[1,1],"end":[3,3])"), "passed");
  EXPECT_EQ(overlap(R"("point":[2,2],"end":[3,3])"), "value");
}

TEST(Verdicts, AnEmptyListIsAnAnswerToo) {
  EXPECT_EQ(
      result_of("kdop_corners", R"("min":[0.1,0.2,0.3],"max":[1.1,1.2,1.3])", R"("corners":[])"),
      "every_corner");
}

TEST(Verdicts, AnUnclampedArcCosineIsFoundOnEverySeed) {
  auto subject = spoiled<ops::QuatToAxisAngle>(
      [](const auto& in, auto& out) { out.angle = in.q.w > 1 ? std::acos(in.q.w) : out.angle; });
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    EXPECT_FALSE(run_audit(subject, stable_contract, 300, seed).findings.empty()) << seed;
  }
}

TEST(World, BindsDrawnAndMutatedCasesAlike) {
  for (const Target& target : all_targets()) {
    const Generator generator(*target.op, target.type, default_stable_world);
    for (std::uint64_t i = 0; i < 10 * generator.regimes().size(); ++i) {
      const Record in = generator.draw(i % generator.regimes().size(), 1, i);
      ASSERT_EQ(rules_broken(*target.op, target.type, default_stable_world, in), 0)
          << format::write_case(target, in).dump();
    }
  }

  // No scale takes both a side of 1e-12 and one of 1 into a world that spans 1e9.
  const auto with_side = [](const std::string& x) {
    const Case content =
        parse_case(R"({"op":"orient_2d","type":"f64","in":{"a":[1,1],"b":[0,0],"c":[)" + x +
                   ",0]}}")
            .content;
    return fuzz::admitted(content.target, default_stable_world, content.in);
  };
  const Case divide =
      parse_case(R"({"op":"perspective_divide_2d","type":"f32","in":{"v":[0,0,1e-39]}})").content;
  EXPECT_FALSE(fuzz::admitted(divide.target, default_stable_world, divide.in));
  EXPECT_FALSE(with_side("1e-12"));
  EXPECT_GE(with_side("1e-8").value().numbers[4], default_stable_world.min);
}

}  // namespace
}  // namespace plumbline::testing
