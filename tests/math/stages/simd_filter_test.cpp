// The speed of the common calls rests on the SIMD filter being sure of ordinary input.
#include <gtest/gtest.h>

#include <plumbline/closest.hpp>
#include <plumbline/geometry_2d.hpp>
#include <plumbline/geometry_3d.hpp>

#include "math/simd/quadrics.hpp"
#include "math/simd/single.hpp"
#include "tests/bench/ratios/closest.hpp"
#include "tests/bench/ratios/inputs.hpp"

namespace plumbline::testing {
namespace {

using bench::Family;

template <class Kernel, class T, class Columns>
double share_in_doubt(const Columns& columns) {
  int doubts = 0;
  for (std::size_t j = 0; j < bench::input_count; ++j) {
    const auto sure = [j](const auto&... column) {
      return simd::single::is_sure<Kernel, T>(column[j]...);
    };
    doubts += std::apply(sure, columns) ? 0 : 1;
  }
  return static_cast<double>(doubts) / bench::input_count;
}

/// Of lines through two points each, which have no crossing for the SIMD filter to find.
template <class Columns>
double share_parallel(const Columns& ends) {
  int count = 0;
  for (std::size_t j = 0; j < bench::input_count; ++j) {
    const auto found = line_intersect_points_2d(ends[0][j], ends[1][j], ends[2][j], ends[3][j]);
    count += found.kind == Kind::point ? 0 : 1;
  }
  return static_cast<double>(count) / bench::input_count;
}

/// On a small grid, about one case in a hundred is degenerate, and belongs to the exact stages.
template <class T>
void expect_few_doubts(Family family) {
  constexpr double most = 0.02;
  SCOPED_TRACE(static_cast<int>(family));
  const auto flat = bench::pairs_2d<T>(family);
  EXPECT_LT((share_in_doubt<kernels::SegmentIntersect2d, T>(flat)), most);
  EXPECT_LT((share_in_doubt<kernels::LineIntersectPoints2d, T>(flat)) - share_parallel(flat), most);

  const auto planes = bench::plane_triples<T>(family);
  EXPECT_LT((share_in_doubt<kernels::ThreePlanes, T>(planes)), most);
  EXPECT_LT((share_in_doubt<kernels::PlanePoint, T>(std::tie(planes[0]))), most);

  const auto lines = bench::pairs_3d<T>(family, false);
  EXPECT_LT((share_in_doubt<kernels::LinePlane3d, T>(std::tie(lines[0], lines[2], planes[0]))),
            most);
  const auto segments = bench::pairs_3d<T>(family, true);
  EXPECT_LT((share_in_doubt<kernels::LineClosest3d, T>(lines)), most);
  EXPECT_LT((share_in_doubt<kernels::SegmentClosest3d, T>(segments)), most);

  const auto on_segments = bench::points_and_segments<T>(family);
  const auto on_triangles = bench::points_and_triangles<T>(family);
  EXPECT_LT((share_in_doubt<kernels::ClosestPointSegment3d, T>(on_segments)), most);
  EXPECT_LT((share_in_doubt<kernels::ClosestPointTriangle3d, T>(on_triangles)), most);
  EXPECT_LT((share_in_doubt<kernels::Barycentric3d, T>(on_triangles)), most);
}

TEST(UsuallyFiltered, OnRandomAlignedAndGridInput) {
  if (!simd::is_available()) {
    GTEST_SKIP() << "this processor has no SIMD filter";
  }
  for (const Family family : {Family::random, Family::aligned, Family::grid}) {
    expect_few_doubts<float>(family);
    expect_few_doubts<double>(family);
  }

  const auto in_line = bench::pairs_2d<double>(Family::collinear);
  EXPECT_GT((share_in_doubt<kernels::SegmentIntersect2d, double>(in_line)), 0.9);
}

TEST(UsuallyFiltered, QuadricsAndShortRings) {
  if (!simd::is_available()) {
    GTEST_SKIP() << "this processor has no SIMD filter";
  }
  bench::Source<double> source(Family::random);
  const auto doubts_in_1000 = [](const auto& is_sure) {
    int count = 0;
    for (int i = 0; i < 1000; ++i) {
      count += is_sure() ? 0 : 1;
    }
    return count;
  };

  const auto roots = [&] {
    Roots<double> found;
    return simd::find(found, source.number(), source.number(), source.number());
  };
  const auto circles = [&] {
    CirclePoints<double> found;
    return simd::find(found, source.point2(), 9.0, source.point2(), 7.0);
  };

  // The origin is inside, so the line meets the tube.
  const auto tube = [&] {
    kernels::quadrics::RoundHit found;
    return simd::find(found, 1, source.point3(), source.point3(), source.point3(), source.point3(),
                      40.0);
  };
  const auto triangle = [&] {
    const std::array ring{source.point2(), source.point2(), source.point2()};
    return simd::single::locate_in_ring(ring.data(), 3, source.point2()) != Kind::invalid;
  };
  EXPECT_LT(doubts_in_1000(roots), 20);
  EXPECT_LT(doubts_in_1000(circles), 50);  // Its divisors are squares of sums that may cancel.
  EXPECT_LT(doubts_in_1000(tube), 20);
  EXPECT_LT(doubts_in_1000(triangle), 20);
}

}  // namespace
}  // namespace plumbline::testing
