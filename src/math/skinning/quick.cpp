// The quick stage of a single skin_vertex.

#include <plumbline/bounds.hpp>

#include "math/quick/single.hpp"
#include "math/skinning/vertex.hpp"

// clang-format off
#ifdef PLUMBLINE_QUICK
PLUMBLINE_BEGIN_QUICK
#define PLUMBLINE_LANES single
#include "math/skinning/formula_inl.hpp"
#include "math/skinning/single_inl.hpp"
#undef PLUMBLINE_LANES
PLUMBLINE_END_QUICK
#endif
// clang-format on

namespace plumbline::skinning {

template <class T>
bool has_finite_matrices(const Vertex<T>& vertex) noexcept {
#ifdef PLUMBLINE_QUICK
  if (quick::is_available()) [[likely]] {
    return quick::single::skin::are_finite(vertex.palette, vertex.object_to_world);
  }
#endif
  return exact::Extent<T>(vertex.palette, vertex.object_to_world).finite();
}

template <class T>
bool skin_quickly([[maybe_unused]] const Vertex<T>& vertex, [[maybe_unused]] T handedness,
                  [[maybe_unused]] SkinnedVertex<T>& result) noexcept {
#ifdef PLUMBLINE_QUICK
  return quick::is_available() && quick::single::skin::attempt(vertex, handedness, result);
#else
  return false;
#endif
}

template bool has_finite_matrices(const Vertex<float>&) noexcept;
template bool has_finite_matrices(const Vertex<double>&) noexcept;
template bool skin_quickly(const Vertex<float>&, float, SkinnedVertex<float>&) noexcept;
template bool skin_quickly(const Vertex<double>&, double, SkinnedVertex<double>&) noexcept;

}  // namespace plumbline::skinning
