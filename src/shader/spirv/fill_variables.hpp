// A pass that zeroes global variables, and turns the copying of large arrays into loops.
#pragma once

#include "shader/spirv/module.hpp"

namespace plumbline::shader {

/// Global variables with no initialiser start at zero, as a uniform that nobody has set does.
///
/// Large arrays are zeroed and copied in loops. Spelled out, one copy of 64 matrices takes lavapipe
/// 20 s to compile.
Spirv with_variables_filled(const Spirv& module);

}  // namespace plumbline::shader
