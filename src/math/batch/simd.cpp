#include "math/batch/simd.hpp"

#ifdef PLUMBLINE_HIGHWAY
#include <hwy/targets.h>
#endif

namespace plumbline::batch {
namespace {

constexpr std::array every_simd{Simd::none, Simd::avx2, Simd::avx512, Simd::neon};

thread_local const ForcedSimd* forced = nullptr;

bool can_run(Simd simd) {
#ifdef PLUMBLINE_HIGHWAY
  constexpr std::array<std::int64_t, 4> targets{0, HWY_AVX2, HWY_AVX3, HWY_NEON};
  if ((hwy::SupportedTargets() & HWY_TARGETS & targets[static_cast<std::size_t>(simd)]) != 0) {
    return true;
  }
#endif
  return simd == Simd::none;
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
