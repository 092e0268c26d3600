#include <algorithm>
#include <plumbline/animation.hpp>

#include "math/exact/extent.hpp"

namespace plumbline {

template <class T, class>
CurvePoint<T> bezier_cubic(T p0, T p1, T p2, T p3, Given<T> t) noexcept {
  const double after = t;
  const double before = 1 - after;
  const double before2 = before * before;
  const double after2 = after * after;

  // Weights and sums mirror each other, so that the reversed curve meets the same roundings.
  double point = (before2 * before * p0 + after2 * after * p3) +
                 (3 * (before2 * after) * p1 + 3 * (after2 * before) * p2);
  if (t >= 0 && t <= 1 && exact::Extent<T>(p0, p1, p2, p3).finite()) {
    point = std::clamp<double>(point, std::min({p0, p1, p2, p3}), std::max({p0, p1, p2, p3}));
  }

  const auto step = [](double from, double to) { return to - from; };
  const double slope =
      (before2 * step(p0, p1) + after2 * step(p2, p3)) + 2 * (before * after) * step(p1, p2);
  return {static_cast<T>(point), static_cast<T>(3 * slope)};
}

template <class T, class>
CurvePoint<Vec2<T>> bezier_cubic(Vec2<T> p0, Vec2<T> p1, Vec2<T> p2, Vec2<T> p3,
                                 Given<T> t) noexcept {
  const CurvePoint<T> x = bezier_cubic(p0.x, p1.x, p2.x, p3.x, t);
  const CurvePoint<T> y = bezier_cubic(p0.y, p1.y, p2.y, p3.y, t);
  return {{x.point, y.point}, {x.derivative, y.derivative}};
}

template <class T, class>
CurvePoint<Vec3<T>> bezier_cubic(Vec3<T> p0, Vec3<T> p1, Vec3<T> p2, Vec3<T> p3,
                                 Given<T> t) noexcept {
  const CurvePoint<T> x = bezier_cubic(p0.x, p1.x, p2.x, p3.x, t);
  const CurvePoint<T> y = bezier_cubic(p0.y, p1.y, p2.y, p3.y, t);
  const CurvePoint<T> z = bezier_cubic(p0.z, p1.z, p2.z, p3.z, t);
  return {{x.point, y.point, z.point}, {x.derivative, y.derivative, z.derivative}};
}

#define PLUMBLINE_INSTANTIATE(T)                                                             \
  template CurvePoint<T> bezier_cubic(T, T, T, T, T) noexcept;                               \
  template CurvePoint<Vec2<T>> bezier_cubic(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>, T) noexcept; \
  template CurvePoint<Vec3<T>> bezier_cubic(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
