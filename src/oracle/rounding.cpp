#include "oracle/rounding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "oracle/backend.hpp"
#include "oracle/scaling.hpp"

namespace plumbline::oracle {
namespace {

/// Bits kept below the last place, for the remainder.
constexpr long guard_bits = 48;

enum class Direction : std::uint8_t { nearest, away_from_zero, toward_zero };

/// A positive number in units of 2^place, rounded to odd: the lowest bit is set if any was lost.
/// Rounding that again, two or more bits higher up, gives what rounding the number itself would.
/// It has at most 64 + guard_bits + 2 bits.
struct Odd {
  TwoLimbs digits;
  long place;
};

/// Within one of the binade of the value.
long rough_binade(const Ratio& value) {
  return value.numerator().binade() - value.denominator().binade();
}

long working_place(long binade, const Format& format) {
  return std::max(binade - format.digits, format.least_place) - guard_bits;
}

/// Sets `whole` to the floor of |value| / 2^place, and says whether that is all of it.
bool floor_in_units(Integer& whole, const Ratio& value, long place) {
  // They keep their storage from call to call.
  thread_local Integer dividend;
  thread_local Integer divisor;
  thread_local Integer rest;

  const long shift = value.numerator().last_place() - value.denominator().last_place() - place;
  Backend::load_magnitude(dividend, value.numerator());
  Backend::load_magnitude(divisor, value.denominator());
  (shift > 0 ? dividend : divisor) <<= std::labs(shift);
  divide_qr(dividend, divisor, whole, rest);
  return rest.is_zero();
}

Odd to_odd(const Integer& floor, bool exact, long place) {
  const auto* digits = floor.backend().data();
  return {TwoLimbs{mpz_getlimbn(digits, 1)} << 64 | mpz_getlimbn(digits, 0) | (exact ? 0U : 1U),
          place};
}

long bit_length(TwoLimbs x) {
  const auto high = static_cast<Limb>(x >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<Limb>(x));
}

long double overflowed(const Format& format, Direction direction) {
  if (direction != Direction::toward_zero) {
    return std::numeric_limits<long double>::infinity();
  }
  return std::scalbln(1 - std::scalbln(1.0L, -format.digits), format.overflow);
}

Rounded finish(const Odd& number, int sign, const Format& format, Direction direction) {
  const long binade = bit_length(number.digits) + number.place;
  const long last_place = std::max(binade - format.digits, format.least_place);
  const long spare = last_place - number.place;

  const TwoLimbs upper = number.digits >> spare;
  const auto lower = static_cast<std::int64_t>(number.digits - (upper << spare));
  const std::int64_t half = std::int64_t{1} << (spare - 1);
  const bool up = direction == Direction::nearest
                      ? lower > half || (lower == half && upper % 2 == 1)
                      : lower != 0 && direction == Direction::away_from_zero;

  const TwoLimbs kept = upper + (up ? 1 : 0);
  if (kept != 0 && bit_length(kept) + last_place > format.overflow) {
    return {sign * overflowed(format, direction), 0};
  }

  const long double size = static_cast<long double>(static_cast<Limb>(upper)) + (up ? 1 : 0);
  const auto remainder = static_cast<long double>(up ? lower - 2 * half : lower);
  return {sign * scaled(size, last_place) + 0.0L, sign * scaled(remainder, number.place)};
}

Rounded round_toward(const Ratio& value, const Format& format, Direction direction) {
  if (value.sign() == 0) {
    return {0, 0};
  }

  const long place = working_place(rough_binade(value), format);
  thread_local Integer floor;
  const bool exact = floor_in_units(floor, value, place);
  return finish(to_odd(floor, exact, place), value.sign(), format, direction);
}

}  // namespace

Rounded round(const Ratio& value, const Format& format) {
  return round_toward(value, format, Direction::nearest);
}

Rounded round_up(const Ratio& value, const Format& format) {
  return round_toward(value, format,
                      value.sign() > 0 ? Direction::away_from_zero : Direction::toward_zero);
}

Rounded round_root(const Ratio& square, const Format& format) {
  if (square.sign() == 0) {
    return {0, 0};
  }

  const long place = working_place(rough_binade(square) / 2, format);
  Integer floor;
  const bool exact = floor_in_units(floor, square, 2 * place);

  Integer excess;
  const Integer root = sqrt(floor, excess);
  return finish(to_odd(root, exact && excess.is_zero(), place), 1, format, Direction::nearest);
}

}  // namespace plumbline::oracle
