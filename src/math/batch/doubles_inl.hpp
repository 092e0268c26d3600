// The operations of the SIMD filter on a Highway vector of doubles, and loading into it.
// simd/axis_lanes_inl.hpp has the same for a single call.

namespace plumbline::simd::PLUMBLINE_TARGET {

using Element = double;

}  // namespace plumbline::simd::PLUMBLINE_TARGET

#include "math/batch/pack_inl.hpp"

namespace plumbline::simd::PLUMBLINE_TARGET {

using Doubles = Tag;
using Words = hn::RebindToUnsigned<Doubles>;

/// As many numbers of type T as a Pack has doubles.
template <class T>
using Numbers = hn::Rebind<T, Doubles>;

inline Mask signs_differ(Pack a, Pack b) {
  const hn::RebindToSigned<Doubles> integers;
  return hn::RebindMask(Doubles(),
                        hn::Lt(hn::BitCast(integers, hn::Xor(a, b)), hn::Zero(integers)));
}

inline Mask have_few_bits(Pack a, Pack b) {
  const auto fine = hn::And(hn::BitCast(Words(), hn::Or(a, b)), hn::Set(Words(), fine_bits));
  return hn::RebindMask(Doubles(), hn::Eq(fine, hn::Zero(Words())));
}

inline Pack without_last_bit(Pack x) {
  return hn::And(x, hn::BitCast(Doubles(), hn::BitCast(Words(), x) - hn::Set(Words(), 1)));
}

template <class Vector>
Pack widened(Vector v) {
  if constexpr (std::is_same_v<Vector, Pack>) {
    return v;
  } else {
    return hn::PromoteTo(Doubles(), v);
  }
}

template <class T>
hn::Vec<Numbers<T>> narrowed(Pack x) {
  if constexpr (std::is_same_v<T, double>) {
    return x;
  } else {
    return hn::DemoteTo(Numbers<T>(), x);
  }
}

/// As a result. The sum turns -0 into +0, and comes last since a float can underflow to -0.
template <class T>
hn::Vec<Numbers<T>> finished(Pack x) {
  return narrowed<T>(x) + hn::Zero(Numbers<T>());
}

// Each `load` gives the elements from `first` on, one to a lane. A single value fills every lane.

template <class T>
Vec2<Pack> load(const Vec2<T>& v, std::size_t /*first*/) {
  return {splat(v.x), splat(v.y)};
}

template <class T>
Vec2<Pack> load(std::span<const Vec2<T>> all, std::size_t first) {
  // Fewer shuffles than LoadInterleaved2 takes.
  const Pack front = widened(hn::LoadU(Numbers<T>(), &all[first].x));
  const Pack back = widened(hn::LoadU(Numbers<T>(), &all[first + lane_count / 2].x));
  return {hn::ConcatEven(Doubles(), back, front), hn::ConcatOdd(Doubles(), back, front)};
}

template <class T>
Vec3<Pack> load(std::span<const Vec3<T>> all, std::size_t first) {
  hn::Vec<Numbers<T>> x, y, z;
  hn::LoadInterleaved3(Numbers<T>(), &all[first].x, x, y, z);
  return {widened(x), widened(y), widened(z)};
}

template <class T>
Plane<Pack> load(std::span<const Plane<T>> all, std::size_t first) {
  hn::Vec<Numbers<T>> x, y, z, d;
  hn::LoadInterleaved4(Numbers<T>(), &all[first].normal.x, x, y, z, d);
  return {{widened(x), widened(y), widened(z)}, widened(d)};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
