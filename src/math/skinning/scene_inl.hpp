// What the vertices of a mesh share, and the range that they must be in.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

/// The bounds leave out underflow. So five sizes must be within 2^-64 to 2^64: the total weight,
/// the largest entries of the two linear parts, and the normal's and the tangent's magnitudes in
/// model space. An underflow loses under 2^-1022, even if it is flushed to zero. Later factors
/// raise that by under 2^470, while no error bound of the frame is below 2^-430 and no square
/// leaves the range.
inline constexpr double size_range = 0x1p64;

/// The part of a coordinate that underflow can cost, and that is not small beside the coordinate's
/// error bound, is below 2^-880. This is added to its magnitude, so that the bound is far more.
/// For floats, it leaves to the exact stages a coordinate that is near enough to be flushed.
template <bool P>
inline constexpr double least_offset = P ? 0x1p-700 : 0x1p-90;

/// No bone in use has a larger entry in its linear part, or in its translation.
struct BoneSizes {
  Pack linear;
  Vec3<Pack> shift;
};

inline Mask in_range(Pack least, Pack greatest) {
  return below(splat(1 / size_range), least) & below(greatest, splat(size_range));
}

/// What vertices share: `object_to_world`, and the magnitudes that follow from the matrices.
template <bool P>
struct Scene {
  Columns<P, NoError> linear;
  Vector<P, NoError> shift;
  Columns<P, SumBound<P, 2, NoError>> cofactors;
  Pack volume;

  /// What `linear` and `cofactors` multiply a vector's magnitude by.
  Pack gain, cofactor_gain;

  /// A world coordinate's magnitude is `stretch` times the sum of the bind coordinates' sizes, plus
  /// `offset`.
  Vec3<Pack> stretch, offset;

  BoneSizes bones;
  Mask sure;
};

template <bool P>
Scene<P> scene_of(const Vec3<Vec3<Pack>>& columns, const Vec3<Pack>& shift,
                  const BoneSizes& bones) {
  Columns<P, NoError> m{input<P>(columns.x), input<P>(columns.y), input<P>(columns.z)};
  Vec3<Vec3<Pack>> size{sizes(columns.x), sizes(columns.y), sizes(columns.z)};
  Vec3<Pack> row_sums = added(size.x, added(size.y, size.z));
  const Pack gain = largest(row_sums);

  // A cofactor has two terms, with one factor of each from the same row.
  const Pack entry = largest_entry(m);
  const Pack cofactor = entry * gain;
  auto cofactors =
      vec3(cross(cofactor, m.y, m.z), cross(cofactor, m.z, m.x), cross(cofactor, m.x, m.y));
  Mask sure = in_range(entry, entry);
  const Pack volume = sign_of_dot(splat(3) * entry * cofactor, m.x, cofactors.x, sure);

  // The stretch cannot underflow: with a sure volume, no row's sum is below 2^-60 of `entry`.
  Vec3<Pack> stretch = scaled(row_sums, bones.linear);
  Vec3<Pack> least = added(sizes(shift), thrice(splat(least_offset<P>)));
  Vec3<Pack> offset =
      scaled_onto(size.x, bones.shift.x,
                  scaled_onto(size.y, bones.shift.y, scaled_onto(size.z, bones.shift.z, least)));
  return {m,       input<P>(shift), cofactors, volume, gain, splat(3) * cofactor,
          stretch, offset,          bones,     sure};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
