// The hashed cases reach every stage, in the kernels that have them all.

#include <gtest/gtest.h>

#include "math/kernels/closest_3d.hpp"
#include "math/kernels/planes.hpp"
#include "math/kernels/segments_2d.hpp"
#include "math/simd/single.hpp"
#include "tests/bits/cases.hpp"

namespace plumbline::bits {

/// The kernel, but it counts its runs: none if the SIMD filter answered.
template <class Kernel>
struct Counted : Kernel {
  static inline std::size_t runs = 0;
  static inline bool ran_big = false;

  template <class T, class Input, int Degree, class... Inputs>
  static auto run(exact::Stage<T, Input, Degree>& stage, const Inputs&... inputs) {
    ++runs;
    ran_big =
        !std::is_same_v<Input, exact::Plain<1, 0>> && !std::is_same_v<Input, exact::WideInput>;
    return Kernel::run(stage, inputs...);
  }
};

}  // namespace plumbline::bits

template <class Kernel>
struct plumbline::simd::single::Filter<plumbline::bits::Counted<Kernel>> : Filter<Kernel> {};

namespace plumbline::bits {
namespace {

template <class Kernel, class T, class... Inputs>
void expect_every_stage() {
  using Own = Counted<Kernel>;
  int filtered = 0;
  int plain = 0;
  int wide = 0;
  int big = 0;
  for (const auto& one : cases<T, Inputs...>()) {
    Own::runs = 0;
    Own::ran_big = false;
    const Kind kind =
        std::apply([](const auto&... in) { return simd::answer<Own, T>(in...).kind; }, one);
    if (Own::runs == 0) {
      filtered += kind == Kind::invalid ? 0 : 1;
    } else if (Own::ran_big) {
      ++big;
    } else {
      ++(Own::runs == 1 ? plain : wide);
    }
  }

  SCOPED_TRACE(sizeof(T) == 4 ? "float" : "double");
  EXPECT_EQ(filtered > 0, simd::is_available());
  EXPECT_GT(plain, 0);
  EXPECT_GT(wide, 0);
  EXPECT_GT(big, 0);
}

template <class Kernel, template <class> class Point>
void expect_of_four_points() {
  using F = Point<float>;
  using D = Point<double>;
  expect_every_stage<Kernel, float, F, F, F, F>();
  expect_every_stage<Kernel, double, D, D, D, D>();
}

TEST(Reach, SegmentIntersect2d) { expect_of_four_points<kernels::SegmentIntersect2d, Vec2>(); }

TEST(Reach, LineIntersect2d) { expect_of_four_points<kernels::LineIntersect2d, Vec2>(); }

TEST(Reach, LineClosest3d) { expect_of_four_points<kernels::LineClosest3d, Vec3>(); }

TEST(Reach, SegmentClosest3d) { expect_of_four_points<kernels::SegmentClosest3d, Vec3>(); }

TEST(Reach, ThreePlanes) {
  using F = Plane<float>;
  using D = Plane<double>;
  expect_every_stage<kernels::ThreePlanes, float, F, F, F>();
  expect_every_stage<kernels::ThreePlanes, double, D, D, D>();
}

}  // namespace
}  // namespace plumbline::bits
