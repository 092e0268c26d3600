#include "equiv/lattice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/model/errors.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

__extension__ using Int128 = __int128;

/// An extreme value is a B + b, with B the size of the least one, |a| <= 1 and |b| <= 2. A decision
/// is then the sign of a polynomial in B, whose coefficients sum to at most 6 (2 + 4)^3 = 1296. So
/// its leading term decides, for this B as for any larger one.
constexpr Number model_base = 2048;

/// The grid and its three copies. One more share covers the extremes and the converted sets.
constexpr std::uint64_t shares = 5;

/// Enough for neighbours to round up, down and to a tie.
constexpr std::uint64_t past_float_side = 4;

Lattice spaced(SetName name, Number first, Number spacing, std::uint64_t side, Number step) {
  Lattice lattice{name, {}, {}, true};
  for (std::uint64_t i = 0; i < side; ++i) {
    lattice.values.push_back((first + spacing * i) * step);
    lattice.model.push_back(static_cast<std::int64_t>(i));
  }
  return lattice;
}

/// For values that are close together, or else extreme.
std::vector<std::int64_t> model_of(const std::vector<Number>& values) {
  const bool close = values.back() - values.front() <= 2 * model_base;
  const Number base = -values.front();

  std::vector<std::int64_t> model;
  for (const Number value : values) {
    const Number a = close ? 0 : std::round(value / base);
    model.push_back(
        static_cast<std::int64_t>(close ? value + base : value - a * base + a * model_base));
  }
  return model;
}

/// As many values as keep the combinations to about half a million, or to far fewer where the
/// oracle must judge each.
Lattice extremes(SetName name, const Operation& op, Span span, Number step) {
  const std::size_t cost = coordinates_of(op) + (has_fast_reference(op) ? 0 : 2);
  std::vector<Number> values{span.low, span.high};
  if (cost <= 12) {
    values.push_back(0);
  }
  if (cost <= 8) {
    values.insert(values.end(), {-1, 1});
  }
  if (cost <= 6) {
    values.insert(values.end(), {span.low + 1, span.high - 1});
  }
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());

  Lattice lattice{name, values, model_of(values)};
  for (Number& value : lattice.values) {
    value *= step;
  }
  return lattice;
}

}  // namespace

Number Scale::unit(Type type) const {
  return is_integer(type) ? 1 : std::ldexp(Number{1}, -fraction_bits);
}

Span span_of(Type type, const Scale& scale) {
  const auto steps = [&](Number end) {
    const Int128 toward_zero = static_cast<Int128>(end) / static_cast<Int128>(scale.step);
    return static_cast<Number>(toward_zero);
  };
  const Number limit = std::ldexp(Number{1}, digits_of(type));
  return {steps(-limit), steps(is_integer(type) ? limit - 1 : limit)};
}

void require_room(std::uint64_t steps, Type type, const Scale& scale) {
  if (span_of(type, scale).high < steps) {
    throw InputError(
        fmt::format("--step is too large: {} times that does not fit {}", steps, name_of(type)));
  }
}

Names set_names() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"grid", "moved_up", "moved_down", "scaled", "extremes", "past_float", "integer_extremes"});
  return names;
}

Names fast_operations() {
  // In the order of Reference::Shape.
  static constexpr auto names = std::to_array<std::string_view>(
      {"orient_2d", "orient_3d", "segment_test_2d", "segment_intersect_2d"});
  return names;
}

bool has_fast_reference(const Operation& op) {
  return std::ranges::count(fast_operations(), op.name) != 0;
}

std::uint64_t row_size_of(std::uint64_t values, const Operation& op) {
  return coordinates_of(op) < 2 ? values : values * values;
}

std::optional<std::uint64_t> size_of(std::uint64_t values, const Operation& op) {
  std::uint64_t size = 1;
  for (std::size_t left = coordinates_of(op); left > 0; --left) {
    if (__builtin_mul_overflow(size, values, &size) || size > most_inputs) {
      return std::nullopt;
    }
  }
  return size;
}

bool is_countable(std::uint64_t side, const Operation& op) {
  return size_of(side, op).value_or(most_inputs) <= most_inputs / shares;
}

void require_countable(std::uint64_t side, const Operation& op) {
  if (is_countable(side, op)) {
    return;
  }

  std::uint64_t largest = 2;
  while (is_countable(largest + 1, op)) {
    ++largest;
  }
  throw InputError(fmt::format(
      "--grid {} is too large to count: {} has {}^{} inputs on it, and on each of three copies. "
      "Counts stop at 2^53, so its largest grid is {}",
      side, op.name, side, coordinates_of(op), largest));
}

Record input_at(const Operation& op, std::span<const Number> values, std::uint64_t index) {
  std::vector<Number> coordinates(coordinates_of(op));
  for (std::size_t i = coordinates.size(); i-- > 0; index /= values.size()) {
    coordinates[i] = values[index % values.size()];
  }
  return input_of(op, std::move(coordinates));
}

std::vector<Lattice> lattices_of(const Target& target, std::uint64_t side, const Scale& scale,
                                 std::optional<Type> against) {
  const Operation& op = *target.op;
  require_countable(side, op);

  const Span whole = span_of(target.type, scale);
  const Span other = span_of(against.value_or(target.type), scale);
  const Span span{std::max(whole.low, other.low), std::min(whole.high, other.high)};
  require_room(side, target.type, scale);

  const std::uint64_t below_zero = side / 2;
  const std::uint64_t spacing = static_cast<std::uint64_t>(span.high - span.low) / (side - 1);
  std::vector<Lattice> lattices{
      spaced(SetName::grid, -static_cast<Number>(below_zero), 1, side, scale.step),
      spaced(SetName::moved_up, span.high - (side - 1), 1, side, scale.step),
      spaced(SetName::moved_down, span.low, 1, side, scale.step),
      spaced(SetName::scaled, span.low, spacing, side, scale.step),
      extremes(SetName::extremes, op, span, scale.step)};

  if (span.high < whole.high) {
    lattices.push_back(
        spaced(SetName::past_float, span.high, 1, std::min(side, past_float_side), 1));
    lattices.push_back(extremes(SetName::integer_extremes, op, whole, 1));
  }
  return lattices;
}

Lattice converted(Lattice lattice, Type type) {
  if (needs_converting(lattice.name)) {
    for (Number& value : lattice.values) {
      value = round_to(type, value);
    }
    lattice.model = model_of(lattice.values);
    lattice.even = false;
  }
  return lattice;
}

}  // namespace plumbline::equiv
