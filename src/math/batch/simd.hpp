// Chooses the instruction set of the batch calls. Only those with a fused multiply-add are used,
// since the SIMD filter takes a product's rounding error from it.
//
// Highway compiles each other source of this folder once for each set. Every call fills whole SIMD
// vectors, and gives the remainder, and each lane that is in doubt, to the single call.
//
//   geometry.cpp        segments, lines and planes: the SIMD filter's kernels, run by loop_inl.hpp
//   rays_rotations.cpp  tests for a sure miss, and the formulas of ../bounded, run by
//   blocks_inl.hpp meshes.cpp          point transforms, and skinning
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "math/compiler.hpp"

#ifdef PLUMBLINE_BATCH_VECTORS
// Only Highway's headers are used, and its assertions would call its library.
#define HWY_IS_DEBUG_BUILD 0

// The bits below HWY_AVX3 are its successors, which under -march=native would take its place. The
// SVE vectors have no size, so they cannot be members of a struct.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | (HWY_AVX3 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

// PLUMBLINE_WANTED_TARGET says whether the code of the Highway target now being compiled is wanted,
// and PLUMBLINE_VERSIONS lists a function's addresses in the order of Simd.
#ifdef __aarch64__
// Every aarch64 has NEON, so it is the static target, whatever a version of Highway calls that.
// This keeps g++ from compiling it with the attribute "+crypto", with which no std::array could
// construct a vector.
#ifndef TOOLCHAIN_MISS_SYS_AUXV_H
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
#define PLUMBLINE_WANTED_TARGET (HWY_TARGET == HWY_STATIC_TARGET)
#define PLUMBLINE_VERSIONS(function) nullptr, nullptr, nullptr, &HWY_STATIC_DISPATCH(function)
#else
#define PLUMBLINE_WANTED_TARGET ((HWY_TARGET & (HWY_AVX2 | HWY_AVX3)) != 0)
#define PLUMBLINE_VERSIONS(function) \
  nullptr, HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function), nullptr
#endif

/// The address of `function` in plumbline::simd::HWY_NAMESPACE for the chosen set, or null.
#define PLUMBLINE_SIMD_VERSION(Pointer, function)                               \
  [] {                                                                          \
    using namespace plumbline::simd;                                            \
    const std::array<Pointer, 4> versions{PLUMBLINE_VERSIONS(function)};        \
    return versions[static_cast<std::size_t>(plumbline::batch::chosen_simd())]; \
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
