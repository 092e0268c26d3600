// Directions, frames, cameras and joints, by the usual good formulas.
#pragma once

#include <limits>
#include <plumbline/sdk.hpp>

#include "vectors.hpp"

namespace plumbline::sound {
namespace directions {

/// Subnormal components have too few digits to give a direction.
template <class T>
bool is_zero(Vec3<T> v) {
  return magnitude(v) < std::numeric_limits<T>::min();
}

/// From z and the larger of x and y, so that it is never short.
template <class T>
Vec3<T> any_across(Vec3<T> v) {
  return direction_of(std::fabs(v.x) > std::fabs(v.y) ? Vec3<T>{v.z, 0, -v.x}
                                                      : Vec3<T>{0, v.z, -v.y});
}

template <class T>
ops::BasisOut<T> branchless_basis(Vec3<T> n) {
  const T sign = std::copysign(T{1}, n.z);
  const T a = -1 / (sign + n.z);
  const T b = n.x * n.y * a;
  return {Kind::ok, Vec3<T>{1 + sign * n.x * n.x * a, sign * b, -sign * n.x},
          Vec3<T>{b, sign + n.y * n.y * a, -n.y}};
}

/// Kahan's form, from the chord between the two unit vectors and their sum.
template <class T>
T angle_by_chords(Vec3<T> a, Vec3<T> b) {
  const Vec3<T> u = direction_of(a);
  const Vec3<T> v = direction_of(b);
  return 2 * std::atan2(magnitude(minus(u, v)), magnitude(along(u, v, T{1})));
}

template <class T>
ops::TriangleNormalOut<T> normal_of(const ops::Triangle3dIn<T>& in) {
  const Vec3<T> normal = outer(minus(in.b, in.a), minus(in.c, in.a));
  if (is_zero(normal)) {
    return {Kind::degenerate};
  }
  return {Kind::ok, direction_of(normal), magnitude(normal) / 2};
}

template <class T>
Mat4<T> view_of(Vec3<T> x, Vec3<T> y, Vec3<T> z, Vec3<T> eye) {
  return {{{x.x, x.y, x.z, -inner(x, eye)},
           {y.x, y.y, y.z, -inner(y, eye)},
           {z.x, z.y, z.z, -inner(z, eye)},
           {0, 0, 0, 1}}};
}

template <class T>
ops::ViewOut<T> view(const ops::LookAtIn<T>& in) {
  const Vec3<T> back = minus(in.eye, in.target);
  const Vec3<T> z = direction_of(back);
  const Vec3<T> above = outer(z, outer(in.up, back));
  const Vec3<T> rough = is_zero(above) ? any_across(z) : direction_of(above);
  const Vec3<T> x = direction_of(outer(rough, z));
  return {is_zero(above) ? Kind::parallel : Kind::ok, view_of(x, outer(z, x), z, in.eye)};
}

template <class T>
ops::SwingTwistOut<T> swing_twist(const ops::SwingTwistIn<T>& in) {
  constexpr T least = std::numeric_limits<T>::min();
  const Vec3<T> v{in.q.x, in.q.y, in.q.z};
  const T projection = inner(v, in.axis);
  const T square = projection * projection + in.q.w * in.q.w;
  const T sine = square <= least ? 0 : projection / std::sqrt(square);
  const T cosine = square <= least ? 1 : in.q.w / std::sqrt(square);

  const Vec3<T> t = scaled(in.axis, sine);
  const Vec3<T> s = minus(along(scaled(v, cosine), t, -in.q.w), outer(v, t));
  return {Kind::ok, Quat<T>{s.x, s.y, s.z, in.q.w * cosine + inner(v, t)},
          Quat<T>{t.x, t.y, t.z, cosine}};
}

template <class T>
ops::TwoBoneOut<T> two_bones(const ops::TwoBoneIn<T>& in) {
  const Vec3<T> way = minus(in.target, in.root);

  // The plain root is exact on small whole numbers, and hypot is not.
  const T square = inner(way, way);
  const T distance = square < std::numeric_limits<T>::min() ? magnitude(way) : std::sqrt(square);
  const Vec3<T> aim = is_zero(way) ? Vec3<T>{1, 0, 0} : direction_of(way);
  const T sum = in.length1 + in.length2;
  const T gap = in.length1 - in.length2;
  if (distance > sum) {
    return {Kind::too_far, along(in.root, aim, in.length1), along(in.root, aim, sum)};
  }
  if (distance < std::fabs(gap) || distance == 0) {
    return {gap == 0 ? Kind::reached : Kind::too_close,
            along(in.root, aim, gap < 0 ? -in.length1 : in.length1),
            along(in.root, aim, std::fabs(gap))};
  }

  const Vec3<T> normal = outer(way, minus(in.pole, in.root));
  const Vec3<T> rough = outer(normal, aim);
  const Vec3<T> side =
      is_zero(rough) ? any_across(aim) : direction_of(outer(outer(aim, direction_of(rough)), aim));
  const T ratio = gap / distance;
  const T height = std::sqrt((sum - distance) * (sum + distance) * (1 - ratio) * (1 + ratio)) / 2;
  return {Kind::reached, along(along(in.root, aim, (distance + ratio * sum) / 2), side, height),
          in.target};
}

}  // namespace directions

template <class T>
void bind_directions(Bindings& s) {
  s.bind<ops::Normalize3d, T>(
      [](auto in) { return scaled(in.v, 1 / std::sqrt(inner(in.v, in.v))); });
  s.bind<ops::AngleBetween3d, T>(
      [](auto in) { return std::atan2(magnitude(outer(in.a, in.b)), inner(in.a, in.b)); }, "atan2");
  s.bind<ops::AngleBetween3d, T>([](auto in) { return directions::angle_by_chords(in.a, in.b); },
                                 "chords");
  s.bind<ops::Basis3d, T>([](auto in) { return directions::branchless_basis(in.normal); }, "frame");
  s.bind<ops::Basis3d, T>([](auto in) { return directions::any_across(in.normal); }, "one_vector");
  s.bind<ops::TriangleNormal3d, T>([](auto in) { return directions::normal_of(in); });
  s.bind<ops::LookAt, T>([](auto in) { return directions::view(in); }, "with_kind");
  s.bind<ops::LookAt, T>([](auto in) { return *directions::view(in).matrix; }, "matrix");
  s.bind<ops::QuatSwingTwist, T>([](auto in) { return directions::swing_twist(in); }, "both");
  s.bind<ops::QuatSwingTwist, T>([](auto in) { return *directions::swing_twist(in).twist; },
                                 "twist");
  s.bind<ops::TwoBoneIk, T>([](auto in) { return directions::two_bones(in); }, "pose");
  s.bind<ops::TwoBoneIk, T>([](auto in) { return *directions::two_bones(in).middle; }, "middle");
}

}  // namespace plumbline::sound
