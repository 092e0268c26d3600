// Many inputs in one call, on the processor's vector unit.
//
// Each function takes the inputs of its namesake as spans, and writes the result for element i of
// each to element i of the last span. A rounded result has the same bits as the single call's. Any
// length and alignment works, and nothing is allocated. An input that is too hard for the vector
// code is answered by the single call, and does not hold up its neighbours.
//
// They return `ok`, or `invalid`, with nothing written, if the spans differ in size.
//
// If the thread flushes subnormals, each call turns that off while it runs.
//
// They are plain loops over the single calls if the library was built without Highway 1.0.3 or
// later, or by MSVC or clang-cl, or if the processor has none of AVX2, AVX-512 and NEON.
#pragma once

#include <cstdint>
#include <plumbline/geometry_2d.hpp>
#include <plumbline/geometry_3d.hpp>
#include <plumbline/quaternion.hpp>
#include <plumbline/rays.hpp>
#include <plumbline/skinning.hpp>
#include <plumbline/span.hpp>
#include <plumbline/transform.hpp>
#include <plumbline/types.hpp>

namespace plumbline::batch {

/// `hits` gets 1 or 0.
[[nodiscard]] Kind segment_test_2d(SpanOf<const Vec2<float>> p1, SpanOf<const Vec2<float>> p2,
                                   SpanOf<const Vec2<float>> q1, SpanOf<const Vec2<float>> q2,
                                   SpanOf<std::uint8_t> hits) noexcept;
[[nodiscard]] Kind segment_test_2d(SpanOf<const Vec2<double>> p1, SpanOf<const Vec2<double>> p2,
                                   SpanOf<const Vec2<double>> q1, SpanOf<const Vec2<double>> q2,
                                   SpanOf<std::uint8_t> hits) noexcept;

/// One segment against many. For a polyline, `q1` is all its points but the last, and `q2` all but
/// the first.
[[nodiscard]] Kind segment_test_2d(Vec2<float> p1, Vec2<float> p2, SpanOf<const Vec2<float>> q1,
                                   SpanOf<const Vec2<float>> q2,
                                   SpanOf<std::uint8_t> hits) noexcept;
[[nodiscard]] Kind segment_test_2d(Vec2<double> p1, Vec2<double> p2, SpanOf<const Vec2<double>> q1,
                                   SpanOf<const Vec2<double>> q2,
                                   SpanOf<std::uint8_t> hits) noexcept;

[[nodiscard]] Kind segment_intersect_2d(SpanOf<const Vec2<float>> p1, SpanOf<const Vec2<float>> p2,
                                        SpanOf<const Vec2<float>> q1, SpanOf<const Vec2<float>> q2,
                                        SpanOf<SegmentIntersection<float>> results) noexcept;
[[nodiscard]] Kind segment_intersect_2d(SpanOf<const Vec2<double>> p1,
                                        SpanOf<const Vec2<double>> p2,
                                        SpanOf<const Vec2<double>> q1,
                                        SpanOf<const Vec2<double>> q2,
                                        SpanOf<SegmentIntersection<double>> results) noexcept;

[[nodiscard]] Kind line_intersect_2d(SpanOf<const Vec2<float>> o1, SpanOf<const Vec2<float>> d1,
                                     SpanOf<const Vec2<float>> o2, SpanOf<const Vec2<float>> d2,
                                     SpanOf<Intersection2d<float>> results) noexcept;
[[nodiscard]] Kind line_intersect_2d(SpanOf<const Vec2<double>> o1, SpanOf<const Vec2<double>> d1,
                                     SpanOf<const Vec2<double>> o2, SpanOf<const Vec2<double>> d2,
                                     SpanOf<Intersection2d<double>> results) noexcept;

[[nodiscard]] Kind three_planes(SpanOf<const Plane<float>> a, SpanOf<const Plane<float>> b,
                                SpanOf<const Plane<float>> c,
                                SpanOf<PointResult<Vec3<float>>> results) noexcept;
[[nodiscard]] Kind three_planes(SpanOf<const Plane<double>> a, SpanOf<const Plane<double>> b,
                                SpanOf<const Plane<double>> c,
                                SpanOf<PointResult<Vec3<double>>> results) noexcept;

[[nodiscard]] Kind line_closest_3d(SpanOf<const Vec3<float>> o1, SpanOf<const Vec3<float>> d1,
                                   SpanOf<const Vec3<float>> o2, SpanOf<const Vec3<float>> d2,
                                   SpanOf<ClosestPoints<float>> results) noexcept;
[[nodiscard]] Kind line_closest_3d(SpanOf<const Vec3<double>> o1, SpanOf<const Vec3<double>> d1,
                                   SpanOf<const Vec3<double>> o2, SpanOf<const Vec3<double>> d2,
                                   SpanOf<ClosestPoints<double>> results) noexcept;

[[nodiscard]] Kind segment_closest_3d(SpanOf<const Vec3<float>> p1, SpanOf<const Vec3<float>> p2,
                                      SpanOf<const Vec3<float>> q1, SpanOf<const Vec3<float>> q2,
                                      SpanOf<ClosestPoints<float>> results) noexcept;
[[nodiscard]] Kind segment_closest_3d(SpanOf<const Vec3<double>> p1, SpanOf<const Vec3<double>> p2,
                                      SpanOf<const Vec3<double>> q1, SpanOf<const Vec3<double>> q2,
                                      SpanOf<ClosestPoints<double>> results) noexcept;

/// One ray against many shapes, with the bits of the single call. The vector code finds the misses,
/// and each hit then costs a single call.
[[nodiscard]] Kind ray_triangle_3d(Vec3<float> o, Vec3<float> d, SpanOf<const Vec3<float>> a,
                                   SpanOf<const Vec3<float>> b, SpanOf<const Vec3<float>> c,
                                   SpanOf<TriangleHit<float>> hits) noexcept;
[[nodiscard]] Kind ray_triangle_3d(Vec3<double> o, Vec3<double> d, SpanOf<const Vec3<double>> a,
                                   SpanOf<const Vec3<double>> b, SpanOf<const Vec3<double>> c,
                                   SpanOf<TriangleHit<double>> hits) noexcept;

[[nodiscard]] Kind ray_box_3d(Vec3<float> o, Vec3<float> d, SpanOf<const Vec3<float>> min,
                              SpanOf<const Vec3<float>> max, SpanOf<BoxHit<float>> hits) noexcept;
[[nodiscard]] Kind ray_box_3d(Vec3<double> o, Vec3<double> d, SpanOf<const Vec3<double>> min,
                              SpanOf<const Vec3<double>> max, SpanOf<BoxHit<double>> hits) noexcept;

[[nodiscard]] Kind ray_sphere_3d(Vec3<float> o, Vec3<float> d, SpanOf<const Vec3<float>> center,
                                 SpanOf<const float> radius,
                                 SpanOf<SphereHit<float>> hits) noexcept;
[[nodiscard]] Kind ray_sphere_3d(Vec3<double> o, Vec3<double> d, SpanOf<const Vec3<double>> center,
                                 SpanOf<const double> radius,
                                 SpanOf<SphereHit<double>> hits) noexcept;

/// One matrix times many vectors, with the bits of the single call where that is compiled without
/// fused multiply-adds and keeps subnormals. `results` may be `v` itself; any other overlap is
/// `invalid`.
[[nodiscard]] Kind transform_2d(const Mat3<float>& matrix, SpanOf<const Vec3<float>> v,
                                SpanOf<Vec3<float>> results) noexcept;
[[nodiscard]] Kind transform_2d(const Mat3<double>& matrix, SpanOf<const Vec3<double>> v,
                                SpanOf<Vec3<double>> results) noexcept;

[[nodiscard]] Kind transform_3d(const Mat4<float>& matrix, SpanOf<const Vec4<float>> v,
                                SpanOf<Vec4<float>> results) noexcept;
[[nodiscard]] Kind transform_3d(const Mat4<double>& matrix, SpanOf<const Vec4<double>> v,
                                SpanOf<Vec4<double>> results) noexcept;

// These meet the single calls' bounds. Their last bits may differ from those calls'.

[[nodiscard]] Kind quat_normalize(SpanOf<const Quat<float>> q,
                                  SpanOf<QuatResult<float>> results) noexcept;
[[nodiscard]] Kind quat_normalize(SpanOf<const Quat<double>> q,
                                  SpanOf<QuatResult<double>> results) noexcept;

[[nodiscard]] Kind quat_slerp(SpanOf<const Quat<float>> a, SpanOf<const Quat<float>> b,
                              SpanOf<const float> t, SpanOf<QuatResult<float>> results) noexcept;
[[nodiscard]] Kind quat_slerp(SpanOf<const Quat<double>> a, SpanOf<const Quat<double>> b,
                              SpanOf<const double> t, SpanOf<QuatResult<double>> results) noexcept;

/// Every pair at the same `t`, as for a blend of two poses.
[[nodiscard]] Kind quat_slerp(SpanOf<const Quat<float>> a, SpanOf<const Quat<float>> b, float t,
                              SpanOf<QuatResult<float>> results) noexcept;
[[nodiscard]] Kind quat_slerp(SpanOf<const Quat<double>> a, SpanOf<const Quat<double>> b, double t,
                              SpanOf<QuatResult<double>> results) noexcept;

[[nodiscard]] Kind affine_compose_3d(SpanOf<const Vec3<float>> translation,
                                     SpanOf<const Vec3<float>> scale,
                                     SpanOf<const Quat<float>> rotation,
                                     SpanOf<Mat4<float>> results) noexcept;
[[nodiscard]] Kind affine_compose_3d(SpanOf<const Vec3<double>> translation,
                                     SpanOf<const Vec3<double>> scale,
                                     SpanOf<const Quat<double>> rotation,
                                     SpanOf<Mat4<double>> results) noexcept;

/// A whole mesh. Every vertex has the same number of influences, one vertex after another in
/// `joints` and `weights`. Fill a spare one with a weight of zero and a joint of the palette, such
/// as 0: a joint of -1 makes the vertex `invalid`. The vector code takes up to 16 influences.
///
/// Each result has the single call's kind and meets its bounds. Its last bits may differ from that
/// call's, and from one processor to another. The palette may have any size.
/// Errors are bounded by the palette's largest entries. If one bone is far larger than the others,
/// such as a million times in float, vertices take the slower single call.
[[nodiscard]] Kind skin_vertex(SpanOf<const Vec3<float>> positions,
                               SpanOf<const Vec3<float>> normals,
                               SpanOf<const Vec4<float>> tangents, SpanOf<const int> joints,
                               SpanOf<const float> weights, SpanOf<const Mat4<float>> palette,
                               const Mat4<float>& object_to_world,
                               SpanOf<SkinnedVertex<float>> results) noexcept;
[[nodiscard]] Kind skin_vertex(SpanOf<const Vec3<double>> positions,
                               SpanOf<const Vec3<double>> normals,
                               SpanOf<const Vec4<double>> tangents, SpanOf<const int> joints,
                               SpanOf<const double> weights, SpanOf<const Mat4<double>> palette,
                               const Mat4<double>& object_to_world,
                               SpanOf<SkinnedVertex<double>> results) noexcept;

}  // namespace plumbline::batch
