// The weighted sums of bones for a vector of vertices.
//
// Gathering a number from each lane's bone is slow. So each vertex is summed by itself, with a
// bone's numbers across the lanes, and the sums are transposed.

namespace plumbline::quick::PLUMBLINE_LANES {

/// The error bounds are derived for this many. A mesh with more goes through the single call.
inline constexpr std::size_t most_influences = 16;

/// A bone in world space has 16 numbers: the 3 by 4 matrix by rows, then these, then a zero.
inline constexpr std::size_t bone_size = 16;
inline constexpr std::size_t one_at = 12;      ///< 1, which sums to the total weight.
inline constexpr std::size_t stretch_at = 13;  ///< The largest magnitude in the linear part.
inline constexpr std::size_t shift_at = 14;    ///< The largest magnitude in the translation.

inline constexpr std::size_t bone_vectors = bone_size / lane_count;

template <bool P>
using Input = Number<P, input_rule>;

/// Of a number of `object_to_world` times a bone: a sum of three products and a translation.
inline constexpr Rule bone_rule = [] {
  const Rule term = product_rule(input_rule, input_rule);
  return sum_rule(sum_rule(term, sum_rule(term, term)), input_rule);
}();

/// Rules only grow with each term, so this one holds for every shorter sum too.
inline constexpr Rule blend_rule = [] {
  const Rule term = product_rule(input_rule, bone_rule);
  Rule sum = term;
  for (std::size_t i = 1; i < most_influences; ++i) {
    sum = sum_rule(term, sum);
  }
  return sum;
}();

template <bool P>
using Blended = Number<P, blend_rule>;

/// The bones last used, in world space. A palette of any size passes through it.
template <class T>
class BoneCache {
 public:
  static constexpr bool paired = std::is_same_v<T, double>;

  struct alignas(64) Bone {
    [[nodiscard]] Number<paired, bone_rule> part(std::size_t vector) const {
      const Lane high = hn::Load(Doubles(), &numbers[vector * lane_count]);
      if constexpr (paired) {
        return {high, hn::Load(Doubles(), &numbers[bone_size + vector * lane_count]), high};
      } else {
        return {high, splat(0), high};
      }
    }

    /// The high parts, then any low ones.
    std::array<double, paired ? 2 * bone_size : bone_size> numbers;
  };

  explicit BoneCache(const skinning::Mesh<T>& mesh) : palette_(mesh.palette) {
    for (std::size_t i = 0; i < one_at; ++i) {
      for (std::size_t k = 0; k < 4; ++k) {
        placement_[k][i] = k < 3 || i % 4 == 3 ? mesh.object_to_world.rows[i / 4][k] : 0;
      }
    }

    // No joint with this number has its place here.
    for (std::size_t slot = 0; slot < slots; ++slot) {
      joints_[slot] = static_cast<int>(slot + 1);
    }

    if (palette_.size() <= slots && palette_.size() <= mesh.positions.size()) {
      for (; resident_ < static_cast<int>(palette_.size()); ++resident_) {
        fetch(resident_);
      }
    }
  }

  /// Valid until the next call. A joint that is not in the palette gives NaNs.
  const Bone& operator[](int joint) {
    const std::size_t slot = static_cast<unsigned>(joint) % slots;
    return joints_[slot] == joint ? bones_[slot] : fetch(joint);
  }

  /// Whether these joints, which fill whole vectors, are all places in `resident()`.
  [[nodiscard]] bool are_resident(const int* joints, std::size_t count) const {
    const hn::ScalableTag<std::uint32_t> tag;
    auto largest = hn::Zero(tag);
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
      largest =
          hn::Max(largest, hn::LoadU(tag, reinterpret_cast<const std::uint32_t*>(joints + i)));
    }
    return hn::AllTrue(tag, hn::Lt(largest, hn::Set(tag, static_cast<std::uint32_t>(resident_))));
  }

  [[nodiscard]] const Bone* resident() const { return bones_.data(); }

 private:
  static constexpr std::size_t slots = 256;
  using Row = std::array<double, bone_size>;

  PLUMBLINE_NOINLINE const Bone& fetch(int joint) {
    if (joint < 0 || static_cast<std::size_t>(joint) >= palette_.size()) {
      no_bone_.numbers.fill(std::numeric_limits<double>::quiet_NaN());
      return no_bone_;
    }

    const std::size_t slot = static_cast<std::size_t>(joint) % slots;
    joints_[slot] = joint;
    place(bones_[slot], palette_[static_cast<std::size_t>(joint)]);
    return bones_[slot];
  }

  void place(Bone& bone, const Mat4<T>& in_model) const {
    Row sizes;
    PLUMBLINE_UNROLL(8)
    for (std::size_t i = 0; i < bone_size; i += lane_count) {
      Vec3<Input<paired>> row{at(placement_[0], i), at(placement_[1], i), at(placement_[2], i)};
      Vec3<Input<paired>> column{repeated(in_model, 0, i), repeated(in_model, 1, i),
                                 repeated(in_model, 2, i)};
      Number<paired, bone_rule> entry = dot(row, column) + at(placement_[3], i);
      hn::Store(entry.high, Doubles(), &bone.numbers[i]);
      hn::StoreU(entry.magnitude, Doubles(), &sizes[i]);
      if constexpr (paired) {
        hn::Store(entry.low, Doubles(), &bone.numbers[bone_size + i]);
      }
    }

    bone.numbers[one_at] = 1;
    PLUMBLINE_UNROLL(12)
    for (std::size_t i = 0; i < one_at; ++i) {
      double& largest = bone.numbers[i % 4 == 3 ? shift_at : stretch_at];
      largest = sizes[i] > largest ? sizes[i] : largest;
    }
  }

  /// One row of the matrix over and over, from place `first` on. The load ends inside the matrix.
  static Input<paired> repeated(const Mat4<T>& matrix, std::size_t row, std::size_t first) {
    constexpr std::array<std::int64_t, 8> places{0, 1, 2, 3, 0, 1, 2, 3};
    const T* numbers = reinterpret_cast<const T*>(&matrix) + 4 * row + first % 4;
    return number<paired>(hn::TableLookupLanes(widened(hn::LoadU(Numbers<T>(), numbers)),
                                               hn::SetTableIndices(Doubles(), places.data())));
  }

  static Input<paired> at(const Row& row, std::size_t first) {
    return number<paired>(hn::LoadU(Doubles(), &row[first]));
  }

  std::array<Bone, slots> bones_;
  Bone no_bone_;
  std::array<int, slots> joints_;

  /// The size of the palette if it was all fetched at the start, and so stays; otherwise 0.
  int resident_ = 0;

  /// Column k of `object_to_world`, spread over the entries that it contributes to.
  std::array<Row, 4> placement_{};
  std::span<const Mat4<T>> palette_;
};

using Square = std::array<Lane, lane_count>;

inline Square transposed(Square rows) {
  PLUMBLINE_UNROLL(4)
  for (std::size_t round = 1; round < lane_count; round *= 2) {
    Square dealt;
    PLUMBLINE_UNROLL(4)
    for (std::size_t i = 0; i < lane_count / 2; ++i) {
      dealt[i] = hn::ConcatEven(Doubles(), rows[2 * i + 1], rows[2 * i]);
      dealt[lane_count / 2 + i] = hn::ConcatOdd(Doubles(), rows[2 * i + 1], rows[2 * i]);
    }
    rows = dealt;
  }
  return rows;
}

/// The sums of a bone's numbers, with a vertex in each lane.
template <bool P>
struct Blend {
  /// Entry i of the matrix. The largest magnitude of its part stands for its own.
  [[nodiscard]] Blended<P> operator[](std::size_t i) const {
    return {high_at(i), low_at(i), high_at(i % 4 == 3 ? shift_at : stretch_at)};
  }

  [[nodiscard]] Blended<P> total_weight() const {
    return {high_at(one_at), low_at(one_at), high_at(one_at)};
  }

  [[nodiscard]] Lane high_at(std::size_t i) const { return high[i / lane_count][i % lane_count]; }
  [[nodiscard]] Lane low_at(std::size_t i) const {
    return P ? low[i / lane_count][i % lane_count] : splat(0);
  }

  std::array<Square, bone_vectors> high, low;
};

/// Writes one vertex's sums to row `lane` of each square. Their magnitudes are never used.
template <bool P, class Bones>
void blend_one(Blend<P>& result, std::size_t lane, Bones&& bones, const int* joints,
               const double* weights, std::size_t count) {
  std::array<Blended<P>, bone_vectors> sums;
  const auto& first_bone = bones[joints[0]];
  PLUMBLINE_UNROLL(8)
  for (std::size_t part = 0; part < bone_vectors; ++part) {
    auto term = number<P>(splat(weights[0])) * first_bone.part(part);
    sums[part] = {term.high, term.low, splat(0)};
  }

  PLUMBLINE_UNROLL(4)
  for (std::size_t i = 1; i < count; ++i) {
    const auto& bone = bones[joints[i]];
    PLUMBLINE_UNROLL(8)
    for (std::size_t part = 0; part < bone_vectors; ++part) {
      auto sum = mul_add(number<P>(splat(weights[i])), bone.part(part), sums[part]);
      sums[part] = {sum.high, sum.low, splat(0)};
    }
  }

  PLUMBLINE_UNROLL(8)
  for (std::size_t part = 0; part < bone_vectors; ++part) {
    result.high[part][lane] = sums[part].high;
    if constexpr (P) {
      result.low[part][lane] = sums[part].low;
    }
  }
}

template <bool P>
void transpose(Blend<P>& blend) {
  PLUMBLINE_UNROLL(8)
  for (std::size_t part = 0; part < bone_vectors; ++part) {
    blend.high[part] = transposed(blend.high[part]);
    if constexpr (P) {
      blend.low[part] = transposed(blend.low[part]);
    }
  }
}

/// The weights of a vector of vertices as doubles, with a NaN for each negative one.
template <class T>
void read_weights(double* weights, const T* given, std::size_t influences) {
  PLUMBLINE_UNROLL(4)
  for (std::size_t i = 0; i < influences * lane_count; i += lane_count) {
    const Lane weight = widened(hn::LoadU(Numbers<T>(), given + i));
    hn::StoreU(select(below(weight, splat(0)), hn::NaN(Doubles()), weight), Doubles(), weights + i);
  }
}

template <class T, bool P>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE void blend_any(Blend<P>& result, BoneCache<T>& bones,
                                                    const skinning::Mesh<T>& mesh,
                                                    std::size_t first) {
  const std::size_t count = mesh.influences;
  std::array<double, most_influences * lane_count> weights;
  read_weights(weights.data(), &mesh.weights[first * count], count);
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    blend_one(result, lane, bones, &mesh.joints[(first + lane) * count], &weights[lane * count],
              count);
  }
}

/// A vertex with a negative weight or a bad joint gets NaNs. The usual mesh, with four influences
/// and a small palette, has a path with no loop and no look-up.
template <class T, bool P>
void blend(Blend<P>& result, BoneCache<T>& bones, const skinning::Mesh<T>& mesh,
           std::size_t first) {
  constexpr std::size_t usual = 4;
  if (mesh.influences == usual &&
      bones.are_resident(&mesh.joints[first * usual], usual * lane_count)) [[likely]] {
    std::array<double, usual * lane_count> weights;
    read_weights(weights.data(), &mesh.weights[first * usual], usual);
    PLUMBLINE_UNROLL(8)
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      blend_one(result, lane, bones.resident(), &mesh.joints[(first + lane) * usual],
                &weights[lane * usual], usual);
    }
  } else {
    Blend<P> sums;
    blend_any(sums, bones, mesh, first);
    result = sums;
  }
  transpose(result);
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
