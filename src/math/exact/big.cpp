#include "math/exact/big.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace plumbline::exact {

template <class T>
T round_truncated(const Truncated& number) {
  using Limits = std::numeric_limits<T>;
  const int length = 64 - std::countl_zero(number.digits);
  const int last_place = std::max(number.exponent + length, Limits::min_exponent) - Limits::digits;
  const int dropped = last_place - number.exponent;
  if (number.digits == 0 || dropped > length) {
    return 0;
  }

  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  const bool above_half = number.inexact || (number.digits & (half - 1)) != 0;
  std::uint64_t kept = number.digits >> (dropped - 1) >> 1;
  if ((number.digits & half) != 0 && (above_half || kept % 2 == 1)) {
    ++kept;
  }

  const auto magnitude = static_cast<T>(std::ldexp(static_cast<double>(kept), last_place));
  return number.negative ? -magnitude : magnitude;
}

template float round_truncated<float>(const Truncated&);
template double round_truncated<double>(const Truncated&);

template <unsigned Width>
Big<Width>::Big(double input) {
  if (input == 0) {
    return;
  }

  const double fraction = std::frexp(input, &exponent_);
  const auto digits = static_cast<std::int64_t>(fraction * 0x1p53);
  const int zeros = std::countr_zero(static_cast<std::uint64_t>(digits));
  integer_ = digits / (std::int64_t{1} << zeros);
  exponent_ += zeros - 53;
}

template <unsigned Width>
Big<Width> Big<Width>::operator-() const {
  Big result = *this;
  result.integer_.backend().negate();
  return result;
}

template <unsigned Width>
Big<Width> Big<Width>::operator+(const Big& other) const {
  if (sign() == 0 || other.sign() == 0) {
    return sign() == 0 ? other : *this;
  }

  const bool this_is_finer = exponent_ < other.exponent_;
  const Big& finer = this_is_finer ? *this : other;
  Big result = this_is_finer ? other : *this;

  result.integer_ <<= result.exponent_ - finer.exponent_;
  result.integer_ += finer.integer_;
  result.exponent_ = finer.exponent_;
  return result;
}

template <unsigned Width>
Big<Width> Big<Width>::operator-(const Big& other) const {
  return *this + -other;
}

template <unsigned Width>
Big<Width> Big<Width>::operator*(const Big& other) const {
  Big result;
  multiply(result.integer_, integer_, other.integer_);
  result.exponent_ = exponent_ + other.exponent_;
  return result;
}

template <unsigned Width>
int Big<Width>::binade() const {
  if (sign() == 0) {
    return std::numeric_limits<int>::min();
  }
  return static_cast<int>(msb(abs(integer_))) + 1 + exponent_;
}

template <unsigned Width>
struct Big<Width>::Quotient {
  BoostInt<Width> whole, remainder;
};

/// |this / divisor| in units of 2^exponent.
template <unsigned Width>
typename Big<Width>::Quotient Big<Width>::divide(const Big& divisor, int exponent) const {
  const int shift = exponent_ - divisor.exponent_ - exponent;

  Quotient result;
  divide_qr(abs(integer_) << std::max(shift, 0), abs(divisor.integer_) << std::max(-shift, 0),
            result.whole, result.remainder);
  return result;
}

template <unsigned Width>
Truncated Big<Width>::divided_by(const Big& divisor) const {
  if (sign() == 0) {
    return {};
  }

  const int exponent = binade() - divisor.binade() - 62;
  const Quotient quotient = divide(divisor, exponent);
  return {static_cast<std::uint64_t>(quotient.whole), exponent, sign() != divisor.sign(),
          quotient.remainder != 0};
}

template <unsigned Width>
Truncated Big<Width>::root_of_quotient(const Big& divisor) const {
  if (sign() == 0) {
    return {};
  }

  // The square has 123 to 126 bits, and the floor of its root is the floor of the true root.
  const int exponent = (binade() - divisor.binade()) / 2 - 62;
  const Quotient square = divide(divisor, 2 * exponent);

  BoostInt<128> excess;
  const BoostInt<128> root = sqrt(static_cast<BoostInt<128>>(square.whole), excess);
  return {static_cast<std::uint64_t>(root), exponent, false, square.remainder != 0 || excess != 0};
}

template class Big<2048>;
template class Big<8704>;
template class Big<13312>;
template class Big<24576>;

}  // namespace plumbline::exact
