// Seeded numbers, and MPFR called directly as a second opinion.
#pragma once

// Functions instead of macros, so that a Real converts to their arguments.
#define MPFR_USE_NO_MACRO

#include <mpfr.h>

#include <cmath>
#include <cstdint>
#include <random>

#include "oracle/exact.hpp"

namespace plumbline::oracle::testing {

class Random {
 public:
  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

  /// Of either sign, with up to `digits` bits, and below 2^binade.
  long double number(int binade, int digits = 53) {
    const auto whole = static_cast<long double>(engine_() >> (64 - digits) | 1U);
    return std::ldexp(between(0, 1) == 0 ? whole : -whole, binade - digits);
  }

 private:
  std::mt19937_64 engine_{1};
};

inline Exact two_to(long exponent) { return Exact(1).times_power_of_two(exponent); }

class Real {
 public:
  explicit Real(long bits) { mpfr_init2(value_, bits); }

  /// Takes the number apart through its public operations, 64 bits at a time.
  Real(Exact rest, long bits) : Real(bits) {
    mpfr_set_zero(value_, 1);
    Real part(128);
    while (!rest.is_zero()) {
      const long binade = rest.binade();
      const long double leading = rest.times_power_of_two(-binade).approximate();
      mpfr_set_ld(part, leading, MPFR_RNDN);
      mpfr_mul_2si(part, part, binade, MPFR_RNDN);
      mpfr_add(value_, value_, part, MPFR_RNDN);
      rest = rest - Exact(leading).times_power_of_two(binade);
    }
  }

  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(value_); }

  operator mpfr_ptr() { return value_; }

 private:
  mpfr_t value_;
};

}  // namespace plumbline::oracle::testing
