// The operations on a Highway vector whose numbers are of the type `Element`, which comes first.

namespace plumbline::quick::PLUMBLINE_LANES {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(HWY_NATIVE_FMA, "a product's rounding error comes from a fused multiply-add");

using Tag = hn::ScalableTag<Element>;
using Lane = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;

inline constexpr std::size_t lane_count = hn::MaxLanes(Tag());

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

inline Lane splat(double x) { return hn::Set(Tag(), static_cast<Element>(x)); }
inline Lane negated(Lane x) { return hn::Neg(x); }
inline Lane abs(Lane x) { return hn::Abs(x); }
inline Lane sqrt(Lane x) { return hn::Sqrt(x); }
inline Lane mul_add(Lane a, Lane b, Lane c) { return hn::MulAdd(a, b, c); }
inline Lane mul_sub(Lane a, Lane b, Lane c) { return hn::MulSub(a, b, c); }
inline Lane neg_mul_add(Lane a, Lane b, Lane c) { return hn::NegMulAdd(a, b, c); }
inline Lane product_error(Lane a, Lane b) { return mul_sub(a, b, a * b); }
inline Lane with_sign_of(Lane x, Lane sign) { return hn::CopySign(x, sign); }
inline Lane larger(Lane a, Lane b) { return hn::Max(a, b); }
inline Lane smaller(Lane a, Lane b) { return hn::Min(a, b); }

inline Mask below(Lane a, Lane b) { return hn::Lt(a, b); }
inline Mask at_most(Lane a, Lane b) { return hn::Le(a, b); }
inline Mask is_zero(Lane x) { return hn::Eq(x, splat(0)); }

inline Lane select(Mask which, Lane a, Lane b) { return hn::IfThenElse(which, a, b); }
inline Mask select(Mask which, Mask a, Mask b) { return (which & a) | hn::AndNot(which, b); }
inline Lane zero_where(Mask which, Lane x) { return hn::IfThenZeroElse(which, x); }
inline Lane only_where(Mask which, Lane x) { return hn::IfThenElseZero(which, x); }
inline Lane smaller_unless_zero(Lane a, Lane b) { return select(is_zero(b), a, smaller(a, b)); }

}  // namespace plumbline::quick::PLUMBLINE_LANES
