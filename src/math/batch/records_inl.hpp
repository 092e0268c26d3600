// Between an array of records and a vector for each field, with a record in each lane.
//
// Shuffles are quickest within a block of 16 bytes. So these load and store whole blocks, which
// costs no shuffle, and only interleave within them.

namespace plumbline::quick::PLUMBLINE_LANES {

template <class T>
Lane load_lane(const T* numbers) {
  return widened(hn::LoadU(Numbers<T>(), numbers));
}

/// Block i is the 16 bytes at `first` + i `stride`.
template <class D, class T>
hn::Vec<D> load_blocks(D tag, const T* first, std::size_t stride) {
  constexpr std::size_t blocks = sizeof(hn::Vec<D>) / 16;
  if constexpr (blocks <= 1) {
    return hn::LoadU(tag, first);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_blocks(half, first + blocks / 2 * stride, stride),
                       load_blocks(half, first, stride));
  }
}

template <class D, class T>
void store_blocks(hn::Vec<D> v, D tag, T* first, std::size_t stride) {
  constexpr std::size_t blocks = sizeof(hn::Vec<D>) / 16;
  if constexpr (blocks <= 1) {
    hn::StoreU(v, tag, first);
  } else {
    const hn::Half<D> half;
    store_blocks(hn::LowerHalf(half, v), half, first, stride);
    store_blocks(hn::UpperHalf(half, v), half, first + blocks / 2 * stride, stride);
  }
}

/// Two neighbouring fields of records that are `stride` numbers apart.
inline Vec2<Lane> load_two(const double* first, std::size_t stride) {
  const Lane even = load_blocks(Doubles(), first, 2 * stride);
  const Lane odd = load_blocks(Doubles(), first + stride, 2 * stride);
  return {hn::InterleaveLower(Doubles(), even, odd), hn::InterleaveUpper(Doubles(), even, odd)};
}

/// Records of three or four numbers, with nothing between them.
template <class T>
Vec3<Lane> load_packed_three(const T* first) {
  if constexpr (std::is_same_v<T, double>) {
    Vec2<Lane> front = load_two(first, 3);
    return {front.x, front.y, load_two(first + 1, 3).y};
  } else {
    hn::Vec<Numbers<T>> x, y, z;
    hn::LoadInterleaved3(Numbers<T>(), first, x, y, z);
    return {widened(x), widened(y), widened(z)};
  }
}

template <class T>
Vec4<Lane> load_packed_four(const T* first) {
  if constexpr (lane_count > 4) {
    // With AVX-512, any shuffle of two vectors is one instruction.
    const Doubles tag;
    std::array all{load_lane(first), load_lane(first + lane_count),
                   load_lane(first + 2 * lane_count), load_lane(first + 3 * lane_count)};
    std::array xz{hn::ConcatEven(tag, all[1], all[0]), hn::ConcatEven(tag, all[3], all[2])};
    std::array yw{hn::ConcatOdd(tag, all[1], all[0]), hn::ConcatOdd(tag, all[3], all[2])};
    return {hn::ConcatEven(tag, xz[1], xz[0]), hn::ConcatEven(tag, yw[1], yw[0]),
            hn::ConcatOdd(tag, xz[1], xz[0]), hn::ConcatOdd(tag, yw[1], yw[0])};
  } else if constexpr (std::is_same_v<T, double>) {
    Vec2<Lane> front = load_two(first, 4);
    Vec2<Lane> back = load_two(first + 2, 4);
    return {front.x, front.y, back.x, back.y};
  } else {
    hn::Vec<Numbers<T>> x, y, z, w;
    hn::LoadInterleaved4(Numbers<T>(), first, x, y, z, w);
    return {widened(x), widened(y), widened(z), widened(w)};
  }
}

/// Writes four neighbouring fields as results.
inline void store_four(const Vec4<Lane>& v, double* first, std::size_t stride) {
  std::array<Lane, 4> all{finished<double>(v.x), finished<double>(v.y), finished<double>(v.z),
                          finished<double>(v.w)};
  PLUMBLINE_UNROLL(2)
  for (std::size_t i = 0; i < 4; i += 2) {
    store_blocks(hn::InterleaveLower(Doubles(), all[i], all[i + 1]), Doubles(), first + i,
                 2 * stride);
    store_blocks(hn::InterleaveUpper(Doubles(), all[i], all[i + 1]), Doubles(), first + i + stride,
                 2 * stride);
  }
}

inline void store_four(const Vec4<Lane>& v, float* first, std::size_t stride) {
  std::array<float, 4 * lane_count> fours;
  hn::StoreInterleaved4(finished<float>(v.x), finished<float>(v.y), finished<float>(v.z),
                        finished<float>(v.w), Numbers<float>(), fours.data());
  PLUMBLINE_UNROLL(8)
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    std::memcpy(first + lane * stride, &fours[4 * lane], 4 * sizeof(float));
  }
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
