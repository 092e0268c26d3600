// The operations of the quick stage on a Highway vector of doubles, and loading into it.
// quick/axis_lanes_inl.hpp has the same for a single call.

namespace plumbline::quick::PLUMBLINE_LANES {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_NATIVE_FMA, "a product's rounding error comes from a fused multiply-add");

using Doubles = hn::ScalableTag<double>;
using Words = hn::RebindToUnsigned<Doubles>;
using Lane = hn::Vec<Doubles>;
using Mask = hn::Mask<Doubles>;

/// As many numbers of type T as a Lane has doubles.
template <class T>
using Numbers = hn::Rebind<T, Doubles>;

inline constexpr std::size_t lane_count = hn::MaxLanes(Doubles());

inline Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
inline Mask operator|(Mask a, Mask b) { return hn::Or(a, b); }
inline Mask operator~(Mask a) { return hn::Not(a); }
inline Mask everywhere() { return hn::FirstN(Doubles(), lane_count); }
inline bool any(Mask a) { return !hn::AllFalse(Doubles(), a); }
inline bool all(Mask a) { return hn::AllTrue(Doubles(), a); }

/// Bit i is lane i.
inline unsigned bits_of(Mask a) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Doubles(), a, bytes.data());
  return bytes[0];
}

inline Lane splat(double x) { return hn::Set(Doubles(), x); }
inline Lane negated(Lane x) { return hn::Neg(x); }
inline Lane abs(Lane x) { return hn::Abs(x); }
inline Lane sqrt(Lane x) { return hn::Sqrt(x); }
inline Lane mul_add(Lane a, Lane b, Lane c) { return hn::MulAdd(a, b, c); }
inline Lane mul_sub(Lane a, Lane b, Lane c) { return hn::MulSub(a, b, c); }
inline Lane neg_mul_add(Lane a, Lane b, Lane c) { return hn::NegMulAdd(a, b, c); }
inline Lane larger(Lane a, Lane b) { return hn::Max(a, b); }
inline Lane smaller(Lane a, Lane b) { return hn::Min(a, b); }

inline Mask below(Lane a, Lane b) { return hn::Lt(a, b); }
inline Mask at_most(Lane a, Lane b) { return hn::Le(a, b); }
inline Mask is_zero(Lane x) { return hn::Eq(x, splat(0)); }

inline Lane select(Mask which, Lane a, Lane b) { return hn::IfThenElse(which, a, b); }
inline Mask select(Mask which, Mask a, Mask b) { return (which & a) | hn::AndNot(which, b); }
inline Lane zero_where(Mask which, Lane x) { return hn::IfThenZeroElse(which, x); }
inline Lane smaller_unless_zero(Lane a, Lane b) { return select(is_zero(b), a, smaller(a, b)); }

inline Mask signs_differ(Lane a, Lane b) {
  const hn::RebindToSigned<Doubles> integers;
  return hn::RebindMask(Doubles(),
                        hn::Lt(hn::BitCast(integers, hn::Xor(a, b)), hn::Zero(integers)));
}

inline Mask have_few_bits(Lane a, Lane b) {
  const auto fine = hn::And(hn::BitCast(Words(), hn::Or(a, b)), hn::Set(Words(), fine_bits));
  return hn::RebindMask(Doubles(), hn::Eq(fine, hn::Zero(Words())));
}

inline Lane without_last_bit(Lane x) {
  return hn::And(x, hn::BitCast(Doubles(), hn::BitCast(Words(), x) - hn::Set(Words(), 1)));
}

template <class Vector>
Lane widened(Vector v) {
  if constexpr (std::is_same_v<Vector, Lane>) {
    return v;
  } else {
    return hn::PromoteTo(Doubles(), v);
  }
}

template <class T>
hn::Vec<Numbers<T>> narrowed(Lane x) {
  if constexpr (std::is_same_v<T, double>) {
    return x;
  } else {
    return hn::DemoteTo(Numbers<T>(), x);
  }
}

/// As a result. The sum turns -0 into +0, and comes last since a float can underflow to -0.
template <class T>
hn::Vec<Numbers<T>> finished(Lane x) {
  return narrowed<T>(x) + hn::Zero(Numbers<T>());
}

/// Each lane has an input of its own.
inline constexpr bool lanes_are_axes = false;
inline Vec3<Lane> from_x(Lane x) { return {x, x, x}; }

// Each `load` gives the elements from `first` on, one to a lane. A single value fills every lane.

template <class T>
Vec2<Lane> load(const Vec2<T>& v, std::size_t /*first*/) {
  return {splat(v.x), splat(v.y)};
}

template <class T>
Vec2<Lane> load(std::span<const Vec2<T>> all, std::size_t first) {
  // Fewer shuffles than LoadInterleaved2 takes.
  const Lane front = widened(hn::LoadU(Numbers<T>(), &all[first].x));
  const Lane back = widened(hn::LoadU(Numbers<T>(), &all[first + lane_count / 2].x));
  return {hn::ConcatEven(Doubles(), back, front), hn::ConcatOdd(Doubles(), back, front)};
}

template <class T>
Vec3<Lane> load(std::span<const Vec3<T>> all, std::size_t first) {
  hn::Vec<Numbers<T>> x, y, z;
  hn::LoadInterleaved3(Numbers<T>(), &all[first].x, x, y, z);
  return {widened(x), widened(y), widened(z)};
}

template <class T>
Plane<Lane> load(std::span<const Plane<T>> all, std::size_t first) {
  hn::Vec<Numbers<T>> x, y, z, d;
  hn::LoadInterleaved4(Numbers<T>(), &all[first].normal.x, x, y, z, d);
  return {{widened(x), widened(y), widened(z)}, widened(d)};
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
