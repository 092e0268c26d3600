// The search finds limits that are known beforehand.

#include <cmath>

#include "equiv/functions.hpp"
#include "tests/equiv/support.hpp"

namespace plumbline::testing {
namespace {

using Turn = ops::Orient2d;
using Triangle = Turn::In<int>;

equiv::Run search(Subject& subject, const equiv::Options& options) {
  return equiv::find_ranges(std::array{&subject}, options);
}

/// The limit, once the witness has been seen to fail just beyond it.
std::optional<Number> limit_of(Subject& subject, const equiv::Options& options) {
  const equiv::Run run = search(subject, options);
  const equiv::SafeRange& range = run.summaries.at(0).range.value();
  EXPECT_TRUE(range.finished);
  EXPECT_FALSE(range.scattered);
  EXPECT_EQ(run.result.findings.size(), 1);

  const Finding& finding = run.result.findings.at(0);
  const Record& in = finding.smallest.trial.in;
  EXPECT_EQ(in.numbers, range.witness);
  EXPECT_EQ(equiv::largest_coordinate(in.numbers), range.limit.value_or(-1) + options.scale.step);
  EXPECT_TRUE(Judge(subject, finding.target).try_one(in).verdict.fault);
  return range.limit;
}

template <class Function>
subjects::InProcess turning_by(Function function) {
  subjects::InProcess subject("planted", catalog());
  subject.bind<Turn, int>(function);
  return subject;
}

template <class Function>
std::optional<Number> limit_of(Function function) {
  subjects::InProcess subject = turning_by(function);
  return limit_of(subject, options_for("*", {}));
}

int right(const Triangle& in) { return *right_answer<Turn, int>(in).sign; }
Number size_of(const Triangle& in) { return equiv::largest_coordinate(check::pack(in).numbers); }

/// Computed in another type, whose products are then cut to `Result`.
template <class Wide, class Result = Wide>
int turn_in(const Triangle& in) {
  const auto edge = [](int from, int to) {
    return static_cast<Wide>(to) - static_cast<Wide>(from);
  };
  const auto area = static_cast<Result>(edge(in.a.x, in.b.x) * edge(in.a.y, in.c.y) -
                                        edge(in.a.y, in.b.y) * edge(in.a.x, in.c.x));
  return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

TEST(TextbookRange, OfTheSegmentTestIsWhereEightSquaresOverflow) {
  for (const std::uint64_t seed : {1, 2}) {
    for (const auto& [type, limit] : {std::pair("i32", 16'383), std::pair("i64", 1'073'741'823)}) {
      equiv::Options options = options_for("segment_test_2d", {type});
      options.run.seed = seed;
      EXPECT_EQ(limit_of(textbook(), options), limit);
    }
  }
}

TEST(TextbookRange, OfOrientationIsWhereTheLargestAreaOrVolumeOverflows) {
  // 4 M^2 < 2^31, and 16 M^3 < 2^31.
  EXPECT_EQ(limit_of(textbook(), options_for("orient_2d", {"i32"})), 23'170);
  EXPECT_EQ(limit_of(textbook(), options_for("orient_3d", {"i32"})), 511);
}

TEST(TextbookRange, InStepsIsTheLastMultipleThatIsSafe) {
  equiv::Options options = options_for("orient_2d", {"i32"});
  options.scale.step = 1000;
  EXPECT_EQ(limit_of(textbook(), options), 23'000);
}

TEST(OtherLimits, AnArbitraryOne) {
  for (const int limit : {0, 1, 777, 1'234'567'890}) {
    EXPECT_EQ(limit_of([&](const Triangle& in) { return size_of(in) > limit ? 0 : right(in); }),
              limit);
  }
}

TEST(OtherLimits, NarrowAndWideProducts) {
  EXPECT_EQ(limit_of(turn_in<std::uint32_t, std::int16_t>), 90);
  EXPECT_EQ(limit_of(turn_in<std::uint64_t, std::int64_t>), 1'518'500'249);
}

// Products are exact up to 2^24 = (2 * 2048)^2. Beyond, only thin triangles go wrong.
TEST(OtherLimits, FloatArithmetic) { EXPECT_EQ(limit_of(turn_in<float>), 2048); }

TEST(OtherLimits, ABandOfSizesWithRightAnswersBeyondIt) {
  const auto in_band = [](const Triangle& in) { return size_of(in) > 5000 && size_of(in) < 6000; };
  EXPECT_EQ(limit_of([&](const Triangle& in) { return in_band(in) ? 0 : right(in); }), 5000);
}

TEST(OtherLimits, OnlyTheLeastInteger) {
  EXPECT_EQ(limit_of([](const Triangle& in) { return in.b.y == INT32_MIN ? 0 : right(in); }),
            INT32_MAX);
}

TEST(OtherLimits, NoneAtAll) {
  EXPECT_EQ(limit_of([](const Triangle&) { return 1; }), std::nullopt);
}

TEST(ARareFault, IsSaidToHaveNoSharpLimit) {
  // One in 5000 of the inputs beyond size 100 is wrong, by a hash of its coordinates.
  subjects::InProcess subject = turning_by([](const Triangle& in) {
    const auto bytes = std::bit_cast<std::array<char, sizeof in>>(in);
    const bool unlucky = stable_hash({bytes.data(), bytes.size()}) % 5000 == 0;
    return unlucky && size_of(in) > 100 ? 2 : right(in);
  });
  equiv::Options options = options_for("*", {});
  options.run.cases = 2000;

  const equiv::SafeRange range = search(subject, options).summaries.at(0).range.value();
  EXPECT_GT(range.limit, 100) << "so short a search cannot find the true limit";
  EXPECT_FALSE(range.witness.empty());
  EXPECT_TRUE(range.scattered);
}

TEST(OurRange, IsTheWholeType) {
  equiv::Options options = options_for("*", {"i32", "i64"});
  options.run.cases = 5000;
  const equiv::Run run = search(ours(), options);
  EXPECT_TRUE(run.result.findings.empty());
  ASSERT_EQ(run.summaries.size(), 14);
  for (const equiv::FunctionSummary& summary : run.summaries) {
    EXPECT_EQ(summary.range->limit, largest_of(summary.target.type));
  }
}

TEST(DeclinedCases, AreCountedAndSaidToBeBeyondTheAnswers) {
  for (const int answered : {-1, 1023}) {
    subjects::InProcess subject = turning_by([&](const Triangle& in) {
      return size_of(in) > answered ? throw subjects::Declined{"too far"} : right(in);
    });
    equiv::Options options = options_for("*", {});
    options.run.cases = 1000;

    const equiv::Run run = search(subject, options);
    EXPECT_GT(run.result.rows.at(0).declined, 0);
    EXPECT_EQ(run.summaries[0].range->answered, std::max(answered, 0));
    EXPECT_EQ(run.summaries[0].range->limit.has_value(), answered > 0);
  }
}

}  // namespace
}  // namespace plumbline::testing
