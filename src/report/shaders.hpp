// What the reports say of a shader: its device, the remarks on built-ins, and its fixes.
#pragma once

#include <string>
#include <vector>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::report {

/// For a member of a result's `subjects` that has a `device`.
std::string device_note(const format::Json& subject);

/// For a member of a result's `built_ins`.
std::string built_in_remark(const format::Json& remark);

/// For a finding of a shader that is no fault of its arithmetic. Empty for any other.
std::string shader_fix(const check::Fault& fault);

/// A sentence that names our own GLSL for this operation, or empty if there is none.
std::string shader_to_copy(const check::Operation& op);

}  // namespace plumbline::report
