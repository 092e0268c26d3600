// The SIMD kernels for quadratic equations. They are for single calls only, and work in pairs of
// doubles whatever the caller's type is.

namespace plumbline::simd::PLUMBLINE_TARGET::quadrics {

/// Exact, so the rule stays as it is.
template <bool P, Rule A>
Number<P, A> twice(const Number<P, A>& x) {
  return {x.high + x.high, x.low + x.low, x.magnitude + x.magnitude};
}

#include "math/kernels/equations_inl.hpp"

/// The very bits of kernels::quadrics::RootOf, so that exchanging two inputs changes no result even
/// if it changes the stage. `square` must not be negative.
///
/// Each of its three forms has two correctly rounded terms. As roots of quotients of squares they
/// share a divisor, so the lanes can take different forms. The guard on the range keeps the terms
/// normal, where the factors of 2 that are left out here change nothing.
template <class AnyStage, class Equation>
Pack root_of(AnyStage& stage, const Equation& f, Pack sense) {
  const Pack b = stage.sign(f.b);
  const Mask adds = at_most(splat(0), b * sense) | stage.surely_zero(f.square);
  const Mask root_leads = ~adds & below(stage.sign(f.c), splat(0));

  auto b_square = f.b * f.b;
  auto divisor = stage.divisor(select(adds, f.a * f.a, select(root_leads, f.square, b_square)));
  const Pack size = stage.root(select(adds, b_square, f.c * f.c), divisor);
  const Pack second = stage.root(select(root_leads, b_square, f.square), divisor);

  const Pack first = select(below(b, splat(0)) ^ root_leads, negated(size), size);
  return select(adds, first + sense * second, first / (splat(1) + second));
}

/// Nearer than this to overflow, only the exact stages can tell if a root is in range.
template <class T>
Mask is_far_from_overflow(Pack x) {
  return at_most(abs(x), splat(std::numeric_limits<T>::max() / 2));
}

/// The lanes are the two roots. An a of zero leaves a divisor of zero, and so a doubt.
struct QuadraticRoots {
  template <class T>
  static Answer<2> run(Pack a, Pack b, Pack c) {
    Stage<double, Quadratic::degree> stage(false, a, b, c);
    const Pack turn = select(below(a, splat(0)), splat(-1), splat(1));
    auto f = Quadratic::of(stage, a * turn, b * turn, c * turn);
    const Pack square = stage.sign(f.square);
    if (!all(below(splat(0), square))) {
      return {kind_pack(Kind::none), {}, stage.sure() & below(square, splat(0))};
    }

    const Pack root = root_of(stage, f, Pack{-1, 1, -1, 1});
    const Pack other = picked<1, 0, 3, 2>(root);
    return {kind_pack(Kind::two),
            {smaller(root, other), larger(root, other)},
            stage.sure() & is_far_from_overflow<T>(root)};
  }
};

/// For radii that are not negative. The lanes are x and y of the left point, then of the right one.
struct CirclePoints {
  template <class T>
  static Answer<4> run(const Vec2<Pack>& center1, Pack radius1, const Vec2<Pack>& center2,
                       Pack radius2) {
    Stage<double, CirclesX::degree> stage(false, center1, radius1, center2, radius2);
    auto gaps = circle_gaps(stage, center1, radius1, center2, radius2);
    const Pack room = smaller(stage.sign(gaps.outer), stage.sign(gaps.inner));
    if (!all(below(splat(0), room))) {
      return {kind_pack(Kind::none), {}, stage.sure() & below(room, splat(0))};
    }

    // Where the way to center2 rises, the left point has the smaller x. A mirror exchanges sides.
    const Pack rising{-1, 1, 1, -1};
    const Pack x = root_of(stage, CirclesX::of(stage, center1, radius1, center2, radius2),
                           select(below(center1.y, center2.y), rising, negated(rising)));
    return {kind_pack(Kind::two),
            {x, picked<1, 1, 1, 1>(x), picked<2, 2, 2, 2>(x), picked<3, 3, 3, 3>(x)},
            stage.sure() & is_far_from_overflow<T>(x)};
  }
};

/// For a line that meets the surface: the numbers of a RoundHit. All but t are correctly rounded.
template <class Surface>
struct HitOn {
  template <class T, class... Inputs>
  static Answer<8> run(Pack sense, const Inputs&... inputs) {
    Stage<double, Surface::degree> stage(false, inputs...);
    const Pack t = root_of(stage, Surface::of(stage, inputs...), sense);

    auto normal = Surface::normal(stage, inputs...);
    Vec3<Pack> across = stage.point(normal.across, stage.divisor(normal.scale));
    const Pack cosine = stage.root(normal.along, stage.divisor(normal.whole));
    Vec3<Pack> heading = stage.point(normal.heading, stage.divisor(number<true>(splat(1))));
    return {kind_pack(Kind::hit),
            {t, across.x, across.y, across.z, cosine, heading.x, heading.y, heading.z},
            stage.sure()};
  }
};

/// Whether the stage was sure, and has written the result.
template <class Kernel, class T, class Result, class... Inputs>
PLUMBLINE_FLATTEN bool attempt(Result& result, Inputs... inputs) {
  auto found = Kernel::template run<T>(to_lanes(inputs)...);
  const bool sure = all(found.sure);
  if (sure) [[likely]] {
    store<T>(found, result);
  }
  return sure;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::quadrics
