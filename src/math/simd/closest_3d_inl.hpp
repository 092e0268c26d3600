// The SIMD kernels for the closest points of two lines or segments. One system of dot products
// serves every case: a segment that is clamped to an end takes part as a line with no direction.
//
// kernels/closest_3d.hpp uses cross products instead. Dot products cancel for lines that are nearly
// parallel or that meet in a level plane, and would send all those to the big stage, at 11 times
// the time.
//
// Along the axes, a distance or a parameter is one difference of inputs, which is often a tie that
// no rounding test can pass. Such a number is taken from the subtraction itself. For floats that
// rounds twice, which is harmless for a sum, as a double has more than twice their bits.

namespace plumbline::simd::PLUMBLINE_TARGET {

template <class Direction>
struct LineOrPoint {
  Vec3<Pack> origin;
  Direction direction;

  /// The lanes in which it is a point.
  Mask fixed;
};

template <class Direction>
LineOrPoint<Direction> line_or_point(const Vec3<Pack>& origin, const Direction& direction,
                                     Mask fixed) {
  return {origin, zero_where(fixed, direction), fixed};
}

/// A number that is known without a rounding test, where it is `known`; elsewhere zero.
struct Shortcut {
  Mask known;
  Pack value;
};

/// The value is -0, since the compiler can drop an addition of -0 and not one of +0.
inline Shortcut no_shortcut() { return {~everywhere(), splat(-0.0)}; }

inline Pack count(Mask which) { return zero_where(~which, splat(1)); }

inline Pack count_nonzero(const Vec3<Pack>& v) {
  return count(~is_zero(v.x)) + count(~is_zero(v.y)) + count(~is_zero(v.z));
}

template <class N>
Vec3<Pack> highs(const Vec3<N>& v) {
  return {v.x.high, v.y.high, v.z.high};
}

inline Hints guess_for(const Vec3<Pack>& origin, const Vec3<Pack>& u, const Vec3<Pack>& v) {
  const Pack product = lanes_are_axes ? u.x * v.x : (u.x * v.x) * (u.y * v.y) * (u.z * v.z);
  return {any(have_few_bits(origin.x, origin.y)), any(is_zero(product))};
}

template <class AnyStage, class N>
Mask surely_parallel(const AnyStage& stage, const Vec3<N>& a, const Vec3<N>& b) {
  auto normal = cross(a, b);
  return stage.surely_zero(normal.x) & stage.surely_zero(normal.y) & stage.surely_zero(normal.z);
}

/// If the two directions together use no more axes than there are lines (a point counts as none),
/// they span those axes. The gap is then the rest of the offset, and its length is known if that
/// rest lies along one axis.
template <class AnyStage, class Direction>
Shortcut distance_along_an_axis(AnyStage& stage, const LineOrPoint<Direction>& one,
                                const LineOrPoint<Direction>& two) {
  Vec3<Pack> u = highs(one.direction);
  Vec3<Pack> v = highs(two.direction);
  Vec3<Pack> moves{abs(u.x) + abs(v.x), abs(u.y) + abs(v.y), abs(u.z) + abs(v.z)};
  Vec3<Pack> gap{zero_where(~is_zero(moves.x), two.origin.x - one.origin.x),
                 zero_where(~is_zero(moves.y), two.origin.y - one.origin.y),
                 zero_where(~is_zero(moves.z), two.origin.z - one.origin.z)};

  const Mask known = at_most(count_nonzero(moves), count(~one.fixed) + count(~two.fixed)) &
                     at_most(count_nonzero(gap), splat(1));
  return {known, stage.fitted(zero_where(~known, abs(gap.x + gap.y + gap.z)))};
}

/// The parameter on a line along a unit axis, if the other does not move along that axis.
template <class AnyStage, class Direction>
Shortcut parameter_along_an_axis(AnyStage& stage, const LineOrPoint<Direction>& own,
                                 const LineOrPoint<Direction>& other) {
  Vec3<Pack> u = highs(own.direction);
  Vec3<Pack> v = highs(other.direction);
  const Mask known = at_most(count_nonzero(u), splat(1)) &
                     is_zero(abs(u.x + u.y + u.z) - splat(1)) &
                     is_zero(u.x * v.x + u.y * v.y + u.z * v.z);
  const Pack way = u.x * (other.origin.x - own.origin.x) + u.y * (other.origin.y - own.origin.y) +
                   u.z * (other.origin.z - own.origin.z);
  return {known, stage.fitted(zero_where(~known, way))};
}

struct Shortcuts {
  Shortcut s, t, distance;
};

/// The numbers of a ClosestPoints, and whether the distance is exactly zero.
struct Closest {
  std::array<Pack, 9> numbers;
  Mask touching;
};

template <class AnyStage, class Direction>
Closest closest(AnyStage& stage, const LineOrPoint<Direction>& one,
                const LineOrPoint<Direction>& two, const Shortcuts& shortcut) {
  const Direction& u = one.direction;
  const Direction& v = two.direction;
  auto p = AnyStage::lift(one.origin);
  auto q = AnyStage::lift(two.origin);
  auto w = q - p;

  auto uu = one_where(one.fixed, dot(u, u));
  auto vv = one_where(two.fixed, dot(v, v));
  auto uv = dot(u, v);
  auto wu = dot(w, u);
  auto wv = dot(w, v);

  // s, t and the squared distance, each times `span`.
  auto span = determinant(uu, vv, uv, uv);
  auto s = determinant(wu, vv, uv, wv);
  auto t = determinant(wu, uv, uu, wv);
  auto square =
      zero_where(shortcut.distance.known, mul_add(dot(w, w), span, determinant(t, wv, s, wu)));

  auto divisor = stage.divisor(span);
  auto point1 = stage.point(mul_add(u, s, p * span), divisor);
  auto point2 = stage.point(mul_add(v, t, q * span), divisor);
  return {{stage.quotient(zero_where(shortcut.s.known, s), divisor) + shortcut.s.value,
           stage.quotient(zero_where(shortcut.t.known, t), divisor) + shortcut.t.value, point1.x,
           point1.y, point1.z, point2.x, point2.y, point2.z,
           stage.root(square, divisor) + shortcut.distance.value},
          is_zero(stage.sign(square)) & is_zero(shortcut.distance.value)};
}

template <>
struct Filter<kernels::LineClosest3d> {
  static Hints guess(const Vec3<Pack>& o1, const Vec3<Pack>& d1, const Vec3<Pack>& /*o2*/,
                     const Vec3<Pack>& d2) {
    return guess_for(o1, d1, d2);
  }

  /// A zero direction leaves a divisor of zero, and so a doubt.
  template <class T>
  static Answer<9> run(Hints hints, const Vec3<Pack>& o1, const Vec3<Pack>& d1,
                       const Vec3<Pack>& o2, const Vec3<Pack>& d2) {
    using KernelStage = Stage<T, 6>;
    KernelStage stage(hints.on_grid, o1, d1, o2, d2);
    auto one = line_or_point(o1, KernelStage::lift(d1), ~everywhere());
    auto two = line_or_point(o2, KernelStage::lift(d2), ~everywhere());

    Shortcuts shortcut{no_shortcut(), no_shortcut(), no_shortcut()};
    if (hints.on_grid || hints.aligned) {
      const Mask is_line = ~is_zero(abs(d1.x) + abs(d1.y) + abs(d1.z));
      one = line_or_point(o1, one.direction,
                          is_line & surely_parallel(stage, one.direction, two.direction));
      shortcut = {parameter_along_an_axis(stage, one, two),
                  parameter_along_an_axis(stage, two, one),
                  distance_along_an_axis(stage, one, two)};
    }

    Closest pair = closest(stage, one, two, shortcut);
    const Pack kind = select(
        one.fixed, select(pair.touching, kind_pack(Kind::coincident), kind_pack(Kind::parallel)),
        select(pair.touching, kind_pack(Kind::intersecting), kind_pack(Kind::skew)));
    return {kind, pair.numbers, stage.sure()};
  }
};

/// It clamps in the order of kernels::SegmentClosest3d, and so breaks ties alike.
template <>
struct Filter<kernels::SegmentClosest3d> {
  static Hints guess(const Vec3<Pack>& p1, const Vec3<Pack>& p2, const Vec3<Pack>& q1,
                     const Vec3<Pack>& q2) {
    return guess_for(p1, {p2.x - p1.x, p2.y - p1.y, p2.z - p1.z},
                     {q2.x - q1.x, q2.y - q1.y, q2.z - q1.z});
  }

  template <class T>
  static Answer<9> run(Hints hints, const Vec3<Pack>& p1, const Vec3<Pack>& p2,
                       const Vec3<Pack>& q1, const Vec3<Pack>& q2) {
    using KernelStage = Stage<T, 6>;
    KernelStage stage(hints.on_grid, p1, p2, q1, q2);
    auto u = KernelStage::lift(p2) - KernelStage::lift(p1);
    auto v = KernelStage::lift(q2) - KernelStage::lift(q1);
    const bool special = hints.on_grid || hints.aligned;

    Places at = places(stage, special, p1, p2, q1, q2);
    auto one = line_or_point(select(at.p.end, p2, p1), u, at.p.clamped);
    auto two = line_or_point(select(at.q.end, q2, q1), v, at.q.clamped);

    // The quotient of a fixed line is zero, so nothing needs to be hidden from its test.
    Shortcuts shortcut{{~everywhere(), count(at.p.end)},
                       {~everywhere(), count(at.q.end)},
                       special ? distance_along_an_axis(stage, one, two) : no_shortcut()};
    Closest pair = closest(stage, one, two, shortcut);
    return {kind_pack(Kind::ok), pair.numbers, stage.sure()};
  }

 private:
  struct Place {
    Mask clamped, end;
  };

  struct Places {
    Place p, q;
  };

  /// Where part / whole falls. `whole` is not negative.
  template <class AnyStage, class Part, class Whole>
  static Place clamp(AnyStage& stage, const Part& part, const Whole& whole) {
    const Mask start = at_most(stage.sign(part), splat(0));
    const Mask past = at_most(splat(0), stage.sign(part - whole));
    return {start | past, past & ~start};
  }

  template <class AnyStage>
  static Places places(AnyStage& stage, bool special, const Vec3<Pack>& p1, const Vec3<Pack>& p2,
                       const Vec3<Pack>& q1, const Vec3<Pack>& q2) {
    auto u = AnyStage::template lift<false>(p2) - AnyStage::template lift<false>(p1);
    auto v = AnyStage::template lift<false>(q2) - AnyStage::template lift<false>(q1);
    auto w = AnyStage::template lift<false>(q1) - AnyStage::template lift<false>(p1);
    auto uu = dot(u, u);
    auto vv = dot(v, v);
    auto uv = dot(u, v);
    auto wu = dot(w, u);
    auto wv = dot(w, v);

    auto span = determinant(uu, vv, uv, uv);
    auto s = determinant(wu, vv, uv, wv);
    if (special) {
      const Mask parallel = surely_parallel(stage, u, v);
      span = zero_where(parallel, span);
      s = zero_where(parallel, s);
    }
    Place on_line = clamp(stage, s, span);

    auto t =
        select(on_line.clamped, zero_where(~on_line.end, uv) - wv, determinant(wu, uv, uu, wv));
    Place q = clamp(stage, t, select(on_line.clamped, vv, span));

    Place foot = clamp(stage, zero_where(~q.end, uv) + wu, uu);
    return {{select(q.clamped, foot.clamped, on_line.clamped),
             select(q.clamped, foot.end, on_line.end)},
            q};
  }
};

}  // namespace plumbline::simd::PLUMBLINE_TARGET
