// The SIMD filter for quadratic equations. Each function says whether it has found the result.
// It takes numbers that are zero or within 2^-27 to 2^27, or 2^-186 to 2^186 for quadratic_roots.
#pragma once

#include <limits>
#include <plumbline/quadrics.hpp>

#include "math/kernels/quadrics.hpp"
#include "math/simd/single.hpp"

// clang-format off
#ifdef PLUMBLINE_SIMD
PLUMBLINE_BEGIN_SIMD
#define PLUMBLINE_TARGET single
#include "math/simd/quadrics_inl.hpp"
#undef PLUMBLINE_TARGET
PLUMBLINE_END_SIMD
#endif
// clang-format on

namespace plumbline::simd {

#ifdef PLUMBLINE_SIMD
template <class T>
bool find(Roots<T>& roots, T a, T b, T c) {
  namespace filter = single::quadrics;
  return is_available() && filter::attempt<filter::QuadraticRoots, T>(roots, a, b, c);
}

/// For radii that are not negative.
template <class T>
bool find(CirclePoints<T>& points, Vec2<T> center1, T radius1, Vec2<T> center2, T radius2) {
  namespace filter = single::quadrics;
  return is_available() &&
         filter::attempt<filter::CirclePoints, T>(points, center1, radius1, center2, radius2);
}

/// For a line that meets a Ball, which takes four inputs, or a Tube.
template <class... Inputs>
bool find(kernels::quadrics::RoundHit& hit, double sense, const Inputs&... inputs) {
  namespace filter = single::quadrics;
  using Surface = std::conditional_t<sizeof...(Inputs) == 4, filter::Ball, filter::Tube>;
  return is_available() && filter::attempt<filter::HitOn<Surface>, double>(hit, sense, inputs...);
}
#else
template <class... Arguments>
bool find(Arguments&&... /*arguments*/) {
  return false;
}
#endif

}  // namespace plumbline::simd
