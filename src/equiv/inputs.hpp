// An operation's input as a plain list of coordinates.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::equiv {

using check::Number;

/// Whether `equiv` takes the operation: one with integer cases, or an own one whose inputs could
/// all be integers.
bool takes(const check::Operation& op);

/// Whether the field is a list whose length may vary.
bool is_open_list(const check::Field& field);

bool has_open_list(const check::Operation& op);

/// An input of zeros, with no optional field. `lengths` has a number for each field, which counts
/// for an open list, as far as that allows.
check::Record blank_input(const check::Operation& op, std::span<const std::uint32_t> lengths);

/// The same with one length for all lists.
check::Record blank_input(const check::Operation& op, std::uint32_t length);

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

}  // namespace plumbline::equiv
