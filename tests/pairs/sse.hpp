// Pairs in SSE intrinsics. Other processors go without them.
#pragma once

#include "vectors.hpp"

#ifdef __SSE2__
#include <emmintrin.h>

namespace pairs {

inline __m128 load(Vec3 v) { return _mm_set_ps(0, v.z, v.y, v.x); }

/// In every lane.
inline __m128 dot4(__m128 a, __m128 b) {
  const __m128 products = _mm_mul_ps(a, b);
  const __m128 halves = _mm_add_ps(products, _mm_shuffle_ps(products, products, 0b10'11'00'01));
  return _mm_add_ps(halves, _mm_shuffle_ps(halves, halves, 0b01'00'11'10));
}

inline __m128 yzx(__m128 v) { return _mm_shuffle_ps(v, v, 0b11'00'10'01); }

/// As a matrix of distances is often computed: from squared norms and dot products.
inline float nearest_fragile(Vec3 p, const Cloud& points) {
  const __m128 from = load(p);
  const __m128 own = dot4(from, from);
  __m128 least = _mm_set1_ps(1e30f);
  for (const Vec3 other : points) {
    const __m128 to = load(other);
    const __m128 norms = _mm_add_ps(own, dot4(to, to));
    const __m128 shared = _mm_mul_ps(_mm_set1_ps(2), dot4(from, to));
    const __m128 squared = _mm_sub_ps(norms, shared);  // blame nearest: rounding
    least = _mm_min_ps(least, squared);
  }
  return _mm_cvtss_f32(_mm_sqrt_ps(_mm_max_ps(least, _mm_setzero_ps())));
}

inline float nearest_sound(Vec3 p, const Cloud& points) {
  const __m128 from = load(p);
  __m128 least = _mm_set1_ps(1e30f);
  for (const Vec3 other : points) {
    const __m128 apart = _mm_sub_ps(load(other), from);
    least = _mm_min_ps(least, dot4(apart, apart));
  }
  return _mm_cvtss_f32(_mm_sqrt_ps(least));
}

/// The size of a torque, by Lagrange's identity.
inline float torque_fragile(Vec3 arm, Vec3 force) {
  const __m128 r = load(arm);
  const __m128 f = load(force);
  const __m128 along = dot4(r, f);
  const __m128 whole = _mm_mul_ps(dot4(r, r), dot4(f, f));
  const __m128 squared = _mm_sub_ps(whole, _mm_mul_ps(along, along));  // blame torque: rounding
  return _mm_cvtss_f32(_mm_sqrt_ps(_mm_andnot_ps(_mm_set1_ps(-0.0f), squared)));
}

inline float torque_sound(Vec3 arm, Vec3 force) {
  const __m128 r = load(arm);
  const __m128 f = load(force);
  const __m128 turning = _mm_sub_ps(_mm_mul_ps(r, yzx(f)), _mm_mul_ps(yzx(r), f));
  return _mm_cvtss_f32(_mm_sqrt_ps(dot4(turning, turning)));
}

inline void bind_sse(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(nearest)) {
    mine.check(name, f, point("p"), list(point("points"))).assume([](Vec3, const Cloud& points) {
      return has_points(points);
    });
  }
  for (const auto& [name, f] : PAIR(torque)) {
    mine.check(name, f, offset("arm"), direction("force"));
  }
}

}  // namespace pairs
#endif
