// Numbers to and from text.
#pragma once

#include <string>

#include "check/model/type.hpp"
#include "format/json.hpp"

namespace plumbline::format {

/// From a JSON number or a string (decimal, hex float, nan or inf), rounded once, straight to the
/// type. Throws InputError, as for a fraction or a value out of range in an integer type.
check::Number read_number(const Json& value, check::Type type);

/// The shortest number whose double value is exact, so the float nearest 0.1 is
/// 0.10000000149011612. A string carries what JSON cannot: "nan", "inf", "-inf", "-0", and an
/// integer beyond 2^53.
Json write_number(check::Number x, check::Type type);

/// The same, but only as long as it takes to read back as `x` in this type: 0.1 for a float.
Json write_short_number(check::Number x, check::Type type);

/// Rounded to a finite float, for a figure that needs few digits.
Json write_as_float(check::Number x);

}  // namespace plumbline::format
