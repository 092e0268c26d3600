// Runs failing cases again with accurate built-ins.
//
// The traced module logs each call of a built-in. We compute the right value here, hand it back to
// be used in that call's place, and repeat until the logged arguments no longer change. So only
// those values differ between the runs, and everything else is still the device's arithmetic.
#pragma once

#include "shader/function.hpp"

namespace plumbline::shader {

/// As Subject::corrections. Throws DeviceLoss.
std::vector<std::optional<check::Correction>> corrections_of(Runners& runners,
                                                             const Function& function,
                                                             std::span<const check::Record> inputs,
                                                             std::span<const check::Reply> replies);

}  // namespace plumbline::shader
