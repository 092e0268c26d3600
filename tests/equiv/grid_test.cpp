// Whole runs over the grids.

#include <atomic>
#include <cmath>

#include "equiv/report.hpp"
#include "tests/equiv/support.hpp"

namespace plumbline::testing {
namespace {

using equiv::Category;
using Segments = ops::SegmentTest2d;

equiv::Run grids_of(Subject& subject, const equiv::Options& options) {
  return equiv::check_grids(std::array{&subject}, options);
}

std::vector<std::uint64_t> counts_of(const equiv::Run& run, Category category) {
  std::vector<std::uint64_t> counts;
  for (const equiv::Coverage& set : run.summaries.at(0).sets) {
    counts.push_back(set.counted[category].count);
  }
  return counts;
}

using Counted = std::vector<std::uint64_t>;

TEST(OurMath, IsRightOnEveryInputOfASmallGrid) {
  equiv::Options options = options_for("*", {"i32", "i64", "f32", "f64"});
  options.side = 5;
  options.limits_slow_grids = true;
  const equiv::Run run = grids_of(ours(), options);

  EXPECT_TRUE(run.result.findings.empty()) << report::terminal_report(run.result);
  const std::uint64_t turns = 4 * 15'625 + 117'649;
  const std::uint64_t sides = 4 * 4096 + 531'441;
  const std::uint64_t segments = 5 * std::uint64_t{390'625};
  const std::uint64_t by_oracle = 5 * std::uint64_t{6561};
  EXPECT_EQ(run.result.total()[Outcome::passed],
            4 * (turns + sides + 2 * segments + 3 * by_oracle));
}

TEST(TheTextbook, FailsOnlyWhereItOverflows) {
  const equiv::Run run = grids_of(textbook(), options_for("segment_*", {"i32"}));
  ASSERT_EQ(run.summaries.size(), 2);
  for (const equiv::FunctionSummary& summary : run.summaries) {
    for (const equiv::Coverage& set : summary.sets) {
      EXPECT_EQ(set.counted[Category::wrong].count != 0, set.name >= equiv::SetName::scaled);
      EXPECT_GT(set.counted[Category::declined].count, 0);
    }
  }
}

TEST(AFaultOnOneInput, IsFoundOnceInWhicheverSetHasIt) {
  constexpr int low = INT32_MIN;
  constexpr int high = INT32_MAX;
  const std::vector<std::array<int, 8>> inputs{{1, 1, 1, 1, 1, 1, 1, -2},
                                               {high, high, high, high, high, high, high - 3, high},
                                               {low, low, low, low, low, low, low, low + 1},
                                               {low, low, 715'827'882, high, low, high, high, low},
                                               {low, 0, -1, 1, high, high, 0, low}};

  for (std::size_t set = 0; set < inputs.size(); ++set) {
    subjects::InProcess subject("planted", catalog());
    subject.bind_swept<Segments, int>([&](const auto& in) {
      return *right_answer<Segments, int>(in).hit !=
             (std::bit_cast<std::array<int, 8>>(in) == inputs[set]);
    });
    const equiv::Run run = grids_of(subject, options_for("*", {}));

    Counted expected(inputs.size());
    expected[set] = 1;
    EXPECT_EQ(counts_of(run, Category::wrong), expected);
    ASSERT_EQ(run.result.findings.size(), 1);
    EXPECT_EQ(run.result.findings[0].smallest.trial.in.numbers,
              std::vector<Number>(inputs[set].begin(), inputs[set].end()));
  }
}

TEST(Against, SaysWhichVersionIsWrong) {
  // Each is wrong where a coordinate is -2, which only the small grid has.
  subjects::InProcess subject("planted", catalog());
  const auto flipped = [](auto out, bool wrong) {
    return wrong ? (*out.sign + 2) % 3 - 1 : *out.sign;
  };
  subject.bind_swept<ops::Orient2d, int>(
      [&](const auto& in) { return flipped(right_answer<ops::Orient2d, int>(in), in.a.x == -2); });
  subject.bind_swept<ops::Orient2d, float>([&](const auto& in) {
    return flipped(right_answer<ops::Orient2d, float>(in), in.a.y == -2 && in.b.x == -2);
  });

  equiv::Options options = options_for("*", {"i32"});
  options.against = Type::f32;
  const equiv::Run run = grids_of(subject, options);
  EXPECT_EQ(counts_of(run, Category::compared), (Counted{4096, 4096, 4096, 4096, 117'649, 0, 0}));
  EXPECT_EQ(counts_of(run, Category::both_wrong), (Counted{64, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(counts_of(run, Category::only_integer_wrong)[0], 1024 - 64);
  EXPECT_EQ(counts_of(run, Category::only_float_wrong)[0], 256 - 64);
  EXPECT_EQ(counts_of(run, Category::differ)[0], 1024 + 256 - 2 * 64);
}

TEST(Against, KeepsConversionApartFromFaults) {
  equiv::Options options = options_for("orient_2d", {"i32"});
  options.against = Type::f32;
  const equiv::Run run = grids_of(ours(), options);
  EXPECT_TRUE(run.result.findings.empty());
  EXPECT_EQ(counts_of(run, Category::differ), Counted(7));

  // 2^24 + 0, 1, 2 and 3 become 2^24 + 0, 0, 2 and 4.
  const auto turn = [](std::span<const Number> values, std::uint64_t index) {
    const Operation& op = catalog().find("orient_2d");
    return op.truth(Type::i32, equiv::input_at(op, values, index)).nearest().numbers;
  };
  std::uint64_t changed = 0;
  for (std::uint64_t i = 0; i < 4096; ++i) {
    changed +=
        turn(std::array<Number, 4>{0, 1, 2, 3}, i) != turn(std::array<Number, 4>{0, 0, 2, 4}, i)
            ? 1
            : 0;
  }
  EXPECT_GT(changed, 0);
  EXPECT_EQ(counts_of(run, Category::conversion_only).at(5), changed);

  options.against = Type::f64;
  EXPECT_EQ(counts_of(grids_of(ours(), options), Category::conversion_only), Counted(5));
}

TEST(AFloatVersion, GetsWorldUnitsAndIsShrunkWithinThem) {
  equiv::Options options = options_for("segment_test_2d", {"i32"});
  options.against = Type::f32;
  options.scale.fraction_bits = 8;
  options.side = 3;

  std::size_t float_findings = 0;
  for (const Finding& finding : grids_of(textbook(), options).result.findings) {
    if (finding.target.type == Type::f32) {
      ++float_findings;
      for (const Number x : finding.smallest.trial.in.numbers) {
        EXPECT_EQ(x * 256, std::rint(x * 256));
        EXPECT_LE(std::fabs(x), 0x1p23L);
      }
    }
  }
  EXPECT_GT(float_findings, 0);
}

TEST(Progress, CountsUpToItsTotal) {
  equiv::Options options = options_for("orient_2d", {"i32"});
  options.run.shard = {2, 3};
  std::pair<std::uint64_t, std::uint64_t> latest;
  options.run.progress = [&](std::string_view, std::uint64_t done, std::uint64_t total) {
    latest = {done, total};
  };
  const std::uint64_t cases = grids_of(ours(), options).result.total().cases();
  EXPECT_EQ(latest, std::pair(cases, cases));
}

TEST(AStoppedRun, DoesNotClaimTheWholeSet) {
  equiv::Options options = options_for("segment_test_2d", {"i32"});
  std::atomic<bool> stopped = false;
  options.run.jobs = 1;
  options.run.stopped = [&] { return stopped.load(); };
  options.run.progress = [&](std::string_view, std::uint64_t done, std::uint64_t) {
    stopped = done > 4096;
  };
  EXPECT_EQ(equiv::notes_on(grids_of(ours(), options).summaries).at(1),
            "  grid, -2 to 1: only 4096 of 65536 inputs");
}

}  // namespace
}  // namespace plumbline::testing
