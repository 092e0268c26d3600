// The SIMD kernels for the closest point on a segment, a triangle or its plane. They are for single
// calls only: the lanes are the axes, so a vector is its x alone, and they branch on the region.
// Where the lanes disagree on a sign, that sign is in doubt and the answer does not count.
//
// Fewer branches, or starting the products before the branch, cost a triangle 10 to 20% more time.

namespace plumbline::kernels {

struct ClosestPointSegment3d;
struct ClosestPointTriangle3d;
struct Barycentric3d;

}  // namespace plumbline::kernels

namespace plumbline::simd::PLUMBLINE_TARGET::closest_point {

/// The vector whose x is given.
template <bool P, Rule R>
Vec3<Number<P, R>> vector_of(const Number<P, R>& x) {
  Vec3<Pack> high = from_x(x.high);
  Vec3<Pack> low = from_x(x.low);
  Vec3<Pack> magnitude = from_x(x.magnitude);
  return {x, {high.y, low.y, magnitude.y}, {high.z, low.z, magnitude.z}};
}

template <class A, class B>
auto lane_dot(const A& a, const B& b) {
  auto terms = vector_of(a * b);
  return terms.x + terms.y + terms.z;
}

template <class A, class B>
auto lane_cross(const Vec3<A>& a, const Vec3<B>& b) {
  return determinant(a.y, b.z, a.z, b.y);
}

template <bool Paired>
auto step(Pack from, Pack to) {
  return number<Paired>(to) - number<Paired>(from);
}

/// A bit for each of the first three lanes. The last repeats the first.
inline unsigned three_bits(Mask which) { return static_cast<unsigned>(bits_of(which)) & 0b111U; }

inline int nonzero(Pack x) { return std::popcount(three_bits(~is_zero(x))); }

template <class AnyStage, class N>
unsigned positive(AnyStage& stage, const N& x) {
  return three_bits(below(splat(0), stage.sign(x)));
}

/// `t` is for a segment alone.
struct Nearest {
  Pack t;
  Vec3<Pack> point;
  Pack distance;
};

/// From p to a point, a line or a plane through `origin`, if that spans whole axes and the rest of
/// the way lies along one. `moves` is zero for the axes in which it is level.
template <class AnyStage>
Shortcut axial_distance(AnyStage& stage, Hints hints, Pack p, Pack origin, Pack moves,
                        int dimensions) {
  Vec3<Pack> gap = from_x(zero_where(~is_zero(moves), p - origin));
  if (!hints.aligned || nonzero(moves) > dimensions || nonzero(gap.x) > 1) {
    return no_shortcut();
  }
  return {everywhere(), stage.fitted(abs(gap.x + gap.y + gap.z))};
}

template <class AnyStage, class Square, class Span>
Pack distance(AnyStage& stage, const Shortcut& shortcut, const Square& square, const Span& span) {
  return any(shortcut.known) ? shortcut.value : stage.root(square, span);
}

template <class AnyStage>
Nearest at_corner(AnyStage& stage, Hints hints, Pack p, Pack corner, Pack t) {
  auto gap = step<AnyStage::paired>(corner, p);
  auto one = stage.divisor(number<AnyStage::paired>(splat(1)));
  Shortcut axial = axial_distance(stage, hints, p, corner, splat(0), 0);
  return {t, from_x(corner), distance(stage, axial, lane_dot(gap, gap), one)};
}

template <bool WithParameter, class AnyStage>
Nearest on_edge(AnyStage& stage, Hints hints, Pack p, Pack a, Pack b) {
  auto edge = step<AnyStage::paired>(a, b);
  auto offset = step<AnyStage::paired>(a, p);
  auto span = lane_dot(edge, edge);
  auto along = lane_dot(offset, edge);
  auto divisor = stage.divisor(span);

  auto scaled_foot = mul_add(edge, along, number<AnyStage::paired>(a) * span);
  auto square = determinant(lane_dot(offset, offset), span, along, along);
  Shortcut axial = axial_distance(stage, hints, p, a, edge.high, 1);
  return {WithParameter ? stage.quotient(along, divisor) : splat(0),
          from_x(stage.quotient(scaled_foot, divisor)), distance(stage, axial, square, divisor)};
}

template <class AnyStage>
Nearest on_face(AnyStage& stage, Hints hints, Pack p, Pack a, Pack b, Pack c) {
  auto ab = vector_of(step<AnyStage::paired>(a, b));
  auto ac = vector_of(step<AnyStage::paired>(a, c));
  auto normal = lane_cross(ab, ac);
  auto span = lane_dot(normal, normal);
  auto height = lane_dot(step<AnyStage::paired>(a, p), normal);
  auto divisor = stage.divisor(span);

  // A level coordinate is copied, since it would cancel if it were zero.
  const Pack moves = abs(ab.x.high) + abs(ac.x.high);
  const Mask level = is_zero(moves);
  auto scaled_foot = determinant(number<AnyStage::paired>(p), span, normal, height);
  const Pack foot = select(level, a, stage.quotient(zero_where(level, scaled_foot), divisor));

  Shortcut axial = axial_distance(stage, hints, p, a, moves, 2);
  return {splat(0), from_x(foot), distance(stage, axial, height * height, divisor)};
}

/// Lane i takes its number from the i-th of the three, and the last repeats the first.
inline Pack one_of_each(Pack first, Pack second, Pack third) {
  return select(Mask{0, 0, -1, 0}, third, select(Mask{0, -1, 0, 0}, second, first));
}

/// Vector i of three in lane i, with that lane's axes. Lane i of the arguments has the x of vector
/// i, of the next, and of the last.
template <Rule R>
Vec3<Number<false, R>> in_lanes(const Number<false, R>& own, const Number<false, R>& next,
                                const Number<false, R>& last) {
  return {own, vector_of(last).y, vector_of(next).z};
}

/// The tests of kernels::ClosestPointTriangle3d, with a corner in each lane. A dot product is the
/// same however the lane's axes are rotated.
template <class AnyStage>
Nearest on_triangle(AnyStage& stage, Hints hints, Pack p, Pack a, Pack b, Pack c) {
  const Pack own = one_of_each(a, b, c);
  const Pack next = one_of_each(b, c, a);
  const Pack last = one_of_each(c, a, b);
  auto offset = in_lanes(step<false>(own, p), step<false>(next, p), step<false>(last, p));
  auto to_next = in_lanes(step<false>(own, next), step<false>(next, last), step<false>(last, own));
  auto from_last =
      in_lanes(step<false>(last, own), step<false>(own, next), step<false>(next, last));

  auto along_next = dot(offset, to_next);
  auto along_last = -dot(offset, from_last);
  const unsigned forward = positive(stage, along_next);
  const unsigned backward = positive(stage, along_last);
  const std::array<Pack, 4> corners{a, b, c, a};
  if (const int corner = std::countr_one(forward | backward); corner < 3) {
    return at_corner(stage, hints, p, corners[corner], splat(0));
  }

  const unsigned inward = positive(
      stage, mul_add(dot(to_next, to_next), along_last, dot(to_next, from_last) * along_next));
  if (const unsigned edges = forward & (backward >> 1 | backward << 2) & ~inward; edges != 0) {
    const int edge = std::countr_zero(edges);
    return on_edge<false>(stage, hints, p, corners[edge], corners[edge + 1]);
  }
  return on_face(stage, hints, p, a, b, c);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::closest_point

namespace plumbline::simd::PLUMBLINE_TARGET {

template <>
struct Filter<kernels::ClosestPointSegment3d> {
  static Hints guess(const Vec3<Pack>& p, const Vec3<Pack>& a, const Vec3<Pack>& b) {
    return guess_for(a, from_x(b.x - a.x), from_x(p.x - a.x));
  }

  template <class T>
  static Answer<5> run(Hints hints, const Vec3<Pack>& p, const Vec3<Pack>& a, const Vec3<Pack>& b) {
    Stage<T, 4> stage(hints.on_grid, p, a, b);
    auto edge = closest_point::step<false>(a.x, b.x);
    const Mask past_a = below(
        splat(0), stage.sign(closest_point::lane_dot(closest_point::step<false>(a.x, p.x), edge)));
    const Mask before_b = below(
        splat(0), stage.sign(closest_point::lane_dot(closest_point::step<false>(p.x, b.x), edge)));

    closest_point::Nearest foot =
        all(past_a & before_b)
            ? closest_point::on_edge<true>(stage, hints, p.x, a.x, b.x)
            : closest_point::at_corner(stage, hints, p.x, select(past_a, b.x, a.x), count(past_a));
    return {kind_pack(Kind::ok),
            {foot.t, foot.point.x, foot.point.y, foot.point.z, foot.distance},
            stage.sure()};
  }
};

template <>
struct Filter<kernels::ClosestPointTriangle3d> {
  static Hints guess(const Vec3<Pack>& /*p*/, const Vec3<Pack>& a, const Vec3<Pack>& b,
                     const Vec3<Pack>& c) {
    return guess_for(a, from_x((b.x - a.x) * (c.x - a.x)), from_x(c.x - b.x));
  }

  template <class T>
  static Answer<4> run(Hints hints, const Vec3<Pack>& p, const Vec3<Pack>& a, const Vec3<Pack>& b,
                       const Vec3<Pack>& c) {
    Stage<T, 6> stage(hints.on_grid, p, a, b, c);
    closest_point::Nearest foot = closest_point::on_triangle(stage, hints, p.x, a.x, b.x, c.x);
    return {kind_pack(Kind::ok),
            {foot.point.x, foot.point.y, foot.point.z, foot.distance},
            stage.sure()};
  }
};

template <>
struct Filter<kernels::Barycentric3d> {
  template <class... Others>
  static Hints guess(const Vec3<Pack>& /*p*/, const Vec3<Pack>& a, const Others&... /*others*/) {
    return {.on_grid = any(have_few_bits(a.x, a.y))};
  }

  /// No area leaves a divisor of zero, and so a doubt.
  template <class T>
  static Answer<2> run(Hints hints, const Vec3<Pack>& p, const Vec3<Pack>& a, const Vec3<Pack>& b,
                       const Vec3<Pack>& c) {
    using KernelStage = Stage<T, 4>;
    KernelStage stage(hints.on_grid, p, a, b, c);
    auto ab = closest_point::vector_of(closest_point::step<KernelStage::paired>(a.x, b.x));
    auto ac = closest_point::vector_of(closest_point::step<KernelStage::paired>(a.x, c.x));
    auto offset = closest_point::vector_of(closest_point::step<KernelStage::paired>(a.x, p.x));
    auto normal = closest_point::lane_cross(ab, ac);
    auto span = stage.divisor(closest_point::lane_dot(normal, normal));

    const Pack u = stage.quotient(
        closest_point::lane_dot(closest_point::lane_cross(offset, ac), normal), span);
    const Pack v = stage.quotient(
        closest_point::lane_dot(closest_point::lane_cross(ab, offset), normal), span);
    return {kind_pack(Kind::ok), {u, v}, stage.sure()};
  }
};

}  // namespace plumbline::simd::PLUMBLINE_TARGET
