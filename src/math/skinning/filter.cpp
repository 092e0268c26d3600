// The SIMD filter of a single skin_vertex.

#include <plumbline/bounds.hpp>

#include "math/simd/single.hpp"
#include "math/skinning/vertex.hpp"

// clang-format off
#ifdef PLUMBLINE_SIMD
PLUMBLINE_BEGIN_SIMD
#define PLUMBLINE_TARGET single
#include "math/skinning/formula_inl.hpp"
#include "math/skinning/single_inl.hpp"
#undef PLUMBLINE_TARGET
PLUMBLINE_END_SIMD
#endif
// clang-format on

namespace plumbline::skinning {

template <class T>
bool has_finite_matrices(const Vertex<T>& vertex) noexcept {
#ifdef PLUMBLINE_SIMD
  if (simd::is_available()) [[likely]] {
    return simd::single::skin::are_finite(vertex.palette, vertex.object_to_world);
  }
#endif
  return exact::Extent<T>(vertex.palette, vertex.object_to_world).finite();
}

template <class T>
bool skin_by_filter([[maybe_unused]] const Vertex<T>& vertex, [[maybe_unused]] T handedness,
                    [[maybe_unused]] SkinnedVertex<T>& result) noexcept {
#ifdef PLUMBLINE_SIMD
  return simd::is_available() && simd::single::skin::attempt(vertex, handedness, result);
#else
  return false;
#endif
}

template bool has_finite_matrices(const Vertex<float>&) noexcept;
template bool has_finite_matrices(const Vertex<double>&) noexcept;
template bool skin_by_filter(const Vertex<float>&, float, SkinnedVertex<float>&) noexcept;
template bool skin_by_filter(const Vertex<double>&, double, SkinnedVertex<double>&) noexcept;

}  // namespace plumbline::skinning
