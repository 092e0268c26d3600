// Runs a kernel that only asks for signs, of polynomials whose terms all have one degree.
//
//   1. The semi-static filter (semi_static.hpp) decides nearly all input, and zeros on a coarse
//   grid.
//   2. Such signs do not depend on the unit of length. So input that is whole in a unit of 2^-60 of
//      its largest number is decided in integers of one to five words (fixed.hpp).
//   3. The rest goes to the stages of stages.hpp.
#pragma once

#include <array>
#include <tuple>

#include "math/exact/fixed.hpp"
#include "math/exact/semi_static.hpp"
#include "math/exact/stages.hpp"

namespace plumbline::exact {

/// Counts finite inputs in a unit that is a power of two, and notes whether any is not whole in it.
class CommonUnit {
 public:
  /// The width of a count, with its sign. A difference has one bit more, and a sum of three
  /// products of two differences still fits in two words. Any double above 2^-8 of the largest
  /// input is whole.
  static constexpr int bits = 62;

  explicit CommonUnit(double largest) {
    const int binade = static_cast<int>(magnitude_bits(largest) >> 52) - 1022;
    const int exponent = std::max(binade - (bits - 1), DBL_MIN_EXP - 1);
    unit_ = power_of_two(exponent);
    inverse_ = power_of_two(-exponent);
  }

  [[nodiscard]] bool all_whole() const { return differing_bits_ << 1 == 0; }

  /// x in units. Converting back is exact, so it differs from x if a fraction was cut off or the
  /// product underflowed.
  std::int64_t count(double x) {
    const auto units = static_cast<std::int64_t>(x * inverse_);
    const double back = static_cast<double>(units) * unit_;
    differing_bits_ |= std::bit_cast<Word>(back) ^ std::bit_cast<Word>(x);
    return units;
  }

  template <class T>
  Vec2<std::int64_t> count(const Vec2<T>& v) {
    return {count(v.x), count(v.y)};
  }

  template <class T>
  Vec3<std::int64_t> count(const Vec3<T>& v) {
    return {count(v.x), count(v.y), count(v.z)};
  }

  template <class Point, std::size_t N>
  auto count(const std::array<Point, N>& points) {
    return std::apply([&](const auto&... point) { return std::array{this->count(point)...}; },
                      points);
  }

 private:
  double unit_, inverse_;

  /// The bits in which any input differed from its count. The sign bit alone differs only for -0.
  Word differing_bits_ = 0;
};

template <class Kernel, class T, class... Inputs>
PLUMBLINE_NOINLINE auto by_stages(const Inputs&... inputs) {
  return staged<Kernel, T>(inputs...).result;
}

/// The kernel's result, for input of any size. Input that is not finite gives 0 or false.
/// By value, so that the points can stay in their registers until it is called.
template <class Kernel, class T, class... Inputs>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE auto decide_exactly(Inputs... inputs) noexcept {
  const Extent<T> extent(inputs...);
  if (extent.finite()) {
    CommonUnit unit(extent.largest());
    const std::tuple counts{unit.count(inputs)...};
    if (unit.all_whole()) {
      FixedStage<CommonUnit::bits> stage;
      return std::apply([&](const auto&... whole) { return Kernel::run(stage, whole...); }, counts);
    }
  }
  return by_stages<Kernel, T>(inputs...);
}

/// The result if the semi-static filter is sure, for a kernel that only subtracts points within
/// `bounds`. A result other than 0 or false must rest on signs that a NaN in any input would reach.
template <class Kernel, class... Inputs>
auto attempt_semi_static(const Bounds& bounds, const Inputs&... inputs) {
  SemiStaticStage<Kernel::degree> stage(bounds);
  const auto result = Kernel::run(stage, inputs...);
  return stage.sure(inputs...) ? std::optional(result) : std::nullopt;
}

/// The kernel's result for these points, from the cheapest stage that is sure of it.
template <class Kernel, class T, class... Points>
auto decide(const Points&... points) {
  if (const auto result = attempt_semi_static<Kernel>(bounds_of(points...), points...)) [[likely]] {
    return *result;
  }
  return decide_exactly<Kernel, T>(points...);
}

}  // namespace plumbline::exact
