// What the roles of its fields say of an input, where nothing else is known of the operation.
#pragma once

#include <span>

#include "check/model/type.hpp"

namespace plumbline::check {

/// The levels of arrays in one value of the role: 0 for an angle, 1 for a point, 2 for a matrix.
/// Any further levels of a field are lists.
std::size_t rank_of(Role role);

/// The numbers in one value of the field, such as one point of a list.
std::size_t width_of(const Field& field, const Slot& slot);

/// Whether every number is in its field's range, no length is negative, no direction or normal is
/// zero, every polygon is simple, and every rotation is one, to rounding.
bool fits_roles(std::span<const Field> fields, Type type, const Record& in);

}  // namespace plumbline::check
