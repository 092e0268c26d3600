// The arithmetic facts of a case's scalar type, for numbers held as Number.
#pragma once

#include "check/model/field.hpp"
#include "check/model/record.hpp"
#include "oracle/rounding.hpp"

namespace plumbline::check {

using ops::is_integer;
using ops::Type;

/// The type of one field's numbers in a case of this type.
constexpr Type type_of(const Field& field, Type type) { return ops::type_of(field.role, type); }

constexpr oracle::Format format_of(Type type) {
  if (is_integer(type)) {
    return oracle::whole_numbers;
  }
  return type == Type::f32 ? oracle::binary32 : oracle::binary64;
}

/// Bits of precision, without the sign.
int digits_of(Type type);

Number largest_of(Type type);
Number lowest_of(Type type);

/// The least positive value.
Number smallest_of(Type type);

/// Zero for an integer type.
Number epsilon_of(Type type);

Number round_to_integer(Type type, Number x);

/// To nearest. A float overflows to infinity, and an integer stops at the end of its range.
inline Number round_to(Type type, Number x) {
  if (is_integer(type)) {
    return round_to_integer(type, x);
  }
  return type == Type::f32 ? static_cast<Number>(static_cast<float>(x)) : static_cast<double>(x);
}

/// The distance from |x| to the next larger value.
Number ulp_of(Type type, Number x);

}  // namespace plumbline::check
