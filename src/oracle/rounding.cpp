#include "oracle/rounding.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "oracle/backend.hpp"

namespace plumbline::oracle {
namespace {

/// Bits kept below the last place, for the remainder.
constexpr long guard_bits = 48;

enum class Direction : std::uint8_t { nearest, away_from_zero, toward_zero };

/// A positive number in units of 2^place, rounded to odd: the lowest bit is set if any was lost.
/// Rounding that again, two or more bits higher up, gives what rounding the number itself would.
struct Odd {
  Integer digits;
  long place;
};

/// Within one of the binade of the value.
long rough_binade(const Ratio& value) {
  return value.numerator().binade() - value.denominator().binade();
}

long working_place(long binade, const Format& format) {
  return std::max(binade - format.digits, format.least_place) - guard_bits;
}

/// The floor of |value| / 2^place, and whether that is all of it.
std::pair<Integer, bool> floor_in_units(const Ratio& value, long place) {
  const long shift = value.numerator().last_place() - value.denominator().last_place() - place;

  Integer whole;
  Integer rest;
  divide_qr(abs(Backend::integer(value.numerator())) << std::max(shift, 0L),
            Backend::integer(value.denominator()) << std::max(-shift, 0L), whole, rest);
  return {std::move(whole), rest.is_zero()};
}

Odd to_odd(Integer floor, bool exact, long place) {
  if (!exact) {
    bit_set(floor, 0);
  }
  return {std::move(floor), place};
}

long double overflowed(const Format& format, Direction direction) {
  if (direction != Direction::toward_zero) {
    return std::numeric_limits<long double>::infinity();
  }
  return std::scalbln(1 - std::scalbln(1.0L, -format.digits), format.overflow);
}

Rounded finish(const Odd& number, int sign, const Format& format, Direction direction) {
  const long binade = static_cast<long>(msb(number.digits)) + 1 + number.place;
  const long last_place = std::max(binade - format.digits, format.least_place);
  const long spare = last_place - number.place;

  const Integer upper = number.digits >> spare;
  const auto lower = static_cast<std::int64_t>(number.digits - (upper << spare));
  const std::int64_t half = std::int64_t{1} << (spare - 1);
  const bool up = direction == Direction::nearest
                      ? lower > half || (lower == half && bit_test(upper, 0))
                      : lower != 0 && direction == Direction::away_from_zero;

  const long double kept =
      static_cast<long double>(static_cast<std::uint64_t>(upper)) + (up ? 1 : 0);
  if (kept != 0 && std::ilogb(kept) + last_place >= format.overflow) {
    return {sign * overflowed(format, direction), 0};
  }

  const auto remainder = static_cast<long double>(up ? lower - 2 * half : lower);
  return {sign * std::scalbln(kept, last_place) + 0.0L,
          sign * std::scalbln(remainder, number.place)};
}

Rounded round_toward(const Ratio& value, const Format& format, Direction direction) {
  if (value.sign() == 0) {
    return {0, 0};
  }

  const long place = working_place(rough_binade(value), format);
  auto [floor, exact] = floor_in_units(value, place);
  return finish(to_odd(std::move(floor), exact, place), value.sign(), format, direction);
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
  const auto [floor, exact] = floor_in_units(square, 2 * place);

  Integer excess;
  Integer root = sqrt(floor, excess);
  return finish(to_odd(std::move(root), exact && excess.is_zero(), place), 1, format,
                Direction::nearest);
}

}  // namespace plumbline::oracle
