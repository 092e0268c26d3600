// The library's tests of a triangle, a box and a sphere give no normal. These add a right one, so
// that the tests which spoil or perturb our replies reach the checks of a normal too.
#pragma once

#include "properties/common.hpp"
#include "subjects/in_process.hpp"

namespace plumbline::properties::added_normals {

inline V3 normal_of(const ops::RayTriangleIn<Number>& in, const ops::RayTriangleOut<Number>&) {
  const Vector<3> front = cross(exact(in.b) - exact(in.a), exact(in.c) - exact(in.a));
  return unit_of(approximate(front));
}

/// That of the face which the ray's line passes last on its way in.
inline V3 normal_of(const ops::RayBoxIn<Number>& in, const ops::RayBoxOut<Number>& out) {
  V3 normal{};
  Number last = 0;
  for (const auto axis : {&V3::x, &V3::y, &V3::z}) {
    const Number step = in.d.*axis;
    const Number t = step == 0 ? 0 : ((step > 0 ? in.min : in.max).*axis - in.o.*axis) / step;
    if (t > last && out.t_enter != 0) {
      normal = {};
      normal.*axis = step > 0 ? -1 : 1;
      last = t;
    }
  }
  return normal;
}

inline V3 normal_of(const ops::RaySphereIn<Number>& in, const ops::RaySphereOut<Number>& out) {
  const V3 spoke = in.o + in.d * *out.t - in.center;
  return unit_of(spoke == V3{} ? in.d * -1 : spoke);
}

/// Binds the operation again in `subject`, as the function of `library` with a normal.
template <class Op>
void add_to(subjects::InProcess& subject, Subject& library, const Catalog& catalog) {
  for (const Type type : {Type::f32, Type::f64}) {
    const Target target{&catalog.find(Op::name), type, {}};
    subject.rebind(Op::name, type, [&library, target, type](const Record& in) {
      auto out = unpack<typename Op::template Out<Number>>(library.run_one(target, in).out);
      if (out.kind == out.hit_kind) {
        const V3 n = normal_of(unpack<typename Op::template In<Number>>(in), out);
        out.normal = {round_to(type, n.x), round_to(type, n.y), round_to(type, n.z)};
      }
      return pack(out);
    });
  }
}

}  // namespace plumbline::properties::added_normals
