// The SIMD filter, which the commonest rounded calls try before the exact stages. Like the plain
// and wide stages, it answers only when its error bound allows. This file runs it for one call.
//
// Its code is written over `Pack`, a SIMD vector of doubles, and `Mask`, a truth value for each
// lane. A file named *_inl.hpp is compiled once for each instruction set, in the namespace
// PLUMBLINE_TARGET. So it has no include guard, and prelude.hpp has the includes that it needs.
//
//   Caller         A lane holds                           Runs on
//   a single call  the one input, with its axes rotated   AVX2 (found at run time) or NEON
//   ../batch       an input of its own                    AVX2, AVX-512 or NEON, by Highway
//
//   axis_lanes_inl.hpp               Pack and its operations, for a single call
//   error_rules.hpp, numbers_inl.hpp numbers with an error bound
//   stage_inl.hpp                    signs and rounded quotients of those numbers
//   kernels_inl.hpp                  the kernels that the batch shares; they branch on no one lane
//   the other files                  kernels for single calls alone, which may branch
//
// A product's rounding error comes from a fused multiply-add. A processor without one goes straight
// to the exact stages, with the same results at up to several times the cost.
#pragma once

#include "math/compiler.hpp"
#include "math/exact/stages.hpp"
#include "math/simd/prelude.hpp"

#if defined(PLUMBLINE_SIMD) && defined(__x86_64__)
#define PLUMBLINE_SIMD_X86
#include <immintrin.h>
#elif defined(PLUMBLINE_SIMD)
#include <arm_neon.h>
#endif

namespace plumbline::simd {

template <class Kernel, class T, class Result, class... Inputs>
PLUMBLINE_NOINLINE void write_exact_result(Result& result, const Inputs&... inputs) {
  result = exact::staged<Kernel, T>(inputs...).result;
}

/// By value, so that the points can stay in their registers until it is called.
template <class Kernel, class T, class... Points>
PLUMBLINE_NOINLINE auto exact_result(Points... points) noexcept {
  return exact::staged<Kernel, T>(points...).result;
}

inline bool is_available() {
#ifdef PLUMBLINE_SIMD_X86
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#elif defined(PLUMBLINE_SIMD)
  return true;
#else
  return false;
#endif
}

}  // namespace plumbline::simd

// clang-format off
// The functions between these two are compiled for the SIMD filter's instruction set.
#if defined(PLUMBLINE_SIMD_X86) && defined(__clang__)
#define PLUMBLINE_BEGIN_SIMD \
  PLUMBLINE_PRAGMA(clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function))
#define PLUMBLINE_END_SIMD PLUMBLINE_PRAGMA(clang attribute pop)
#elif defined(PLUMBLINE_SIMD_X86)
#define PLUMBLINE_BEGIN_SIMD \
  PLUMBLINE_PRAGMA(GCC push_options) PLUMBLINE_PRAGMA(GCC target("avx2,fma"))
#define PLUMBLINE_END_SIMD PLUMBLINE_PRAGMA(GCC pop_options)
#else
#define PLUMBLINE_BEGIN_SIMD
#define PLUMBLINE_END_SIMD
#endif

#ifdef PLUMBLINE_SIMD
PLUMBLINE_BEGIN_SIMD
#define PLUMBLINE_TARGET single
#include "math/simd/axis_lanes_inl.hpp"
#include "math/simd/kernels_inl.hpp"
#include "math/simd/closest_point_inl.hpp"
#include "math/simd/rings_inl.hpp"
#include "math/simd/single_inl.hpp"
#undef PLUMBLINE_TARGET
PLUMBLINE_END_SIMD
#endif
// clang-format on

namespace plumbline::simd {

/// The kernel's result, from the cheapest stage that is sure of it. With a second `return`, g++
/// would copy it a field at a time, and then stall on loading it whole.
template <class Kernel, class T, class... Inputs>
PLUMBLINE_ALWAYS_INLINE inline auto answer(const Inputs&... inputs) {
  decltype(exact::staged<Kernel, T>(inputs...).result) result;
#ifdef PLUMBLINE_SIMD
  if (is_available()) [[likely]] {
    single::answer<Kernel, T>(result, inputs...);
  } else {
    write_exact_result<Kernel, T>(result, inputs...);
  }
#else
  write_exact_result<Kernel, T>(result, inputs...);
#endif
  return result;
}

template <class T>
PLUMBLINE_ALWAYS_INLINE inline bool segment_test(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
#ifdef PLUMBLINE_SIMD
  if (is_available()) [[likely]] {
    return single::segment_test(p1, p2, q1, q2);
  }
#endif
  return exact_result<kernels::SegmentTest2d, T>(p1, p2, q1, q2);
}

}  // namespace plumbline::simd
