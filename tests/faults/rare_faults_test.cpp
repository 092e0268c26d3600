// A function that is wrong for only one kind of input is caught early in an audit.

#include <cmath>

#include "check/model/vectors.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

constexpr std::uint64_t budget = 2000;

std::vector<Finding> findings_of(subjects::InProcess subject,
                                 const Contract& contract = stable_contract) {
  std::vector<Finding> findings;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    findings = run_audit(subject, contract, budget, seed).findings;
    EXPECT_FALSE(findings.empty()) << "seed " << seed;
  }
  return findings;
}

/// Shrunk until it can be read aloud.
void expect_readable(const std::vector<Finding>& findings, std::size_t most_characters) {
  for (const Finding& finding : findings) {
    const Target& target = finding.target;
    const std::string text = format::write_record(finding.smallest.trial.in, target.op->inputs,
                                                  target.type, format::Digits::brief)
                                 .dump();
    EXPECT_LE(text.size(), most_characters) << text;
  }
}

TEST(RareFaults, VerticalOverlapsMissed) {
  const auto findings = findings_of(spoiled<ops::SegmentIntersect2d>([](const auto& in, auto& out) {
    if (out.kind == Kind::overlap && in.p1.x == in.p2.x) {
      out = {Kind::none};
    }
  }));
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].fault().symptom, "misses a collinear overlap");
  expect_readable(findings, 48);
}

TEST(RareFaults, OpenEdgesLetARaySlipBetweenTheQuartersOfATriangle) {
  auto subject = spoiled<ops::RayTriangle3d>([](const auto&, auto& out) {
    if (out.kind == Kind::point && (out.u == 0 || out.v == 0 || *out.u + *out.v == 1)) {
      out = {Kind::none};
    }
  });
  const auto stored = parse_case(R"({"op":"ray_triangle_3d","type":"f64",
      "in":{"o":[2,1,1],"d":[0,0,-1],"a":[0,0,0],"b":[4,0,0],"c":[0,4,0]}})");

  const Trial trial = Judge(subject, stored.content.target).try_one(stored.content.in);
  ASSERT_TRUE(trial.verdict.fault);
  EXPECT_EQ(trial.verdict.fault->check, "watertight");
}

TEST(RareFaults, ZeroLengthSegmentsMissed) {
  const auto findings = findings_of(spoiled<ops::SegmentTest2d>(
      [](const auto& in, auto& out) { out.hit = *out.hit && !(in.q1 == in.q2); }));
  expect_readable(findings, 48);
}

TEST(RareFaults, SharedEndpointsMissed) {
  const auto findings = findings_of(spoiled<ops::SegmentTest2d>(
      [](const auto& in, auto& out) { out.hit = *out.hit && !(in.p2 == in.q2); }));
  EXPECT_TRUE(std::any_of(findings.begin(), findings.end(), [](const Finding& f) {
    return f.fault().symptom == "misses a shared endpoint";
  }));
  expect_readable(findings, 50);
}

TEST(RareFaults, TinyAnglesDropped) {
  const auto drop = [](const auto& in, auto& out) {
    out.q = std::fabs(in.angle) < 1e-4 && out.q ? Q{0, 0, 0, 1} : out.q;
  };
  expect_readable(findings_of(spoiled<ops::QuatFromAxisAngle>(drop, Type::f32)), 36);
}

TEST(RareFaults, MirrorsLost) {
  const auto findings = findings_of(spoiled<ops::AffineCompose3d>([](const auto& in, auto& out) {
    for (auto& row : std::span(out.matrix->rows).first(3)) {
      row[0] *= in.scale.x < 0 ? -1 : 1;
    }
  }));
  expect_readable(findings, 70);
}

TEST(RareFaults, DeterminantComparedWithAnEpsilon) {
  findings_of(spoiled<ops::LineIntersect2d>(
      [](const auto& in, auto& out) {
        if (std::fabs(cross(in.d1, in.d2)) < 1e-7) {
          out = {Kind::parallel};
        }
      },
      Type::f32));
}

TEST(RareFaults, SlerpTakesTheLongWayWhenNearlyOpposite) {
  findings_of(spoiled<ops::QuatSlerp>([](const auto& in, auto& out) {
    out.q = dot(in.a, in.b) < -0.999 ? in.a * (1 - in.t) + in.b * in.t : out.q;
  }));
}

TEST(RareFaults, ParallelSegmentsGivenNoDistance) {
  findings_of(spoiled<ops::SegmentClosest3d>([](const auto& in, auto& out) {
    out.distance = cross(in.p2 - in.p1, in.q2 - in.q1) == V3{} ? 0 : out.distance;
  }));
}

TEST(RareFaults, OneCornerDropped) {
  auto subject = spoiled<ops::PolytopeCorners>([](const auto&, auto& out) {
    if (out.corners && out.corners->size() > 12) {
      out.corners->pop_back();
    }
  });
  EXPECT_FALSE(run_audit(subject, stable_contract, 50).findings.empty());
}

TEST(RareFaults, OneUlpIsAFindingOnlyUnderExact) {
  const auto nudge = [](const auto&, auto& out) {
    if (out.t && *out.t != 0) {
      *out.t += ulp_of(Type::f64, *out.t);
    }
  };
  auto subject = spoiled<ops::LinePlane3d>(nudge);
  EXPECT_TRUE(run_audit(subject, stable_contract, budget).findings.empty());
  findings_of(subject, exact_contract);
}

TEST(RareFaults, AnErrorWithinTheToleranceIsAccepted) {
  auto subject =
      spoiled<ops::QuatToMatrix>([](const auto&, auto& out) { out.matrix->rows[0][1] += 1e-6; });
  for (const ContractKind standard : {ContractKind::exact, ContractKind::stable}) {
    EXPECT_FALSE(
        run_audit(subject, {standard, true, default_stable_world, 1e-7}, 200).findings.empty());
    EXPECT_TRUE(
        run_audit(subject, {standard, true, default_stable_world, 1e-5}, 200).findings.empty());
  }
}

void expect_convention(subjects::InProcess subject, std::string_view words) {
  const std::vector<Finding> findings = run_audit(subject, stable_contract, 300).findings;
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].fault().check, "convention");
  EXPECT_NE(findings[0].fault().symptom.find(words), std::string::npos)
      << findings[0].fault().symptom;
}

template <class Op>
auto answer_to(const typename Op::template In<Number>& in) {
  Record record = check::pack(in);
  std::transform(record.numbers.begin(), record.numbers.end(), record.numbers.begin(),
                 [](Number x) { return round_to(Type::f64, x); });
  return check::unpack<typename Op::template Out<Number>>(
      ours().run_one({&catalog().find(Op::name), Type::f64, {}}, record).out);
}

TEST(Convention, WFirst) {
  expect_convention(spoiled<ops::QuatFromAxisAngle>([](const auto&, auto& out) {
                      out.q = Q{out.q->w, out.q->x, out.q->y, out.q->z};
                    }),
                    "w first");
  expect_convention(spoiled<ops::QuatRotate>([](const auto& in, auto& out) {
                      out = answer_to<ops::QuatRotate>({{in.q.y, in.q.z, in.q.w, in.q.x}, in.v});
                    }),
                    "w first");
}

TEST(Convention, Transposed) {
  expect_convention(spoiled<ops::QuatToMatrix>([](const auto& in, auto& out) {
                      out = answer_to<ops::QuatToMatrix>({{in.q.x, in.q.y, in.q.z, -in.q.w}});
                    }),
                    "transposed");
}

TEST(Convention, PlaneSign) {
  expect_convention(
      spoiled<ops::LinePlane3d>([](const auto& in, auto& out) {
        out = answer_to<ops::LinePlane3d>({in.o, in.d, {in.plane.normal, -in.plane.d}});
      }),
      "plane sign");
}

TEST(Convention, ParametersSwapped) {
  expect_convention(
      spoiled<ops::SegmentIntersect2d>([](const auto&, auto& out) { std::swap(out.s, out.t); }),
      "s and t swapped");
}

TEST(Convention, Degrees) {
  expect_convention(
      spoiled<ops::QuatFromAxisAngle>([](const auto& in, auto& out) {
        out = answer_to<ops::QuatFromAxisAngle>({in.axis, in.angle * std::acos(-1.0L) / 180});
      }),
      "degrees");
}

TEST(Convention, IsNotBlamedForARealFault) {
  for (const Finding& finding :
       run_audit(textbook(), stable_contract, 300, 1, {"quat_from_axis_angle", "three_planes"})
           .findings) {
    EXPECT_NE(finding.fault().check, "convention");
  }
}

}  // namespace
}  // namespace plumbline::testing
