// The sets of a grid run. A set is a short list of values, and its inputs are all those whose
// coordinates come from that list.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "equiv/inputs.hpp"

namespace plumbline::equiv {

/// The most inputs of one function, so that every JSON reader keeps their count exact.
inline constexpr std::uint64_t most_inputs = std::uint64_t{1} << 53;

enum class SetName : std::uint8_t {
  grid,        ///< N integers in a row, around 0
  moved_up,    ///< The N greatest integers
  moved_down,  ///< The N least integers
  scaled,      ///< N values from the least integer up, as widely and evenly spaced as they fit
  extremes,    ///< Both ends, and for few coordinates also 0, -1, 1 and the ends' neighbours

  // These two reach past the integers that the float type holds, so its input is rounded.
  past_float,
  integer_extremes,
};

/// In the order of the enumeration.
check::Names set_names();
std::string_view set_name(SetName name);

constexpr bool needs_converting(SetName name) { return name >= SetName::past_float; }

struct InputSet {
  SetName name;

  /// Integers, in rising order.
  std::vector<Number> values;

  /// Small integers for which every decision is the same as for `values`.
  std::vector<std::int64_t> model{};

  /// Whether the values are evenly spaced. The model is then 0, 1, 2 and so on.
  bool even = false;
};

/// The inputs in one of the check::Rows.
std::uint64_t row_size_of(std::uint64_t values, const check::Operation& op);

/// values ^ coordinates, or empty if that is above most_inputs.
std::optional<std::uint64_t> size_of(std::uint64_t values, const check::Operation& op);

/// Whether the sets for a grid with this side stay within most_inputs together.
bool is_countable(std::uint64_t side, const check::Operation& op);

/// Throws InputError if they do not.
void require_countable(std::uint64_t side, const check::Operation& op);

/// The input at a place in the order of check::Rows.
check::Record input_at(const check::Operation& op, std::span<const Number> values,
                       std::uint64_t index);

/// The grid with `side` values an axis, its three copies, and the extremes. With `against`, those
/// are within what both types hold, and the sets that need converting follow.
///
/// Throws InputError if the grid does not fit the type, or is too large to count.
std::vector<InputSet> sets_of(const check::Target& target, std::uint64_t side, const Scale& scale,
                              std::optional<check::Type> against);

/// The set as a float type receives it.
InputSet converted(InputSet set, check::Type type);

}  // namespace plumbline::equiv
