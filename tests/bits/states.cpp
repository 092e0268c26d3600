// Puts the processor in each floating-point state, and checks what float_state() says of it. With
// the argument `flushed`, it checks instead that the program started with subnormals flushed.

#include <cfenv>
#include <cstdint>
#include <cstdio>
#include <plumbline/float_state.hpp>
#include <string_view>
#include <thread>

#if defined(__x86_64__) || defined(_M_X64)
#define BITS_X86
#include <xmmintrin.h>
#elif defined(_MSC_VER)
#include <float.h>
#endif

namespace {

using plumbline::FloatState;

bool is(const char* name, FloatState expected) {
  const FloatState found = plumbline::float_state();
  const bool flushes = expected.flush_to_zero || expected.denormals_are_zero;
  const bool right = found.directed_rounding == expected.directed_rounding &&
                     found.flush_to_zero == expected.flush_to_zero &&
                     found.denormals_are_zero == expected.denormals_are_zero &&
                     found.ok() != expected.directed_rounding && found.flushes() == flushes;
  std::printf("%s: %s\n", name, right ? "right" : "WRONG");
  return right;
}

void set_control_bits(unsigned bits) {
#ifdef BITS_X86
  _mm_setcsr(_mm_getcsr() | bits);
#elif defined(_MSC_VER)
  unsigned control = 0;
  _controlfp_s(&control, bits != 0 ? _DN_FLUSH : _DN_SAVE, _MCW_DN);
#else
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  asm volatile("msr fpcr, %0" : : "r"(control | bits));
#endif
}

/// On a thread of its own, which must leave this one's state alone.
bool is_with(const char* name, int rounding, unsigned control_bits, FloatState expected) {
  bool right = false;
  std::thread([&] {
    std::fesetround(rounding);
    set_control_bits(control_bits);
    right = is(name, expected);
  }).join();
  const FloatState own = plumbline::float_state();
  return right && own.ok() && !own.flushes();
}

bool flushing_is_seen() {
#ifdef BITS_X86
  constexpr unsigned ftz = 1U << 15;
  constexpr unsigned daz = 1U << 6;
  return is_with("FTZ", FE_TONEAREST, ftz, {false, true, false}) &&
         is_with("DAZ", FE_TONEAREST, daz, {false, false, true}) &&
         is_with("all three", FE_UPWARD, ftz | daz, {true, true, true});
#else
  constexpr unsigned fz = 1U << 24;
  return is_with("FZ", FE_TONEAREST, fz, {false, true, true}) &&
         is_with("all three", FE_UPWARD, fz, {true, true, true});
#endif
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1 && argv[1] == std::string_view("flushed")) {
    return is("linked with -ffast-math", {false, true, true}) ? 0 : 1;
  }

  const bool right =
      is("at the start", {}) && is_with("upward", FE_UPWARD, 0, {true, false, false}) &&
      is_with("downward", FE_DOWNWARD, 0, {true, false, false}) &&
      is_with("toward zero", FE_TOWARDZERO, 0, {true, false, false}) && flushing_is_seen();
  return right ? 0 : 1;
}
