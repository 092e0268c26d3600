// The least and greatest magnitude among a call's inputs, which decide the stages that may run.
#pragma once

#include <algorithm>
#include <optional>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

#include "math/exact/floating.hpp"

namespace plumbline::exact {

template <Scalar T>
class Extent {
 public:
  template <class... Inputs>
  explicit Extent(const Inputs&... inputs) {
    add_all(inputs...);
  }

  [[nodiscard]] bool finite() const { return is_finite(largest()); }
  [[nodiscard]] T largest() const { return std::bit_cast<T>(largest_); }

  /// Whether a polynomial of this degree can neither underflow nor overflow in double.
  ///
  /// Every input is then a multiple of 2^(-900 / Degree) and below its inverse. Sums, products and
  /// their roundings stay multiples of 2^-900, so none is subnormal, and an error bound that
  /// underflows belongs to an error of zero.
  template <int Degree>
  [[nodiscard]] bool safe() const {
    using Limits = std::numeric_limits<T>;
    constexpr double low = power_of_two(-900 / Degree + Limits::digits);
    constexpr double high = power_of_two(900 / Degree);
    constexpr auto least = static_cast<T>(std::max<double>(low, Limits::denorm_min()));
    constexpr auto greatest = static_cast<T>(std::min<double>(high, Limits::max()));

    return below_smallest_ >= magnitude_bits(least) - 1 && largest_ <= magnitude_bits(greatest);
  }

  /// The bits from the top of the largest input to the last place of the smallest, or more.
  [[nodiscard]] int bits() const {
    constexpr int digits = std::numeric_limits<T>::digits;
    const auto binade = [](Bits<T> x) { return static_cast<int>(x >> (digits - 1)); };
    return binade(largest_) - binade(below_smallest_ + 1) + digits;
  }

  void add(T x) {
    largest_ = std::max(largest_, magnitude_bits(x));
    below_smallest_ = std::min<Bits<T>>(below_smallest_, magnitude_bits(x) - 1);
  }

  void add(const Vec2<T>& v) { add_all(v.x, v.y); }
  void add(const Vec3<T>& v) { add_all(v.x, v.y, v.z); }
  void add(const Vec4<T>& v) { add_all(v.x, v.y, v.z, v.w); }
  void add(const Quat<T>& q) { add_all(q.x, q.y, q.z, q.w); }
  void add(const Plane<T>& plane) { add_all(plane.normal, plane.d); }
  void add(const std::optional<T>& x) { add(x.value_or(0)); }

  template <std::size_t N>
  void add(const Mat<T, N>& matrix) {
    add(matrix.rows);
  }

  template <class Range>
  requires requires(const Range& range) { std::begin(range); }
  void add(const Range& range) {
    for (const auto& element : range) {
      add(element);
    }
  }

 private:
  template <class... Inputs>
  void add_all(const Inputs&... inputs) {
    (add(inputs), ...);
  }

  Bits<T> largest_ = 0;
  Bits<T> below_smallest_ = ~Bits<T>{0};  // One less than the bits, so that zero wraps and is last.
};

}  // namespace plumbline::exact
