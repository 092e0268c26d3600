// Words a finding's `harm`: how large its error is, and what input it takes to see it.
#pragma once

#include <string>

#include "check/judge/harm.hpp"
#include "format/json.hpp"

namespace plumbline::report {

/// Such as "79 degrees" and "1.5 units".
std::string amount_text(check::Number size, check::Unit unit);

/// The functions below take a finding's object, or its `worst`. They give nothing for a result that
/// has no `harm`, and throw InputError if it is damaged.

/// Such as "1.5 units from the plane". Empty for a fault that has no size.
std::string error_amount(const format::Json& example);

/// Such as "30% of the scene". Empty unless the error is in world units.
std::string error_share(const format::Json& example);

/// Both, such as "1.5 units, 30% of the scene".
std::string harm_text(const format::Json& example);

/// The same, followed by the worst error if that is larger.
std::string error_text(const format::Json& finding);

/// Such as "on everyday input".
std::string exposure_text(const format::Json& finding);

/// Whether it is plain to see on everyday input.
bool is_everyday(const format::Json& finding);

}  // namespace plumbline::report
