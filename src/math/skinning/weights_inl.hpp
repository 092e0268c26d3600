// The weighted sum of a vertex's bones, in model space.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

template <class T>
inline constexpr bool paired = std::is_same_v<T, double>;

/// The error bounds are derived for this many. A vertex with more takes the exact stages.
inline constexpr std::size_t most_influences = 16;

/// A sum over a vertex's influences.
template <bool P>
using BlendBound = SumBound<P, most_influences, NoError>;

template <bool P>
using Blended = Value<P, BlendBound<P>>;

/// The sum of a vertex's weights.
template <bool P>
struct Total {
  Blended<P> value;
  Pack magnitude;
};

/// Clears `sure` where a weight is negative.
template <bool P>
Total<P> total_weight(const Pack* weights, std::size_t count, Mask& sure) {
  Pack plain = weights[0];
  Pack lightest = weights[0];
  PLUMBLINE_UNROLL(4)
  for (std::size_t i = 1; i < count; ++i) {
    plain = plain + weights[i];
    lightest = smaller(lightest, weights[i]);
  }
  sure = sure & at_most(splat(0), lightest);

  auto partial = PartialSum<P>::from(anchor_for(plain), input<P>(weights[0]));
  PLUMBLINE_UNROLL(4)
  for (std::size_t i = 1; i < count; ++i) {
    partial.add(input<P>(weights[i]));
  }
  return {partial.template value<BlendBound<P>>(), plain};
}

/// The first three rows of a matrix, with their numbers across the lanes.
inline constexpr std::size_t pack_width = sizeof(Pack) / sizeof(double);
inline constexpr std::size_t bone_parts = (12 + pack_width - 1) / pack_width;

template <class N>
using Bone = std::array<N, bone_parts>;

template <class T>
Pack part_of(const Mat4<T>& matrix, std::size_t part) {
  const std::size_t first = part * pack_width;
  return load_entries(reinterpret_cast<const T*>(&matrix) + first, 12 - first);
}

template <class T>
auto weighted(double weight, const Mat4<T>& bone, std::size_t part) {
  return plus(input<paired<T>>(splat(weight)), input<paired<T>>(part_of(bone, part)));
}

/// The weighted sum of one vertex's bones. An entry's magnitude is `total` times the largest that
/// a bone may have there, and `anchors` are for a total of 1. The weights are `Stride` apart.
template <std::size_t Stride, class T, class Weight>
Bone<Blended<paired<T>>> blended(const Mat4<T>* palette, const int* joints, const Weight* weights,
                                 std::size_t count, Pack total, const Bone<Pack>& anchors) {
  Bone<Blended<paired<T>>> sums;
  PLUMBLINE_UNROLL(8)
  for (std::size_t part = 0; part < bone_parts; ++part) {
    auto partial = PartialSum<paired<T>>::from(total * anchors[part],
                                               weighted(weights[0], palette[joints[0]], part));
    PLUMBLINE_UNROLL(4)
    for (std::size_t i = 1; i < count; ++i) {
      partial.add(weighted(weights[i * Stride], palette[joints[i]], part));
    }
    sums[part] = partial.template value<BlendBound<paired<T>>>();
  }
  return sums;
}

template <bool P>
struct Blend {
  Columns<P, BlendBound<P>> linear;
  Vector<P, BlendBound<P>> shift;
  Total<P> total;
};

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
