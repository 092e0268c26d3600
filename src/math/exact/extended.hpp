// Numbers with more precision or more range than T, for the bounded operations.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "math/exact/wide.hpp"

namespace plumbline::exact {

/// Twice the precision of T: a double for float, and a double-double for double.
template <class T>
using Extended = std::conditional_t<std::is_same_v<T, float>, double, Wide>;

template <class N>
N as(double x) {
  if constexpr (std::is_same_v<N, Wide>) {
    return WideInput{x};
  } else {
    return x;
  }
}

inline double leading(double x) { return x; }
inline double leading(Wide x) { return x.high; }
inline double square_root(double x) { return std::sqrt(x); }

inline double shifted(double x, std::int64_t exponent) {
  // Any longer shift gives zero or infinity just the same.
  constexpr std::int64_t longest = 4096;
  return std::ldexp(x, static_cast<int>(std::clamp(exponent, -longest, longest)));
}

inline Wide shifted(Wide x, std::int64_t exponent) {
  return {shifted(x.high, exponent), shifted(x.low, exponent), 0};
}

/// A number with an exponent of its own, for long products that leave a double's range. `N` is
/// double or Wide, and sets the precision.
template <class N>
class WithExponent {
 public:
  WithExponent() = default;
  explicit WithExponent(double x) : WithExponent(as<N>(x), 0) {}

  WithExponent operator*(const WithExponent& other) const {
    return {fraction_ * other.fraction_, exponent_ + other.exponent_};
  }

  WithExponent operator+(const WithExponent& other) const {
    if (leading(fraction_) == 0 || leading(other.fraction_) == 0) {
      return leading(fraction_) == 0 ? other : *this;
    }
    const std::int64_t top = std::max(exponent_, other.exponent_);
    return {shifted(fraction_, exponent_ - top) + shifted(other.fraction_, other.exponent_ - top),
            top};
  }

  [[nodiscard]] double rounded() const { return shifted(leading(fraction_), exponent_); }

 private:
  WithExponent(N value, std::int64_t exponent) {
    if (leading(value) != 0) {
      const int own = std::ilogb(leading(value));
      fraction_ = shifted(value, -own);
      exponent_ = exponent + own;
    }
  }

  N fraction_{};
  std::int64_t exponent_ = 0;
};

template <class N>
double leading(const WithExponent<N>& x) {
  return x.rounded();
}

}  // namespace plumbline::exact
