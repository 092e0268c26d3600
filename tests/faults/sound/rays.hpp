// A ray and a triangle, a box or a sphere.
#pragma once

#include <limits>

#include "vectors.hpp"

namespace plumbline::sound {

/// The watertight method of Woop, Benthin and Wald: shear the ray onto an axis, then test in 2D.
template <class T>
ops::RayTriangleOut<T> watertight_hit(const ops::RayTriangleIn<T>& in) {
  const std::array<T, 3> d = axes_of(in.d);
  const auto smaller = [](T a, T b) { return std::fabs(a) < std::fabs(b); };
  const auto z =
      static_cast<std::size_t>(std::max_element(d.begin(), d.end(), smaller) - d.begin());
  const auto sheared = [&](Vec3<T> corner) {
    const std::array<T, 3> p = axes_of(minus(corner, in.o));
    const auto across = [&](std::size_t i) { return p[i] - d[i] / d[z] * p[z]; };
    return Vec3<T>{across((z + 1) % 3), across((z + 2) % 3), p[z] / d[z]};
  };

  // Kahan's difference of products has the exact sign, and keeps its digits on a sliver.
  const auto weight = [](Vec3<T> p, Vec3<T> q) {
    const T second = p.y * q.x;
    return std::fma(p.x, q.y, -second) - std::fma(p.y, q.x, -second);
  };
  const Vec3<T> a = sheared(in.a);
  const Vec3<T> b = sheared(in.b);
  const Vec3<T> c = sheared(in.c);
  const Vec3<T> w{weight(b, c), weight(c, a), weight(a, b)};

  const T sum = w.x + w.y + w.z;
  if (sum == 0 || (std::min({w.x, w.y, w.z}) < 0 && std::max({w.x, w.y, w.z}) > 0)) {
    return {Kind::none};
  }
  const T t = inner(w, {a.z, b.z, c.z}) / sum;
  const Vec3<T> front = outer(minus(in.b, in.a), minus(in.c, in.a));
  const Vec3<T> normal = direction_of(magnitude(front) > 0 ? front : in.d);
  return t < 0 ? ops::RayTriangleOut<T>{Kind::none}
               : ops::RayTriangleOut<T>{Kind::point, t, w.y / sum, w.z / sum, normal};
}

template <class T>
ops::RayBoxOut<T> slab_hit(const ops::RayBoxIn<T>& in) {
  T enter = 0;
  T exit = std::numeric_limits<T>::infinity();
  std::array<T, 3> normal{};
  for (std::size_t i = 0; i < 3; ++i) {
    const T step = axes_of(in.d)[i];
    const T low = axes_of(minus(in.min, in.o))[i];
    const T high = axes_of(minus(in.max, in.o))[i];
    if (step != 0) {
      if (const T near = std::min(low / step, high / step); near > enter) {
        enter = near;
        normal = {};
        normal[i] = step > 0 ? -1 : 1;
      }
      exit = std::min(exit, std::max(low / step, high / step));
    } else if (low > 0 || high < 0) {
      return {Kind::none};
    }
  }
  if (enter > exit) {
    return {Kind::none};
  }
  return {Kind::hit, enter, exit, Vec3<T>{normal[0], normal[1], normal[2]}};
}

/// The discriminant comes from the ray's nearest point, so that distance costs it no digits.
template <class T>
std::optional<T> sphere_distance(const ops::RaySphereIn<T>& in) {
  const Vec3<T> start = minus(in.o, in.center);
  const T square = inner(in.d, in.d);
  const T middle = -inner(start, in.d) / square;
  const Vec3<T> nearest = along(start, in.d, middle);
  const T room = in.radius * in.radius - inner(nearest, nearest);
  const T height = inner(start, start) - in.radius * in.radius;
  if (height == 0) {
    return 0;
  }
  if (room < 0 || (height > 0 && middle < 0)) {
    return {};
  }

  const T half = std::sqrt(room / square);
  return std::max<T>(0, height < 0 ? middle + half : middle - half);
}

template <class T>
ops::RaySphereOut<T> sphere_hit(const ops::RaySphereIn<T>& in) {
  const std::optional<T> t = sphere_distance(in);
  if (!t) {
    return {Kind::none};
  }
  const Vec3<T> spoke = along(minus(in.o, in.center), in.d, *t);
  return {Kind::hit, t, direction_of(magnitude(spoke) > 0 ? spoke : in.d)};
}

template <class T>
void bind_rays(Bindings& subject) {
  subject.bind<ops::RayTriangle3d, T>(watertight_hit<T>);
  subject.bind<ops::RayBox3d, T>(slab_hit<T>);
  subject.bind<ops::RaySphere3d, T>(sphere_hit<T>);
}

}  // namespace plumbline::sound
