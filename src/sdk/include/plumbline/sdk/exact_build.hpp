// Private: how a subject's exact build meets the runtime that it is linked with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>

namespace plumbline::sdk {

/// The pieces of code that belong to one function. Each takes the record of a case, and an `ensure`
/// takes the record of the reply after it. The first two give the function's outputs. The others
/// give one number of the case's type, which is above zero where the condition fails.
enum Part : std::uint32_t { function_part, reference_part, assume_part, first_ensure_part };

/// Ends the name of the float version of an integer function that `check` has made.
inline constexpr const char* float_suffix = "_float";

/// The standard library's types stay out of this, since the exact build may use another one.
struct ExactBuildHost {
  const char* greeting;
  std::FILE* requests;
  std::FILE* replies;

  /// Gives the frame of the reply, which lasts until the next call, and sets `size` to its length.
  /// That is 0 if the record cannot be read.
  const char* (*call)(void* server, std::uint32_t place, std::uint32_t part, const char* record,
                      std::size_t* size);
  void* server;
};

}  // namespace plumbline::sdk

/// Answers until the requests end, and returns the exit status.
extern "C" int plumbline_serve_exact_build(const plumbline::sdk::ExactBuildHost* host);
