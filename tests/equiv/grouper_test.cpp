// The fast reference and the sorting into groups, against one call of the oracle for each case.

#include "equiv/grid/grouper.hpp"

#include <cmath>
#include <map>

#include "check/model/errors.hpp"
#include "tests/equiv/support.hpp"

namespace plumbline::testing {
namespace {

using namespace equiv;

/// Rows from all over the set, with about `inputs` inputs in all. A small set is whole.
std::vector<Rows> sample_of(const InputSet& set, const Operation& op, std::uint64_t inputs) {
  const std::uint64_t row_size = set.values.size() * set.values.size();
  const std::uint64_t rows = *size_of(set.values.size(), op) / row_size;
  if (rows * row_size <= inputs) {
    return {{0, rows}};
  }

  Draw draw(Type::f64, {}, 1);
  std::vector<Rows> sample(std::max<std::uint64_t>(inputs / row_size / 2, 1));
  std::generate(sample.begin(), sample.end(), [&] { return Rows{draw.index(rows - 1), 2}; });
  return sample;
}

std::string verdict_of(const Trial& trial) {
  return trial.verdict.fault
             ? key_of(trial) + ": " + trial.verdict.fault->symptom
             : std::string(outcome_names()[static_cast<int>(trial.verdict.outcome)]) + " " +
                   std::string(trial.truth.input.id);
}

/// The verdicts, with their counts. Each case's own outcome is compared too.
using Verdicts = std::map<std::string, std::uint64_t>;

Verdicts expect_as_the_oracle(const Function& function, const InputSet& set, std::uint64_t inputs,
                              Number unit = 1) {
  const Operation& op = *function.target.op;
  std::vector<Number> values = set.values;
  for (Number& value : values) {
    value *= unit;
  }

  ReplyGrouper grouper(function, set, unit);
  Verdicts one_by_one;
  for (const Rows rows : sample_of(set, op, inputs)) {
    grouper.check_rows(rows);
    std::uint64_t index = rows.first * values.size() * values.size();
    for (const Outcome outcome : grouper.outcomes()) {
      const Record in = input_at(op, values, index++);
      const Trial trial = judged(function, in, function.subject->run_one(function.target, in));
      ++one_by_one[verdict_of(trial)];
      if (outcome != trial.verdict.outcome) {
        ADD_FAILURE() << format::write_case(function.target, in).dump();
        return {};
      }
    }
  }

  Verdicts grouped;
  for (const equiv::Group& group : grouper.take_groups()) {
    grouped[verdict_of(group.trial)] += group.count;
  }
  EXPECT_EQ(grouped, one_by_one) << set_names()[static_cast<int>(set.name)];
  return grouped;
}

std::vector<Target> swept_targets() {
  std::vector<Target> targets = all_targets();
  std::erase_if(targets, [](const Target& target) { return !has_fast_reference(*target.op); });
  return targets;
}

class Grouping : public ::testing::TestWithParam<Target> {};

// Our math gives the oracle's answers, so any error of the reference would show as a fault.
TEST_P(Grouping, AgreesWithTheOracleOnRightAnswers) {
  for (const std::uint64_t side : {4, 11}) {
    for (const InputSet& set : sets_of(GetParam(), side, {}, {})) {
      for (const auto& verdict : expect_as_the_oracle({&ours(), GetParam()}, set, 800)) {
        EXPECT_TRUE(verdict.first.starts_with("passed")) << verdict.first;
      }
    }
  }
}

TEST_P(Grouping, AgreesWithTheOracleOnWrongAnswers) {
  for (const InputSet& set : sets_of(GetParam(), 5, {}, {})) {
    expect_as_the_oracle({&textbook(), GetParam()}, set, 800);
  }
}

TEST_P(Grouping, AgreesWithTheOracleOnConvertedAndScaledInput) {
  const Type type = GetParam().type;
  const Target wide{GetParam().op, Type::i64, {}};
  const Scale scale{7, is_integer(type) ? 1000.0L : 1};
  for (const InputSet& set :
       is_integer(type) ? sets_of(GetParam(), 4, scale, {}) : sets_of(wide, 4, scale, type)) {
    expect_as_the_oracle({&ours(), GetParam()}, converted(set, type), 400, scale.unit(type));
  }
}

INSTANTIATE_TEST_SUITE_P(All, Grouping, ::testing::ValuesIn(swept_targets()), test_name);

const Target& meetings() {
  static const Target target{&catalog().find("segment_intersect_2d"), Type::f64, {}};
  return target;
}

TEST(WholeGrid, HasEveryClassOfSegments) {
  const InputSet grid = sets_of(meetings(), 3, {}, {}).front();
  Verdicts verdicts = expect_as_the_oracle({&ours(), meetings()}, grid, 6561);

  // All but collinear_apart, which takes four points in a row.
  EXPECT_EQ(verdicts.size(), 8);
  EXPECT_EQ(verdicts["passed zero_length"], 6561 - 72 * 72);
}

TEST(RepliesWithoutASweep, AreGroupedByEveryWayOfBeingWrong) {
  subjects::InProcess subject = spoiled<ops::SegmentIntersect2d>([](const auto& in, auto& out) {
    const int way = static_cast<int>(in.p1.x + 3 * in.p2.y + 5 * in.q1.y + 7 * in.q2.x + 32) % 9;
    const std::array<Number, 3> spoilt{-0.0L, NAN, 0.25L};
    if (way < 3 && out.s) {
      out.s = spoilt[way];
    } else if (way == 3) {
      out.kind.reset();
    } else if (way == 4) {
      out.kind = Kind::overlap;
    } else if (way == 5) {
      out.end = {1, 1};
    } else if (way == 6) {
      out = {out.kind};
    } else if (way == 7) {
      throw subjects::Declined{"no"};
    }
  });

  const InputSet grid = sets_of(meetings(), 3, {}, {}).front();
  const Verdicts verdicts = expect_as_the_oracle({&subject, meetings()}, grid, 6561);
  for (const char* check :
       {"zero_sign/", "value/non_finite", "value/inaccurate", "kind/", "skipped"}) {
    EXPECT_TRUE(std::any_of(verdicts.begin(), verdicts.end(), [&](const auto& verdict) {
      return verdict.first.starts_with(check);
    })) << check;
  }
}

TEST(AWrongReference, StopsTheRun) {
  InputSet set = sets_of(meetings(), 3, {}, {}).front();
  std::swap(set.model[0], set.model[1]);
  const Function function{&ours(), meetings()};
  EXPECT_THROW(ReplyGrouper(function, set, 1).check_rows({0, 729}), RunError);
}

TEST(VersionsWithNoFastReference, DifferWheneverTheirAnswersDo) {
  // Both are always wrong. They give the same point if the last coordinate is 0, and no hull if it
  // is 1.
  subjects::InProcess subject("planted", catalog());
  for (const Type type : {Type::i32, Type::f32}) {
    subject.bind("convex_hull_2d", type, [type](const Record& in) {
      Number x = 0;
      for (const Number coordinate : in.numbers) {
        x = 4 * x + coordinate;
      }
      const Number last = in.numbers.back();
      const V2 point{x, is_integer(type) || last == 0 ? 1e6L : 2e6L + x};
      return pack(ops::HullOut<Number>{std::vector(last == 1 ? 0 : 1, point)});
    });
  }

  const Function integer{&subject, {&catalog().find("convex_hull_2d"), Type::i32, {}}};
  const Function floating = integer.in(Type::f32);
  const InputSet grid = sets_of(integer.target, 4, {}, Type::f32).front();
  ReplyGrouper one(integer, grid, 1), other(floating, grid, 1);
  one.check_rows({0, 512});
  other.check_rows({0, 512});

  CategoryCounts counted;
  compare_versions(one, other, grid.name, 0, counted);
  EXPECT_EQ(counted[Category::both_wrong].count, 8192);
  EXPECT_EQ(counted[Category::differ].count, 8192 / 2);
}

TEST(InputSets, ReachBothEndsOfTheRange) {
  const auto sets = sets_of({meetings().op, Type::i64, {}}, 16, {}, {});
  ASSERT_EQ(sets.size(), 5);
  EXPECT_EQ(sets[0].values.front(), -8);
  EXPECT_EQ(sets[1].values.back(), INT64_MAX);
  EXPECT_EQ(sets[2].values.front(), INT64_MIN);
  EXPECT_EQ(sets[3].values.front(), INT64_MIN);
  EXPECT_EQ(sets[3].values.back(), INT64_MAX);
  EXPECT_EQ(sets[4].values, (std::vector<Number>{INT64_MIN, -1, 0, 1, INT64_MAX}));
}

}  // namespace
}  // namespace plumbline::testing
