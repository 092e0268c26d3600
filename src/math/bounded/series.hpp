// The Taylor series of the sine, cosine and arc tangent, and what else the *_inl.hpp files of this
// folder need from outside. simd/prelude.hpp says why they cannot include it themselves.
#pragma once

#include <array>
#include <limits>
#include <numbers>
#include <plumbline/types.hpp>
#include <type_traits>

#include "math/exact/floating.hpp"

namespace plumbline::series {

/// The coefficients after the first term. What is left out is below 2^-32 for float and 2^-56 for
/// double, where the angle is within pi / 4 and the tangent within tan(pi / 8).
template <class T>
struct Terms {
  static constexpr bool is_long = std::is_same_v<T, double>;

  /// -1 / (first + 2)!, 1 / (first + 4)!, and so on.
  static constexpr auto by_factorials(int first) {
    std::array<double, is_long ? 8 : 5> terms{};
    double divisor = 1;
    for (int power = first; double& term : terms) {
      power += 2;
      divisor *= -power * (power - 1);
      term = 1 / divisor;
    }
    return terms;
  }

  static constexpr auto by_odd_numbers() {
    std::array<double, is_long ? 20 : 10> terms{};
    for (std::size_t i = 0; i < terms.size(); ++i) {
      terms[i] = (i % 2 == 0 ? -1 : 1) / static_cast<double>(2 * i + 3);
    }
    return terms;
  }

  static constexpr auto sine = by_factorials(1);
  static constexpr auto cosine = by_factorials(0);
  static constexpr auto arc_tangent = by_odd_numbers();
};

/// pi / 2. The high part has 33 bits, so its product with a whole number below 2^20 is exact.
inline constexpr exact::Split quarter_turn{0x1.921fb544p0, 0x1.0b4611a626331p-34};

/// The largest angle for the series: 2^20 quarter turns would be too many.
inline constexpr double largest_angle = 0x1p20;

}  // namespace plumbline::series
