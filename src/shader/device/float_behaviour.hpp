// Runs a small test shader, to see whether the device flushes subnormals, fuses a * b + c and
// reorders sums. Vulkan allows each of those for floats that are not `precise`.
#pragma once

#include "shader/device/runners.hpp"
#include "shader/frontend/glslang.hpp"

namespace plumbline::shader {

Spirv compiled_float_test(const Glslang& glslang);

/// The runners' device, with what the test saw it do. Throws RunError.
check::Device tested_device(Runners& runners, const Spirv& float_test);

}  // namespace plumbline::shader
