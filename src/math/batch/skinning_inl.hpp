// Skins a vector of vertices at a time: floats in double, and doubles in pairs of doubles.
//
// The formulas are those of skinning/blend.hpp. Every error bound follows from the expression by
// quick/rules.hpp, and a lane counts only if they prove the kind `ok` and the bounds of bounds.hpp.
// A NaN or an infinity, given or computed, fails one of the tests.

namespace plumbline::quick::PLUMBLINE_LANES {

/// The rules leave out underflow. So the total weight and the magnitude of the blend's linear part
/// must be within 2^-40 to 2^40, and those of the moved normal and tangent within 2^-100 to 2^100.
/// An underflow loses 2^-1074, which the later factors then raise to less than 2^-700, while no
/// error bound of the frame is below 2^-310 and no square leaves the range.
inline constexpr double blend_range = 0x1p40;
inline constexpr double frame_range = 0x1p100;

/// The part of a coordinate that underflow can cost and that is not small beside the coordinate's
/// error bound is below 2^-1020. That is far less than an ulp of this.
inline constexpr double least_coordinate = 0x1p-800;

/// Relative to a coordinate. Rounding it to T adds half an ulp, and dividing it by the total weight
/// less than 2^-20 of one, which leaves it within skin_position_ulps.
template <class T>
inline constexpr double coordinate_accuracy = std::numeric_limits<T>::epsilon() / 4;

/// Of each component, relative to the vector's length. The unit normal and bitangent are then
/// within 2 sqrt(3) / 8 ulps of 1, and their cross product within twice that. Normalising adds less
/// than 2^-20 and rounding to T at most a half, which leaves all within skin_frame_ulps.
template <class T>
inline constexpr double component_accuracy = std::numeric_limits<T>::epsilon() / 8;

static_assert(bounds::skin_position_ulps >= 0.25 + 0.5 + 0x1p-20);
static_assert(bounds::skin_frame_ulps >= 4 * 1.7321 / 8 + 0.5 + 0x1p-20);

template <bool P, Rule R>
Lane value_of(const Number<P, R>& x) {
  return P ? x.high + x.low : x.high;
}

/// The least |x| of which x's error is at most `accuracy`.
template <bool P, Rule R>
Lane least_size(const Number<P, R>& x, double accuracy) {
  constexpr double pair_error = R.residue * exact::roundoff * exact::roundoff * exact::bound_slack;
  return x.magnitude * splat((P ? pair_error : high_error(R)) / accuracy);
}

/// The same value with its low part below an ulp of its high part, whatever has cancelled.
template <bool P, Rule R>
auto settled(const Number<P, R>& x) {
  if constexpr (P) {
    return number<P>(x.high) + number<P>(x.low);
  } else {
    return x;
  }
}

inline Mask within(Lane a, Lane b, double range) {
  return below(splat(1 / range), smaller(a, b)) & below(larger(a, b), splat(range));
}

/// A vector, and about the inverse of its length.
template <class N>
struct Measured {
  Vec3<N> v;
  Lane scale;
};

/// Clears `sure` where the direction is in doubt.
template <class T, bool P, Rule R>
auto measured(const Vec3<Number<P, R>>& v, Mask& sure) {
  auto x = settled(v.x);
  auto y = settled(v.y);
  auto z = settled(v.z);
  const Lane length = sqrt(mul_add(x.high, x.high, mul_add(y.high, y.high, z.high * z.high)));

  // The three components have the same magnitude.
  sure = sure & below(least_size(v.x, component_accuracy<T>), length);
  return Measured<decltype(x)>{{x, y, z}, splat(1) / length};
}

/// At unit length, to the working precision.
template <bool P, Rule R>
auto unit(const Measured<Number<P, R>>& m) {
  Input<P> scale = number<P>(m.scale);
  Vec3<decltype(m.v.x * scale)> result{m.v.x * scale, m.v.y * scale, m.v.z * scale};
  if constexpr (P) {
    // One Newton step. The squared length is a few ulps from 1, so the first difference is exact.
    auto square = dot(result, result);
    const Lane step = ((splat(1) - square.high) - square.low) * splat(0.5);
    result.x.low = mul_add(result.x.high, step, result.x.low);
    result.y.low = mul_add(result.y.high, step, result.y.low);
    result.z.low = mul_add(result.z.high, step, result.z.low);
  }
  return result;
}

template <bool P>
Vec3<Input<P>> inputs_of(const Vec3<Lane>& v) {
  return {number<P>(v.x), number<P>(v.y), number<P>(v.z)};
}

template <bool P, Rule A, Rule B>
auto times(const Vec3<Vec3<Number<P, A>>>& rows, const Vec3<Number<P, B>>& v) {
  return Vec3<decltype(dot(rows.x, v))>{dot(rows.x, v), dot(rows.y, v), dot(rows.z, v)};
}

/// The numbers of a SkinnedVertex, in order.
struct Skinned {
  std::array<Lane, 12> numbers;
  Mask sure;
};

template <bool P, Rule R>
void set_direction(Skinned& result, std::size_t first, const Vec3<Number<P, R>>& v, Lane sense) {
  result.numbers[first] = value_of(v.x) * sense;
  result.numbers[first + 1] = value_of(v.y) * sense;
  result.numbers[first + 2] = value_of(v.z) * sense;
}

/// A coordinate that comes out as zero is left for the caller to check.
template <class T, bool P>
void set_position(Skinned& result, const Blend<P>& m, const Vec3<Lane>& bind) {
  Blended<P> total = m.total_weight();
  const Lane inverse = splat(1) / total.high;
  Vec3<Input<P>> p = inputs_of<P>(bind);
  result.sure = result.sure & within(total.high, m[0].magnitude, blend_range);

  PLUMBLINE_UNROLL(3)
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t row = 4 * axis;
    auto sum = mul_add(m[row + 2], p.z, mul_add(m[row + 1], p.y, mul_add(m[row], p.x, m[row + 3])));
    auto x = settled(sum);
    Lane coordinate = x.high * inverse;
    if constexpr (P) {
      const Lane rest = neg_mul_add(coordinate, total.high, x.high) + x.low;
      coordinate = mul_add(neg_mul_add(coordinate, total.low, rest), inverse, coordinate);
    }

    const Lane least = least_size(sum, coordinate_accuracy<T>) + splat(least_coordinate);
    result.sure = result.sure & (below(least, abs(x.high)) | is_zero(coordinate)) &
                  below(abs(coordinate), splat(std::numeric_limits<T>::max() / 2));
    result.numbers[axis] = coordinate;
  }
}

template <class T, bool P>
void skin(Skinned& result, const Blend<P>& m, const Vec3<Lane>& bind_position,
          const Vec3<Lane>& bind_normal, const Vec4<Lane>& bind_tangent) {
  Vec3<Vec3<Blended<P>>> rows{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
  Vec3<decltype(cross(rows.y, rows.z))> cofactors{cross(rows.y, rows.z), cross(rows.z, rows.x),
                                                  cross(rows.x, rows.y)};
  auto normal = times(cofactors, inputs_of<P>(bind_normal));
  auto along =
      times(rows, inputs_of<P>(Vec3<Lane>{bind_tangent.x, bind_tangent.y, bind_tangent.z}));

  // The roots and divisions start early, and the position fills the wait for them.
  result.sure = within(normal.x.magnitude, along.x.magnitude, frame_range);
  auto long_normal = measured<T>(normal, result.sure);
  auto long_bitangent = measured<T>(cross(normal, along), result.sure);
  auto volume = dot(rows.x, cofactors.x);
  set_position<T>(result, m, bind_position);

  const Lane handedness = bind_tangent.w;
  result.sure = result.sure & below(least_size(volume, 0.5), abs(value_of(volume))) &
                at_most(abs(handedness), splat(DBL_MAX));

  auto n = unit(long_normal);
  auto b = unit(long_bitangent);
  set_direction(result, 3, n, hn::CopySign(splat(1), value_of(volume)));
  set_direction(result, 6, cross(b, n), splat(1));
  set_direction(result, 9, b, select(below(handedness, splat(0)), splat(-1), splat(1)));
}

template <class T>
void store(const Skinned& skinned, SkinnedVertex<T>* results) {
  static_assert(sizeof(SkinnedVertex<T>) == 13 * sizeof(T));
  std::array<std::array<T, 4 * lane_count>, 3> fours;
  PLUMBLINE_UNROLL(3)
  for (std::size_t i = 0; i < 3; ++i) {
    const Lane* numbers = &skinned.numbers[4 * i];
    hn::StoreInterleaved4(finished<T>(numbers[0]), finished<T>(numbers[1]), finished<T>(numbers[2]),
                          finished<T>(numbers[3]), Numbers<T>(), fours[i].data());
  }

  PLUMBLINE_UNROLL(8)
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    results[lane].kind = Kind::ok;
    PLUMBLINE_UNROLL(3)
    for (std::size_t i = 0; i < 3; ++i) {
      std::memcpy(reinterpret_cast<char*>(&results[lane]) + (1 + 4 * i) * sizeof(T),
                  &fours[i][4 * lane], 4 * sizeof(T));
    }
  }
}

/// Gives to the single call the vertices that are unsure, or whose zeros are not plain ones, and
/// counts them. Bit i of each mask is vertex `first` + i.
template <class T>
PLUMBLINE_NOINLINE std::size_t settle_doubts(const skinning::Mesh<T>& mesh, std::size_t first,
                                             unsigned unsure, const std::array<unsigned, 3>& zeros,
                                             std::span<SkinnedVertex<T>> results) {
  std::size_t count = 0;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    bool hard = (unsure >> lane & 1U) != 0;
    for (std::size_t axis = 0; axis < 3 && !hard; ++axis) {
      hard = (zeros[axis] >> lane & 1U) != 0 && !is_plain_zero(mesh.vertex(first + lane), axis);
    }
    if (hard) {
      results[first + lane] = mesh.skinned(first + lane);
      ++count;
    }
  }
  return count;
}

/// skinning::skin_mesh, for a mesh with finite matrices.
template <class T>
PLUMBLINE_FLATTEN std::size_t skin_loop(const skinning::Mesh<T>& mesh,
                                        std::span<SkinnedVertex<T>> results) {
  if (mesh.influences == 0 || mesh.influences > most_influences) {
    return mesh.skin_singly(0, results);
  }

  std::size_t hard = 0;
  BoneCache<T> bones(mesh);
  std::size_t first = 0;
  for (; first + lane_count <= results.size(); first += lane_count) {
    Blend<BoneCache<T>::paired> matrix;
    blend(matrix, bones, mesh, first);

    hn::Vec<Numbers<T>> x, y, z, w;
    hn::LoadInterleaved4(Numbers<T>(), &mesh.tangents[first].x, x, y, z, w);
    Skinned skinned;
    skin<T>(skinned, matrix, load(mesh.positions, first), load(mesh.normals, first),
            {widened(x), widened(y), widened(z), widened(w)});
    store(skinned, &results[first]);

    std::array zeros{is_zero(skinned.numbers[0]), is_zero(skinned.numbers[1]),
                     is_zero(skinned.numbers[2])};
    if (any(~skinned.sure | zeros[0] | zeros[1] | zeros[2])) {
      hard += settle_doubts(mesh, first, bits_of(~skinned.sure),
                            {bits_of(zeros[0]), bits_of(zeros[1]), bits_of(zeros[2])}, results);
    }
  }
  return hard + mesh.skin_singly(first, results);
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
