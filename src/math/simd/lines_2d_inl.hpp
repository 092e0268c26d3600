// The SIMD kernels for segments and lines in the plane.
//
// The segment test takes its four orientations from eight shared differences, at half the
// subtractions. kernels/segments_2d.hpp does not, since that takes 1.4 times as long in int64.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// The side of the other segment that each endpoint is on.
template <class N>
struct Sides {
  N p1, p2, q1, q2;
};

/// The vectors from each end of one segment to each end of the other.
template <class V>
struct Links {
  V p1_q1, p1_q2, p2_q1, p2_q2;
};

template <bool Paired>
auto links(const Vec2<Pack>& p1, const Vec2<Pack>& p2, const Vec2<Pack>& q1, const Vec2<Pack>& q2) {
  using Any = Stage<double, 2>;
  auto p1_q1 = Any::lift<Paired>(q1) - Any::lift<Paired>(p1);
  auto p1_q2 = Any::lift<Paired>(q2) - Any::lift<Paired>(p1);
  auto p2_q1 = Any::lift<Paired>(q1) - Any::lift<Paired>(p2);
  auto p2_q2 = Any::lift<Paired>(q2) - Any::lift<Paired>(p2);
  return Links<decltype(p1_q1)>{p1_q1, p1_q2, p2_q1, p2_q2};
}

/// Four orientations, which share their differences: negating both factors changes nothing.
template <class V>
auto sides(const Links<V>& link) {
  auto p1 = cross(link.p1_q1, link.p1_q2);
  return Sides<decltype(p1)>{p1, cross(link.p2_q1, link.p2_q2), cross(link.p1_q1, link.p2_q1),
                             cross(link.p1_q2, link.p2_q2)};
}

/// `a`, with magnitudes that serve for `b` too.
template <class N>
Vec2<N> covering(const Vec2<N>& a, const Vec2<N>& b) {
  return {{a.x.high, a.x.low, larger(a.x.magnitude, b.x.magnitude)},
          {a.y.high, a.y.low, larger(a.y.magnitude, b.y.magnitude)}};
}

/// The same sides, under one magnitude, which is cheaper than four and no less than any of them:
/// each side pairs one of p1_q1 and p2_q2 with one of the other two links.
template <class V>
auto loosely_bounded_sides(const Links<V>& link) {
  auto side = sides(link);
  side.p1.magnitude = side.p2.magnitude = side.q1.magnitude = side.q2.magnitude =
      cross(covering(link.p1_q1, link.p2_q2), covering(link.p1_q2, link.p2_q1)).magnitude;
  return side;
}

/// Whether both ends of a segment are strictly on one side of the other. The guard on the inputs'
/// range keeps these products from underflow.
template <class AnyStage, class N>
Mask kept_apart(AnyStage& stage, const Sides<N>& side) {
  return below(splat(0), stage.sign(side.p1) * stage.sign(side.p2)) |
         below(splat(0), stage.sign(side.q1) * stage.sign(side.q2));
}

/// For input of any size, finite or not. No product is multiplied again, so underflow costs less
/// than the floor; overflow and NaN fail the comparison. Where subnormals may be flushed, the
/// factors' magnitudes must allow for that.
template <Rule R>
Mask surely_nonzero_unguarded(const Number<false, R>& x) {
  static_assert(R.degree == 2 && R.roundings >= 4, "it is proved for products of differences");
  return below(mul_add(x.magnitude, splat(high_error(R)), splat(underflow_floor)), abs(x.high));
}

struct InThePlane {
  template <class... Others>
  static Hints guess(const Vec2<Pack>& first, const Others&... /*others*/) {
    return {.on_grid = any(have_few_bits(first.x, first.y))};
  }
};

struct Hits {
  Mask hit, sure;
};

/// Sure where no endpoint is near the other segment's line.
template <class N>
Hits plain_crossing(const Sides<N>& side) {
  return {signs_differ(side.p1.high, side.p2.high) & signs_differ(side.q1.high, side.q2.high),
          surely_nonzero_unguarded(side.p1) & surely_nonzero_unguarded(side.p2) &
              surely_nonzero_unguarded(side.q1) & surely_nonzero_unguarded(side.q2)};
}

template <>
struct Filter<kernels::SegmentTest2d> {
  /// Cheaper than `run`, and enough for input in general position.
  static Hits prefilter(const Vec2<Pack>& p1, const Vec2<Pack>& p2, const Vec2<Pack>& q1,
                        const Vec2<Pack>& q2) {
    return plain_crossing(loosely_bounded_sides(links<false>(p1, p2, q1, q2)));
  }

  /// `run` makes its own guess, and only if some lane is in doubt.
  template <class... Inputs>
  static Hints guess(const Inputs&... /*inputs*/) {
    return {};
  }

  template <class T>
  static Hits run(Hints /*none*/, const Vec2<Pack>& p1, const Vec2<Pack>& p2, const Vec2<Pack>& q1,
                  const Vec2<Pack>& q2) {
    auto side = sides(links<false>(p1, p2, q1, q2));
    Hits plain = plain_crossing(side);
    if (all(plain.sure)) {
      return plain;
    }

    // Degree 4, for the products in kept_apart.
    Stage<T, 4> stage(InThePlane::guess(p1).on_grid, p1, p2, q1, q2);
    const Mask apart = kept_apart(stage, side);
    const Mask boxes_apart =
        ranges_apart(p1.x, p2.x, q1.x, q2.x) | ranges_apart(p1.y, p2.y, q1.y, q2.y);
    return {~(apart | boxes_apart), stage.sure() | boxes_apart};
  }

 private:
  static Mask ranges_apart(Pack a1, Pack a2, Pack b1, Pack b2) {
    return below(larger(a1, a2), smaller(b1, b2)) | below(larger(b1, b2), smaller(a1, a2));
  }
};

/// Segments in line have a divisor of zero, and so are left in doubt.
template <>
struct Filter<kernels::SegmentIntersect2d> : InThePlane {
  template <class T>
  static Answer<6> run(Hints hints, const Vec2<Pack>& p1, const Vec2<Pack>& p2,
                       const Vec2<Pack>& q1, const Vec2<Pack>& q2) {
    using KernelStage = Stage<T, 4>;
    KernelStage stage(hints.on_grid, p1, p2, q1, q2);
    const Mask miss = kept_apart(stage, sides(links<false>(p1, p2, q1, q2)));
    const Pack zero = splat(0);
    if (all(miss)) {
      return {kind_pack(Kind::none), {zero, zero, zero, zero, zero, zero}, stage.sure()};
    }

    auto p = KernelStage::lift(p1);
    auto q = KernelStage::lift(q1);
    auto at = crossing(p, KernelStage::lift(p2) - p, q, KernelStage::lift(q2) - q);
    auto turn = stage.divisor(one_where(miss, at.turn));
    auto point = stage.point(zero_where(miss, at.point), turn);
    return {select(miss, kind_pack(Kind::none), kind_pack(Kind::point)),
            {stage.quotient(zero_where(miss, at.s), turn),
             stage.quotient(zero_where(miss, at.t), turn), point.x, point.y, zero, zero},
            stage.sure()};
  }
};

/// Parallel lines have a divisor of zero, and so are left in doubt.
template <class AnyStage, class Crossing>
Answer<4> intersection_of(AnyStage& stage, const Crossing& at) {
  auto turn = stage.divisor(at.turn);
  auto point = stage.point(at.point, turn);
  return {kind_pack(Kind::point),
          {stage.quotient(at.s, turn), stage.quotient(at.t, turn), point.x, point.y},
          stage.sure()};
}

template <>
struct Filter<kernels::LineIntersect2d> : InThePlane {
  template <class T>
  static Answer<4> run(Hints hints, const Vec2<Pack>& o1, const Vec2<Pack>& d1,
                       const Vec2<Pack>& o2, const Vec2<Pack>& d2) {
    using KernelStage = Stage<T, 3>;
    KernelStage stage(hints.on_grid, o1, d1, o2, d2);
    return intersection_of(stage, crossing(KernelStage::lift(o1), KernelStage::lift(d1),
                                           KernelStage::lift(o2), KernelStage::lift(d2)));
  }
};

template <>
struct Filter<kernels::LineIntersectPoints2d> : InThePlane {
  template <class T>
  static Answer<4> run(Hints hints, const Vec2<Pack>& p1, const Vec2<Pack>& p2,
                       const Vec2<Pack>& q1, const Vec2<Pack>& q2) {
    using KernelStage = Stage<T, 3>;
    KernelStage stage(hints.on_grid, p1, p2, q1, q2);
    auto p = KernelStage::lift(p1);
    auto q = KernelStage::lift(q1);
    return intersection_of(stage,
                           crossing(p, KernelStage::lift(p2) - p, q, KernelStage::lift(q2) - q));
  }
};

}  // namespace plumbline::simd::PLUMBLINE_TARGET
