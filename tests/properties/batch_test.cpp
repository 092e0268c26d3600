// The batch calls on every instruction set, and the single calls, against the exact stages alone.

#include <cstring>
#include <plumbline/math.hpp>

#include "check/draw/generate.hpp"
#include "format/cases.hpp"
#include "math/batch/simd.hpp"
#include "math/kernels/closest_3d.hpp"
#include "math/kernels/planes.hpp"
#include "math/kernels/segments_2d.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

bool same_bits(bool expected, std::uint8_t got) { return got == (expected ? 1 : 0); }

/// The padding after the kind is left out.
template <class Result>
bool same_bits(const Result& expected, const Result& got) {
  const auto numbers = [](const Result& r) {
    return std::string_view(reinterpret_cast<const char*>(&r), sizeof r).substr(alignof(Result));
  };
  return expected.kind == got.kind && numbers(expected) == numbers(got);
}

/// Cases of every regime in turn, so that easy and hard ones share a vector.
template <class Op, class T>
std::vector<Record> mixed_cases() {
  const Generator generator(catalog().find(Op::name), ops::type_of<T>(), {});
  std::vector<Record> cases(1003);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i] = generator.draw(i % generator.regimes().size(), 1, i);
  }
  return cases;
}

/// `arguments` gives a case's inputs as an array. The spans start at each of the first elements, so
/// that cases change lanes, and end on a remainder.
template <class Op, class Kernel, class T, class Result, class Arguments, class Single, class Batch>
void expect_same_bits(Arguments arguments, Single single, Batch in_batch) {
  const std::vector<Record> cases = mixed_cases<Op, T>();
  using In = typename Op::template In<T>;
  using Inputs = decltype(arguments(In{}));
  const auto exact = [](const auto&... in) { return exact::staged<Kernel, T>(in...).result; };
  const auto shown = [&](std::size_t i) {
    return format::write_case({&catalog().find(Op::name), ops::type_of<T>(), {}}, cases[i]).dump();
  };

  std::array<std::vector<typename Inputs::value_type>, std::tuple_size_v<Inputs>> columns;
  std::vector<decltype(std::apply(exact, Inputs{}))> expected;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Inputs inputs = arguments(check::unpack<In>(cases[i]));
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      columns[k].push_back(inputs[k]);
    }
    expected.push_back(std::apply(exact, inputs));
    ASSERT_TRUE(same_bits(expected[i], Result(std::apply(single, inputs)))) << shown(i);
  }

  for (const batch::Simd simd : batch::runnable_simd()) {
    const batch::ForcedSimd forced(simd);
    for (const std::size_t first : {0, 1, 5}) {
      std::vector<Result> results(cases.size() - first);
      const auto call = [&](const auto&... column) {
        return in_batch(std::span(column).subspan(first)..., std::span(results));
      };
      ASSERT_EQ(std::apply(call, columns), Kind::ok);
      for (std::size_t i = first; i < cases.size(); ++i) {
        ASSERT_TRUE(same_bits(expected[i], results[i - first])) << name_of(simd) << shown(i);
      }
    }
  }
}

constexpr auto ends = [](const auto& in) { return std::array{in.p1, in.p2, in.q1, in.q2}; };
constexpr auto lines = [](const auto& in) { return std::array{in.o1, in.d1, in.o2, in.d2}; };
constexpr auto planes = [](const auto& in) { return in.planes; };

#define EXPECT_SAME_BITS(Op, Result, arguments, function)    \
  expect_same_bits<ops::Op, kernels::Op, TypeParam, Result>( \
      arguments, [](auto... in) { return function(in...); }, \
      [](auto... all) { return batch::function(all...); })

template <class T>
class Batch : public ::testing::Test {};

using Types = ::testing::Types<float, double>;
TYPED_TEST_SUITE(Batch, Types, );

TYPED_TEST(Batch, GivesTheBitsOfTheExactStagesInEveryLane) {
  EXPECT_SAME_BITS(SegmentTest2d, std::uint8_t, ends, segment_test_2d);
  EXPECT_SAME_BITS(SegmentIntersect2d, SegmentIntersection<TypeParam>, ends, segment_intersect_2d);
  EXPECT_SAME_BITS(LineIntersect2d, Intersection2d<TypeParam>, lines, line_intersect_2d);
  EXPECT_SAME_BITS(ThreePlanes, PointResult<Vec3<TypeParam>>, planes, three_planes);
  EXPECT_SAME_BITS(LineClosest3d, ClosestPoints<TypeParam>, lines, line_closest_3d);
  EXPECT_SAME_BITS(SegmentClosest3d, ClosestPoints<TypeParam>, ends, segment_closest_3d);
}

/// The vectors are exactly as long as the spans, so that AddressSanitizer sees any overrun.
TYPED_TEST(Batch, TakesEveryLength) {
  using Point = Vec2<TypeParam>;
  for (const batch::Simd simd : batch::runnable_simd()) {
    const batch::ForcedSimd forced(simd);
    for (std::size_t length = 0; length < 20; ++length) {
      std::vector<Point> from(length);
      std::vector<Point> to(length);
      std::vector<std::uint8_t> expected(length);
      for (std::size_t i = 0; i < length; ++i) {
        expected[i] = i % 3 == 0 ? 1 : 0;
        from[i] = {static_cast<TypeParam>(i), 2};
        to[i] = {static_cast<TypeParam>(i), static_cast<TypeParam>(1 - 2 * expected[i])};
      }

      std::vector<std::uint8_t> hits(length, 7);
      EXPECT_EQ(batch::segment_test_2d(Point{-1, 0}, Point{30, 0}, from, to, hits), Kind::ok);
      EXPECT_EQ(hits, expected) << name_of(simd);
    }
  }
}

TYPED_TEST(Batch, RefusesSpansOfDifferentSizesAndWritesNothing) {
  const std::vector<Vec2<TypeParam>> nine(9);
  const std::vector<Vec2<TypeParam>> eight(8);
  std::vector<std::uint8_t> hits(9, 7);
  EXPECT_EQ(batch::segment_test_2d(nine, nine, nine, eight, hits), Kind::invalid);
  EXPECT_EQ(batch::segment_test_2d(eight, eight, eight, eight, hits), Kind::invalid);
  EXPECT_EQ(hits, std::vector<std::uint8_t>(9, 7));
}

TEST(BatchSubject, PassesTheAuditOnEveryInstructionSet) {
  subjects::InProcess subject = subjects::batch_calls(catalog());
  const Result result = run_audit(subject, exact_contract, 100);
  EXPECT_TRUE(result.findings.empty()) << report::terminal_report(result);
  ASSERT_EQ(result.rows.size(), subject.info().targets.size());

  // The transforms are plain arithmetic, so both subjects skip the cases that overflow.
  subjects::InProcess single = subjects::ours(catalog());
  for (const Row& row : result.rows) {
    const Result alone =
        run_audit(single, exact_contract, 100, 1, {std::string(row.target.op->name)},
                  {std::string(name_of(row.target.type))});
    EXPECT_EQ(row.counts[Outcome::passed], alone.total()[Outcome::passed]);
  }

  for (const batch::Simd simd : batch::runnable_simd()) {
    EXPECT_TRUE(
        subject.offers({&catalog().find("three_planes"), Type::f64, std::string(name_of(simd))}));
  }
}

TEST(BatchSimd, UsesWhatTheProcessorHasUnlessForced) {
  EXPECT_EQ(batch::chosen_simd(), batch::runnable_simd().back());
#ifdef __x86_64__
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  EXPECT_EQ(batch::chosen_simd() != batch::Simd::none, has_avx2);
#endif
  {
    const batch::ForcedSimd forced(batch::Simd::none);
    EXPECT_EQ(batch::chosen_simd(), batch::Simd::none);
  }
  EXPECT_EQ(batch::chosen_simd(), batch::runnable_simd().back());
}

}  // namespace
}  // namespace plumbline::testing
