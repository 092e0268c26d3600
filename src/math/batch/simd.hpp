// The instruction sets that the batch calls run on. Only those with a fused multiply-add are used:
// the quick stage takes a product's rounding error from it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#ifdef PLUMBLINE_HIGHWAY
// Only Highway's headers are used, and its assertions would call its library.
#define HWY_IS_DEBUG_BUILD 0

// The SVE vectors have no size, so they cannot be members of a struct.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

// Every aarch64 has NEON. This keeps Highway from compiling it under g++ with the attribute
// "+crypto", with which no std::array could construct a vector.
#if defined(__aarch64__) && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

/// Whether the code of the Highway target now being compiled is wanted.
#define PLUMBLINE_WANTED_TARGET \
  ((HWY_TARGET & (HWY_AVX2 | HWY_AVX3 | HWY_NEON)) != 0 && HWY_NATIVE_FMA && HWY_HAVE_FLOAT64)

/// The address of `function` in plumbline::quick::HWY_NAMESPACE for the chosen set, or null.
#define PLUMBLINE_SIMD_VERSION(Pointer, function)                                                \
  [] {                                                                                           \
    using namespace plumbline::quick;                                                            \
    const std::array<Pointer, 4> versions{nullptr, HWY_CHOOSE_AVX2(function),                    \
                                          HWY_CHOOSE_AVX3(function), HWY_CHOOSE_NEON(function)}; \
    return versions[static_cast<std::size_t>(plumbline::batch::chosen_simd())];                  \
  }()
#else
#define PLUMBLINE_SIMD_VERSION(Pointer, function) static_cast<Pointer>(nullptr)
#endif

namespace plumbline::batch {

enum class Simd : std::uint8_t { none, avx2, avx512, neon };

std::string_view name_of(Simd simd);

/// Those that were compiled and that this processor has, `none` first and the best last.
std::vector<Simd> runnable_simd();

/// The best that can run, unless a ForcedSimd lives on this thread.
Simd chosen_simd() noexcept;

/// Lets the suite check each set in turn, on several threads at once. `simd` must be runnable.
class ForcedSimd {
 public:
  explicit ForcedSimd(Simd simd) noexcept;
  ForcedSimd(const ForcedSimd&) = delete;
  ForcedSimd& operator=(const ForcedSimd&) = delete;
  ~ForcedSimd();

 private:
  friend Simd chosen_simd() noexcept;

  Simd simd_;
  const ForcedSimd* outer_;
};

}  // namespace plumbline::batch
