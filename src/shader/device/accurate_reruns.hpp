// Runs failing cases again with accurate built-ins, to tell the device's faults from the formula's.
//
// Vulkan lets sin be off by 5e-4, and atan by 4,096 ulps. The traced module logs each call of a
// built-in. We compute the right value here, hand it back to be used in that call's place, and
// repeat until the logged arguments no longer change. Everything else is still the device's
// arithmetic, so a failure that flushing, fusing or reordering causes stays a finding.
#pragma once

#include "shader/device/dispatch.hpp"

namespace plumbline::shader {

/// As Subject::corrections. Throws DeviceLoss.
std::vector<std::optional<check::Correction>> corrections_of(Runners& runners,
                                                             const Function& function,
                                                             std::span<const check::Record> inputs,
                                                             std::span<const check::Reply> replies);

}  // namespace plumbline::shader
