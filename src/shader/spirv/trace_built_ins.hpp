// A pass that makes a module log its calls of built-ins, and accept other values for their results.
#pragma once

#include <optional>

#include "shader/spirv/module.hpp"

namespace plumbline::shader {

/// Passes the result of each call of a built-in through the harness's plb_trace, which logs it and
/// may replace it. Empty if there is no such call.
std::optional<Spirv> with_traced_built_ins(const Spirv& module);

/// The four bytes that identify a call in the log. `bytes` is the size of one component.
struct CallCode {
  std::uint8_t built_in, width, bytes, unused;
};

}  // namespace plumbline::shader
