// A check of the floating-point state that the guarantees of this library depend on.
#pragma once

namespace plumbline {

/// Each member is false in the state that a program starts in, unless something has changed it.
struct FloatState {
  /// Rounding is not to nearest, as after std::fesetround.
  bool directed_rounding;

  /// Subnormal results become zero (FTZ). Linking with -ffast-math or -Ofast sets this and the
  /// next, also in a shared library that the program loads. Audio and game engines often do.
  bool flush_to_zero;

  /// Subnormal operands are read as zero (DAZ).
  bool denormals_are_zero;

  /// Whether the guarantees hold. If the thread flushes, they leave out the subnormals themselves,
  /// as <plumbline/math.hpp> says.
  [[nodiscard]] constexpr bool ok() const noexcept { return !directed_rounding; }

  /// Whether subnormals are lost, in either way.
  [[nodiscard]] constexpr bool flushes() const noexcept {
    return flush_to_zero || denormals_are_zero;
  }
};

/// The calling thread's state at this moment. It is found by doing arithmetic inside the library,
/// so the caller's compiler flags cannot hide it. No other function checks the rounding.
/// Call it at start-up, and on threads that an engine makes.
///
/// It cannot see traps (feenableexcept). They should be off as well: a fast stage may overflow or
/// divide by zero, and then discard the result. Degenerate input sets none off in the segment,
/// three-plane and closest-point calls, unless the input or the result is huge. Skinning sets them
/// off on a bad or collapsed vertex.
[[nodiscard]] FloatState float_state() noexcept;

}  // namespace plumbline
