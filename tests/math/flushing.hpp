// Turns on the processor's flushing of subnormals, as a physics or audio engine does.
#pragma once

#include <array>
#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace plumbline::testing {

#ifdef __x86_64__
/// FTZ with DAZ, and each alone.
inline constexpr std::array<unsigned, 3> flush_modes{0x8040, 0x8000, 0x0040};

inline unsigned control_bits() { return _mm_getcsr() & ~0x3fU; }
inline void set_control_bits(unsigned bits) { _mm_setcsr(bits); }
#else
/// FZ, which does both.
inline constexpr std::array<unsigned, 1> flush_modes{1U << 24};

inline unsigned control_bits() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return static_cast<unsigned>(bits);
}

inline void set_control_bits(unsigned bits) {
  asm volatile("msr fpcr, %0" : : "r"(std::uint64_t{bits}));
}
#endif

class Flushing {
 public:
  explicit Flushing(unsigned mode) : mode_(mode) { set_control_bits(before_ | mode_); }
  Flushing(const Flushing&) = delete;
  Flushing& operator=(const Flushing&) = delete;
  ~Flushing() { set_control_bits(before_); }

  [[nodiscard]] bool is_still_on() const { return control_bits() == (before_ | mode_); }

 private:
  unsigned before_ = control_bits();
  unsigned mode_;
};

}  // namespace plumbline::testing
