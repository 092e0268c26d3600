// Converts the result structs of our math to the operations' outputs. A result has numbers for
// every kind, but an output may hold them only for the kinds that define them.
#pragma once

#include <plumbline/math.hpp>
#include <plumbline/ops.hpp>

namespace plumbline::subjects {

/// For an operation that can find nothing, such as an intersection: whether it found something.
inline bool has_numbers(Kind kind) {
  return kind == Kind::ok || kind == Kind::point || kind == Kind::overlap || kind == Kind::hit ||
         kind == Kind::sheared;
}

/// For an operation that has numbers for all input that it accepts: whether it accepted this input.
inline bool has_result(Kind kind) {
  return kind != Kind::invalid && kind != Kind::out_of_range && kind != Kind::degenerate;
}

/// The kind, and the numbers only if they are `defined`. They come in the order of Out's members.
template <class Out, class... Numbers>
Out reply(Kind kind, bool defined, const Numbers&... numbers) {
  return defined ? Out{kind, numbers...} : Out{kind};
}

template <class T>
auto to_out(const Intersection2d<T>& r) {
  return reply<ops::Intersection2dOut<T>>(r.kind, has_numbers(r.kind), r.s, r.t, r.point);
}

template <class T>
auto to_out(const SegmentIntersection<T>& r) {
  auto out = reply<ops::SegmentIntersectionOut<T>>(r.kind, has_numbers(r.kind), r.s, r.t, r.point);
  out.end = r.kind == Kind::overlap ? std::optional(r.end) : std::nullopt;
  return out;
}

template <class T>
auto to_out(const ClosestPoints<T>& r) {
  return reply<ops::ClosestOut<T>>(r.kind, has_result(r.kind), r.s, r.t, r.point1, r.point2,
                                   r.distance);
}

template <class T>
auto to_out(const LinePlaneIntersection<T>& r) {
  return reply<ops::LinePlaneOut<T>>(r.kind, has_numbers(r.kind), r.t, r.point);
}

template <class T>
auto to_out(const PointResult<Vec2<T>>& r) {
  return reply<ops::Point2dOut<T>>(r.kind, has_numbers(r.kind), r.point);
}

template <class T>
auto to_out(const PointResult<Vec3<T>>& r) {
  return reply<ops::Point3dOut<T>>(r.kind, has_numbers(r.kind), r.point);
}

template <class T>
auto to_out(const Corners<T>& r) {
  return reply<ops::CornersOut<T>>(r.kind, has_result(r.kind), r.corners);
}

template <class T>
auto to_out(const Kdop<T>& r) {
  return reply<ops::SlabsOut<T>>(r.kind, has_numbers(r.kind),
                                 std::vector<T>(r.min.begin(), r.min.end()),
                                 std::vector<T>(r.max.begin(), r.max.end()));
}

template <class T, class Out = ops::QuatOut<T>>
Out to_out(const QuatResult<T>& r) {
  return reply<Out>(r.kind, has_numbers(r.kind), r.q);
}

template <class T>
auto to_out(const SkinnedVertex<T>& r) {
  return reply<ops::SkinVertexOut<T>>(r.kind, has_result(r.kind), r.position, r.normal, r.tangent,
                                      r.bitangent);
}

template <class T>
ops::RayTriangleOut<T> to_out(const TriangleHit<T>& r) {
  return reply<ops::RayTriangleOut<T>>(r.kind, has_numbers(r.kind), r.t, r.u, r.v);
}

template <class T>
ops::RayBoxOut<T> to_out(const BoxHit<T>& r) {
  return reply<ops::RayBoxOut<T>>(r.kind, has_numbers(r.kind), r.t_enter, r.t_exit);
}

template <class T>
ops::RaySphereOut<T> to_out(const SphereHit<T>& r) {
  return reply<ops::RaySphereOut<T>>(r.kind, has_numbers(r.kind), r.t);
}

template <class T>
ops::RayRodOut<T> to_out(const SurfaceHit<T>& r) {
  return reply<ops::RayRodOut<T>>(r.kind, has_numbers(r.kind), r.t, r.normal);
}

}  // namespace plumbline::subjects
