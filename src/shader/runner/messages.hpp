// What the tool and the runner say to each other. C++17.
//
// The runner greets with four lines: the device's name, its driver, "gpu" or "cpu", and the SPIR-V
// capabilities that it has. It then answers each request with the output buffer. If anything
// fails, it says why on standard error and ends.
#pragma once

#include <cstdint>

namespace plumbline::shader {

inline constexpr int greeting_lines = 4;

/// The module's code follows, and then the input buffer.
struct Request {
  /// Any number that tells the modules apart.
  std::uint64_t module;

  /// 0 if this runner has been sent the module before.
  std::uint64_t code_bytes;

  std::uint64_t groups;
  std::uint64_t input_bytes, output_bytes;
};

}  // namespace plumbline::shader
