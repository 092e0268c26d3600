// Reads the processor's floating-point state, and turns flushing off for with_subnormals.

#include <plumbline/float_state.hpp>

#include "math/exact/floating.hpp"
#include "math/subnormals.hpp"

#if !defined(PLUMBLINE_PORTABLE) && \
    (defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC)))
#define PLUMBLINE_MXCSR
#include <xmmintrin.h>
#elif defined(PLUMBLINE_GNU) && defined(__aarch64__)
#define PLUMBLINE_FPCR
#else
#include <cfenv>
#endif

namespace plumbline {
namespace {

// Each way has a SavedMode, turn_flushing_off, which says whether it was on, and `restore`.

#if defined(PLUMBLINE_MXCSR) || defined(PLUMBLINE_FPCR)
#ifdef PLUMBLINE_MXCSR
using SavedMode = unsigned;
constexpr SavedMode flush_bits = 1U << 15 | 1U << 6;  // FTZ and DAZ.

SavedMode control() { return _mm_getcsr(); }
void set_control(SavedMode bits) { _mm_setcsr(bits); }
#else
using SavedMode = std::uint64_t;
constexpr SavedMode flush_bits = 1U << 24 | 1U;  // FZ, and FIZ of Armv8.7.

SavedMode control() {
  SavedMode bits = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}

void set_control(SavedMode bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#endif

bool turn_flushing_off(SavedMode& saved) {
  const SavedMode bits = control();
  saved = bits & flush_bits;
  if (saved != 0) {
    set_control(bits & ~flush_bits);
  }
  return saved != 0;
}

/// The flags of exceptions that were raised meanwhile stay.
void restore(const SavedMode& saved) { set_control(control() | saved); }
#else
using SavedMode = std::fenv_t;

bool turn_flushing_off(SavedMode& saved) {
  return float_state().flushes() && std::fegetenv(&saved) == 0 && std::fesetenv(FE_DFL_ENV) == 0;
}

void restore(const SavedMode& saved) { std::fesetenv(&saved); }
#endif

/// Restores the mode in a destructor, since polytope_corners may throw std::bad_alloc.
class SubnormalsKept {
 public:
  SubnormalsKept() = default;
  SubnormalsKept(const SubnormalsKept&) = delete;
  SubnormalsKept& operator=(const SubnormalsKept&) = delete;

  ~SubnormalsKept() {
    if (changed_) {
      restore(saved_);
    }
  }

 private:
  SavedMode saved_{};
  bool changed_ = turn_flushing_off(saved_);
};

}  // namespace

void call_with_subnormals(void (*call)(const void*), const void* context) {
  // Volatile, so that the call stays hidden from link-time optimisation too.
  void (*const volatile hidden)(const void*) = call;
  const SubnormalsKept kept;
  hidden(context);
}

FloatState float_state() noexcept {
  using Limits = std::numeric_limits<double>;

  // Volatile, since a compiler would work these out in the default state.
  const volatile double one = 1;
  const volatile double least_normal = Limits::min();
  const volatile double subnormal = Limits::denorm_min();

  // Bits are tested, since a comparison would itself read a subnormal as zero. They are volatile,
  // or clang 23 would turn the test back into that comparison.
  const auto is_zero = [](double x) {
    const volatile std::uint64_t bits = exact::magnitude_bits(x);
    return bits == 0;
  };

  return {.directed_rounding = one + exact::roundoff != 1 || one + 1.5 * exact::roundoff == 1,
          .flush_to_zero = is_zero(least_normal / 3),
          .denormals_are_zero = is_zero(subnormal * 0x1p100)};
}

}  // namespace plumbline
