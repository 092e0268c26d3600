// Makes a module log its calls of built-ins, and take other values for them.
#pragma once

#include <optional>

#include "shader/glslang.hpp"

namespace plumbline::shader {

/// Passes the result of each call of a built-in through the harness's plb_trace, which logs it and
/// may replace it. Empty if there is no such call.
std::optional<Spirv> with_traced_built_ins(const Spirv& module);

/// The bytes of the code that a call is logged with.
struct CallCode {
  std::uint8_t built_in, width, bytes, unused;
};

}  // namespace plumbline::shader
