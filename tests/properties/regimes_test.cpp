// Every definition is sound: its regimes reach their classes, its relations apply, and its checks
// can fail.

#include <cmath>
#include <set>

#include "check/model/scene.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

constexpr std::uint64_t draws = 30;

class Definition : public ::testing::TestWithParam<Target> {
 protected:
  const Operation& op_ = *GetParam().op;
  Type type_ = GetParam().type;
  Generator generator_{op_, type_, {}};

  template <class Test>
  std::uint64_t count_in(std::string_view regime, const Test& test, std::uint64_t tries = draws) {
    const Names names = generator_.regimes();
    const auto place =
        static_cast<std::size_t>(std::find(names.begin(), names.end(), regime) - names.begin());

    std::uint64_t count = 0;
    for (std::uint64_t index = 0; index < tries; ++index) {
      count += place == names.size() || test(generator_.draw(place, 1, index)) ? 1 : 0;
    }
    return count;
  }

  /// Out of `draws`, as the mean of several rounds. Among so many operations, one round would fall
  /// short by chance.
  template <class Test>
  std::uint64_t count_with_number(std::string_view regime, const Test& test) {
    constexpr std::uint64_t rounds = 5;
    const auto has_one = [&](const Record& in) { return std::ranges::any_of(in.numbers, test); };
    return count_in(regime, has_one, rounds * draws) / rounds;
  }

  template <class Visit>
  void for_each_trial(std::uint64_t each, const Visit& visit) {
    const Judge judge(ours(), GetParam());
    for (std::uint64_t index = 0; index < each * generator_.regimes().size(); ++index) {
      visit(judge.try_one(generator_.draw(index % generator_.regimes().size(), 2, index)));
    }
  }
};

TEST_P(Definition, RegimesReachTheClassTheyAreNamedFor) {
  const Names names = generator_.regimes();
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());

  for (const Regime& regime : op_.regimes) {
    const auto reaches = [&](const Record& in) {
      return op_.truth(type_, in).input.id == regime.reaches->id;
    };
    if (regime.reaches) {
      EXPECT_GE(count_in(regime.name, reaches), draws / 3) << regime.name;
    }
  }
}

TEST_P(Definition, RemediesAndUnitsNameWhatTheOperationHas) {
  std::set<std::string_view> checks;
  const auto add_names = [&](const auto& items) {
    for (const auto& item : items) {
      checks.insert(item.name);
    }
  };
  add_names(op_.outputs);
  add_names(op_.invariants);
  for (const ErrorUnit& error_unit : op_.error_units) {
    EXPECT_TRUE(checks.contains(error_unit.name)) << error_unit.name;
  }

  add_names(op_.relations);
  checks.insert(fault_class_names().begin(), fault_class_names().end());
  for (std::uint64_t index = 0; index < 8 * generator_.regimes().size(); ++index) {
    const Record in = generator_.draw(index % generator_.regimes().size(), 1, index);
    checks.insert(op_.truth(type_, in).input.id);
  }

  ASSERT_FALSE(op_.remedies.empty());
  for (const Remedy& remedy : op_.remedies) {
    EXPECT_EQ(remedy.faults.empty(), &remedy == &op_.remedies.back()) << remedy.advice;
    for (const std::string_view fault : remedy.faults) {
      const std::size_t slash = fault.find('/');
      EXPECT_TRUE(checks.contains(fault.substr(0, slash))) << fault;
      EXPECT_TRUE(checks.contains(fault.substr(slash + 1))) << fault;
    }
  }
}

TEST_P(Definition, StressesReachTheEndsOfTheRange) {
  const Number least_normal = smallest_of(type_) / epsilon_of(type_);
  const Number root_of_range = std::sqrt(largest_of(type_));
  const auto below = [](Number limit) {
    return [limit](Number x) { return x != 0 && std::fabs(x) < limit; };
  };

  EXPECT_GE(count_with_number("subnormal", below(least_normal)), draws / 2);
  EXPECT_GE(count_with_number("tiny", below(1 / root_of_range)), draws / 10);
  EXPECT_GE(count_with_number("huge", [&](Number x) { return std::fabs(x) > root_of_range; }),
            draws / 5);
  EXPECT_GE(count_with_number("non_finite", [](Number x) { return !std::isfinite(x); }),
            draws * 2 / 3);
}

TEST_P(Definition, ALimitedWorldHoldsEveryCase) {
  const Generator limited(op_, type_, {1, 5000});
  for (std::uint64_t index = 0; index < 10 * limited.regimes().size(); ++index) {
    const Record in = limited.draw(index % limited.regimes().size(), 1, index);
    ASSERT_TRUE(all_finite(in.numbers));
    for (const Group& group : groups_of(op_.inputs, in)) {
      if (group.quantity == Quantity::position || group.quantity == Quantity::length) {
        ASSERT_LE(group.largest(in.numbers), 5000) << format::write_case(GetParam(), in).dump();
      }
    }
  }
}

TEST_P(Definition, EveryRelationAppliesAndOurMathGivesEveryField) {
  std::uint32_t applied = 0;
  for_each_trial(8, [&](const Trial& trial) {
    applied |= trial.verdict.relations_applied;
    for (std::size_t field = 0; field < op_.outputs.size(); ++field) {
      EXPECT_LE(trial.truth.out.slots[field].present, trial.reply.out.slots[field].present)
          << op_.outputs[field].name;
    }
  });

  // One relation ties the segment test to the lines' parameters, which integers do not have.
  for (std::size_t i = 0; i < op_.relations.size(); ++i) {
    EXPECT_TRUE((applied >> i & 1U) != 0 ||
                (is_integer(type_) && op_.relations[i].name == "parameters_in_range"))
        << op_.relations[i].name;
  }
}

/// Some wrong reply must trip each invariant by itself, with no help from the value check.
TEST_P(Definition, EveryInvariantCanFail) {
  std::set<std::string_view> tripped;
  const Precision precision(type_, 0);
  const auto measure = [&](const Trial& trial, const Record& wrong) {
    // An invariant may count on finite numbers, and a large one can overflow when it is spoiled.
    if (!all_finite(wrong.numbers)) {
      return;
    }
    for (const Invariant& invariant : op_.invariants) {
      const auto residual = invariant.measure({trial.in, wrong, trial.truth.nearest(), precision});
      if (residual && residual->error > residual->ulps * precision.ulp(residual->scale)) {
        tripped.insert(invariant.name);
      }
    }
  };

  for_each_trial(4, [&](const Trial& trial) {
    if (trial.verdict.outcome != Outcome::passed || !trial.truth.input.usual ||
        trial.reply.out.numbers.size() < 2 || tripped.size() == op_.invariants.size()) {
      return;
    }
    for (std::size_t field = 0; field < op_.outputs.size(); ++field) {
      const check::Slot& slot = trial.reply.out.slots[field];
      for (const Number sign : {-1, 1}) {
        Record wrong = trial.reply.out;
        for (Number& x : std::span(wrong.numbers).subspan(slot.offset, slot.count)) {
          x = op_.outputs[field].role == Role::kind ? 0 : round_to(type_, sign * (5 + 3 * x));
        }
        measure(trial, wrong);
      }

      Record wrong = trial.reply.out;
      wrong.slots[field].sizes[0] -= op_.outputs[field].rank > 1 && slot.sizes[0] > 4 ? 1 : 0;
      measure(trial, wrong);

      // Indices stay valid when they only change places.
      if (op_.outputs[field].role == Role::integer && slot.count != 0) {
        wrong = trial.reply.out;
        const auto indices = std::span(wrong.numbers).subspan(slot.offset, slot.count);
        std::rotate(indices.begin(), indices.begin() + 1, indices.end());
        measure(trial, wrong);
      }
    }
  });

  // It takes thousands of edges to be tangled, so regions_test.cpp has that reply.
  tripped.insert("untangled");
  for (const Invariant& invariant : op_.invariants) {
    EXPECT_TRUE(tripped.contains(invariant.name)) << invariant.name;
  }
}

TEST_P(Definition, CasesSurviveTextAndFuzzerBytes) {
  for (std::uint64_t index = 0; index < 3 * generator_.regimes().size(); ++index) {
    const Record in = generator_.draw(index % generator_.regimes().size(), 3, index);
    const auto text_of = [&](const Record& record) {
      return format::write_case(GetParam(), record).dump();
    };
    const std::string brief = format::write_case(GetParam(), in, format::Digits::brief).dump();

    ASSERT_EQ(text_of(parse_case(text_of(in)).content.in), text_of(in));
    ASSERT_EQ(text_of(parse_case(brief).content.in), text_of(in));
    if (const auto bytes = fuzz::encode({GetParam(), in}); !bytes.empty()) {
      const Case decoded = fuzz::decode(bytes, catalog()).value();
      ASSERT_EQ(format::write_case(decoded.target, decoded.in).dump(), text_of(in));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, Definition, ::testing::ValuesIn(all_targets()), test_name);

}  // namespace
}  // namespace plumbline::testing
