// bezier_cubic, by the Bernstein weights in double.

#include <plumbline/animation.hpp>

#include "math/compiler.hpp"
#include "math/exact/semi_static.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

/// What the coordinates share. Weights and sums mirror each other, so that the reversed curve meets
/// the same roundings.
class Weights {
 public:
  explicit Weights(double t)
      : after_(t), before_(1 - t), before2_(before_ * before_), after2_(t * t) {}

  template <class T>
  [[nodiscard]] CurvePoint<T> at(T p0, T p1, T p2, T p3) const {
    double point = (before2_ * before_ * p0 + after2_ * after_ * p3) +
                   (3 * (before2_ * after_) * p1 + 3 * (after2_ * before_) * p2);

    // No weight is negative here, so the sum passes a control point by at most 8u of that point.
    // Rounding to float takes that back. A NaN comes through, as the first argument.
    if (std::is_same_v<T, double> && after_ >= 0 && before_ >= 0) {
      const double least = exact::lowest_of(p0, p1, p2, p3);
      const double greatest = exact::highest_of(p0, p1, p2, p3);
      point = exact::lowest_of(exact::highest_of(point, least), greatest);
    }

    const auto step = [](double from, double to) { return to - from; };
    const double slope =
        (before2_ * step(p0, p1) + after2_ * step(p2, p3)) + 2 * (before_ * after_) * step(p1, p2);
    return {static_cast<T>(point), static_cast<T>(3 * slope)};
  }

 private:
  double after_, before_, before2_, after2_;
};

template <class T>
CurvePoint<T> curve_1d(T p0, T p1, T p2, T p3, T t) {
  return Weights(t).at(p0, p1, p2, p3);
}

template <class T>
CurvePoint<Vec2<T>> curve_2d(Vec2<T> p0, Vec2<T> p1, Vec2<T> p2, Vec2<T> p3, T t) {
  const Weights weights(t);
  const CurvePoint<T> x = weights.at(p0.x, p1.x, p2.x, p3.x);
  const CurvePoint<T> y = weights.at(p0.y, p1.y, p2.y, p3.y);
  return {{x.point, y.point}, {x.derivative, y.derivative}};
}

template <class T>
CurvePoint<Vec3<T>> curve_3d(Vec3<T> p0, Vec3<T> p1, Vec3<T> p2, Vec3<T> p3, T t) {
  const Weights weights(t);
  const CurvePoint<T> x = weights.at(p0.x, p1.x, p2.x, p3.x);
  const CurvePoint<T> y = weights.at(p0.y, p1.y, p2.y, p3.y);
  const CurvePoint<T> z = weights.at(p0.z, p1.z, p2.z, p3.z);
  return {{x.point, y.point, z.point}, {x.derivative, y.derivative, z.derivative}};
}

/// Whether flushing could take too much from one coordinate's terms. Floats have room in double.
template <class T>
bool are_tiny(T p0, T p1, T p2, T p3) {
  return std::is_same_v<T, double> &&
         is_near_subnormal(exact::highest_of(exact::highest_of(p0, p1, p2, p3),
                                             -exact::lowest_of(p0, p1, p2, p3)));
}

}  // namespace

template <class T, class>
PLUMBLINE_FLATTEN CurvePoint<T> bezier_cubic(T p0, T p1, T p2, T p3, Given<T> t) noexcept {
  if (are_tiny(p0, p1, p2, p3)) [[unlikely]] {
    return with_subnormals(curve_1d<T>, p0, p1, p2, p3, t);
  }
  return curve_1d(p0, p1, p2, p3, t);
}

template <class T, class>
PLUMBLINE_FLATTEN CurvePoint<Vec2<T>> bezier_cubic(Vec2<T> p0, Vec2<T> p1, Vec2<T> p2, Vec2<T> p3,
                                                   Given<T> t) noexcept {
  if (are_tiny(p0.x, p1.x, p2.x, p3.x) || are_tiny(p0.y, p1.y, p2.y, p3.y)) [[unlikely]] {
    return with_subnormals(curve_2d<T>, p0, p1, p2, p3, t);
  }
  return curve_2d(p0, p1, p2, p3, t);
}

template <class T, class>
PLUMBLINE_FLATTEN CurvePoint<Vec3<T>> bezier_cubic(Vec3<T> p0, Vec3<T> p1, Vec3<T> p2, Vec3<T> p3,
                                                   Given<T> t) noexcept {
  if (are_tiny(p0.x, p1.x, p2.x, p3.x) || are_tiny(p0.y, p1.y, p2.y, p3.y) ||
      are_tiny(p0.z, p1.z, p2.z, p3.z)) [[unlikely]] {
    return with_subnormals(curve_3d<T>, p0, p1, p2, p3, t);
  }
  return curve_3d(p0, p1, p2, p3, t);
}

#define PLUMBLINE_INSTANTIATE(T)                                                             \
  template CurvePoint<T> bezier_cubic(T, T, T, T, T) noexcept;                               \
  template CurvePoint<Vec2<T>> bezier_cubic(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>, T) noexcept; \
  template CurvePoint<Vec3<T>> bezier_cubic(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
