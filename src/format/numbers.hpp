// Numbers to and from text.
#pragma once

#include <string>

#include "check/model/type.hpp"
#include "format/json.hpp"

namespace plumbline::format {

/// From a JSON number or a string, rounded once, straight to the type. Throws InputError.
check::Number read_number(const Json& value, check::Type type);

/// The shortest number whose double value is exact, or a string where JSON has no such number.
Json write_number(check::Number x, check::Type type);

/// The same, but only as long as it takes to read back as `x` in this type: 0.1 for a float.
Json write_short_number(check::Number x, check::Type type);

}  // namespace plumbline::format
