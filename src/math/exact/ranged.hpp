// A working number with an exponent of its own, for long products that leave a double's range.
#pragma once

#include <cstdint>

#include "math/exact/working.hpp"

namespace plumbline::exact {

inline double shifted(double x, std::int64_t exponent) {
  // Any longer shift gives zero or infinity just the same.
  constexpr std::int64_t longest = 4096;
  return std::ldexp(x, static_cast<int>(std::clamp(exponent, -longest, longest)));
}

inline Wide shifted(Wide x, std::int64_t exponent) {
  return {shifted(x.high, exponent), shifted(x.low, exponent), 0};
}

/// `N` is double or Wide, and sets the precision.
template <class N>
class Ranged {
 public:
  Ranged() = default;
  explicit Ranged(double x) : Ranged(as<N>(x), 0) {}

  Ranged operator*(const Ranged& other) const {
    return {fraction_ * other.fraction_, exponent_ + other.exponent_};
  }

  Ranged operator+(const Ranged& other) const {
    if (leading(fraction_) == 0 || leading(other.fraction_) == 0) {
      return leading(fraction_) == 0 ? other : *this;
    }
    const std::int64_t top = std::max(exponent_, other.exponent_);
    return {shifted(fraction_, exponent_ - top) + shifted(other.fraction_, other.exponent_ - top),
            top};
  }

  [[nodiscard]] double rounded() const { return shifted(leading(fraction_), exponent_); }

 private:
  Ranged(N value, std::int64_t exponent) {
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
double leading(const Ranged<N>& x) {
  return x.rounded();
}

}  // namespace plumbline::exact
