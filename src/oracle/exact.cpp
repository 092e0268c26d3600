#include "oracle/exact.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "oracle/backend.hpp"
#include "oracle/scaling.hpp"

// Sums and products call GMP on the digits, because a Boost or GMP integer takes every result from
// the heap, and that cost more than the arithmetic.

namespace plumbline::oracle {
namespace {

void store(Limbs& digits, TwoLimbs value) {
  Limb* out = digits.allocate(value >> 64 != 0 ? 2 : static_cast<long>(value != 0));
  out[0] = static_cast<Limb>(value);
  out[1] = static_cast<Limb>(value >> 64);
}

/// For at most two limbs.
TwoLimbs load(const Limbs& digits) {
  return (digits.size() == 2 ? TwoLimbs{digits.data()[1]} << 64 : 0) | digits.data()[0];
}

long bit_length(const Limbs& digits) {
  return 64 * digits.size() - std::countl_zero(digits.data()[digits.size() - 1]);
}

/// Writes |a 2^shift + b|, or |a 2^shift - b|, and says whether the latter is negative.
bool add_shifted(Limbs& result, const Limbs& a, long shift, const Limbs& b, bool subtract) {
  const long bits = std::max(bit_length(a) + shift, bit_length(b));
  if (bits < 128) {
    const TwoLimbs left = load(a) << shift;
    const TwoLimbs right = load(b);
    const TwoLimbs difference = left < right ? right - left : left - right;
    store(result, subtract ? difference : left + right);
    return subtract && left < right;
  }

  // The spare limb takes what the shift pushes out, or the carry.
  const long size = std::max(a.size() + shift / 64, bits / 64) + 1;
  Limb* out = result.allocate(size);
  std::fill_n(out, size, 0);
  if (shift % 64 == 0) {
    std::copy_n(a.data(), a.size(), out + shift / 64);
  } else {
    out[shift / 64 + a.size()] =
        mpn_lshift(out + shift / 64, a.data(), a.size(), static_cast<unsigned>(shift % 64));
  }

  bool negative = false;
  if (!subtract) {
    mpn_add(out, out, size, b.data(), b.size());
  } else if (mpn_sub(out, out, size, b.data(), b.size()) != 0) {
    mpn_neg(out, out, size);
    negative = true;
  }
  result.trim();
  return negative;
}

}  // namespace

void Limbs::copy_heap(const Limbs& other) {
  std::copy_n(other.heap_, other.size_, allocate(other.size_));
}

void Exact::set(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto biased = static_cast<long>(bits >> 52 & 0x7ff);
  if (biased == 0x7ff) {
    throw std::domain_error("an exact number must be finite");
  }

  constexpr std::uint64_t leading_bit = std::uint64_t{1} << 52;
  const std::uint64_t digits = bits % leading_bit + (biased == 0 ? 0 : leading_bit);
  if (digits != 0) {
    const int zeros = std::countr_zero(digits);
    *digits_.allocate(1) = digits >> zeros;
    exponent_ = std::max(biased, 1L) - 1075 + zeros;
    negative_ = value < 0;
  }
}

void Exact::set_long(long double value) {
  if (!std::isfinite(value)) {
    throw std::domain_error("an exact number must be finite");
  }

  // The second word is for a long double of 113 bits.
  int exponent = 0;
  const long double top = std::frexp(std::fabs(value), &exponent) * 0x1p64L;
  const auto high = static_cast<Limb>(top);
  const auto low = static_cast<Limb>((top - static_cast<long double>(high)) * 0x1p64L);

  const int zeros = low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high);
  store(digits_, (TwoLimbs{high} << 64 | low) >> zeros);
  exponent_ = exponent - 128 + zeros;
  negative_ = value < 0;
}

Exact Exact::sum(const Exact& a, const Exact& b, bool subtract) {
  Exact result;
  const bool b_negative = b.negative_ != subtract;
  if (b.is_zero()) {
    result = a;
  } else if (a.is_zero()) {
    result = b;
    result.negative_ = b_negative;
  } else {
    const bool a_leads = a.exponent_ > b.exponent_;
    const Exact& shifted = a_leads ? a : b;
    const Exact& other = a_leads ? b : a;
    const bool turned =
        add_shifted(result.digits_, shifted.digits_, shifted.exponent_ - other.exponent_,
                    other.digits_, a.negative_ != b_negative);
    result.exponent_ = other.exponent_;
    result.negative_ = (a_leads ? a.negative_ : b_negative) != turned;
  }
  return result;
}

Exact operator+(const Exact& a, const Exact& b) { return Exact::sum(a, b, false); }
Exact operator-(const Exact& a, const Exact& b) { return Exact::sum(a, b, true); }

Exact operator*(const Exact& a, const Exact& b) {
  Exact product;
  if (a.is_zero() || b.is_zero()) {
    return product;
  }

  const bool a_is_longer = a.digits_.size() > b.digits_.size();
  const Limbs& longer = a_is_longer ? a.digits_ : b.digits_;
  const Limbs& shorter = a_is_longer ? b.digits_ : a.digits_;
  if (longer.size() == 1) {
    store(product.digits_, TwoLimbs{*longer.data()} * *shorter.data());
  } else {
    mpn_mul(product.digits_.allocate(longer.size() + shorter.size()), longer.data(), longer.size(),
            shorter.data(), shorter.size());
    product.digits_.trim();
  }
  product.exponent_ = a.exponent_ + b.exponent_;
  product.negative_ = a.negative_ != b.negative_;
  return product;
}

long Exact::binade() const { return (is_zero() ? 1 : bit_length(digits_)) + exponent_; }

Exact Exact::times_power_of_two(long exponent) const {
  Exact result = *this;
  result.exponent_ += exponent;
  return result;
}

long double Exact::approximate() const {
  // The top two limbs hold at least 65 bits.
  const long top = digits_.size() - 1;
  if (top < 0) {
    return 0;
  }

  const Limb* digits = digits_.data();
  const long double leading = static_cast<long double>(digits[top]) * 0x1p64L +
                              static_cast<long double>(top > 0 ? digits[top - 1] : 0);
  return scaled(negative_ ? -leading : leading, exponent_ + 64 * (top - 1));
}

Ratio::Ratio(Exact numerator, Exact denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
  if (denominator_.is_zero()) {
    throw std::domain_error("division by an exact zero");
  }
  if (denominator_.sign() < 0) {
    numerator_ = -std::move(numerator_);
    denominator_ = -std::move(denominator_);
  }
}

long double Ratio::approximate() const {
  const long shift = -denominator_.binade();
  return numerator_.times_power_of_two(shift).approximate() /
         denominator_.times_power_of_two(shift).approximate();
}

Ratio operator+(const Ratio& a, const Ratio& b) {
  return {a.numerator_ * b.denominator_ + b.numerator_ * a.denominator_,
          a.denominator_ * b.denominator_};
}

Ratio operator-(const Ratio& a, const Ratio& b) {
  return {a.numerator_ * b.denominator_ - b.numerator_ * a.denominator_,
          a.denominator_ * b.denominator_};
}

Ratio operator*(const Ratio& a, const Ratio& b) {
  return {a.numerator_ * b.numerator_, a.denominator_ * b.denominator_};
}

Ratio operator/(const Ratio& a, const Ratio& b) {
  return {a.numerator_ * b.denominator_, a.denominator_ * b.numerator_};
}

std::strong_ordering operator<=>(const Ratio& a, const Ratio& b) {
  if (a.sign() != b.sign() || a.sign() == 0) {
    return a.sign() <=> b.sign();
  }
  return a.numerator_ * b.denominator_ <=> b.numerator_ * a.denominator_;
}

}  // namespace plumbline::oracle
