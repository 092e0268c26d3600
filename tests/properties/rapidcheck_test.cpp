// Every definition, driven by RapidCheck. RC_PARAMS="seed=7 max_success=100000" makes a longer run.

#include <gtest/gtest.h>
// It must come after GoogleTest.
#include <rapidcheck/gtest.h>

#include <cstdlib>

#include "check/model/whole_numbers.hpp"
#include "tests/properties/generator.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

const int default_parameters = setenv("RC_PARAMS", "seed=1 max_success=250", 0);

auto holds_for(Subject& subject, const Target& target) {
  return [&subject, target] {
    const Verdict verdict = Judge(subject, target).try_one((*cases_of(target)).in).verdict;
    if (verdict.fault) {
      RC_FAIL(verdict.fault->symptom);
    }
    RC_ASSERT(verdict.outcome != Outcome::undecided);
    RC_PRE(verdict.outcome != Outcome::skipped);
  };
}

class OurMath : public ::testing::TestWithParam<Target> {};

TEST_P(OurMath, MeetsItsDefinition) {
  ASSERT_EQ(default_parameters, 0);
  rc::detail::checkGTest(holds_for(ours(), GetParam()));
}

INSTANTIATE_TEST_SUITE_P(All, OurMath, ::testing::ValuesIn(all_targets()), test_name);

TEST(TextbookIntegers, AreCaughtWrapping) {
  int twins = 0;
  for (const Target& target : textbook().info().targets) {
    if (is_integer(target.type)) {
      const auto result = rc::detail::checkTestable(holds_for(textbook(), target));
      EXPECT_TRUE(result.is<rc::detail::FailureResult>()) << name_of(target);
      ++twins;
    }
  }
  EXPECT_EQ(twins, 8);
}

TEST(Counterexample, IsShrunkAndPrintedExactly) {
  const Target target{&catalog().find("segment_test_2d"), Type::f64, {}};
  const auto result = rc::detail::checkTestable(holds_for(textbook(), target));

  rc::detail::FailureResult failure;
  ASSERT_TRUE(result.match(failure));
  EXPECT_FALSE(failure.reproduce.shrinkPath.empty());

  const std::string printed = failure.counterExample.at(0).second;
  const Record in = parse_case(printed).content.in;
  EXPECT_TRUE(small_integers(in)) << printed;
  EXPECT_TRUE(Judge(textbook(), target).try_one(in).verdict.fault) << printed;
}

}  // namespace
}  // namespace plumbline::testing
