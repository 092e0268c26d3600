// Our functions for directions, frames, cameras and joints, as a subject's.
#pragma once

#include "subjects/in_process.hpp"
#include "subjects/replies.hpp"

namespace plumbline::subjects {

template <class T>
void bind_directions_of(InProcess& s) {
  s.bind<ops::Normalize3d, T>([](auto in) {
    const UnitVector<T> r = normalize_3d(in.v);
    return reply<ops::UnitVectorOut<T>>(r.kind, has_result(r.kind), r.v);
  });
  s.bind<ops::AngleBetween3d, T>([](auto in) {
    const AngleResult<T> r = angle_between_3d(in.a, in.b);
    return reply<ops::AngleOut<T>>(r.kind, has_result(r.kind), r.angle);
  });
  s.bind<ops::Basis3d, T>([](auto in) {
    const TangentBasis<T> r = basis_3d(in.normal);
    return reply<ops::BasisOut<T>>(r.kind, has_result(r.kind), r.tangent, r.bitangent);
  });
  s.bind<ops::TriangleNormal3d, T>([](auto in) {
    const TriangleNormal<T> r = triangle_normal_3d(in.a, in.b, in.c);
    return reply<ops::TriangleNormalOut<T>>(r.kind, has_result(r.kind), r.normal, r.area);
  });
  s.bind<ops::LookAt, T>([](auto in) {
    const ViewMatrix<T> r = look_at(in.eye, in.target, in.up);
    return reply<ops::ViewOut<T>>(r.kind, has_result(r.kind), r.matrix);
  });
  s.bind<ops::QuatSwingTwist, T>([](auto in) {
    const SwingTwist<T> r = quat_swing_twist(in.q, in.axis);
    return reply<ops::SwingTwistOut<T>>(r.kind, has_result(r.kind), r.swing, r.twist);
  });
  s.bind<ops::TwoBoneIk, T>([](auto in) {
    const TwoBonePose<T> r = two_bone_ik(in.root, in.length1, in.length2, in.target, in.pole);
    return reply<ops::TwoBoneOut<T>>(r.kind, has_result(r.kind), r.middle, r.tip);
  });
}

inline void bind_directions(InProcess& s) {
  bind_directions_of<float>(s);
  bind_directions_of<double>(s);
}

}  // namespace plumbline::subjects
