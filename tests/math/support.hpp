// Seeded input, and assertions on whole results.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "tests/math/record.hpp"

/// A suite whose tests run for float and for double.
#define SCALAR_SUITE(Name)                \
  template <class T>                      \
  class Name : public ::testing::Test {}; \
  TYPED_TEST_SUITE(Name, Scalars, )

namespace plumbline::testing {

using Scalars = ::testing::Types<float, double>;

template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

template <class T>
inline constexpr T largest = std::numeric_limits<T>::max();

template <class T>
inline constexpr T least = std::numeric_limits<T>::denorm_min();

template <class T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();

template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

class Random {
 public:
  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

  /// In [-1, 1], with every bit of the significand random.
  double real() { return static_cast<double>(static_cast<std::int64_t>(engine_())) * 0x1p-63; }

 private:
  std::mt19937_64 engine_{1};
};

inline ::testing::AssertionResult verdict(bool passed, const Record& got) {
  if (passed) {
    return ::testing::AssertionSuccess();
  }
  auto failure = ::testing::AssertionFailure() << "got";
  for (const Kind kind : got.kinds) {
    failure << " kind " << static_cast<int>(kind);
  }
  for (const double x : got.numbers) {
    failure << ' ' << x;
  }
  return failure;
}

/// The kind, then the numbers bit for bit. Those left out at the end must be +0.
template <class Result>
::testing::AssertionResult is(const Result& result, Kind kind, std::vector<double> numbers = {}) {
  const Record got = record(result);
  numbers.resize(std::max(numbers.size(), got.numbers.size()));
  return verdict(result.kind == kind && got.bits() == record(numbers).bits(), got);
}

template <class Result>
::testing::AssertionResult is_near(const Result& result, const std::vector<long double>& numbers,
                                   double bound) {
  const Record got = record(result);
  const auto close = [bound](double a, long double b) { return std::fabs(a - b) <= bound; };
  return verdict(
      std::equal(got.numbers.begin(), got.numbers.end(), numbers.begin(), numbers.end(), close),
      got);
}

}  // namespace plumbline::testing
