#include "math/batch/simd.hpp"

#ifdef PLUMBLINE_BATCH_VECTORS
#include <hwy/detect_targets.h>
#endif

namespace plumbline::batch {
namespace {

constexpr std::array every_simd{Simd::none, Simd::avx2, Simd::avx512, Simd::neon};

thread_local const ForcedSimd* forced = nullptr;

/// The compiler's test of the processor, since Highway's own is in a shared library that every
/// user would then have to link.
bool can_run(Simd simd) {
#if defined(PLUMBLINE_BATCH_VECTORS) && HWY_ARCH_X86
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512cd");
  return simd == Simd::none || (simd == Simd::avx2 && avx2 && (HWY_TARGETS & HWY_AVX2) != 0) ||
         (simd == Simd::avx512 && avx2 && avx512 && (HWY_TARGETS & HWY_AVX3) != 0);
#elif defined(PLUMBLINE_BATCH_VECTORS) && defined(__aarch64__)
  return simd == Simd::none || simd == Simd::neon;
#else
  return simd == Simd::none;
#endif
}

Simd best_simd() {
  Simd best = Simd::none;
  for (const Simd simd : every_simd) {
    best = can_run(simd) ? simd : best;
  }
  return best;
}

}  // namespace

std::string_view name_of(Simd simd) {
  constexpr std::array names{"none", "avx2", "avx512", "neon"};
  return names[static_cast<std::size_t>(simd)];
}

std::vector<Simd> runnable_simd() {
  std::vector<Simd> runnable(every_simd.begin(), every_simd.end());
  std::erase_if(runnable, [](Simd simd) { return !can_run(simd); });
  return runnable;
}

Simd chosen_simd() noexcept {
  static const Simd best = best_simd();
  return forced != nullptr ? forced->simd_ : best;
}

ForcedSimd::ForcedSimd(Simd simd) noexcept : simd_(simd), outer_(forced) { forced = this; }

ForcedSimd::~ForcedSimd() { forced = outer_; }

}  // namespace plumbline::batch
