// Our math's closest points and barycentric weights.
#pragma once

#include "subjects/in_process.hpp"
#include "subjects/replies.hpp"

namespace plumbline::subjects {

template <class T>
void bind_closest_for(InProcess& s) {
  s.bind<ops::ClosestPointSegment3d, T>([](auto in) {
    const SegmentPoint<T> r = closest_point_segment_3d(in.p, in.a, in.b);
    return reply<ops::SegmentPointOut<T>>(r.kind, has_numbers(r.kind), r.t, r.point, r.distance);
  });
  s.bind<ops::ClosestPointTriangle3d, T>([](auto in) {
    const TrianglePoint<T> r = closest_point_triangle_3d(in.p, in.a, in.b, in.c);
    return reply<ops::TrianglePointOut<T>>(r.kind, has_numbers(r.kind), r.point, r.distance);
  });
  s.bind<ops::Barycentric3d, T>([](auto in) {
    const Barycentric<T> r = barycentric_3d(in.p, in.a, in.b, in.c);
    return reply<ops::BarycentricOut<T>>(r.kind, has_numbers(r.kind), r.u, r.v);
  });
}

inline void bind_closest(InProcess& s) {
  bind_closest_for<float>(s);
  bind_closest_for<double>(s);
}

}  // namespace plumbline::subjects
