// Our functions on polygons and hulls, as a subject.
#pragma once

#include "subjects/in_process.hpp"
#include "subjects/replies.hpp"

namespace plumbline::subjects {

template <class T>
void bind_polygon_predicates(InProcess& s) {
  s.bind<ops::PointInPolygon2d, T>([](const ops::PointInPolygonIn<T>& in) {
    std::vector<std::span<const Vec2<T>>> holes;
    if (in.holes) {
      holes.assign(in.holes->begin(), in.holes->end());
    }
    return point_in_polygon_2d(in.polygon, in.p, holes);
  });

  s.bind<ops::ConvexHull2d, T>([](const ops::Points2dIn<T>& in) {
    std::vector<Vec2<T>> hull(in.points.size());
    const HullSize size = convex_hull_2d(in.points, hull);
    hull.resize(size.count);

    // This reply has no kind, so it passes a refusal on as a NaN.
    constexpr T no_number = std::numeric_limits<T>::quiet_NaN();
    return size.kind == Kind::ok ? hull : std::vector{Vec2<T>{no_number, no_number}};
  });
}

template <class T>
void bind_polygon_area(InProcess& s) {
  s.bind<ops::PolygonArea2d, T>([](const ops::PolygonIn<T>& in) {
    const PolygonArea<T> r = polygon_area_2d(in.polygon);
    return reply<ops::PolygonAreaOut<T>>(r.kind, has_numbers(r.kind), r.area, r.centroid);
  });
}

inline void bind_polygons(InProcess& s) {
  bind_polygon_predicates<float>(s);
  bind_polygon_predicates<double>(s);
  bind_polygon_predicates<std::int32_t>(s);
  bind_polygon_predicates<std::int64_t>(s);
  bind_polygon_area<float>(s);
  bind_polygon_area<double>(s);
}

}  // namespace plumbline::subjects
