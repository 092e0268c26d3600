// The few things that we read from a compiled module, or change in it.
#pragma once

#include <optional>

#include "shader/glslang.hpp"

namespace plumbline::shader {

/// By their numbers in SPIR-V.
std::vector<std::uint32_t> capabilities_of(const Spirv& module);

/// Global variables with no initialiser start at zero, as a uniform that nobody has set does.
Spirv with_zeroed_globals(const Spirv& module);

/// Passes the result of each call of a built-in through the harness's plb_trace, which logs it and
/// may replace it. Empty if there is no such call.
std::optional<Spirv> with_traced_built_ins(const Spirv& module);

/// The code that such a call is logged with has these three, a byte each.
struct CallCode {
  std::uint8_t built_in, width, bytes, unused;
};

}  // namespace plumbline::shader
