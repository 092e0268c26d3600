// Turns a declaration, as the reader describes it, into a Function.
#pragma once

#include "format/json.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// A pointer may be the start of an array. Until a call shows how far the function goes, it gets
/// room for 16 reals or 4 structs, and one more, which shows that the array is longer still.
inline constexpr std::size_t reals_behind_a_pointer = 17;
inline constexpr std::size_t items_behind_a_pointer = 5;

/// What an array's count is set to. A longer array would leave no field for other inputs.
inline constexpr std::size_t counted_items = 4;

/// What the function may change is both an input and an output, until a call shows which.
Function function_from(const format::Json& declaration);

/// Whether a parameter is an integer that is named as the length of an array.
bool is_count(const format::Json& parameter);

/// Renames parts and values, so that no variable of the generated code hides a type or another one.
void name_uniquely(Function& function);

}  // namespace plumbline::scan
