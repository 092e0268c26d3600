#include "equiv/grid/sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/model/errors.hpp"
#include "equiv/grid/fast_reference.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// An extreme value is a B + b, with B the size of the least one, |a| <= 1 and |b| <= 2. A decision
/// is then the sign of a polynomial in B, whose coefficients sum to at most 6 (2 + 4)^3 = 1296. So
/// its leading term decides, for this B as for any larger one.
constexpr Number model_base = 2048;

/// The grid and its three copies each take a share of most_inputs, and the other sets one more.
constexpr std::uint64_t shares = 5;

/// Enough for neighbours to round up, down and to a tie.
constexpr std::uint64_t past_float_side = 4;

InputSet spaced(SetName name, Number first, Number spacing, std::uint64_t side, Number step) {
  InputSet set{name, {}, {}, true};
  for (std::uint64_t i = 0; i < side; ++i) {
    set.values.push_back((first + spacing * i) * step);
    set.model.push_back(static_cast<std::int64_t>(i));
  }
  return set;
}

/// Values that are close together are only moved. Extreme ones get model_base in place of B.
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
InputSet extremes(SetName name, const Operation& op, StepRange span, Number step) {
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

  InputSet set{name, values, model_of(values)};
  for (Number& value : set.values) {
    value *= step;
  }
  return set;
}

}  // namespace

Names set_names() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"grid", "moved_up", "moved_down", "scaled", "extremes", "past_float", "integer_extremes"});
  return names;
}

std::string_view set_name(SetName name) { return set_names()[static_cast<std::size_t>(name)]; }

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

std::vector<InputSet> sets_of(const Target& target, std::uint64_t side, const Scale& scale,
                              std::optional<Type> against) {
  const Operation& op = *target.op;
  require_countable(side, op);

  const StepRange whole = steps_of(target.type, scale);
  const StepRange other = steps_of(against.value_or(target.type), scale);
  const StepRange span{std::max(whole.low, other.low), std::min(whole.high, other.high)};
  require_room(side, target.type, scale);

  const std::uint64_t below_zero = side / 2;
  const std::uint64_t spacing = static_cast<std::uint64_t>(span.high - span.low) / (side - 1);
  std::vector<InputSet> sets{
      spaced(SetName::grid, -static_cast<Number>(below_zero), 1, side, scale.step),
      spaced(SetName::moved_up, span.high - (side - 1), 1, side, scale.step),
      spaced(SetName::moved_down, span.low, 1, side, scale.step),
      spaced(SetName::scaled, span.low, spacing, side, scale.step),
      extremes(SetName::extremes, op, span, scale.step)};

  if (span.high < whole.high) {
    sets.push_back(spaced(SetName::past_float, span.high, 1, std::min(side, past_float_side), 1));
    sets.push_back(extremes(SetName::integer_extremes, op, whole, 1));
  }
  return sets;
}

InputSet converted(InputSet set, Type type) {
  if (needs_converting(set.name)) {
    for (Number& value : set.values) {
      value = round_to(type, value);
    }
    set.model = model_of(set.values);
    set.even = false;
  }
  return set;
}

}  // namespace plumbline::equiv
