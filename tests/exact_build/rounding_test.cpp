// With rounding on, an exact build repeats an uncontracted clang build, bit for bit. That build is
// linked with a correctly rounded C library, since the last bits of the system's are not its
// code's.
#include <gtest/gtest.h>

#include <cmath>

#include "subjects/process/in_child.hpp"
#include "tests/exact_build/builds.hpp"

namespace plumbline::exact_build_tests {
namespace {

using namespace check;
using subjects::Words;
using subjects::operator+;  // NOLINT(misc-unused-using-decls)

std::string test_file(const std::string& name) {
  return PLUMBLINE_SOURCE_DIR "/tests/exact_build/subjects/" + name;
}

/// Without builtins, the compiler leaves each call of the C library as it is written.
subjects::InChild clang_build(const std::string& source, const Words& flags) {
  const Words compile = subjects::clang_command() + subjects::sdk_flags() + flags +
                        Words{"-ffp-contract=off", "-fno-builtin", "-w"};
  const Words link{test_file("rounded_libm.cpp"), "-lmpfr", "-lgmp"};
  return {{{subjects::built(source, compile, link, never)}}, {}, properties::catalog()};
}

bool have_the_same_bits(const Record& a, const Record& b) {
  const auto same = [](Number x, Number y) {
    return (std::isnan(x) && std::isnan(y)) || (x == y && std::signbit(x) == std::signbit(y));
  };
  return std::equal(a.numbers.begin(), a.numbers.end(), b.numbers.begin(), b.numbers.end(), same);
}

void expect_same_replies(subjects::InChild& ordinary, exact_run::ExactBuild& exact_build,
                         const Target& target, const std::vector<Record>& cases) {
  const std::vector<Reply> replies = ordinary.run(target, cases);
  const std::vector<exact_run::Run> runs =
      exact_build.run({target, sdk::function_part, exact_build::Mode::rounded}, cases);

  std::size_t answered = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Record got = Truth{valid_input, runs[i].out}.nearest();
    ASSERT_EQ(runs[i].answered(), replies[i].status == Reply::Status::answered)
        << name_of(target) << " of " << shown(cases[i]) << exact_build.obstacle(runs[i]);
    ASSERT_TRUE(have_the_same_bits(got, replies[i].out))
        << name_of(target) << " of " << shown(cases[i]) << "\n  exact    " << shown(got)
        << "\n  ordinary " << shown(replies[i].out);
    answered += runs[i].answered() ? 1 : 0;
  }
  EXPECT_GT(answered, 0U) << name_of(target);
}

void expect_repeats(const std::string& source, const exact_run::BuildRecipe& recipe) {
  subjects::InChild ordinary = clang_build(source, recipe.compile_flags);
  exact_run::ExactBuild exact_build = started_from(recipe);
  ASSERT_GT(ordinary.info().targets.size(), 40U);
  for (const Target& target : ordinary.info().targets) {
    expect_same_replies(ordinary, exact_build, target,
                        cases_for(exact_build, target, std::max(30U, 1000 / target.op->cost)));
  }
}

/// Every pair of numbers at which some function has a special case.
void add_special_cases(std::vector<Record>& cases) {
  std::vector<Number> special{NAN};
  for (const double x :
       {0.0, 0x1p-1074, 0x1p-140, 0.5, 1.0, 1.5, 2.0, 2.5, 1e10, 1e300, HUGE_VAL}) {
    special.insert(special.end(), {x, -x});
  }

  Record in = cases.front();
  for (const Number a : special) {
    for (const Number b : special) {
      in.numbers = {a, b, 0.1};
      cases.push_back(in);
    }
  }
}

TEST(Rounding, EveryOperation) {
  Words flags{"-O0"};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    flags = flags + Words{"-mavx2", "-mfma"};
  }
#endif
  const std::string source = test_file("operations.cpp");
  subjects::InChild ordinary = clang_build(source, flags);
  exact_run::ExactBuild exact_build = started_from({{source}, flags, {}});

  ASSERT_FALSE(ordinary.info().targets.empty());
  for (const Target& target : ordinary.info().targets) {
    std::vector<Record> cases = cases_for(exact_build, target, 300);
    add_special_cases(cases);
    expect_same_replies(ordinary, exact_build, target, cases);
  }
}

TEST(Rounding, Glm) { expect_repeats(glm_recipe().sources.front(), glm_recipe()); }

TEST(Rounding, Textbook) {
  expect_repeats(test_file("textbook.cpp"), exact_run::textbook_recipe());
}

}  // namespace
}  // namespace plumbline::exact_build_tests
