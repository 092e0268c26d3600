#include "engine/baseline.hpp"

#include <cmath>

#include "check/model/errors.hpp"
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

Result against(const std::string& text, subjects::InProcess subject, std::uint64_t seed) {
  Result result = run_audit(subject, stable_contract, cases, seed);
  read(text).apply(result, std::array{engine::Entrant{&subject, stable_contract}}, true);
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

TEST(Baseline, FixedFindingsAreListedAndThenDropped) {
  const std::string text = record(off_by(1e-9));
  const Result result = against(text, off_by(0), 2);
  EXPECT_TRUE(result.findings.empty());
  EXPECT_FALSE(result.fixed.empty());
  EXPECT_EQ(record(off_by(0), text).find("quat_normalize"), std::string::npos);
}

TEST(Baseline, StoredCasesAreReplayedEvenIfTheRunMissesThem) {
  const std::string text = record(off_by(1e-9));
  auto sound = off_by(0);
  auto faulty = off_by(1e-9);
  Result result = run_audit(sound, stable_contract, 10);

  read(text).apply(result, std::array{engine::Entrant{&faulty, stable_contract}}, true);
  EXPECT_FALSE(result.findings.empty());
  EXPECT_TRUE(result.fixed.empty());
}

TEST(Baseline, ANaNOnAStoredCaseIsNewEvenIfTheRunMissesIt) {
  const std::string text = record(off_by(1e-9));
  auto sound = off_by(0);
  auto faulty = off_by(std::nanl(""));
  Result result = run_audit(sound, stable_contract, 10);

  read(text).apply(result, std::array{engine::Entrant{&faulty, stable_contract}}, true);
  ASSERT_GT(result.failing(), 0U);
  EXPECT_EQ(result.findings[0].fault().fault_class, FaultClass::non_finite);
}

TEST(Baseline, AnUpdateKeepsReasonsAndWhatWasNotRun) {
  std::string text = record(off_by(1e-9));
  const std::string_view blank = R"("reason": "")";
  text.replace(text.find(blank), blank.size(), R"("reason": "fast path")");

  EXPECT_EQ(record(off_by(1e-9), text), text);
  EXPECT_NE(record(off_by(1e-3), text).find("fast path"), std::string::npos);
  EXPECT_EQ(record(spoiled<ops::Orient2d>([](const auto&, auto&) {}), text), text);
}

TEST(Baseline, OtherFilesAreRefused) {
  for (const char* text : {R"({"format":1,"findings":[]})", R"({"baseline":2,"findings":[]})",
                           R"({"baseline":1,"findings":[{"id":"x"}]})", "<<<<<<< HEAD"}) {
    EXPECT_THROW(read(text), InputError) << text;
  }
}

}  // namespace
}  // namespace plumbline::testing
