// The single calls' formulas, in `scalar` for any processor, and in `fused` for one with the quick
// stage's instructions. A product's error is one step there, and seventeen elsewhere.
#pragma once

#include <cmath>
#include <plumbline/bounds.hpp>
#include <plumbline/quaternion.hpp>
#include <plumbline/rays.hpp>
#include <plumbline/transform.hpp>

#include "math/bounded/series.hpp"
#include "math/kernels/common.hpp"
#include "math/quick/single.hpp"
#include "math/rotation.hpp"

namespace plumbline::quick::scalar {

inline double mul_add(double a, double b, double c) { return a * b + c; }
inline double product_error(double a, double b) { return exact::two_product(a, b).low; }

}  // namespace plumbline::quick::scalar

#define PLUMBLINE_LANES scalar
#include "math/bounded/scalar_inl.hpp"
#undef PLUMBLINE_LANES

#ifdef PLUMBLINE_QUICK_X86
PLUMBLINE_BEGIN_QUICK
namespace plumbline::quick::fused {

// Not by std::fma: where that is not inlined, MinGW's rounds more than once.
inline double mul_add(double a, double b, double c) {
#ifdef __MINGW32__
  return _mm_cvtsd_f64(_mm_fmadd_sd(_mm_set_sd(a), _mm_set_sd(b), _mm_set_sd(c)));
#else
  return __builtin_fma(a, b, c);
#endif
}

inline double product_error(double a, double b) { return mul_add(a, b, -(a * b)); }

}  // namespace plumbline::quick::fused

#define PLUMBLINE_LANES fused
#include "math/bounded/scalar_inl.hpp"
#undef PLUMBLINE_LANES
PLUMBLINE_END_QUICK

/// Makes a call, such as f<T>(x), in the faster of the two namespaces.
#define PLUMBLINE_FASTEST(...) \
  (quick::is_available() ? quick::fused::__VA_ARGS__ : quick::scalar::__VA_ARGS__)
#else
#define PLUMBLINE_FASTEST(...) quick::scalar::__VA_ARGS__
#endif
