// Our tests of circles, spheres, triangles and boxes, as functions of a subject.
#pragma once

#include <plumbline/collision.hpp>

#include "subjects/in_process.hpp"

namespace plumbline::subjects {

template <class T>
void bind_incircle(InProcess& s) {
  s.bind_swept<ops::Incircle2d, T>([](auto in) { return incircle_2d(in.a, in.b, in.c, in.d); });
}

template <class T>
void bind_solids(InProcess& s) {
  s.bind<ops::Insphere3d, T>([](auto in) { return insphere_3d(in.a, in.b, in.c, in.d, in.e); });
  s.bind<ops::TriangleTriangle3d, T>(
      [](auto in) { return triangle_triangle_3d(in.a1, in.b1, in.c1, in.a2, in.b2, in.c2); });
  s.bind<ops::TriangleBox3d, T>(
      [](auto in) { return triangle_box_3d(in.a, in.b, in.c, in.min, in.max); });
  s.bind<ops::BoxBox3d, T>(
      [](auto in) { return box_box_3d(in.center1, in.axes1, in.center2, in.axes2); });
}

inline void bind_collision(InProcess& s) {
  bind_incircle<float>(s);
  bind_incircle<double>(s);
  bind_incircle<std::int32_t>(s);
  bind_incircle<std::int64_t>(s);
  bind_solids<float>(s);
  bind_solids<double>(s);
}

}  // namespace plumbline::subjects
