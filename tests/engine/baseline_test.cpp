#include "engine/baseline/baseline.hpp"

#include <cfloat>
#include <cmath>

#include "check/model/errors.hpp"
#include "engine/baseline/regressions.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

constexpr std::uint64_t cases = 600;

/// Off by `error`, in the share of the cases where |x| is below `reach`.
subjects::InProcess off_by(Number error, Number reach = 2) {
  return spoiled<ops::QuatNormalize>([=](const auto&, auto& out) {
    if (out.q && std::fabs(out.q->x) < reach && std::fabs(out.q->x) > 0.1) {
      out.q->y += error;
    }
  });
}

engine::Baseline read(const std::string& text) {
  std::istringstream input(text);
  return {input, "known.json", catalog()};
}

void compare(const engine::Baseline& baseline, Subject& subject, Result& result) {
  const std::array tested_subjects{engine::TestedSubject{&subject, stable_contract}};
  baseline.compare(result, baseline.replay(result, tested_subjects), true);
}

Result against(const std::string& text, subjects::InProcess subject, std::uint64_t seed) {
  const engine::Baseline baseline = read(text);
  engine::AuditOptions options;
  options.cases = cases;
  options.seed = seed;
  options.before = &baseline.records();
  options.keep_records = true;

  const std::array tested_subjects{engine::TestedSubject{&subject, stable_contract}};
  Result result = engine::audit(tested_subjects, options);
  compare(baseline, subject, result);
  return result;
}

std::string record(subjects::InProcess subject, const std::string& before = "") {
  return read(before).updated(against(before, std::move(subject), 1));
}

TEST(Baseline, KnownFindingsSurviveOtherSeedsAndOtherRoundings) {
  const std::string text = record(off_by(1e-9));
  for (std::uint64_t seed = 2; seed <= 5; ++seed) {
    const Result result = against(text, off_by(3e-9), seed);
    EXPECT_FALSE(result.findings.empty());
    EXPECT_EQ(result.failing(), 0U) << report::terminal_report(result);
    EXPECT_TRUE(result.fixed.empty());
  }
}

TEST(Baseline, ALargerErrorIsWorse) {
  const Result result = against(record(off_by(1e-9)), off_by(1e-6), 2);
  ASSERT_FALSE(result.findings.empty());
  EXPECT_EQ(result.findings[0].standing, Standing::worse);
}

TEST(Baseline, ACommonerFailureIsWorse) {
  EXPECT_GT(against(record(off_by(1e-9, 0.15)), off_by(1e-9), 2).failing(), 0U);
}

TEST(Baseline, AnotherFaultIsNew) {
  const auto nan = [](const auto&, auto& out) { out.q->x = out.q->x > 0.9 ? NAN : out.q->x; };
  const Result result = against(record(off_by(1e-9)), spoiled<ops::QuatNormalize>(nan), 2);
  ASSERT_FALSE(result.findings.empty());
  EXPECT_EQ(result.findings[0].standing, Standing::fresh);
}

TEST(Baseline, OtherRoundingsDoNotExplainOneGrossError) {
  const auto is_real = [](Number ulps, Number known_ulps, bool other_arithmetic) {
    constexpr Number ulp = 0x1p-23;
    Finding regression;
    regression.count = 1;
    regression.worst.trial.verdict = {Outcome::failed,
                                      {ulps, ulps * ulp},
                                      Fault{"value", FaultClass::inaccurate, "", 0, 32 * ulp}};
    regression.smallest = regression.worst;

    CaseChanges changes;
    changes.other_replies = 50;
    changes.other_arithmetic = other_arithmetic;
    changes.regressions = {regression};
    return !engine::real_regressions(changes, {known_ulps, known_ulps * ulp}).empty();
  };
  EXPECT_TRUE(is_real(1e7, 0, false));
  EXPECT_TRUE(is_real(1e7, 1e3, false));
  EXPECT_FALSE(is_real(1e4, 0, false));
  EXPECT_FALSE(is_real(1e7, 1e5, false));
  EXPECT_FALSE(is_real(1e7, 0, true));
}

TEST(Baseline, FixedFindingsAreListedAndThenDropped) {
  const std::string text = record(off_by(1e-9));
  const Result result = against(text, off_by(0), 2);
  EXPECT_TRUE(result.findings.empty());
  EXPECT_FALSE(result.fixed.empty());
  EXPECT_EQ(record(off_by(0), text).find("symptom"), std::string::npos);
}

TEST(Baseline, StoredCasesAreReplayedEvenIfTheRunMissesThem) {
  const std::string text = record(off_by(1e-9));
  auto sound = off_by(0);
  auto faulty = off_by(1e-9);
  Result result = run_audit(sound, stable_contract, 10);

  compare(read(text), faulty, result);
  EXPECT_FALSE(result.findings.empty());
  EXPECT_TRUE(result.fixed.empty());
}

TEST(Baseline, ANaNOnAStoredCaseIsNewEvenIfTheRunMissesIt) {
  const std::string text = record(off_by(1e-9));
  auto sound = off_by(0);
  auto faulty = off_by(std::nanl(""));
  Result result = run_audit(sound, stable_contract, 10);

  compare(read(text), faulty, result);
  ASSERT_GT(result.failing(), 0U);
  EXPECT_EQ(result.findings[0].fault().fault_class, FaultClass::non_finite);
}

TEST(Baseline, AnUpdateKeepsReasonsAndWhatWasNotRun) {
  std::string text = record(off_by(1e-9));
  const std::string_view blank = R"("reason": "")";
  text.replace(text.find(blank), blank.size(), R"("reason": "fast path")");

  EXPECT_EQ(record(off_by(1e-9), text), text);
  EXPECT_NE(record(off_by(1e-3), text).find("fast path"), std::string::npos);
  const std::string with_other = record(spoiled<ops::Orient2d>([](const auto&, auto&) {}), text);
  EXPECT_EQ(record(off_by(1e-9), with_other), with_other);
  EXPECT_NE(with_other.find("fast path"), std::string::npos);
}

TEST(Baseline, AnUpdateKeepsWhatAnotherHasAddedToTheSameFunction) {
  const std::string others = record(off_by(1e-9));
  const std::string both = read(others).updated(against("", off_by(0), 1), read(""));
  EXPECT_EQ(both.substr(0, both.find("functions")), others.substr(0, others.find("functions")));
}

/// With the known fault of `off_by(1e-9, 0.5)`, and off by `error` on a few of the other cases.
subjects::InProcess also_off_by(Number error) {
  return spoiled<ops::QuatNormalize>([=](const auto&, auto& out) {
    const Number x = out.q ? std::fabs(out.q->x) : 0;
    if (x > 0.1 && x < 0.55) {
      out.q->y += x < 0.5 ? 1e-9 : error;
    }
  });
}

TEST(Baseline, ACaseThatPassedMustNowFailPlainly) {
  const std::string text = record(also_off_by(0));
  const auto failed = [](const Result& result) { return result.total()[Outcome::failed]; };

  // The least error that fails one of those cases, to within a factor of 2.
  const std::uint64_t known = failed(against(text, also_off_by(0), 1));
  Number error = 0x1p-50;
  while (error < 1e-12 && failed(against(text, also_off_by(error), 1)) == known) {
    error *= 2;
  }
  const Result slight = against(text, also_off_by(error), 1);
  EXPECT_GT(failed(slight), known);
  EXPECT_EQ(slight.failing(), 0U) << report::terminal_report(slight);
  EXPECT_GT(against(text, also_off_by(1e-10), 1).failing(), 0U);
}

TEST(Baseline, FailuresThatMoveBothWaysAreNoise) {
  const auto unlucky = [](int luck) {
    return spoiled<ops::QuatNormalize>([=](const auto&, auto& out) {
      if (out.q && std::fabs(out.q->x) > 0.1 &&
          std::lround(std::fabs(out.q->x) * 1e6) % 3 == luck) {
        out.q->y += 1e-9;
      }
    });
  };
  const Result result = against(record(unlucky(1)), unlucky(2), 1);
  EXPECT_FALSE(result.changes.at(0).regressions.empty());
  const Error known{1e-9 / DBL_EPSILON, 1e-9};
  EXPECT_TRUE(engine::real_regressions(result.changes.at(0), known).empty());
}

TEST(Baseline, ADamagedRecordIsRefused) {
  const auto with = [](const std::string& members) {
    return R"({"baseline":1,"findings":[],"functions":[)"
           R"({"subject":"s","op":"orient_2d","type":"f32",)"
           R"("terms":"","fingerprint":"0","outputs":1,"replies":"",)" +
           members + "}]}";
  };
  EXPECT_NE(read(with(R"("cases":12,"failed":"aab")")).text().find("a2b"), std::string::npos);
  for (const char* members : {R"("cases":10,"failed":"a2b")", R"("cases":10,"failed":"?")",
                              R"("cases":10,"failed":"a99999999999")", R"("cases":99999999999)"}) {
    EXPECT_THROW(read(with(members)), InputError) << members;
  }
}

TEST(Baseline, OtherFilesAreRefused) {
  for (const char* text : {R"({"format":1,"findings":[]})", R"({"baseline":2,"findings":[]})",
                           R"({"baseline":1,"findings":[{"id":"x"}]})", "<<<<<<< HEAD"}) {
    EXPECT_THROW(read(text), InputError) << text;
  }
}

}  // namespace
}  // namespace plumbline::testing
