// The SIMD filter for one ray against a triangle or a box. Each kernel first asks whether the ray
// surely misses. These are the cheapest forms. Those of kernels/rays.hpp have more products and
// branch on each sign, so as to give structural zeros at a corner or on a face.
#pragma once

#include <limits>
#include <plumbline/rays.hpp>

#include "math/kernels/rays.hpp"
#include "math/simd/single.hpp"

#ifdef PLUMBLINE_SIMD
PLUMBLINE_BEGIN_SIMD
#define PLUMBLINE_TARGET single
#include "math/simd/misses_inl.hpp"
#undef PLUMBLINE_TARGET

namespace plumbline::simd::single {

template <>
struct Filter<kernels::RayTriangle3d> {
  template <class T>
  static Answer<3> run(const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& a,
                       const Vec3<Pack>& b, const Vec3<Pack>& c) {
    if (any(misses_triangle(o, d, a, b, c))) {
      return {kind_pack(Kind::none), {}, everywhere()};
    }

    Stage<T, 3> stage(false, o, d, a, b, c);
    auto terms = triangle_terms(stage.lift(d), stage.lift(a) - stage.lift(o),
                                stage.lift(b) - stage.lift(a), stage.lift(c) - stage.lift(a));
    auto slope = stage.divisor(terms.slope);
    const Pack facing = with_sign_of(splat(1), terms.slope.high);
    const Pack third = stage.sign(terms.slope - (terms.u + terms.v));
    const Pack least = smaller(smaller(stage.sign(terms.u) * facing, stage.sign(terms.v) * facing),
                               smaller(stage.sign(terms.t) * facing, third * facing));
    const std::array numbers{stage.quotient(terms.t, slope), stage.quotient(terms.u, slope),
                             stage.quotient(terms.v, slope)};
    return {kind_pack(Kind::point), numbers, stage.sure() & at_most(splat(0), least)};
  }
};

/// Rounding is monotonic, so the last of the rounded entries is the rounded last entry, and where
/// that differs from the rounded first exit, their order is the true one.
///
/// At a speed of 1 a parameter is a mere difference, and so often a tie that would pass no rounding
/// test. It needs none: rounding a difference of floats first to double is harmless.
template <>
struct Filter<kernels::RayBox3d> {
  template <class T>
  static Answer<2> run(const Vec3<Pack>& o, const Vec3<Pack>& d, const Vec3<Pack>& min,
                       const Vec3<Pack>& max) {
    RayAxis ray(o.x, d.x);
    Slab slab(ray, min.x, max.x);
    const Mask plain = ray.still | is_zero(abs(d.x) - splat(1));
    Mask sure = all(ray.still) ? Mask{} : slab.valid & at_most(slab.enter, slab.exit);
    if constexpr (std::is_same_v<T, double>) {
      if (any(leaves_before_entering(from_x(slab.enter), from_x(slab.exit)))) {
        return {kind_pack(Kind::none), {}, sure};
      }
      Stage<T, 2> stage(false, o, d, min, max);
      auto speed = stage.divisor(one_where(plain, stage.lift(d.x)));
      auto to_near = zero_where(plain, stage.lift(slab.near_face) - stage.lift(o.x));
      auto to_far = zero_where(plain, stage.lift(slab.far_face) - stage.lift(o.x));
      slab.enter = select(plain, slab.enter, stage.quotient(to_near, speed));
      slab.exit = select(plain, slab.exit, stage.quotient(to_far, speed));
      sure = sure & stage.sure();
    }

    // The entry twice, and the exit twice.
    Pack ends = __builtin_shufflevector(last_entry(from_x(slab.enter)),
                                        first_exit(from_x(slab.exit)), 0, 1, 6, 7);
    if constexpr (std::is_same_v<T, float>) {
      // A difference, an inverse, their product and the product here: four roundings.
      constexpr double margin = 6 * exact::roundoff;
      const Pack spread =
          all(plain) ? splat(1) : Pack{1 - margin, 1 + margin, 1 - margin, 1 + margin};
      ends = widened(narrowed<T>(ends * spread));
      sure = sure & (ends == __builtin_shufflevector(ends, ends, 1, 0, 3, 2));
    }

    const Pack enter = picked<0, 0, 0, 0>(ends);
    const Pack exit = picked<2, 2, 2, 2>(ends);
    const Mask hit = below(enter, exit) & at_most(exit, splat(std::numeric_limits<T>::max()));
    return {select(hit, kind_pack(Kind::hit), kind_pack(Kind::none)),
            {zero_where(~hit, enter), zero_where(~hit, exit)},
            sure & (hit | below(exit, enter))};
  }
};

/// By value, so that the inputs can stay in their registers.
template <class Kernel, class T, class... Inputs>
PLUMBLINE_FLATTEN auto cast_ray(Inputs... inputs) noexcept {
  auto found = Filter<Kernel>::template run<T>(to_lanes(inputs)...);
  if (!all(found.sure)) [[unlikely]] {
    return exact_result<Kernel, T>(inputs...);
  }
  decltype(exact_result<Kernel, T>(inputs...)) result;
  store<T>(found, result);
  return result;
}

}  // namespace plumbline::simd::single
PLUMBLINE_END_SIMD
#endif

namespace plumbline::simd {

/// `answer` of single.hpp, for rays. That takes its inputs and its result by reference, and first
/// guesses Hints. A miss is too short to pay for either.
template <class Kernel, class T, class... Inputs>
PLUMBLINE_ALWAYS_INLINE inline auto cast_ray(const Inputs&... inputs) {
#ifdef PLUMBLINE_SIMD
  if (is_available()) [[likely]] {
    return single::cast_ray<Kernel, T>(inputs...);
  }
#endif
  return exact_result<Kernel, T>(inputs...);
}

}  // namespace plumbline::simd
