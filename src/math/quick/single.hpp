// The quick stage for a single call, in front of the exact stages. It needs vectors with a fused
// multiply-add. On x86 it is compiled for AVX2, and runs if the processor has that.
#pragma once

#include "math/compiler.hpp"
#include "math/exact/stages.hpp"
#include "math/quick/prelude.hpp"

#if defined(PLUMBLINE_QUICK) && defined(__x86_64__)
#define PLUMBLINE_QUICK_X86
#include <immintrin.h>
#elif defined(PLUMBLINE_QUICK)
#include <arm_neon.h>
#endif

namespace plumbline::quick {

template <class Kernel, class T, class Result, class... Inputs>
PLUMBLINE_NOINLINE void by_exact_stages(Result& result, const Inputs&... inputs) {
  result = exact::staged<Kernel, T>(inputs...).result;
}

/// By value, so that the points can stay in their registers until it is called.
template <class Kernel, class T, class... Points>
PLUMBLINE_NOINLINE auto test_by_exact_stages(Points... points) noexcept {
  return exact::staged<Kernel, T>(points...).result;
}

inline bool is_available() {
#ifdef PLUMBLINE_QUICK_X86
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#elif defined(PLUMBLINE_QUICK)
  return true;
#else
  return false;
#endif
}

}  // namespace plumbline::quick

// clang-format off
// The functions between these two are compiled for the quick stage's instruction set.
#if defined(PLUMBLINE_QUICK_X86) && defined(__clang__)
#define PLUMBLINE_BEGIN_QUICK \
  PLUMBLINE_PRAGMA(clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function))
#define PLUMBLINE_END_QUICK PLUMBLINE_PRAGMA(clang attribute pop)
#elif defined(PLUMBLINE_QUICK_X86)
#define PLUMBLINE_BEGIN_QUICK \
  PLUMBLINE_PRAGMA(GCC push_options) PLUMBLINE_PRAGMA(GCC target("avx2,fma"))
#define PLUMBLINE_END_QUICK PLUMBLINE_PRAGMA(GCC pop_options)
#else
#define PLUMBLINE_BEGIN_QUICK
#define PLUMBLINE_END_QUICK
#endif

#ifdef PLUMBLINE_QUICK
PLUMBLINE_BEGIN_QUICK
#define PLUMBLINE_LANES single
#include "math/quick/axis_lanes_inl.hpp"
#include "math/quick/kernels_inl.hpp"
#include "math/quick/feet_inl.hpp"
#include "math/quick/rings_inl.hpp"
#include "math/quick/single_inl.hpp"
#undef PLUMBLINE_LANES
PLUMBLINE_END_QUICK
#endif
// clang-format on

namespace plumbline::quick {

/// The kernel's result, from the cheapest stage that is sure of it. With a second `return`, g++
/// would copy it a field at a time, and then stall on loading it whole.
template <class Kernel, class T, class... Inputs>
PLUMBLINE_ALWAYS_INLINE inline auto answer(const Inputs&... inputs) {
  decltype(exact::staged<Kernel, T>(inputs...).result) result;
#ifdef PLUMBLINE_QUICK
  if (is_available()) [[likely]] {
    single::answer<Kernel, T>(result, inputs...);
  } else {
    by_exact_stages<Kernel, T>(result, inputs...);
  }
#else
  by_exact_stages<Kernel, T>(result, inputs...);
#endif
  return result;
}

template <class T>
PLUMBLINE_ALWAYS_INLINE inline bool segment_test(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
#ifdef PLUMBLINE_QUICK
  if (is_available()) [[likely]] {
    return single::segment_test(p1, p2, q1, q2);
  }
#endif
  return test_by_exact_stages<kernels::SegmentTest2d, T>(p1, p2, q1, q2);
}

}  // namespace plumbline::quick
