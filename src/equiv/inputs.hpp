// An operation's input as a plain list of coordinates, and the values that those can take.
#pragma once

#include "check/model/operation.hpp"
#include "prove/scale.hpp"

namespace plumbline::equiv {

using check::Number;
using prove::Scale;

inline constexpr std::uint64_t most_fraction_bits = 63;

/// Whether `equiv` takes the operation: one with integer cases, or an own one whose inputs could
/// all be integers.
bool takes(const check::Operation& op);

/// Whether the field is a list whose length may vary.
bool is_open_list(const check::Field& field);

bool has_open_list(const check::Operation& op);

/// An input of zeros, with no optional field. If field i is an open list, it gets the allowed
/// length that is nearest to `lengths[i]`.
check::Record blank_input(const check::Operation& op, std::span<const std::uint32_t> lengths);

/// The same with one length for all lists.
check::Record blank_input(const check::Operation& op, std::uint32_t length);

/// A blank input for each combination of the lists' lengths. Empty if a field is optional, if a
/// list may be longer than `longest`, or if there are too many combinations.
std::vector<check::Record> all_shapes(const check::Operation& op, std::uint32_t longest);

/// The coordinates in one input of a grid. Lists have four items there, or three if four would make
/// more coordinates than two segments have.
std::size_t coordinates_of(const check::Operation& op);

/// An input with these coordinates, whose number gives the length of its lists. Each is moved into
/// its field's range.
check::Record input_of(const check::Operation& op, std::vector<Number> coordinates);

/// Whether input_of can give an input with lists of these lengths.
bool has_plain_shape(const check::Operation& op, const check::Record& in);

/// The largest size that the fields' ranges allow a coordinate. It may be infinite.
Number largest_allowed(const check::Operation& op);

Number largest_coordinate(std::span<const Number> coordinates);

/// The whole numbers of steps that a type holds without a gap.
struct StepRange {
  Number low, high;
};

StepRange steps_of(check::Type type, const Scale& scale);

/// Throws InputError if the type does not reach that many steps.
void require_room(std::uint64_t steps, check::Type type, const Scale& scale);

}  // namespace plumbline::equiv
