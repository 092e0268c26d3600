// Lanes of floats, of which a vector has twice as many, with the loads and stores of
// records_inl.hpp.

namespace plumbline::simd::PLUMBLINE_TARGET {

using Element = float;

}  // namespace plumbline::simd::PLUMBLINE_TARGET

#include "math/batch/pack_inl.hpp"

namespace plumbline::simd::PLUMBLINE_TARGET {

inline Pack load_pack(const float* numbers) { return hn::LoadU(Tag(), numbers); }

inline Vec3<Pack> load_packed_three(const float* first) {
  Vec3<Pack> v;
  hn::LoadInterleaved3(Tag(), first, v.x, v.y, v.z);
  return v;
}

/// Within each block of four lanes.
inline Vec4<Pack> transposed(const Vec4<Pack>& v) {
  Vec2<Pack> front{hn::InterleaveLower(Tag(), v.x, v.z), hn::InterleaveLower(Tag(), v.y, v.w)};
  Vec2<Pack> back{hn::InterleaveUpper(Tag(), v.x, v.z), hn::InterleaveUpper(Tag(), v.y, v.w)};
  return {hn::InterleaveLower(Tag(), front.x, front.y),
          hn::InterleaveUpper(Tag(), front.x, front.y), hn::InterleaveLower(Tag(), back.x, back.y),
          hn::InterleaveUpper(Tag(), back.x, back.y)};
}

inline Vec4<Pack> load_packed_four(const float* first) {
  return transposed({load_blocks(Tag(), first, 16), load_blocks(Tag(), first + 4, 16),
                     load_blocks(Tag(), first + 8, 16), load_blocks(Tag(), first + 12, 16)});
}

inline void store_four(const Vec4<Pack>& v, float* first, std::size_t stride) {
  Vec4<Pack> records = transposed(v);
  store_blocks(records.x, Tag(), first, 4 * stride);
  store_blocks(records.y, Tag(), first + stride, 4 * stride);
  store_blocks(records.z, Tag(), first + 2 * stride, 4 * stride);
  store_blocks(records.w, Tag(), first + 3 * stride, 4 * stride);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
