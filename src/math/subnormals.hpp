// Keeps results right on a thread that flushes subnormals to zero (FTZ, DAZ), as engines often do.
//
// No usual path depends on subnormals: its range test rules them out, or its error bound allows for
// their loss. Code that does depend on them runs in with_subnormals. That is for rare input, and
// for calls over whole lists, beside which a change of the mode costs little.
#pragma once

#include <limits>

#include "math/compiler.hpp"
#include "math/exact/floating.hpp"

namespace plumbline {

/// Turns flushing off if it is on, calls `call(context)`, and restores the mode.
void call_with_subnormals(void (*call)(const void*), const void* context);

/// function(arguments...), computed with subnormals. A compiler may move arithmetic past a change
/// of the mode, but not out of a call that it cannot see.
///
/// Out of line and by value, so that a caller's arguments can stay in their registers.
template <class Function, class... Arguments>
PLUMBLINE_NOINLINE auto with_subnormals(Function function, Arguments... arguments) {
  decltype(function(arguments...)) result{};
  const auto compute = [&] { result = function(arguments...); };
  using Compute = decltype(compute);
  call_with_subnormals([](const void* context) { (*static_cast<Compute*>(context))(); }, &compute);
  return result;
}

/// Whether a size is so small that flushing could matter to a bound in ulps of it, or of a
/// difference of such numbers. From 2^(3 digits) least normal numbers on, it cannot. Zero is exact.
template <class T>
bool is_near_subnormal(T size) {
  using Limits = std::numeric_limits<T>;
  constexpr auto limit = static_cast<T>(Limits::min() * exact::power_of_two(3 * Limits::digits));
  return exact::magnitude_bits(size) - 1 < exact::magnitude_bits(limit) - 1;
}

}  // namespace plumbline
