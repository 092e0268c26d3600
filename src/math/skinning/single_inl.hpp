// Runs formula_inl.hpp on one vertex, with an axis in each lane.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

/// x - x is +0 for a finite x, and otherwise a NaN.
template <class T>
Mask bits_unless_finite(const Mat4<T>& matrix, std::size_t part) {
  using Part [[gnu::vector_size(sizeof(Pack))]] = T;
  Part x;
  std::memcpy(&x, reinterpret_cast<const char*>(&matrix) + part * sizeof x, sizeof x);
  return Mask(x - x);  // NOLINT(misc-redundant-expression)
}

/// It reads from both ends at once, so that no step waits for the one before.
template <class T>
bool are_finite(std::span<const Mat4<T>> matrices) {
  std::array<Mask, sizeof(Mat4<T>) / sizeof(Pack)> bits{};
  for (std::size_t front = 0, back = matrices.size(); front < back; ++front) {
    --back;
    PLUMBLINE_UNROLL(4)
    for (std::size_t i = 0; i < bits.size(); ++i) {
      bits[i] |= bits_unless_finite(matrices[front], i) | bits_unless_finite(matrices[back], i);
    }
  }

  Mask any_bits{};
  PLUMBLINE_UNROLL(4)
  for (const Mask part : bits) {
    any_bits |= part;
  }
  return all(any_bits == 0);
}

template <class T>
PLUMBLINE_FLATTEN bool are_finite(std::span<const Mat4<T>> palette, const Mat4<T>& placement) {
  return are_finite(palette) && are_finite(std::span(&placement, 1));
}

/// Entry j of each row.
template <int J>
Vec3<Pack> column_of(Pack x, Pack y, Pack z) {
  const Pack xy = __builtin_shufflevector(x, y, J, 4 + J, J, J);
  return from_x(__builtin_shufflevector(xy, z, 0, 1, 4 + J, 3));
}

template <int J, bool P>
Vec3<Blended<P>> column_of(const Bone<Blended<P>>& rows) {
  Vec3<Pack> high = column_of<J>(rows[0].high, rows[1].high, rows[2].high);
  Vec3<Pack> low = column_of<J>(rows[0].low, rows[1].low, rows[2].low);
  return {{high.x, low.x}, {high.y, low.y}, {high.z, low.z}};
}

/// Only the axes of model and world space are rotated. Those of the bind pose stay.
template <class T>
Vec3<Pack> in_every_lane(const Vec3<T>& v) {
  return {splat(v.x), splat(v.y), splat(v.z)};
}

/// The largest size of each entry among the bones in use.
template <class T>
Bone<Pack> largest_entries(const skinning::Vertex<T>& vertex) {
  Bone<Pack> entries{};
  for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
    PLUMBLINE_UNROLL(3)
    for (std::size_t row = 0; row < 3; ++row) {
      entries[row] = larger(entries[row], abs(part_of(vertex.bone(i), row)));
    }
  }
  return entries;
}

template <class T>
Blend<paired<T>> blend_of(const skinning::Vertex<T>& vertex, const Bone<Pack>& entries,
                          Mask& sure) {
  const std::size_t count = vertex.weights.size();
  std::array<Pack, most_influences> weights;
  for (std::size_t i = 0; i < count; ++i) {
    weights[i] = splat(vertex.weights[i]);
  }

  auto total = total_weight<paired<T>>(weights.data(), count, sure);
  auto rows = blended<1>(vertex.palette.data(), vertex.joints.data(), vertex.weights.data(), count,
                         total.magnitude,
                         {anchor_for(entries[0]), anchor_for(entries[1]), anchor_for(entries[2])});
  return {{column_of<0>(rows), column_of<1>(rows), column_of<2>(rows)}, column_of<3>(rows), total};
}

/// Both the rows and the columns of the matrix are rotated, so each entry's lanes are a diagonal.
template <class T>
Scene<paired<T>> scene_of(const Mat4<T>& object_to_world, const Bone<Pack>& entries) {
  const auto& m = object_to_world.rows;
  Vec3<Pack> a = to_lanes(Vec3<T>{m[0][0], m[1][1], m[2][2]});
  Vec3<Pack> b = to_lanes(Vec3<T>{m[0][1], m[1][2], m[2][0]});
  Vec3<Pack> c = to_lanes(Vec3<T>{m[0][2], m[1][0], m[2][1]});
  const Pack by_column = largest({entries[0], entries[1], entries[2]});
  return scene_of<paired<T>>({{a.x, c.y, b.z}, {b.x, a.y, c.z}, {c.x, b.y, a.z}},
                             to_lanes(Vec3<T>{m[0][3], m[1][3], m[2][3]}),
                             {largest(from_x(picked<0, 1, 2, 0>(by_column))),
                              column_of<3>(entries[0], entries[1], entries[2])});
}

/// The sum turns -0 into +0.
template <class T>
void store(const Vec3<Pack>& v, Vec3<T>& result) {
  const Numbers<T> numbers = narrowed<T>(v.x) + Numbers<T>{};
  std::memcpy(&result, &numbers, sizeof result);
}

template <class T>
PLUMBLINE_FLATTEN bool attempt(const skinning::Vertex<T>& vertex, T handedness,
                               SkinnedVertex<T>& result) {
  const std::size_t count = vertex.weights.size();
  if (count == 0 || count > most_influences || vertex.joints.size() != count ||
      !vertex.has_its_bones()) {
    return false;
  }

  Mask sure = everywhere();
  Mask nonzero = everywhere();
  Bone<Pack> entries = largest_entries(vertex);
  auto blend = blend_of(vertex, entries, sure);
  auto scene = scene_of(vertex.object_to_world, entries);
  ModelFrame<paired<T>> model;
  in_model_space(model, scene, blend, in_every_lane(vertex.normal), in_every_lane(vertex.tangent),
                 sure);
  WorldFrame<paired<T>> world;
  in_world_space<T>(world, scene, model, sure);
  Vec3<Pack> point = position<T>(scene, blend, in_every_lane(vertex.position), sure, nonzero);
  Frame axes = normalised<paired<T>>(world, side_of(splat(handedness), model.orientation, sure));

  result.kind = Kind::ok;
  store(point, result.position);
  store(axes.normal, result.normal);
  store(axes.tangent, result.tangent);
  store(axes.bitangent, result.bitangent);
  return all(sure) && (all(nonzero) || has_structural_zeros(vertex, result.position));
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
