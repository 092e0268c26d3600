// skin_vertex: the SIMD filter of filter.cpp, and then the exact kernels of blend.hpp.

#include <algorithm>
#include <array>
#include <plumbline/skinning.hpp>

#include "math/exact/arrays.hpp"
#include "math/kernels/common.hpp"
#include "math/skinning/blend.hpp"

namespace plumbline {
namespace {

using Triple = std::array<double, 3>;

template <class T>
bool has_valid_influences(const skinning::Vertex<T>& vertex) {
  const std::span<const T> weights = vertex.weights;
  return vertex.joints.size() == weights.size() && vertex.has_its_bones() &&
         std::none_of(weights.begin(), weights.end(), [](T weight) { return weight < 0; }) &&
         std::any_of(weights.begin(), weights.end(), [](T weight) { return weight > 0; });
}

template <class T, class N>
Vec3<T> narrowed(const std::array<N, 3>& v, bool negate) {
  const auto narrow = [&](std::size_t i) {
    return static_cast<T>(negate ? -exact::leading(v[i]) : exact::leading(v[i]));
  };
  return kernels::as_result(Vec3<T>{narrow(0), narrow(1), narrow(2)});
}

/// A collapsed frame keeps as much as is left: the normal of a flattened surface, or the bind one.
template <class T>
void set_frame(SkinnedVertex<T>& result, const skinning::Vertex<T>& vertex, bool left_handed) {
  using N = exact::Extended<T>;
  const skinning::Frame::Result frame = skinning::staged<skinning::Frame>(vertex).result;
  Triple normal{frame.normal.x, frame.normal.y, frame.normal.z};
  Triple across{frame.across.x, frame.across.y, frame.across.z};
  result.kind = frame.orientation == 0 || exact::all_zero(across) ? Kind::collapsed : Kind::ok;

  if (exact::all_zero(normal)) {
    const Vec3<T> bind = vertex.normal;
    normal = kernels::is_null(bind) ? Triple{0, 0, 1} : Triple{bind.x, bind.y, bind.z};
  }
  if (exact::all_zero(across)) {
    across = exact::perpendicular(normal);
  }

  const std::array<N, 3> n = exact::unit<N>(normal);
  const std::array<N, 3> b = exact::unit<N>(across);
  const std::array<N, 3> t{b[1] * n[2] - b[2] * n[1], b[2] * n[0] - b[0] * n[2],
                           b[0] * n[1] - b[1] * n[0]};
  result.normal = narrowed<T>(n, frame.orientation < 0);
  result.tangent = narrowed<T>(t, false);
  result.bitangent = narrowed<T>(b, left_handed);
}

}  // namespace

template <class T>
SkinnedVertex<T> skinning::skin_exactly(const Vertex<T>& vertex, T handedness) noexcept {
  const exact::Extent<T> extent(vertex.position, vertex.normal, vertex.tangent, handedness,
                                vertex.weights);
  if (!extent.finite() || !has_valid_influences(vertex)) {
    return kernels::only<SkinnedVertex<T>>(Kind::invalid);
  }

  const auto moved = skinning::staged<skinning::Position>(vertex).result;
  auto result = kernels::only<SkinnedVertex<T>>(moved.kind);
  if (moved.kind == Kind::ok) {
    result.position = moved.point;
    set_frame(result, vertex, handedness < 0);
  }
  return result;
}

template <class T>
SkinnedVertex<T> skinning::skin(const Vertex<T>& vertex, T handedness) noexcept {
  SkinnedVertex<T> result;
  if (!skin_by_filter(vertex, handedness, result)) {
    result = skin_exactly(vertex, handedness);
  }
  return result;
}

template <class T, class>
SkinnedVertex<T> skin_vertex(Vec3<T> position, Vec3<T> normal, Vec4<T> tangent,
                             std::span<const int> joints, Given<std::span<const T>> weights,
                             Given<std::span<const Mat4<T>>> palette,
                             const Mat4<T>& object_to_world) noexcept {
  const skinning::Vertex<T> vertex{position,       normal,  {tangent.x, tangent.y, tangent.z},
                                   joints,         weights, palette,
                                   object_to_world};
  if (!has_finite_matrices(vertex)) {
    return kernels::only<SkinnedVertex<T>>(Kind::invalid);
  }
  return skinning::skin(vertex, tangent.w);
}

#define PLUMBLINE_INSTANTIATE(T)                                                            \
  template SkinnedVertex<T> skinning::skin_exactly(const skinning::Vertex<T>&, T) noexcept; \
  template SkinnedVertex<T> skinning::skin(const skinning::Vertex<T>&, T) noexcept;         \
  template SkinnedVertex<T> skin_vertex(Vec3<T>, Vec3<T>, Vec4<T>, std::span<const int>,    \
                                        std::span<const T>, std::span<const Mat4<T>>,       \
                                        const Mat4<T>&) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
