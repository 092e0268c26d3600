// From exact numbers to the values of a machine type.
#pragma once

#include "oracle/exact.hpp"

namespace plumbline::oracle {

/// The multiples of 2^least_place that have at most `digits` bits and are below 2^overflow.
struct Format {
  long digits;
  long least_place;
  long overflow;
};

inline constexpr Format binary32{24, -149, 128};
inline constexpr Format binary64{53, -1074, 1024};
inline constexpr Format whole_numbers{64, 0, 64};

/// The true value is `nearest + remainder`, with the remainder known to 2^-40 of a last place.
/// A zero is +0, and a value too large for the format is infinite, with no remainder.
struct Rounded {
  long double nearest;
  long double remainder;
};

/// To nearest, ties to even.
Rounded round(const Ratio& value, const Format& format);

/// The square root of a value that is not negative, to nearest, ties to even.
Rounded round_root(const Ratio& square, const Format& format);

/// Toward positive infinity. Anything below the lowest value gives that value, with no remainder.
Rounded round_up(const Ratio& value, const Format& format);

}  // namespace plumbline::oracle
