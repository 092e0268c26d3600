// Changes how a module fills its variables.
#pragma once

#include "shader/glslang.hpp"

namespace plumbline::shader {

/// Global variables with no initialiser start at zero, as a uniform that nobody has set does.
///
/// Large arrays are zeroed and copied in loops. Spelled out, one copy of 64 matrices takes lavapipe
/// 20 s to compile.
Spirv with_plain_stores(const Spirv& module);

}  // namespace plumbline::shader
