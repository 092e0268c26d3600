// A pass that makes it show when a shader reads a local variable that it has not written.
#pragma once

#include "shader/spirv/module.hpp"

namespace plumbline::shader {

/// Local variables, and so `out` parameters, start at a value that is no right answer. Left
/// undefined, lavapipe takes them for whatever is handy, which is often what the author meant.
Spirv with_poisoned_locals(const Spirv& module);

}  // namespace plumbline::shader
