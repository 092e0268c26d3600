// The batch calls for rays, quaternions and poses. Most of their vector code needs no more than the
// caller's own precision, and so takes floats in lanes of floats.
//
// A pose in double writes 128 bytes, and those stores probably set its pace. Putting each matrix
// together first, to store it in order, is slower. A slerp in double needs pairs of doubles, and is
// faster in three short passes than in one long chain.
//
// Highway reads this file once for each instruction set.

#include <plumbline/batch.hpp>

#include "math/batch/simd.hpp"
#include "math/batch/spans.hpp"
#include "math/bounded/series.hpp"
#include "math/simd/prelude.hpp"

// clang-format off
#ifdef PLUMBLINE_BATCH_VECTORS
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/batch/rays_rotations.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if PLUMBLINE_WANTED_TARGET
HWY_BEFORE_NAMESPACE();
// NOLINTBEGIN(readability-duplicate-include)
#define PLUMBLINE_TARGET HWY_NAMESPACE
#include "math/batch/doubles_inl.hpp"
#include "math/batch/records_inl.hpp"
#include "math/simd/numbers_inl.hpp"
#include "math/simd/misses_inl.hpp"
#include "math/bounded/double_double_inl.hpp"
#include "math/bounded/unit_inl.hpp"
#include "math/bounded/sphere_inl.hpp"
#include "math/bounded/series_inl.hpp"
#include "math/bounded/slerp_inl.hpp"
#include "math/batch/rays_rotations_inl.hpp"
#include "math/batch/slerp_inl.hpp"
#include "math/batch/blocks_inl.hpp"
#undef PLUMBLINE_TARGET

#define PLUMBLINE_TARGET HWY_NAMESPACE::floats
#include "math/batch/floats_inl.hpp"
#include "math/simd/numbers_inl.hpp"
#include "math/simd/misses_inl.hpp"
#include "math/bounded/double_double_inl.hpp"
#include "math/bounded/unit_inl.hpp"
#include "math/bounded/sphere_inl.hpp"
#include "math/batch/rays_rotations_inl.hpp"
#include "math/batch/blocks_inl.hpp"
#undef PLUMBLINE_TARGET
// NOLINTEND(readability-duplicate-include)
HWY_AFTER_NAMESPACE();
#endif
#endif
// clang-format on

#if !defined(PLUMBLINE_BATCH_VECTORS) || HWY_ONCE

namespace plumbline::batch {
namespace {

/// `Element` is the type of the lanes, and `SingleCall` the single call.
template <class Element, auto SingleCall, class Result, class... Inputs>
Kind in_lanes(std::span<Result> results, Inputs... inputs) {
  using Loop = VectorLoop<Result, Inputs...>;
  if constexpr (std::is_same_v<Element, float>) {
    return fill_all<SingleCall>(PLUMBLINE_SIMD_VERSION(Loop, floats::fill_blocks<SingleCall>),
                                results, inputs...);
  } else {
    return fill_all<SingleCall>(PLUMBLINE_SIMD_VERSION(Loop, fill_blocks<SingleCall>), results,
                                inputs...);
  }
}

template <class X>
using Many = std::span<const X>;

}  // namespace

#define PLUMBLINE_DEFINE(T)                                                                      \
  Kind ray_triangle_3d(Vec3<T> o, Vec3<T> d, Many<Vec3<T>> a, Many<Vec3<T>> b, Many<Vec3<T>> c,  \
                       std::span<TriangleHit<T>> hits) noexcept {                                \
    return in_lanes<T, &plumbline::ray_triangle_3d<T>>(hits, o, d, a, b, c);                     \
  }                                                                                              \
  Kind ray_box_3d(Vec3<T> o, Vec3<T> d, Many<Vec3<T>> min, Many<Vec3<T>> max,                    \
                  std::span<BoxHit<T>> hits) noexcept {                                          \
    return in_lanes<T, &plumbline::ray_box_3d<T>>(hits, o, d, min, max);                         \
  }                                                                                              \
  Kind ray_sphere_3d(Vec3<T> o, Vec3<T> d, Many<Vec3<T>> center, Many<T> radius,                 \
                     std::span<SphereHit<T>> hits) noexcept {                                    \
    return in_lanes<T, &plumbline::ray_sphere_3d<T>>(hits, o, d, center, radius);                \
  }                                                                                              \
  Kind quat_normalize(Many<Quat<T>> q, std::span<QuatResult<T>> results) noexcept {              \
    return in_lanes<T, &plumbline::quat_normalize<T>>(results, q);                               \
  }                                                                                              \
  Kind quat_slerp(Many<Quat<T>> a, Many<Quat<T>> b, Many<T> t,                                   \
                  std::span<QuatResult<T>> results) noexcept {                                   \
    return in_lanes<double, &plumbline::quat_slerp<T>>(results, a, b, t);                        \
  }                                                                                              \
  Kind quat_slerp(Many<Quat<T>> a, Many<Quat<T>> b, T t,                                         \
                  std::span<QuatResult<T>> results) noexcept {                                   \
    return in_lanes<double, &plumbline::quat_slerp<T>>(results, a, b, t);                        \
  }                                                                                              \
  Kind affine_compose_3d(Many<Vec3<T>> translation, Many<Vec3<T>> scale, Many<Quat<T>> rotation, \
                         std::span<Mat4<T>> results) noexcept {                                  \
    return in_lanes<T, &plumbline::affine_compose_3d<T>>(results, translation, scale, rotation); \
  }

PLUMBLINE_DEFINE(float)
PLUMBLINE_DEFINE(double)

}  // namespace plumbline::batch

#endif
