// Our functions on capsules, cylinders, circles and quadratics, as a subject's.
#pragma once

#include "subjects/in_process.hpp"
#include "subjects/replies.hpp"

namespace plumbline::subjects {
namespace quadrics {

template <class T>
ops::RayRodOut<T> hit_of(const SurfaceHit<T>& r) {
  return reply<ops::RayRodOut<T>>(r.kind, has_numbers(r.kind), r.t, r.normal);
}

/// As many of the items as the kind says. `none` has an empty list.
template <class Out, class Item>
Out listed(Kind kind, const Item (&items)[2]) {
  const int count =
      kind == Kind::two ? 2 : static_cast<int>(kind == Kind::one || kind == Kind::point);
  return reply<Out>(kind, count != 0 || kind == Kind::none, std::vector(items, items + count));
}

template <class T>
void bind(InProcess& s) {
  s.bind<ops::RayCapsule3d, T>(
      [](auto in) { return hit_of(ray_capsule_3d(in.o, in.d, in.a, in.b, in.radius)); });
  s.bind<ops::RayCylinder3d, T>(
      [](auto in) { return hit_of(ray_cylinder_3d(in.o, in.d, in.a, in.b, in.radius)); });
  s.bind<ops::CircleCircle2d, T>([](auto in) {
    const CirclePoints<T> r = circle_circle_2d(in.center1, in.radius1, in.center2, in.radius2);
    return listed<ops::CirclePointsOut<T>>(r.kind, r.points);
  });
  s.bind<ops::QuadraticRoots, T>([](auto in) {
    const Roots<T> r = quadratic_roots(in.a, in.b, in.c);
    return listed<ops::RootsOut<T>>(r.kind, r.roots);
  });
}

}  // namespace quadrics

inline void bind_quadrics(InProcess& s) {
  quadrics::bind<float>(s);
  quadrics::bind<double>(s);
}

}  // namespace plumbline::subjects
