// One vertex and a whole mesh, as the skinning code passes them around.
#pragma once

#include <algorithm>
#include <plumbline/skinning.hpp>
#include <span>

namespace plumbline::skinning {

inline bool is_joint(int joint, std::size_t bones) {
  return joint >= 0 && static_cast<std::size_t>(joint) < bones;
}

template <class T>
struct Vertex {
  Vec3<T> position, normal, tangent;
  std::span<const int> joints;
  std::span<const T> weights;
  std::span<const Mat4<T>> palette;
  const Mat4<T>& object_to_world;

  [[nodiscard]] const Mat4<T>& bone(std::size_t influence) const {
    return palette[static_cast<std::size_t>(joints[influence])];
  }

  [[nodiscard]] bool has_its_bones() const {
    bool found = true;
    for (const int joint : joints) {
      found &= is_joint(joint, palette.size());
    }
    return found;
  }
};

/// Of the whole palette, and `object_to_world`.
template <class T>
bool has_finite_matrices(const Vertex<T>& vertex) noexcept;

// The next three need finite matrices.

/// The SIMD filter. If it says no, `result` means nothing.
template <class T>
bool skin_by_filter(const Vertex<T>& vertex, T handedness, SkinnedVertex<T>& result) noexcept;

/// The exact stages, which take any vertex and round its position correctly.
template <class T>
SkinnedVertex<T> skin_exactly(const Vertex<T>& vertex, T handedness) noexcept;

template <class T>
SkinnedVertex<T> skin(const Vertex<T>& vertex, T handedness) noexcept;

template <class T>
struct Mesh {
  std::span<const Vec3<T>> positions, normals;
  std::span<const Vec4<T>> tangents;
  std::span<const int> joints;
  std::span<const T> weights;
  std::size_t influences;
  std::span<const Mat4<T>> palette;
  const Mat4<T>& object_to_world;

  [[nodiscard]] Vertex<T> vertex(std::size_t i) const {
    return {positions[i],
            normals[i],
            {tangents[i].x, tangents[i].y, tangents[i].z},
            joints.subspan(i * influences, influences),
            weights.subspan(i * influences, influences),
            palette,
            object_to_world};
  }

  [[nodiscard]] SkinnedVertex<T> skinned(std::size_t i) const {
    return skin(vertex(i), tangents[i].w);
  }

  /// Skins the vertices from `first` on by the single call, and says how many they are.
  [[nodiscard]] std::size_t skin_singly(std::size_t first,
                                        std::span<SkinnedVertex<T>> results) const {
    for (std::size_t i = first; i < results.size(); ++i) {
      results[i] = skinned(i);
    }
    return results.size() - first;
  }
};

/// For matrices that are not finite. No vertex takes the single call.
template <class T>
std::size_t refuse_all(std::span<SkinnedVertex<T>> results) {
  std::fill(results.begin(), results.end(), SkinnedVertex<T>{Kind::invalid, {}, {}, {}, {}});
  return 0;
}

/// batch::skin_vertex, for spans whose sizes fit. It says how many vertices took the single call.
template <class T>
std::size_t skin_mesh(const Mesh<T>& mesh, std::span<SkinnedVertex<T>> results) noexcept;

/// Whether every term of this world coordinate has a zero factor, as in a flat mesh. The vertex's
/// joints must be in the palette.
template <class T>
bool is_structural_zero(const Vertex<T>& vertex, std::size_t axis) {
  const T* placement = vertex.object_to_world.rows[axis];
  const Vec3<T> p = vertex.position;
  bool zero = placement[3] == 0;
  for (std::size_t k = 0; k < 3; ++k) {
    for (std::size_t i = 0; placement[k] != 0 && i < vertex.weights.size(); ++i) {
      const T* row = vertex.bone(i).rows[k];
      zero = zero &&
             (vertex.weights[i] == 0 || ((row[0] == 0 || p.x == 0) && (row[1] == 0 || p.y == 0) &&
                                         (row[2] == 0 || p.z == 0) && row[3] == 0));
    }
  }
  return zero;
}

/// The SIMD filter's bounds cannot tell a coordinate of zero from a tiny one.
template <class T>
bool has_structural_zeros(const Vertex<T>& vertex, const Vec3<T>& position) {
  return (position.x != 0 || is_structural_zero(vertex, 0)) &&
         (position.y != 0 || is_structural_zero(vertex, 1)) &&
         (position.z != 0 || is_structural_zero(vertex, 2));
}

}  // namespace plumbline::skinning
