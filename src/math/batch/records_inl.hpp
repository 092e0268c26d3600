// Between an array of records and a vector for each field, with a record in each lane.
//
// Shuffles are quickest within a block of 16 bytes. So these load and store whole blocks, which
// costs no shuffle, and only interleave within them.

namespace plumbline::simd::PLUMBLINE_TARGET {

template <class T>
Pack load_pack(const T* numbers) {
  return widened(hn::LoadU(Numbers<T>(), numbers));
}

/// The first `wanted` matter, but a whole vector must be there. A load of 64 bytes from a matrix
/// nearly always crosses a cache line, so it is made in halves.
template <class T>
Pack load_entries(const T* numbers, std::size_t wanted) {
  if constexpr (sizeof(T) * lane_count == 64) {
    const hn::Half<Numbers<T>> half;
    const auto front = hn::LoadU(half, numbers);
    return wanted <= lane_count / 2
               ? hn::ZeroExtendVector(Numbers<T>(), front)
               : hn::Combine(Numbers<T>(), hn::LoadU(half, numbers + lane_count / 2), front);
  } else {
    return load_pack(numbers);
  }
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
inline Vec2<Pack> load_two(const double* first, std::size_t stride) {
  const Pack even = load_blocks(Doubles(), first, 2 * stride);
  const Pack odd = load_blocks(Doubles(), first + stride, 2 * stride);
  return {hn::InterleaveLower(Doubles(), even, odd), hn::InterleaveUpper(Doubles(), even, odd)};
}

using Square = std::array<Pack, lane_count>;

inline Square transposed(Square rows) {
  const Doubles tag;
  PLUMBLINE_UNROLL(4)
  for (std::size_t round = 1; round < lane_count; round *= 2) {
    Square dealt;
    PLUMBLINE_UNROLL(4)
    for (std::size_t i = 0; i < lane_count / 2; ++i) {
      Pack& even = dealt[i];
      Pack& odd = dealt[lane_count / 2 + i];
      if (lane_count != 4) {
        even = hn::ConcatEven(tag, rows[2 * i + 1], rows[2 * i]);
        odd = hn::ConcatOdd(tag, rows[2 * i + 1], rows[2 * i]);
      } else if (round == 1) {
        // AVX2 needs two instructions for each of those, and one for each of these.
        even = hn::InterleaveLower(tag, rows[2 * i], rows[2 * i + 1]);
        odd = hn::InterleaveUpper(tag, rows[2 * i], rows[2 * i + 1]);
      } else {
        even = hn::ConcatLowerLower(tag, rows[2 * i + 1], rows[2 * i]);
        odd = hn::ConcatUpperUpper(tag, rows[2 * i + 1], rows[2 * i]);
      }
    }
    rows = dealt;
  }
  return rows;
}

/// Records of three or four numbers, with nothing between them.
template <class T>
Vec3<Pack> load_packed_three(const T* first) {
  if constexpr (std::is_same_v<T, double>) {
    Vec2<Pack> front = load_two(first, 3);
    return {front.x, front.y, load_two(first + 1, 3).y};
  } else {
    hn::Vec<Numbers<T>> x, y, z;
    hn::LoadInterleaved3(Numbers<T>(), first, x, y, z);
    return {widened(x), widened(y), widened(z)};
  }
}

template <class T>
Vec4<Pack> load_packed_four(const T* first) {
  if constexpr (lane_count > 4) {
    // With AVX-512, any shuffle of two vectors is one instruction.
    const Doubles tag;
    std::array all{load_pack(first), load_pack(first + lane_count),
                   load_pack(first + 2 * lane_count), load_pack(first + 3 * lane_count)};
    std::array xz{hn::ConcatEven(tag, all[1], all[0]), hn::ConcatEven(tag, all[3], all[2])};
    std::array yw{hn::ConcatOdd(tag, all[1], all[0]), hn::ConcatOdd(tag, all[3], all[2])};
    return {hn::ConcatEven(tag, xz[1], xz[0]), hn::ConcatEven(tag, yw[1], yw[0]),
            hn::ConcatOdd(tag, xz[1], xz[0]), hn::ConcatOdd(tag, yw[1], yw[0])};
  } else if constexpr (std::is_same_v<T, double>) {
    Vec2<Pack> front = load_two(first, 4);
    Vec2<Pack> back = load_two(first + 2, 4);
    return {front.x, front.y, back.x, back.y};
  } else {
    hn::Vec<Numbers<T>> x, y, z, w;
    hn::LoadInterleaved4(Numbers<T>(), first, x, y, z, w);
    return {widened(x), widened(y), widened(z), widened(w)};
  }
}

/// Writes four neighbouring fields as results.
inline void store_four(const Vec4<Pack>& v, double* first, std::size_t stride) {
  std::array<Pack, 4> all{finished<double>(v.x), finished<double>(v.y), finished<double>(v.z),
                          finished<double>(v.w)};
  PLUMBLINE_UNROLL(2)
  for (std::size_t i = 0; i < 4; i += 2) {
    store_blocks(hn::InterleaveLower(Doubles(), all[i], all[i + 1]), Doubles(), first + i,
                 2 * stride);
    store_blocks(hn::InterleaveUpper(Doubles(), all[i], all[i + 1]), Doubles(), first + i + stride,
                 2 * stride);
  }
}

inline void store_four(const Vec4<Pack>& v, float* first, std::size_t stride) {
  std::array<float, 4 * lane_count> fours;
  hn::StoreInterleaved4(finished<float>(v.x), finished<float>(v.y), finished<float>(v.z),
                        finished<float>(v.w), Numbers<float>(), fours.data());
  PLUMBLINE_UNROLL(8)
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    std::memcpy(first + lane * stride, &fours[4 * lane], 4 * sizeof(float));
  }
}

/// Writes eight neighbouring fields as results.
template <class T>
void store_eight(const Vec4<Pack>& front, const Vec4<Pack>& back, T* first, std::size_t stride) {
  if constexpr (std::is_same_v<T, float> && lane_count == 4) {
    // Each block of a full vector transposes four fields.
    const hn::ScalableTag<T> tag;
    std::array all{hn::Combine(tag, narrowed<T>(back.x), narrowed<T>(front.x)),
                   hn::Combine(tag, narrowed<T>(back.y), narrowed<T>(front.y)),
                   hn::Combine(tag, narrowed<T>(back.z), narrowed<T>(front.z)),
                   hn::Combine(tag, narrowed<T>(back.w), narrowed<T>(front.w))};
    PLUMBLINE_UNROLL(2)
    for (int round = 0; round < 2; ++round) {
      all = {hn::InterleaveLower(tag, all[0], all[2]), hn::InterleaveUpper(tag, all[0], all[2]),
             hn::InterleaveLower(tag, all[1], all[3]), hn::InterleaveUpper(tag, all[1], all[3])};
    }
    PLUMBLINE_UNROLL(4)
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      hn::StoreU(all[lane] + hn::Zero(tag), tag, first + lane * stride);
    }
  } else {
    store_four(front, first, stride);
    store_four(back, first + 4, stride);
  }
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
