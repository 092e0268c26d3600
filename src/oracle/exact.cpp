#include "oracle/exact.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "oracle/backend.hpp"

namespace plumbline::oracle {
namespace {

Exact add(const Exact& a, const Exact& b, bool subtract) {
  if (b.is_zero()) {
    return a;
  }
  if (a.is_zero()) {
    return subtract ? -b : b;
  }

  const long gap = a.last_place() - b.last_place();
  Integer sum = gap > 0 ? Backend::integer(a) << gap : Backend::integer(b) << -gap;
  const Integer& left = gap > 0 ? sum : Backend::integer(a);
  const Integer& right = gap > 0 ? Backend::integer(b) : sum;
  if (subtract) {
    boost::multiprecision::subtract(sum, left, right);
  } else {
    boost::multiprecision::add(sum, left, right);
  }
  return Backend::make(std::move(sum), std::min(a.last_place(), b.last_place()));
}

}  // namespace

Exact::Exact() { new (integer_) Integer(); }

Exact::Exact(long double value) : Exact() {
  if (!std::isfinite(value)) {
    throw std::domain_error("an exact number must be finite");
  }
  if (value == 0) {
    return;
  }

  int exponent = 0;
  long double rest = std::frexp(std::fabs(value), &exponent);
  Integer& digits = Backend::integer(*this);

  // Once on x86, and twice where a long double has 113 bits.
  for (exponent_ = exponent; rest != 0; exponent_ -= 64) {
    const auto word = static_cast<std::uint64_t>(rest * 0x1p64L);
    rest = rest * 0x1p64L - static_cast<long double>(word);
    digits <<= 64;
    digits += word;
  }

  const unsigned zeros = lsb(digits);
  digits >>= zeros;
  exponent_ += zeros;
  if (value < 0) {
    digits.backend().negate();
  }
}

Exact::Exact(const Exact& other) : exponent_(other.exponent_) {
  new (integer_) Integer(Backend::integer(other));
}

// A swap, because a Boost number that has been moved from may not be read again.
Exact::Exact(Exact&& other) noexcept : Exact() { *this = std::move(other); }

Exact& Exact::operator=(const Exact& other) {
  if (this != &other) {
    Backend::integer(*this) = Backend::integer(other);
    exponent_ = other.exponent_;
  }
  return *this;
}

Exact& Exact::operator=(Exact&& other) noexcept {
  Backend::integer(*this).swap(Backend::integer(other));
  std::swap(exponent_, other.exponent_);
  return *this;
}

Exact::~Exact() { Backend::integer(*this).~Integer(); }

Exact operator-(Exact a) {
  Backend::integer(a).backend().negate();
  return a;
}

Exact operator+(const Exact& a, const Exact& b) { return add(a, b, false); }
Exact operator-(const Exact& a, const Exact& b) { return add(a, b, true); }

Exact operator*(const Exact& a, const Exact& b) {
  Exact product;
  if (!a.is_zero() && !b.is_zero()) {
    multiply(Backend::integer(product), Backend::integer(a), Backend::integer(b));
    product.exponent_ = a.exponent_ + b.exponent_;
  }
  return product;
}

int Exact::sign() const { return Backend::integer(*this).sign(); }

long Exact::binade() const {
  return static_cast<long>(mpz_sizeinbase(Backend::integer(*this).backend().data(), 2)) + exponent_;
}

Exact Exact::times_power_of_two(long exponent) const {
  Exact result = *this;
  result.exponent_ += exponent;
  return result;
}

long double Exact::approximate() const {
  // The top two limbs hold at least 65 bits.
  const auto* digits = Backend::integer(*this).backend().data();
  const auto top = static_cast<long>(mpz_size(digits)) - 1;
  if (top < 0) {
    return 0;
  }

  const long double leading = static_cast<long double>(mpz_getlimbn(digits, top)) * 0x1p64L +
                              static_cast<long double>(top > 0 ? mpz_getlimbn(digits, top - 1) : 0);
  static_assert(GMP_NUMB_BITS == 64);
  return sign() * std::scalbln(leading, exponent_ + 64 * (top - 1));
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
  return a.numerator_ * b.denominator_ <=> b.numerator_ * a.denominator_;
}

}  // namespace plumbline::oracle
