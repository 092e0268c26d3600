// The batch segment test has a short cut of its own, which it leaves and takes up again.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <plumbline/geometry_2d.hpp>

#include "tests/math/batch/support.hpp"

namespace plumbline::testing {
namespace {

using Point = Vec2<double>;
using Ends = std::array<Point, 4>;

class BatchSegments : public ::testing::Test {
 protected:
  Point point(double size = 1) { return {size * dice_.number(), size * dice_.number()}; }
  Ends easy() { return {point(), point(), point(), point()}; }

  /// One endpoint is within a rounding of the other segment, and the sizes differ widely, so that
  /// the error of its side is far above the others'.
  Ends hard() {
    Ends ends{point(any_size()), point(any_size()), point(any_size()), {}};
    const double t = any_size();
    ends[3] = {std::lerp(ends[0].x, ends[1].x, t), std::lerp(ends[0].y, ends[1].y, t)};
    if (pick(2) == 0) {
      std::swap(ends[0], ends[1]);
    }
    std::swap(ends[2 + pick(2)], ends[3]);
    std::rotate(ends.begin(), ends.begin() + (pick(2) == 0 ? 0 : 2), ends.end());
    return ends;
  }

  int pick(int count) { return std::uniform_int_distribution<int>(0, count - 1)(dice_.engine); }

  static void expect_the_single_calls(const std::vector<Ends>& all) {
    std::array<std::vector<Point>, 4> columns;
    std::vector<std::uint8_t> expected;
    expected.reserve(all.size());
    for (const Ends& ends : all) {
      for (std::size_t i = 0; i < ends.size(); ++i) {
        columns[i].push_back(ends[i]);
      }
      expected.push_back(segment_test_2d(ends[0], ends[1], ends[2], ends[3]) ? 1 : 0);
    }

    on_each_simd([&] {
      std::vector<std::uint8_t> hits(all.size(), 2);
      EXPECT_EQ(batch::segment_test_2d(columns[0], columns[1], columns[2], columns[3], hits),
                Kind::ok);
      EXPECT_EQ(hits, expected);
    });
  }

 private:
  double any_size() { return std::ldexp(0.75 + dice_.number() / 4, -pick(30)); }

  Dice<double> dice_;
};

TEST_F(BatchSegments, OneDoubtfulEndAmongEasyLanes) {
  for (int i = 0; i < 20000 && !HasFailure(); ++i) {
    std::vector<Ends> all(8, easy());
    all[i % 2] = hard();
    expect_the_single_calls(all);
  }
}

TEST_F(BatchSegments, EasyAndHardRunsOfAnyLength) {
  std::vector<Ends> all;
  for (int run = 0; run < 60 && !HasFailure(); ++run) {
    std::generate_n(std::back_inserter(all), pick(600), [&] { return easy(); });
    expect_the_single_calls(all);
    std::generate_n(std::back_inserter(all), 1 + pick(20), [&] { return hard(); });
    expect_the_single_calls(all);
  }
}

}  // namespace
}  // namespace plumbline::testing
