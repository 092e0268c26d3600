// Point transforms and skinning. Highway reads this file once for each instruction set.
//
// Skinning's error bounds need floats to be computed in double, and doubles in pairs, which takes
// about 116 multiplications a vertex. Blending the bones is 28% of that time, turning the frame
// 23%, and going to world space 33%.

#include <algorithm>
#include <limits>
#include <plumbline/batch.hpp>
#include <plumbline/bounds.hpp>

#include "math/batch/simd.hpp"
#include "math/exact/extent.hpp"
#include "math/overlap.hpp"
#include "math/simd/prelude.hpp"
#include "math/skinning/vertex.hpp"
#include "math/subnormals.hpp"

// clang-format off
#ifdef PLUMBLINE_BATCH_VECTORS
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/batch/meshes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if PLUMBLINE_WANTED_TARGET
#define PLUMBLINE_TARGET HWY_NAMESPACE
HWY_BEFORE_NAMESPACE();
#include "math/batch/doubles_inl.hpp"
#include "math/batch/records_inl.hpp"
#include "math/skinning/formula_inl.hpp"
#include "math/batch/blend_inl.hpp"
#include "math/batch/skinning_inl.hpp"
#include "math/batch/transform_inl.hpp"
HWY_AFTER_NAMESPACE();
#undef PLUMBLINE_TARGET
#endif
#endif
// clang-format on

#if !defined(PLUMBLINE_BATCH_VECTORS) || HWY_ONCE

namespace plumbline::skinning {

template <class T>
std::size_t skin_mesh(const Mesh<T>& mesh, std::span<SkinnedVertex<T>> results) noexcept {
  using Loop = std::size_t (*)(const Mesh<T>&, std::span<SkinnedVertex<T>>);
  const Loop in_vectors = PLUMBLINE_SIMD_VERSION(Loop, skin::mesh_loop<T>);
  if (in_vectors != nullptr) {
    return in_vectors(mesh, results);
  }
  return exact::Extent<T>(mesh.palette, mesh.object_to_world).finite()
             ? mesh.skin_singly(0, results)
             : refuse_all(results);
}

template std::size_t skin_mesh(const Mesh<float>&, std::span<SkinnedVertex<float>>) noexcept;
template std::size_t skin_mesh(const Mesh<double>&, std::span<SkinnedVertex<double>>) noexcept;

}  // namespace plumbline::skinning

namespace plumbline::batch {
namespace {

// transform_2d and transform_3d again: the linker could take those from a user's code, fused.

template <class T>
Vec3<T> times(const Mat3<T>& matrix, Vec3<T> v) {
  const auto row = [&](const T* r) { return r[0] * v.x + r[1] * v.y + r[2] * v.z; };
  return {row(matrix.rows[0]), row(matrix.rows[1]), row(matrix.rows[2])};
}

template <class T>
Vec4<T> times(const Mat4<T>& matrix, Vec4<T> v) {
  const auto row = [&](const T* r) {
    return (r[0] * v.x + r[1] * v.y) + (r[2] * v.z + r[3] * v.w);
  };
  return {row(matrix.rows[0]), row(matrix.rows[1]), row(matrix.rows[2]), row(matrix.rows[3])};
}

template <class T, std::size_t N, class Vector>
Kind transform(Mat<T, N> matrix, std::span<const Vector> all, std::span<Vector> results) {
  if (all.size() != results.size() || (all.data() != results.data() && overlap(all, results))) {
    return Kind::invalid;
  }

  using Loop = std::size_t (*)(Mat<T, N>, std::span<const Vector>, std::span<Vector>);
  const Loop in_vectors = PLUMBLINE_SIMD_VERSION(Loop, transform_loop<T>);
  const std::size_t done = in_vectors != nullptr ? in_vectors(matrix, all, results) : 0;
  for (std::size_t i = done; i < results.size(); ++i) {
    results[i] = times(matrix, all[i]);
  }
  return Kind::ok;
}

template <class T>
Kind skin(const skinning::Mesh<T>& mesh, std::span<SkinnedVertex<T>> results) {
  const std::size_t size = results.size();
  if (mesh.positions.size() != size || mesh.normals.size() != size ||
      mesh.tangents.size() != size || mesh.joints.size() != size * mesh.influences ||
      mesh.weights.size() != mesh.joints.size()) {
    return Kind::invalid;
  }
  with_subnormals(skinning::skin_mesh<T>, mesh, results);
  return Kind::ok;
}

}  // namespace

#define PLUMBLINE_DEFINE(T)                                                                        \
  Kind transform_2d(const Mat3<T>& matrix, std::span<const Vec3<T>> v,                             \
                    std::span<Vec3<T>> results) noexcept {                                         \
    return with_subnormals(transform<T, 3, Vec3<T>>, matrix, v, results);                          \
  }                                                                                                \
  Kind transform_3d(const Mat4<T>& matrix, std::span<const Vec4<T>> v,                             \
                    std::span<Vec4<T>> results) noexcept {                                         \
    return with_subnormals(transform<T, 4, Vec4<T>>, matrix, v, results);                          \
  }                                                                                                \
  Kind skin_vertex(std::span<const Vec3<T>> positions, std::span<const Vec3<T>> normals,           \
                   std::span<const Vec4<T>> tangents, std::span<const int> joints,                 \
                   std::span<const T> weights, std::span<const Mat4<T>> palette,                   \
                   const Mat4<T>& object_to_world, std::span<SkinnedVertex<T>> results) noexcept { \
    const std::size_t influences = results.empty() ? 0 : joints.size() / results.size();           \
    return skin<T>(                                                                                \
        {positions, normals, tangents, joints, weights, influences, palette, object_to_world},     \
        results);                                                                                  \
  }

PLUMBLINE_DEFINE(float)
PLUMBLINE_DEFINE(double)

}  // namespace plumbline::batch

#endif
