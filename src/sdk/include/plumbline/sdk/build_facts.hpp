// Private: what the greeting says of how the subject was compiled.
//
// Fast math and fused multiply-adds are those of the file with the binding, which should therefore
// get the engine's own flags. Flushing to zero is that of the running program.
#pragma once

#include <cfloat>
#include <plumbline/sdk/case_line.hpp>
#include <plumbline/sdk/platform.hpp>
#include <string>

namespace plumbline::sdk {

/// The product is 1 - 2^-60, which only a fused operation tells from 1. No macro says whether the
/// compiler contracts, so this asks the compiled code.
inline bool fuses_multiply_add() {
  volatile double above = 1 + 0x1p-30;
  volatile double below = 1 - 0x1p-30;
  volatile double one = 1;
  volatile double residue = above * below - one;
  return residue != 0;
}

inline bool flushes_to_zero() {
  volatile float least_normal = FLT_MIN;
  volatile float half = least_normal / 2;
  return half == 0;
}

inline std::string build_facts() {
  return "{\"compiler\":" + json_string(compiler_name()) +
         ",\"fast_math\":" + member_text(has_fast_math) +
         ",\"fused_multiply_add\":" + member_text(fuses_multiply_add()) +
         ",\"flush_to_zero\":" + member_text(flushes_to_zero()) + "}";
}

}  // namespace plumbline::sdk
