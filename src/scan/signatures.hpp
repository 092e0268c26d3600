// From a declaration, as the reader describes it, to a function of parts.
#pragma once

#include "format/json.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// A pointer may be the start of an array. Until a call shows how far the function goes, it gets
/// room for a 4x4 matrix or a tetrahedron, and one more.
inline constexpr std::size_t reals_behind_a_pointer = 17;
inline constexpr std::size_t items_behind_a_pointer = 5;

/// What an array's count is set to. A longer array would leave no field for other inputs.
inline constexpr std::size_t counted_items = 4;

/// What the function may change is both an input and an output, until a call shows which.
Function function_from(const format::Json& declaration);

/// Whether a parameter is an integer that is named as the length of an array.
bool is_count(const format::Json& parameter);

/// No variable of the generated code may hide a type or another variable.
void name_uniquely(Function& function);

}  // namespace plumbline::scan
