// The quick stage for one ray and one shape. Each kernel first asks whether the ray surely misses.
#pragma once

#include <limits>
#include <plumbline/rays.hpp>

#include "math/kernels/rays.hpp"
#include "math/quick/single.hpp"

namespace plumbline::quick::single {

struct RayTriangle;
struct RayBox;

}  // namespace plumbline::quick::single

#ifdef PLUMBLINE_QUICK
PLUMBLINE_BEGIN_QUICK
#define PLUMBLINE_LANES single
#include "math/quick/misses_inl.hpp"
#undef PLUMBLINE_LANES

namespace plumbline::quick::single {

struct RayTriangle {
  template <class T>
  static Answer<3> run(const Vec3<Lane>& o, const Vec3<Lane>& d, const Vec3<Lane>& a,
                       const Vec3<Lane>& b, const Vec3<Lane>& c) {
    if (any(misses_triangle(o, d, a, b, c))) {
      return {kind_lane(Kind::none), {}, everywhere()};
    }

    Stage<T, 3> stage(false, o, d, a, b, c);
    auto terms = triangle_terms(stage.lift(d), stage.lift(a) - stage.lift(o),
                                stage.lift(b) - stage.lift(a), stage.lift(c) - stage.lift(a));
    auto slope = stage.divisor(terms.slope);
    const Lane facing = with_sign_of(splat(1), terms.slope.high);
    const Lane third = stage.sign(terms.slope - (terms.u + terms.v));
    const Lane least = smaller(smaller(stage.sign(terms.u) * facing, stage.sign(terms.v) * facing),
                               smaller(stage.sign(terms.t) * facing, third * facing));
    const std::array numbers{stage.quotient(terms.t, slope), stage.quotient(terms.u, slope),
                             stage.quotient(terms.v, slope)};
    return {kind_lane(Kind::point), numbers, stage.sure() & at_most(splat(0), least)};
  }
};

/// Rounding is monotonic, so the last of the rounded entries is the rounded last entry, and where
/// that differs from the rounded first exit, their order is the true one.
///
/// At a speed of 1 a parameter is a mere difference, and so often a tie that would pass no rounding
/// test. It needs none: rounding a difference of floats first to double is harmless.
struct RayBox {
  template <class T>
  static Answer<2> run(const Vec3<Lane>& o, const Vec3<Lane>& d, const Vec3<Lane>& min,
                       const Vec3<Lane>& max) {
    Heading ray(o.x, d.x);
    Slab slab(ray, min.x, max.x);
    const Mask plain = ray.still | is_zero(abs(d.x) - splat(1));
    Mask sure = all(ray.still) ? Mask{} : slab.sound & at_most(slab.enter, slab.exit);
    if constexpr (std::is_same_v<T, double>) {
      if (any(leaves_before_entering(from_x(slab.enter), from_x(slab.exit)))) {
        return {kind_lane(Kind::none), {}, sure};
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
    Lane ends = __builtin_shufflevector(last_entry(from_x(slab.enter)),
                                        first_exit(from_x(slab.exit)), 0, 1, 6, 7);
    if constexpr (std::is_same_v<T, float>) {
      // A difference, an inverse, their product and the product here: four roundings.
      constexpr double margin = 6 * exact::roundoff;
      const Lane spread =
          all(plain) ? splat(1) : Lane{1 - margin, 1 + margin, 1 - margin, 1 + margin};
      ends = widened(narrowed<T>(ends * spread));
      sure = sure & (ends == __builtin_shufflevector(ends, ends, 1, 0, 3, 2));
    }

    const Lane enter = picked<0, 0, 0, 0>(ends);
    const Lane exit = picked<2, 2, 2, 2>(ends);
    const Mask hit = below(enter, exit) & at_most(exit, splat(std::numeric_limits<T>::max()));
    return {select(hit, kind_lane(Kind::hit), kind_lane(Kind::none)),
            {zero_where(~hit, enter), zero_where(~hit, exit)},
            sure & (hit | below(exit, enter))};
  }
};

/// By value, so that the inputs can stay in their registers.
template <class Kernel, class T, auto Careful, class... Inputs>
PLUMBLINE_FLATTEN auto cast(Inputs... inputs) noexcept {
  auto quick = Kernel::template run<T>(to_lanes(inputs)...);
  if (!all(quick.sure)) [[unlikely]] {
    return Careful(inputs...);
  }
  decltype(Careful(inputs...)) result;
  store<T>(quick, result, std::make_index_sequence<std::tuple_size_v<decltype(quick.numbers)>>());
  return result;
}

}  // namespace plumbline::quick::single
PLUMBLINE_END_QUICK
#endif

namespace plumbline::quick {

/// The result of a kernel of this file, or of `Careful` where that is in doubt.
template <class Kernel, class T, auto Careful, class... Inputs>
PLUMBLINE_ALWAYS_INLINE inline auto cast(const Inputs&... inputs) {
#ifdef PLUMBLINE_QUICK
  if (is_available()) [[likely]] {
    return single::cast<Kernel, T, Careful>(inputs...);
  }
#endif
  return Careful(inputs...);
}

}  // namespace plumbline::quick
