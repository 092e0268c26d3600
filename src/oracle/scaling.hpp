// Scaling by a power of two, for which the C library's long double functions are slow.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace plumbline::oracle {

/// The same as std::scalbln.
inline long double scaled(long double x, long exponent) {
  if (exponent < -1022 || exponent > 1023) {
    return std::scalbln(x, exponent);
  }
  return x * std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

}  // namespace plumbline::oracle
