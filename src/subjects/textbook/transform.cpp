// The textbook's quaternion and 2D transforms.

#include <cmath>

#include "subjects/textbook/textbook.hpp"

namespace plumbline::subjects::published {
namespace {

/// The listing knows the axis "y", and takes every other for x. It has no vectors for axes, so we
/// take any positive multiple of (0, 1, 0) for y.
template <class T>
ops::QuatOut<T> from_axis_angle(const ops::AxisAngleIn<T>& in) {
  const T half = in.angle / 2;
  const bool about_y = in.axis.x == 0 && in.axis.y > 0 && in.axis.z == 0;
  return {Kind::ok,
          Quat<T>{about_y ? 0 : std::sin(half), about_y ? std::sin(half) : 0, 0, std::cos(half)}};
}

template <class T>
Mat3<T> compose(const ops::Compose2dIn<T>& in) {
  const T cosine = std::cos(in.angle);
  const T sine = std::sin(in.angle);
  return {{{in.scale.x * cosine, -in.scale.y * sine, in.translation.x},
           {in.scale.x * sine, in.scale.y * cosine, in.translation.y},
           {0, 0, 1}}};
}

template <class T>
Vec3<T> transform(const ops::Transform2dIn<T>& in) {
  const auto row = [&](const T(&m)[3]) { return m[0] * in.v.x + m[1] * in.v.y + m[2] * in.v.z; };
  return {row(in.matrix.rows[0]), row(in.matrix.rows[1]), row(in.matrix.rows[2])};
}

template <class T>
ops::Point2dOut<T> divide(const ops::Divide2dIn<T>& in) {
  constexpr auto published_cut_off = static_cast<T>(1e-6);
  if (std::fabs(in.v.z) < in.min_w.value_or(published_cut_off)) {
    return {Kind::at_infinity};
  }
  return {Kind::point, Vec2<T>{in.v.x / in.v.z, in.v.y / in.v.z}};
}

template <class T>
void bind_transform_in(InProcess& s) {
  s.bind<ops::QuatFromAxisAngle, T>(from_axis_angle<T>);
  s.bind<ops::AffineCompose2d, T>(compose<T>);
  s.bind<ops::Transform2d, T>(transform<T>);
  s.bind<ops::PerspectiveDivide2d, T>(divide<T>);
}

}  // namespace

void bind_transforms(InProcess& subject) {
  bind_transform_in<float>(subject);
  bind_transform_in<double>(subject);
}

}  // namespace plumbline::subjects::published
