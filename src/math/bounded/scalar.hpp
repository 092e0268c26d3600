// The single calls of the bounded operations on rotations, and of ray_sphere_3d. bounds.hpp derives
// their errors.
//
// Ordinary input, whose squared lengths are within 2^-80 to 2^80, pays for one range test and the
// formula, in double or in a double-double. Each formula hands other input to its `Fallback`. That
// finds the kind, and either scales by powers of two and comes back, or asks the exact stages.
//
// The formulas are in the *_inl.hpp files of this folder, written over `Pack` as simd/single.hpp
// describes, so that the batch calls share them. Here a Pack is one double, and they are compiled
// twice: in `scalar` for any processor, and in `fused` for one with a fused multiply-add, where a
// product's error takes one step and not seventeen.
#pragma once

#include <cmath>
#include <plumbline/bounds.hpp>
#include <plumbline/quaternion.hpp>
#include <plumbline/rays.hpp>
#include <plumbline/transform.hpp>

#include "math/bounded/series.hpp"
#include "math/convert.hpp"
#include "math/exact/arrays.hpp"
#include "math/kernels/common.hpp"
#include "math/simd/single.hpp"

namespace plumbline::simd::scalar {

inline double mul_add(double a, double b, double c) { return a * b + c; }
inline double product_error(double a, double b) { return exact::two_product(a, b).low; }

}  // namespace plumbline::simd::scalar

#define PLUMBLINE_TARGET scalar
#include "math/bounded/scalar_inl.hpp"
#undef PLUMBLINE_TARGET

#ifdef PLUMBLINE_SIMD_X86
PLUMBLINE_BEGIN_SIMD
namespace plumbline::simd::fused {

// Not by std::fma: where that is not inlined, MinGW's rounds more than once.
inline double mul_add(double a, double b, double c) {
#ifdef __MINGW32__
  return _mm_cvtsd_f64(_mm_fmadd_sd(_mm_set_sd(a), _mm_set_sd(b), _mm_set_sd(c)));
#else
  return __builtin_fma(a, b, c);
#endif
}

inline double product_error(double a, double b) { return mul_add(a, b, -(a * b)); }

}  // namespace plumbline::simd::fused

#define PLUMBLINE_TARGET fused
#include "math/bounded/scalar_inl.hpp"
#undef PLUMBLINE_TARGET
PLUMBLINE_END_SIMD

/// Makes a call, such as f<T>(x), in the faster of the two namespaces.
#define PLUMBLINE_FASTEST(...) \
  (simd::is_available() ? simd::fused::__VA_ARGS__ : simd::scalar::__VA_ARGS__)
#else
#define PLUMBLINE_FASTEST(...) simd::scalar::__VA_ARGS__
#endif
