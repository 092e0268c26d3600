// Watches what a device does with floats where Vulkan leaves it a choice.
#pragma once

#include "shader/device.hpp"

namespace plumbline::shader {

Spirv compiled_probe(const Glslang& glslang);

/// The runners' device, with what the probe saw it do. Throws RunError.
check::Device probed_device(Runners& runners, const Spirv& probe);

}  // namespace plumbline::shader
