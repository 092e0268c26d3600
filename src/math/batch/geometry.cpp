// The batch calls for segments, lines and planes.
//
// Highway reads this file once for each instruction set.

#include <plumbline/batch.hpp>

#include "math/batch/simd.hpp"
#include "math/batch/spans.hpp"
#include "math/simd/prelude.hpp"

// clang-format off
#ifdef PLUMBLINE_BATCH_VECTORS
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/batch/geometry.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if PLUMBLINE_WANTED_TARGET
#define PLUMBLINE_TARGET HWY_NAMESPACE
HWY_BEFORE_NAMESPACE();
#include "math/batch/doubles_inl.hpp"
#include "math/simd/kernels_inl.hpp"
#include "math/batch/loop_inl.hpp"
HWY_AFTER_NAMESPACE();
#undef PLUMBLINE_TARGET
#endif
#endif
// clang-format on

#if !defined(PLUMBLINE_BATCH_VECTORS) || HWY_ONCE

namespace plumbline::batch {
namespace {

/// One operation: its SIMD kernel, its number type, and the single call.
template <class FilterKernel, class T, auto Function>
struct Call {
  using Kernel = FilterKernel;
  using Scalar = T;

  template <class... Inputs>
  PLUMBLINE_NOINLINE static auto single(std::size_t i, const Inputs&... inputs) {
    return Function(element(inputs, i)...);
  }
};

template <class Kernel, class T, auto Function, class Result, class... Inputs>
Kind run(std::span<Result> results, Inputs... inputs) {
  using ThisCall [[maybe_unused]] = Call<Kernel, T, Function>;
  using Loop = VectorLoop<Result, Inputs...>;
  return fill_all<Function>(PLUMBLINE_SIMD_VERSION(Loop, loop<ThisCall>), results, inputs...);
}

template <class T>
using Points2 = std::span<const Vec2<T>>;

template <class T>
using Points3 = std::span<const Vec3<T>>;

template <class T>
using Planes = std::span<const Plane<T>>;

}  // namespace

#define PLUMBLINE_DEFINE(T)                                                                        \
  Kind segment_test_2d(Points2<T> p1, Points2<T> p2, Points2<T> q1, Points2<T> q2,                 \
                       std::span<std::uint8_t> hits) noexcept {                                    \
    return run<kernels::SegmentTest2d, T, &plumbline::segment_test_2d<T>>(hits, p1, p2, q1, q2);   \
  }                                                                                                \
  Kind segment_test_2d(Vec2<T> p1, Vec2<T> p2, Points2<T> q1, Points2<T> q2,                       \
                       std::span<std::uint8_t> hits) noexcept {                                    \
    return run<kernels::SegmentTest2d, T, &plumbline::segment_test_2d<T>>(hits, p1, p2, q1, q2);   \
  }                                                                                                \
  Kind segment_intersect_2d(Points2<T> p1, Points2<T> p2, Points2<T> q1, Points2<T> q2,            \
                            std::span<SegmentIntersection<T>> results) noexcept {                  \
    return run<kernels::SegmentIntersect2d, T, &plumbline::segment_intersect_2d<T>>(results, p1,   \
                                                                                    p2, q1, q2);   \
  }                                                                                                \
  Kind line_intersect_2d(Points2<T> o1, Points2<T> d1, Points2<T> o2, Points2<T> d2,               \
                         std::span<Intersection2d<T>> results) noexcept {                          \
    return run<kernels::LineIntersect2d, T, &plumbline::line_intersect_2d<T>>(results, o1, d1, o2, \
                                                                              d2);                 \
  }                                                                                                \
  Kind three_planes(Planes<T> a, Planes<T> b, Planes<T> c,                                         \
                    std::span<PointResult<Vec3<T>>> results) noexcept {                            \
    return run<kernels::ThreePlanes, T, &plumbline::three_planes<T>>(results, a, b, c);            \
  }                                                                                                \
  Kind line_closest_3d(Points3<T> o1, Points3<T> d1, Points3<T> o2, Points3<T> d2,                 \
                       std::span<ClosestPoints<T>> results) noexcept {                             \
    return run<kernels::LineClosest3d, T, &plumbline::line_closest_3d<T>>(results, o1, d1, o2,     \
                                                                          d2);                     \
  }                                                                                                \
  Kind segment_closest_3d(Points3<T> p1, Points3<T> p2, Points3<T> q1, Points3<T> q2,              \
                          std::span<ClosestPoints<T>> results) noexcept {                          \
    return run<kernels::SegmentClosest3d, T, &plumbline::segment_closest_3d<T>>(results, p1, p2,   \
                                                                                q1, q2);           \
  }

PLUMBLINE_DEFINE(float)
PLUMBLINE_DEFINE(double)

}  // namespace plumbline::batch

#endif
