// The weighted sums of bones for a vector of vertices.
//
// Gathering a number from each lane's bone is slow. So each vertex is summed by itself, with a
// bone's numbers across the lanes, and the sums are transposed. The bones are read from the
// caller's palette, so its size does not matter.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

/// The largest size of each entry. The bits of sizes order as they do, with NaN last.
template <class T>
Mat4<T> largest_entries(std::span<const Mat4<T>> palette) {
  using Signed = std::make_signed_t<exact::Bits<T>>;
  const hn::ScalableTag<T> tag;
  const hn::ScalableTag<Signed> integers;
  constexpr std::size_t width = hn::MaxLanes(tag);

  std::array<hn::Vec<decltype(integers)>, 16 / width> largest;
  largest.fill(hn::Zero(integers));
  for (const Mat4<T>& bone : palette) {
    PLUMBLINE_UNROLL(8)
    for (std::size_t i = 0; i < largest.size(); ++i) {
      const auto size = hn::Abs(hn::LoadU(tag, reinterpret_cast<const T*>(&bone) + i * width));
      largest[i] = hn::Max(largest[i], hn::BitCast(integers, size));
    }
  }

  Mat4<T> result;
  std::memcpy(&result, largest.data(), sizeof result);
  return result;
}

template <class T>
BoneSizes bone_sizes(const Mat4<T>& entries) {
  const auto& m = entries.rows;
  Pack linear = splat(0);
  for (std::size_t i = 0; i < 3; ++i) {
    linear = larger(linear, largest({splat(m[i][0]), splat(m[i][1]), splat(m[i][2])}));
  }
  return {linear, {splat(m[0][3]), splat(m[1][3]), splat(m[2][3])}};
}

inline constexpr std::size_t usual_influences = 4;

/// The highest joint, where a negative one is higher than any other.
struct JointScan {
  using Joints = Numbers<std::uint32_t>;

  static JointScan start() { return {hn::Zero(Joints())}; }

  /// `count` for each lane.
  void add(const int* joints, std::size_t count) {
    const auto* first = reinterpret_cast<const std::uint32_t*>(joints);
    PLUMBLINE_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i) {
      highest = hn::Max(highest, hn::LoadU(Joints(), first + i * lane_count));
    }
  }

  [[nodiscard]] bool all_below(std::size_t bones) const {
    return skinning::is_joint(static_cast<int>(hn::GetLane(hn::MaxOfLanes(Joints(), highest))),
                              bones);
  }

  hn::Vec<Joints> highest;
};

/// Vector i gets each vertex's weight i.
template <class T>
void load_weights(Pack* weights, const T* given, std::size_t count) {
  if (count == usual_influences) {
    Vec4<Pack> four = load_packed_four(given);
    weights[0] = four.x;
    weights[1] = four.y;
    weights[2] = four.z;
    weights[3] = four.w;
    return;
  }

  const hn::RebindToSigned<Numbers<T>> integers;
  std::array<hn::TFromD<decltype(integers)>, lane_count> places;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    places[lane] = static_cast<int>(lane * count);
  }
  const auto indices = hn::LoadU(integers, places.data());
  weights[0] = widened(hn::GatherIndex(Numbers<T>(), given, indices));
  for (std::size_t i = 1; i < count; ++i) {
    weights[i] = widened(hn::GatherIndex(Numbers<T>(), given + i, indices));
  }
}

/// The weights of a vector of vertices, from where any one can be read.
struct Weights {
  alignas(64) std::array<double, lane_count> totals;
  std::array<double, most_influences * lane_count> by_influence;
};

/// Clears `sure` where a weight is negative.
template <class T>
Total<paired<T>> weigh(Weights& weights, const T* given, std::size_t count, Mask& sure) {
  std::array<Pack, most_influences> lanes;
  load_weights(lanes.data(), given, count);
  PLUMBLINE_UNROLL(4)
  for (std::size_t i = 0; i < count; ++i) {
    hn::Store(lanes[i], Doubles(), &weights.by_influence[i * lane_count]);
  }

  auto total = total_weight<paired<T>>(lanes.data(), count, sure);
  if constexpr (paired<T>) {
    hn::Store(total.magnitude, Doubles(), weights.totals.data());
  }
  return total;
}

/// Entry i of the matrix, counting along its rows.
template <bool P>
Blended<P>& entry_of(Blend<P>& blend, std::size_t i) {
  Vec3<Blended<P>>& column = i % 4 == 0   ? blend.linear.x
                             : i % 4 == 1 ? blend.linear.y
                             : i % 4 == 2 ? blend.linear.z
                                          : blend.shift;
  return i < 4 ? column.x : i < 8 ? column.y : column.z;
}

/// Each square has a part of one vertex's blend in each row.
struct BlendRows {
  template <class N>
  void set(std::size_t row, const Bone<N>& sums) {
    PLUMBLINE_UNROLL(8)
    for (std::size_t part = 0; part < bone_parts; ++part) {
      high[part][row] = sums[part].high;
      low[part][row] = sums[part].low;
    }
  }

  Bone<Square> high, low;
};

/// Fills in the matrix of `blend`. Every joint must be in the palette.
template <class T>
void blend_lanes(Blend<paired<T>>& blend, const Mat4<T>* palette, const Bone<Pack>& anchors,
                 const int* joints, const Weights& weights, std::size_t count) {
  // Unrolled, the sums of floats stay in registers. Those of pairs would be spilled many times.
  BlendRows rows;
  constexpr std::size_t at_once = paired<T> ? 1 : lane_count;
  PLUMBLINE_UNROLL(1)
  for (std::size_t first = 0; first < lane_count; first += at_once) {
    PLUMBLINE_UNROLL(8)
    for (std::size_t lane = first; lane < first + at_once; ++lane) {
      rows.set(lane,
               blended<lane_count>(palette, joints + lane * count, &weights.by_influence[lane],
                                   count, splat(paired<T> ? weights.totals[lane] : 0), anchors));
    }
  }

  PLUMBLINE_UNROLL(8)
  for (std::size_t part = 0; part < bone_parts; ++part) {
    Square highs = transposed(rows.high[part]);
    Square lows = transposed(rows.low[part]);
    PLUMBLINE_UNROLL(8)
    for (std::size_t i = 0; i < lane_count; ++i) {
      if (part * lane_count + i < 12) {
        entry_of(blend, part * lane_count + i) = {highs[i], lows[i]};
      }
    }
  }
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
