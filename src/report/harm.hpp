// A finding's harm, as a result stores it and in words.
#pragma once

#include <string>

#include "check/judge/harm.hpp"
#include "format/json.hpp"

namespace plumbline::report {

format::Json deviation_json(const check::Deviation& deviation);
format::Json harm_json(const check::Finding& finding, const check::Harm& harm);

/// Such as "79 degrees" and "1.5 units".
std::string amount_text(check::Number size, check::Unit unit);

/// The functions below take a finding's object, or its `worst`. They give nothing for a result that
/// has no `harm`, and throw InputError if it is damaged.

/// Such as "1.5 units, 30% of the scene". Empty for a fault that has no size.
std::string harm_text(const format::Json& example);

/// The same, followed by the worst error if that is larger.
std::string error_text(const format::Json& finding);

/// Such as "on everyday input".
std::string exposure_text(const format::Json& finding);

/// Whether it is plain to see on everyday input.
bool is_everyday(const format::Json& finding);

}  // namespace plumbline::report
