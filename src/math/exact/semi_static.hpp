// A first stage for polynomials in the differences of points: a semi-static filter.
//
// Its numbers are the plain stage's, but all differences along an axis share one magnitude, the
// width of the points' bounds. So a bound costs a few operations, and the inputs need no scan:
// - A width that is not zero is so large that underflow is far below a rounding of any magnitude.
// - Overflow or an infinite input makes a magnitude infinite or NaN, and a NaN passes to the value.
//
// It also proves zeros on a coarse grid, such as that of small whole numbers, where nothing rounds.
#pragma once

#include <array>
#include <plumbline/types.hpp>

#include "math/compiler.hpp"
#include "math/exact/plain.hpp"
#include "math/exact/two_lanes.hpp"

namespace plumbline::exact {

/// std::min by value. g++ 12 turns the references of std::min and std::max into branches.
template <class T, class... Others>
T lowest_of(T lowest, Others... others) {
  ((lowest = others < lowest ? others : lowest), ...);
  return lowest;
}

template <class T, class... Others>
T highest_of(T highest, Others... others) {
  ((highest = highest < others ? others : highest), ...);
  return highest;
}

/// The bounding box of some points. It may leave out a NaN.
struct Bounds {
  Axes min, max;
};

inline Bounds joined(const Bounds& a, const Bounds& b) {
  return {lesser(a.min, b.min), greater(a.max, b.max)};
}

template <class Point, class... Points>
Bounds bounds_of(const Point& first, const Points&... others) {
  Bounds bounds{axes_of(first), axes_of(first)};
  ((bounds = joined(bounds, {axes_of(others), axes_of(others)})), ...);
  return bounds;
}

/// A coordinate, with the width of the bounds along its axis. It can only be subtracted from
/// another on the same axis.
struct WithinBounds {
  double value, width;
};

/// Rounding is monotonic, so the rounded difference is no larger than the rounded width.
inline Plain<1, 1> operator-(WithinBounds a, WithinBounds b) {
  return {a.value - b.value, a.width};
}

/// The axes that change when a power of two `shift` is added and taken away again. On the others,
/// the input is a multiple of 2^-53 shift: the sum rounds away all finer bits, unless the input is
/// so large that it has none.
template <class Point>
AxisSet off_grid(Axes shift, const Point& point) {
  return unequal((axes_of(point) + shift) - shift, axes_of(point));
}

template <class Point, std::size_t N>
AxisSet off_grid(Axes shift, const std::array<Point, N>& points) {
  AxisSet changed{};
  for (const Point& point : points) {
    changed = changed | off_grid(shift, point);
  }
  return changed;
}

/// `bounds` must hold every point that is lifted.
template <int Degree>
class SemiStaticStage {
 public:
  /// It keeps every magnitude that is not zero above 2^-900.
  static constexpr double least_width = power_of_two(-900 / Degree);

  /// A multiple of q below this times q is a double. So on a grid of q, a polynomial of degree d
  /// whose magnitude is below this times q^d is computed with no rounding.
  static constexpr double exact_multiples = 0x1p52;

  /// A processor may flush a small width to zero, so the ends themselves say whether it is zero.
  explicit SemiStaticStage(const Bounds& bounds) {
    const Axes width = bounds.max - bounds.min;
    width_ = {width.front[0], width.front[1], width.back[1]};
    sure_ = !(above(on_all_axes(least_width), width) & unequal(bounds.min, bounds.max)).any();
  }

  /// Whether every sign was right. `inputs` hold all the points that were lifted.
  template <class... Inputs>
  [[nodiscard]] bool sure(const Inputs&... inputs) const {
    return sure_ && (!has_cancelled_ || is_unrounded(inputs...));
  }

  template <class T>
  [[nodiscard]] V2<WithinBounds> lift(const Vec2<T>& v) const {
    return {{v.x, width_.x}, {v.y, width_.y}};
  }

  template <class T>
  [[nodiscard]] V3<WithinBounds> lift(const Vec3<T>& v) const {
    return {{v.x, width_.x}, {v.y, width_.y}, {v.z, width_.z}};
  }

  template <int D, int K>
  int sign(const Plain<D, K>& x) {
    static_assert(D <= Degree, "the kernel's degree is too low");
    if (surely_nonzero(x)) [[likely]] {
      return 1 - 2 * static_cast<int>(std::bit_cast<std::uint64_t>(x.value) >> 63);
    }

    // A NaN that the bounds have passed over fails here too.
    sure_ = sure_ && x.value == 0;
    if (!surely_zero(x)) {
      has_cancelled_ = true;
      cancelled_[D - 1] += x.magnitude;
    }
    return 0;
  }

 private:
  /// The grid that is tried has up to 2^grid_bits steps across the bounds. That leaves 7 of the 52
  /// bits for the number of a polynomial's terms. Points on every second step are sure to pass.
  static constexpr int grid_bits = 45 / Degree;

  template <class... Inputs>
  [[nodiscard]] bool is_unrounded(const Inputs&... inputs) const {
    const double widest = highest_of(width_.x, width_.y, width_.z);
    const double step =
        std::bit_cast<double>(magnitude_bits(widest) >> 52 << 52) * power_of_two(1 - grid_bits);

    bool small = true;
    double limit = exact_multiples;
    PLUMBLINE_UNROLL(8)
    for (const double magnitude : cancelled_) {
      limit *= step;
      small = small && magnitude < limit;
    }
    const Axes shift = on_all_axes(2 * exact_multiples * step);
    return small && !(off_grid(shift, inputs) | ...).any();
  }

  bool sure_;
  V3<double> width_;

  /// For each degree, the sum of the magnitudes of the values that have cancelled to zero.
  std::array<double, Degree> cancelled_{};
  bool has_cancelled_ = false;
};

}  // namespace plumbline::exact
