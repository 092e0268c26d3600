// The calls that are documented to set off no floating-point trap on degenerate input.
#include <gtest/gtest.h>

#include <cfenv>

#include "tests/bench/ratios/inputs.hpp"
#include "tests/math/batch/support.hpp"

namespace plumbline::testing {
namespace {

using bench::Family;

/// On each case by itself, and on all at once with each instruction set.
template <class Result, class Columns, class Single, class Batch>
void call(const Columns& columns, Single single, Batch in_batch) {
  bench::each(columns, single)();

  std::vector<Result> results(bench::input_count);
  const auto at_once = [&](const auto&... column) { return in_batch(column..., results); };
  on_each_simd([&] { EXPECT_EQ(std::apply(at_once, columns), Kind::ok); });
}

#define CALL(Result, function, columns)                    \
  call<Result>(                                            \
      columns, [](auto... in) { return function(in...); }, \
      [](auto&... all) { return batch::function(all...); })

template <class T>
void call_all(Family family) {
  const auto flat = bench::pairs_2d<T>(family);
  CALL(std::uint8_t, segment_test_2d, flat);
  CALL(SegmentIntersection<T>, segment_intersect_2d, flat);
  CALL(Intersection2d<T>, line_intersect_2d, flat);
  CALL(PointResult<Vec3<T>>, three_planes, bench::plane_triples<T>(family));
  CALL(ClosestPoints<T>, line_closest_3d, bench::pairs_3d<T>(family, false));
  CALL(ClosestPoints<T>, segment_closest_3d, bench::pairs_3d<T>(family, true));
}

/// Games often trap these three while debugging.
TEST(Traps, DegenerateInputRaisesNoException) {
  for (const Family family : {Family::grid, Family::aligned, Family::shared, Family::collinear}) {
    std::feclearexcept(FE_ALL_EXCEPT);
    call_all<float>(family);
    call_all<double>(family);
    EXPECT_EQ(std::fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0)
        << static_cast<int>(family);
  }
}

}  // namespace
}  // namespace plumbline::testing
