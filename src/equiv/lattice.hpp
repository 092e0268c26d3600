// The sets of inputs that are checked whole: every combination of a list of coordinates.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "equiv/inputs.hpp"

namespace plumbline::equiv {

/// The most inputs of one function, so that every JSON reader keeps their count exact.
inline constexpr std::uint64_t most_inputs = std::uint64_t{1} << 53;

inline constexpr std::uint64_t most_fraction_bits = 63;

/// How the subject's integers stand for lengths.
struct Scale {
  int fraction_bits = 0;

  /// Only multiples of this integer are tried.
  Number step = 1;

  /// What the integer 1 is in this type. A float version works in world units.
  [[nodiscard]] Number unit(check::Type type) const;

  bool operator==(const Scale&) const = default;
};

/// The whole numbers of steps that a type holds without a gap.
struct Span {
  Number low, high;
};

Span span_of(check::Type type, const Scale& scale);

/// Throws InputError if the type does not reach that many steps.
void require_room(std::uint64_t steps, check::Type type, const Scale& scale);

enum class SetName : std::uint8_t {
  grid,
  moved_up,
  moved_down,
  scaled,
  extremes,

  // These two reach past the integers that the float type holds.
  past_float,
  integer_extremes,
};

/// In the order of the enumeration.
check::Names set_names();

constexpr bool needs_converting(SetName name) { return name >= SetName::past_float; }

struct Lattice {
  SetName name;

  /// Integers, in rising order.
  std::vector<Number> values;

  /// Small integers for which every decision is the same as for `values`.
  std::vector<std::int64_t> model{};

  /// Whether the values are evenly spaced. The model is then 0, 1, 2 and so on.
  bool even = false;
};

/// The operations that have a fast reference for whole grids. Each takes a few points and nothing
/// else.
check::Names fast_operations();
bool has_fast_reference(const check::Operation& op);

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
std::vector<Lattice> lattices_of(const check::Target& target, std::uint64_t side,
                                 const Scale& scale, std::optional<check::Type> against);

/// The lattice as a float type receives it.
Lattice converted(Lattice lattice, check::Type type);

}  // namespace plumbline::equiv
