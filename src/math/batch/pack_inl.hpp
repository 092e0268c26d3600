// `Pack` and its operations on a Highway vector. `Element`, a lane's type, must be defined first.

namespace plumbline::simd::PLUMBLINE_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_NATIVE_FMA, "a product's rounding error comes from a fused multiply-add");

using Tag = hn::ScalableTag<Element>;
using Pack = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

inline constexpr std::size_t lane_count = hn::MaxLanes(Tag());

/// Each lane has an input of its own.
inline constexpr bool lanes_are_axes = false;
inline Vec3<Pack> from_x(Pack x) { return {x, x, x}; }

inline Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
inline Mask operator|(Mask a, Mask b) { return hn::Or(a, b); }
inline Mask operator~(Mask a) { return hn::Not(a); }
inline Mask both(Mask a, Mask b) { return a & b; }
inline Mask everywhere() { return hn::FirstN(Tag(), lane_count); }
inline bool any(Mask a) { return !hn::AllFalse(Tag(), a); }
inline bool all(Mask a) { return hn::AllTrue(Tag(), a); }

/// Bit i is lane i.
inline unsigned bits_of(Mask a) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), a, bytes.data());
  return lane_count > 8 ? bytes[0] | bytes[1] << 8U : bytes[0];
}

inline Pack splat(double x) { return hn::Set(Tag(), static_cast<Element>(x)); }
inline Pack negated(Pack x) { return hn::Neg(x); }
inline Pack abs(Pack x) { return hn::Abs(x); }
inline Pack sqrt(Pack x) { return hn::Sqrt(x); }
inline Pack mul_add(Pack a, Pack b, Pack c) { return hn::MulAdd(a, b, c); }
inline Pack mul_sub(Pack a, Pack b, Pack c) { return hn::MulSub(a, b, c); }
inline Pack neg_mul_add(Pack a, Pack b, Pack c) { return hn::NegMulAdd(a, b, c); }
inline Pack product_error(Pack a, Pack b) { return mul_sub(a, b, a * b); }
inline Pack with_sign_of(Pack x, Pack sign) { return hn::CopySign(x, sign); }
inline Pack larger(Pack a, Pack b) { return hn::Max(a, b); }
inline Pack smaller(Pack a, Pack b) { return hn::Min(a, b); }

inline Mask below(Pack a, Pack b) { return hn::Lt(a, b); }
inline Mask at_most(Pack a, Pack b) { return hn::Le(a, b); }
inline Mask is_zero(Pack x) { return hn::Eq(x, splat(0)); }

inline Pack select(Mask which, Pack a, Pack b) { return hn::IfThenElse(which, a, b); }
inline Mask select(Mask which, Mask a, Mask b) { return (which & a) | hn::AndNot(which, b); }
inline Pack zero_where(Mask which, Pack x) { return hn::IfThenZeroElse(which, x); }
inline Pack only_where(Mask which, Pack x) { return hn::IfThenElseZero(which, x); }
inline Pack smaller_unless_zero(Pack a, Pack b) { return select(is_zero(b), a, smaller(a, b)); }

}  // namespace plumbline::simd::PLUMBLINE_TARGET
