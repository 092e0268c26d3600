// Many inputs in one call, on the processor's vector unit.
//
// Each function takes the inputs of its namesake as spans, and writes the result for element i of
// each to element i of the last span. A rounded result has the same bits as the single call's. Any
// length and alignment works, and nothing is allocated. An input that is too hard for the vector
// code is answered by the single call, and does not hold up its neighbours.
//
// They return `ok`, or `invalid`, with nothing written, if the spans differ in size.
//
// If the library was built without Highway's headers, or the processor has none of AVX2, AVX-512
// and NEON, they are loops.
#pragma once

#include <cstdint>
#include <plumbline/geometry_2d.hpp>
#include <plumbline/geometry_3d.hpp>
#include <plumbline/skinning.hpp>
#include <plumbline/types.hpp>
#include <span>

namespace plumbline::batch {

/// `hits` gets 1 or 0.
[[nodiscard]] Kind segment_test_2d(std::span<const Vec2<float>> p1, std::span<const Vec2<float>> p2,
                                   std::span<const Vec2<float>> q1, std::span<const Vec2<float>> q2,
                                   std::span<std::uint8_t> hits) noexcept;
[[nodiscard]] Kind segment_test_2d(std::span<const Vec2<double>> p1,
                                   std::span<const Vec2<double>> p2,
                                   std::span<const Vec2<double>> q1,
                                   std::span<const Vec2<double>> q2,
                                   std::span<std::uint8_t> hits) noexcept;

/// One segment against many. For a polyline, `q1` is all its points but the last, and `q2` all but
/// the first.
[[nodiscard]] Kind segment_test_2d(Vec2<float> p1, Vec2<float> p2, std::span<const Vec2<float>> q1,
                                   std::span<const Vec2<float>> q2,
                                   std::span<std::uint8_t> hits) noexcept;
[[nodiscard]] Kind segment_test_2d(Vec2<double> p1, Vec2<double> p2,
                                   std::span<const Vec2<double>> q1,
                                   std::span<const Vec2<double>> q2,
                                   std::span<std::uint8_t> hits) noexcept;

[[nodiscard]] Kind segment_intersect_2d(std::span<const Vec2<float>> p1,
                                        std::span<const Vec2<float>> p2,
                                        std::span<const Vec2<float>> q1,
                                        std::span<const Vec2<float>> q2,
                                        std::span<SegmentIntersection<float>> results) noexcept;
[[nodiscard]] Kind segment_intersect_2d(std::span<const Vec2<double>> p1,
                                        std::span<const Vec2<double>> p2,
                                        std::span<const Vec2<double>> q1,
                                        std::span<const Vec2<double>> q2,
                                        std::span<SegmentIntersection<double>> results) noexcept;

[[nodiscard]] Kind line_intersect_2d(std::span<const Vec2<float>> o1,
                                     std::span<const Vec2<float>> d1,
                                     std::span<const Vec2<float>> o2,
                                     std::span<const Vec2<float>> d2,
                                     std::span<Intersection2d<float>> results) noexcept;
[[nodiscard]] Kind line_intersect_2d(std::span<const Vec2<double>> o1,
                                     std::span<const Vec2<double>> d1,
                                     std::span<const Vec2<double>> o2,
                                     std::span<const Vec2<double>> d2,
                                     std::span<Intersection2d<double>> results) noexcept;

[[nodiscard]] Kind three_planes(std::span<const Plane<float>> a, std::span<const Plane<float>> b,
                                std::span<const Plane<float>> c,
                                std::span<PointResult<Vec3<float>>> results) noexcept;
[[nodiscard]] Kind three_planes(std::span<const Plane<double>> a, std::span<const Plane<double>> b,
                                std::span<const Plane<double>> c,
                                std::span<PointResult<Vec3<double>>> results) noexcept;

[[nodiscard]] Kind line_closest_3d(std::span<const Vec3<float>> o1, std::span<const Vec3<float>> d1,
                                   std::span<const Vec3<float>> o2, std::span<const Vec3<float>> d2,
                                   std::span<ClosestPoints<float>> results) noexcept;
[[nodiscard]] Kind line_closest_3d(std::span<const Vec3<double>> o1,
                                   std::span<const Vec3<double>> d1,
                                   std::span<const Vec3<double>> o2,
                                   std::span<const Vec3<double>> d2,
                                   std::span<ClosestPoints<double>> results) noexcept;

[[nodiscard]] Kind segment_closest_3d(std::span<const Vec3<float>> p1,
                                      std::span<const Vec3<float>> p2,
                                      std::span<const Vec3<float>> q1,
                                      std::span<const Vec3<float>> q2,
                                      std::span<ClosestPoints<float>> results) noexcept;
[[nodiscard]] Kind segment_closest_3d(std::span<const Vec3<double>> p1,
                                      std::span<const Vec3<double>> p2,
                                      std::span<const Vec3<double>> q1,
                                      std::span<const Vec3<double>> q2,
                                      std::span<ClosestPoints<double>> results) noexcept;

/// One matrix times many vectors, with the bits of the single call where that is compiled without
/// fused multiply-adds. `results` may be `v` itself; any other overlap is `invalid`.
[[nodiscard]] Kind transform_2d(const Mat3<float>& matrix, std::span<const Vec3<float>> v,
                                std::span<Vec3<float>> results) noexcept;
[[nodiscard]] Kind transform_2d(const Mat3<double>& matrix, std::span<const Vec3<double>> v,
                                std::span<Vec3<double>> results) noexcept;

[[nodiscard]] Kind transform_3d(const Mat4<float>& matrix, std::span<const Vec4<float>> v,
                                std::span<Vec4<float>> results) noexcept;
[[nodiscard]] Kind transform_3d(const Mat4<double>& matrix, std::span<const Vec4<double>> v,
                                std::span<Vec4<double>> results) noexcept;

/// A whole mesh. Every vertex has the same number of influences, one vertex after another in
/// `joints` and `weights`. Fill a spare one with a weight of zero and a joint of the palette, such
/// as 0: a joint of -1 makes the vertex `invalid`. The vector code takes up to 16 influences.
///
/// Each result has the single call's kind and meets its bounds. Its last bits may differ from that
/// call's, and from one processor to another. The bones in use take up to 66 KB of stack.
[[nodiscard]] Kind skin_vertex(std::span<const Vec3<float>> positions,
                               std::span<const Vec3<float>> normals,
                               std::span<const Vec4<float>> tangents, std::span<const int> joints,
                               std::span<const float> weights, std::span<const Mat4<float>> palette,
                               const Mat4<float>& object_to_world,
                               std::span<SkinnedVertex<float>> results) noexcept;
[[nodiscard]] Kind skin_vertex(std::span<const Vec3<double>> positions,
                               std::span<const Vec3<double>> normals,
                               std::span<const Vec4<double>> tangents, std::span<const int> joints,
                               std::span<const double> weights,
                               std::span<const Mat4<double>> palette,
                               const Mat4<double>& object_to_world,
                               std::span<SkinnedVertex<double>> results) noexcept;

}  // namespace plumbline::batch
