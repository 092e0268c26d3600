// The oracle's rounding against MPFR's emulation of the IEEE formats.
#include "oracle/rounding.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cfloat>
#include <limits>
#include <vector>

#include "tests/oracle/support.hpp"

namespace plumbline::oracle::testing {
namespace {

constexpr long double infinity = std::numeric_limits<long double>::infinity();

/// More than twice the bits of any operand here, so that rounding twice cannot matter.
constexpr long working_bits = 2048;

void divide(Real& quotient, const Ratio& value) {
  mpfr_div(quotient, Real(value.numerator(), working_bits), Real(value.denominator(), working_bits),
           MPFR_RNDN);
}

long double mpfr_rounding(Real& value, const Format& format, mpfr_rnd_t direction) {
  Real result(format.digits);
  const int rounded = mpfr_set(result, value, direction);

  const mpfr_exp_t least = mpfr_get_emin();
  const mpfr_exp_t greatest = mpfr_get_emax();
  mpfr_set_emin(format.least_place + 1);
  mpfr_set_emax(format.overflow);
  mpfr_subnormalize(result, mpfr_check_range(result, rounded, direction), direction);
  mpfr_set_emin(least);
  mpfr_set_emax(greatest);
  return mpfr_get_ld(result, MPFR_RNDN);
}

void expect_rounded(const Rounded& got, Real& value, const Format& format, mpfr_rnd_t direction) {
  ASSERT_EQ(got.nearest, mpfr_rounding(value, format, direction));
  ASSERT_FALSE(got.nearest == 0 && std::signbit(got.nearest));
  if (std::isinf(got.nearest) || mpfr_get_exp(value) > format.overflow) {
    ASSERT_EQ(got.remainder, 0);
    return;
  }

  Real rest(working_bits);
  mpfr_sub_d(rest, value, static_cast<double>(got.nearest), MPFR_RNDN);
  const long place = std::max(mpfr_get_exp(value) - format.digits, format.least_place);
  ASSERT_LE(std::fabs(got.remainder - mpfr_get_ld(rest, MPFR_RNDN)),
            std::scalbln(1.0L, place - 40));
}

/// Positive values of the format, and the ties between them, at both ends and in the middle.
std::vector<Exact> landmarks(const Format& format) {
  std::vector<Exact> values;
  for (int quarters = 1; quarters <= 12; ++quarters) {
    const Exact step = Exact(quarters) * 0.25;
    values.push_back(step.times_power_of_two(format.least_place));

    for (const long place : {format.least_place - 1, format.least_place, -format.digits, 7L,
                             format.overflow - format.digits, format.overflow}) {
      values.push_back((two_to(format.digits) + step - 0.25).times_power_of_two(place));
      values.push_back((two_to(format.digits) - step).times_power_of_two(place));
    }
  }
  values.push_back(two_to(format.least_place - 300));
  return values;
}

/// Each landmark and its nearest neighbours, over a denominator that is no power of two.
std::vector<Ratio> hard_values(const Format& format, bool squared) {
  std::vector<Ratio> values;
  for (const Exact& landmark : landmarks(format)) {
    const Exact value = squared ? landmark * landmark : landmark;
    values.emplace_back(value * 3, 3);
    for (const long depth : {format.digits + 47, format.digits + 49, 400L}) {
      values.emplace_back(value * 3 + two_to(value.binade() - depth), 3);
      values.emplace_back(value * 3 - two_to(value.binade() - depth), 3);
    }
  }

  Random random;
  for (int i = 0; i < 2000; ++i) {
    const int binade = random.between(static_cast<int>(format.least_place) - 5,
                                      static_cast<int>(format.overflow) + 5);
    values.emplace_back(std::fabs(random.number(squared ? 2 * binade + i % 2 : binade)),
                        std::fabs(random.number(0, 1 + i % 64)));
  }
  return values;
}

template <class Function>
void compare_quotients(Function function, mpfr_rnd_t direction) {
  Real value(working_bits);
  for (const Format& format : {binary32, binary64}) {
    for (const Ratio& size : hard_values(format, false)) {
      for (const Ratio& ratio : {size, Ratio() - size}) {
        divide(value, ratio);
        ASSERT_NO_FATAL_FAILURE(expect_rounded(function(ratio, format), value, format, direction))
            << std::hexfloat << ratio.approximate() << " to " << format.digits << " bits";
      }
    }
  }
}

TEST(Rounding, ToNearestAgreesWithMpfr) { compare_quotients(oracle::round, MPFR_RNDN); }

TEST(Rounding, UpwardAgreesWithMpfr) { compare_quotients(round_up, MPFR_RNDU); }

TEST(Rounding, RootAgreesWithMpfr) {
  Real value(working_bits);
  for (const Format& format : {binary32, binary64}) {
    for (const Ratio& square : hard_values(format, true)) {
      divide(value, square);
      mpfr_sqrt(value, value, MPFR_RNDN);
      ASSERT_NO_FATAL_FAILURE(expect_rounded(round_root(square, format), value, format, MPFR_RNDN))
          << std::hexfloat << square.approximate() << " to " << format.digits << " bits";
    }
  }
}

TEST(Rounding, ZeroIsPositive) {
  for (const Rounded zero : {round(Ratio(0, -1), binary64), round_up(-0x1p-200L, binary32),
                             round(-0x1p-150L, binary32), round_root(Ratio(), binary64)}) {
    EXPECT_EQ(zero.nearest, 0);
    EXPECT_FALSE(std::signbit(zero.nearest));
  }
}

TEST(Rounding, OverflowStartsHalfAPlaceAboveTheLargestValue) {
  const Exact edge = Exact(DBL_MAX) + two_to(970);
  EXPECT_EQ(round(edge, binary64).nearest, infinity);
  EXPECT_EQ(round(-edge, binary64).nearest, -infinity);
  EXPECT_EQ(round(edge - DBL_TRUE_MIN, binary64).nearest, DBL_MAX);
  EXPECT_EQ(round_up(Exact(DBL_MAX) + DBL_TRUE_MIN, binary64).nearest, infinity);
  EXPECT_EQ(round_up(-two_to(2000), binary64).nearest, -DBL_MAX);
}

TEST(Rounding, WholeNumbersTieToEven) {
  for (int quarters = -40; quarters <= 40; ++quarters) {
    const Rounded got = round(Ratio(3 * quarters, 12), whole_numbers);
    EXPECT_EQ(got.nearest, std::nearbyint(quarters / 4.0L));
    EXPECT_EQ(got.nearest + got.remainder, quarters / 4.0L);
  }
  EXPECT_EQ(round(two_to(63) + 1.5, whole_numbers).nearest, 0x1p63L + 2);
  EXPECT_EQ(round(two_to(64) - 1.5, whole_numbers).nearest, 0x1p64L - 2);
  EXPECT_EQ(round(two_to(64) - 0.5, whole_numbers).nearest, infinity);
}

}  // namespace
}  // namespace plumbline::oracle::testing
