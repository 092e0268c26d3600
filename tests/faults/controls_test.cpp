// `stable` must be fair: code that is as good as its arithmetic allows gets no finding.
// Each operation's control here is its exact answer for input that is an ulp off; sound/ has real
// code.

#include <cmath>
#include <cstdlib>

#include "check/judge/compare.hpp"
#include "check/judge/decisions.hpp"
#include "check/model/groups.hpp"
#include "check/model/whole_numbers.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

constexpr std::uint64_t seeds = 10;

/// Each number moves by an ulp or not at all, and equal magnitudes move together.
Record perturbed(const Target& target, Record in) {
  if (as_small_integers(target.op->inputs, in)) {
    return in;
  }
  for (const Group& group : groups_of(target.op->inputs, in)) {
    for (const std::uint32_t member : group.members) {
      Number& x = in.numbers[member];
      int exponent = 0;
      const auto bits = static_cast<std::uint64_t>(std::frexp(std::fabs(x), &exponent) * 0x1p63L);
      const auto steps = static_cast<int>((bits + static_cast<std::uint64_t>(exponent)) *
                                          0x9e3779b97f4a7c15 % 1021 % 3) -
                         1;
      x = x == 0 || std::fabs(x) == 1
              ? x
              : round_to(target.type, x + steps * std::copysign(ulp_of(target.type, x), x));
    }
  }
  return in;
}

/// PLUMBLINE_CONTROL_SCALE multiplies the cases, for a longer run.
void expect_no_finding(Subject& subject, std::uint64_t cases) {
  const char* scale = std::getenv("PLUMBLINE_CONTROL_SCALE");
  cases *= scale == nullptr ? 1 : std::stoul(scale);

  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const Result result = run_audit(subject, stable_contract, cases, seed);
    ASSERT_TRUE(result.findings.empty()) << "seed " << seed << "\n"
                                         << report::terminal_report(result);
    ASSERT_GT(result.total().judged(), result.total().cases() / 2);
    ASSERT_GT(result.total()[Outcome::passed], result.total()[Outcome::excused] / 2);
  }
}

/// The verdict on the case's `out`, as the reply of a subject in its own process. `last` replaces
/// the reply's last number.
Outcome outcome_of(const std::string& line, const Contract& contract = stable_contract,
                   std::optional<Number> last = {}) {
  const auto stored = parse_case(line);
  Record out = *stored.expected;
  out.numbers.back() = last.value_or(out.numbers.back());
  return judge_record(stored.content.target, stored.content.in, out, contract).outcome;
}

/// The case's `out` is excused, but not with its distance, the last number, set to zero.
void expect_excused(const std::string& line) {
  EXPECT_EQ(outcome_of(line), Outcome::excused);
  EXPECT_EQ(outcome_of(line, stable_contract, 0), Outcome::failed);
}

TEST(Controls, LinesWithinRoundingOfParallelMayBeCalledParallel) {
  expect_excused(R"({"op":"line_closest_3d","type":"f32",
      "in":{"o1":[0,0,0],"d1":[0,-18.338583,-24.72101],"o2":[1,0,1],"d2":[0,36.67717,49.442017]},
      "out":{"kind":"parallel","distance":1.164029}})");
}

TEST(Controls, AClosestPointWithinRoundingOfAnEndMayLeaveIt) {
  expect_excused(R"({"op":"segment_closest_3d","type":"f32",
      "in":{"p1":[0.37269178,0.77107483,-0.719028],"p2":[1.5979445,0.38621363,-2.1245577],
            "q1":[0.43564138,0.7511317,-0.791341],"q2":[1.6608858,0.36627522,-2.1968718]},
      "out":{"kind":"ok","s":0.99994314,"t":0.9485116,"distance":0.00016503656}})");
}

TEST(Controls, AFunctionThatReturnsOnlyAPointMayGiveAnyPointOfAnOverlap) {
  const std::string overlap = R"({"op":"segment_intersect_2d","type":"f32",
      "in":{"p1":[0,0],"p2":[4,0],"q1":[1,0],"q2":[3,0]},"out":{"kind":"point","point":)";
  EXPECT_EQ(outcome_of(overlap + "[2,0]}}"), Outcome::passed);
  EXPECT_EQ(outcome_of(overlap + "[4,0]}}"), Outcome::failed);
}

TEST(Controls, ARayThatMissesACornerByRoundingAloneMayHit) {
  const auto with_top = [](const std::string& y) {
    return outcome_of(R"({"op":"ray_box_3d","type":"f64","out":{"kind":"hit"},"in":{
        "o":[-7.863717349501881,2.9279022738030824,30.14711103466731],
        "d":[-0.3054006741139065,-0.7592947221883938,-6.347456337235225],
        "min":[-10,0,9.411664694528984],"max":[-8.861379870342365,)" +
                      y + ",10]}}");
  };
  EXPECT_EQ(with_top("0.4474889977118499"), Outcome::excused);
  EXPECT_EQ(with_top("0.447488997711"), Outcome::failed);
}

TEST(Controls, ATestForAHitHasNothingToOverflow) {
  const auto with_reply = [](const std::string& out) {
    return outcome_of(R"({"op":"ray_sphere_3d","type":"f32",
        "in":{"o":[0,0,0],"d":[0,0,1e-40],"center":[0,0,9],"radius":1},"out":)" +
                          out + "}",
                      exact_contract);
  };
  EXPECT_EQ(with_reply(R"({"kind":"hit"})"), Outcome::skipped);
  EXPECT_EQ(with_reply(R"({"kind":"hit","t":3e38})"), Outcome::failed);
}

TEST(Controls, AnyAnglesOrFactorsThatGiveTheSameTransformPass) {
  const std::string turn =
      R"({"op":"quat_to_axis_angle","type":"f32","in":{"q":[0,0,0.6,-0.8]},"out":)";
  EXPECT_EQ(outcome_of(turn + R"({"axis":[0,0,1],"angle":4.996183}})"), Outcome::passed);
  EXPECT_EQ(outcome_of(turn + R"({"axis":[0,0,1],"angle":1.287002}})"), Outcome::failed);

  const std::string locked =
      R"({"op":"quat_to_euler","type":"f32","in":{"q":[0.5,0.5,-0.5,0.5]},"out":)";
  EXPECT_EQ(outcome_of(locked + R"({"angles":[1.5707964,1.5707964,0]}})"), Outcome::passed);
  EXPECT_EQ(outcome_of(locked + R"({"angles":[0,1.5707964,0]}})"), Outcome::failed);

  const std::string mirror = R"({"op":"affine_decompose_3d","type":"f32",
      "in":{"matrix":[[2,0,0,0],[0,-3,0,0],[0,0,4,0],[0,0,0,1]]},"out":)";
  EXPECT_EQ(outcome_of(mirror + R"({"scale":[2,-3,4],"rotation":[0,0,0,1]}})"), Outcome::passed);
  EXPECT_EQ(outcome_of(mirror + R"({"scale":[2,3,4],"rotation":[0,0,0,1]}})"), Outcome::failed);
}

TEST(Controls, AShrunkExampleStaysInTheWorld) {
  auto subject = spoiled<ops::QuatSlerp>([](const auto& in, auto& out) {
    out.q = out.q && in.t != 0 && in.t != 1 ? std::optional(*out.q * 2) : out.q;
  });
  const std::vector<Finding> findings = run_audit(subject, stable_contract, 300).findings;
  ASSERT_FALSE(findings.empty());
  for (const Finding& finding : findings) {
    const Number t = finding.smallest.trial.in.numbers.back();
    EXPECT_TRUE(t > 0 && t < 1) << t;
  }
}

TEST(Controls, ASingularMatrixThatIsCalledShearedNeedNotMultiplyBack) {
  const std::string parts = R"({"op":"affine_decompose_3d","type":"f32",
      "in":{"matrix":[[0.5,0,100,0],[0.5,-100,100,0],[0,-100,0,0],[0,0,0,1]]},
      "out":{"scale":[0.70710677,141.42136,141.42136],"rotation":[0,0,0,1],"kind":)";
  EXPECT_EQ(outcome_of(parts + R"("sheared"}})"), Outcome::excused);
  EXPECT_EQ(outcome_of(parts + R"("ok"}})"), Outcome::failed);
}

class Control : public ::testing::TestWithParam<std::string> {};

TEST_P(Control, TheExactAnswerForPerturbedInputGetsNoFinding) {
  const Operation& op = catalog().find(GetParam());
  subjects::InProcess subject("perturbed", catalog());
  for (const Type type : {Type::f32, Type::f64}) {
    const Target target{&op, type, {}};
    subject.bind(op.name, type, [target](const Record& in) {
      // Where no algorithm rounds, there is no ulp to be off by.
      const Reply reply = ours().run_one(target, perturbed(target, in));
      const Truth truth = target.truth(in);
      const bool exact = wrong_decision(*target.op, truth, reply.out, false) &&
                         is_decided_exactly({target, in, truth, reply, false});
      return exact ? ours().run_one(target, in).out : reply.out;
    });
  }
  expect_no_finding(subject, std::max(40U, 1200 / op.cost));
}

INSTANTIATE_TEST_SUITE_P(All, Control,
                         ::testing::ValuesIn(std::vector<std::string>(catalog().names().begin(),
                                                                      catalog().names().end())),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace plumbline::testing
