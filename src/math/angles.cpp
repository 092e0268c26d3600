// Between quaternions and angles: an axis with its angle, and Euler angles.

#include <cmath>
#include <plumbline/quaternion.hpp>

#include "math/bounded/scalar.hpp"
#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline {
namespace {

using convert::components;
using convert::narrowed;
namespace scalar = simd::scalar;

/// The sign of the sine is exact, since it chooses between pi and -pi.
struct Atan2Arguments {
  double sine, cosine;
  bool negative;

  /// The series has the bits to spare for float, and not for double.
  template <class T>
  [[nodiscard]] T angle() const {
    const double sense = 1 - 2 * static_cast<int>(negative);
    if constexpr (std::is_same_v<T, float>) {
      const double acute = scalar::first_quadrant_angle<T>(std::fabs(sine), std::fabs(cosine));
      const double behind = scalar::zero_where(cosine >= 0, std::numbers::pi);
      return narrowed<T>(sense * std::fabs(behind - acute));
    } else {
      return narrowed<T>(sense * std::atan2(std::fabs(sine), cosine));
    }
  }
};

/// Beside gimbal lock, x and z come from matrix entries that cancel almost wholly.
struct EulerArguments {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static std::array<Atan2Arguments, 3> run(Stage& stage, Quat<T> q) {
    const auto times = [&](T a, T b) { return stage.lift(a) * stage.lift(b); };
    const auto twice = [&](T a, T b, T c, T d) {
      const auto sum = times(a, b) + times(c, d);
      return sum + sum;
    };
    const auto squares = [&](T a, T b, T c, T d) {
      const auto difference = [&](T x, T y) { return times(x, x) - times(y, y); };
      return difference(a, b) + difference(c, d);
    };
    const auto arguments = [&](const auto& sine, const auto& cosine) {
      const exact::V3<double> v = stage.direction(exact::V3{sine, cosine, sine});
      return Atan2Arguments{v.x, v.y, stage.sign(sine) < 0};
    };

    // The matrix's last row is (-sin y, cos y sin x, cos y cos x), times the squared length.
    const auto [x, y, z, w] = q;
    const exact::V3 last_row{twice(w, y, -x, z), twice(w, x, y, z), squares(w, y, z, x)};
    const exact::V3<double> row = stage.direction(last_row);
    const Atan2Arguments about_y{row.x, exact::safe_length(std::array{row.y, row.z}), row.x < 0};

    const bool locked = (w == y && z == -x) || (w == -y && z == x);
    if (locked) {
      return {Atan2Arguments{0, 1, false}, about_y,
              arguments(twice(w, z, -x, y), squares(w, x, y, z))};
    }
    return {arguments(last_row.y, last_row.z), about_y,
            arguments(twice(w, z, x, y), squares(w, y, x, z))};
  }
};

/// It cannot scale q and run the ordinary formula again: the vector part may be so far below w that
/// the axis and the angle each need a scale of their own.
template <class T>
PLUMBLINE_NOINLINE AxisAngle<T> axis_angle_fallback(Quat<T> q) {
  if (!exact::Extent<T>(q).finite()) {
    return kernels::only<AxisAngle<T>>(Kind::invalid);
  }
  if (kernels::is_null(Vec3<T>{q.x, q.y, q.z})) {
    return q.w == 0 ? kernels::only<AxisAngle<T>>(Kind::degenerate)
                    : AxisAngle<T>{Kind::ok, {1, 0, 0}, 0};
  }

  // Well above 1, so that the vector part underflows only where the angle does.
  const auto [x, y, z, w] = exact::scaled(components(q), 100 - exact::top_exponent(components(q)));
  const double sine = exact::safe_length(std::array{x, y, z});

  // So small an angle is its tangent. Its half may be subnormal, and so be flushed.
  const double angle =
      sine < 0x1p-800 ? 2 * sine / std::fabs(w) : 2 * std::atan2(sine, std::fabs(w));

  const double sense = q.w < 0 ? -1 : 1;
  const auto axis = exact::unit<double>(std::array{sense * q.x, sense * q.y, sense * q.z});
  return {Kind::ok,
          {narrowed<T>(axis[0]), narrowed<T>(axis[1]), narrowed<T>(axis[2])},
          static_cast<T>(angle)};
}

}  // namespace

template <class T, class>
PLUMBLINE_FLATTEN AxisAngle<T> quat_to_axis_angle(Quat<T> q) noexcept {
  const double square = exact::dot(std::array<double, 3>{q.x, q.y, q.z}, {q.x, q.y, q.z});
  if (!scalar::is_ordinary(square) || !(std::fabs(q.w) < 0x1p40)) [[unlikely]] {
    return axis_angle_fallback(q);
  }

  const double sine = std::sqrt(square);
  const double length = std::copysign(sine, exact::plus_zero(q.w));
  return {Kind::ok,
          {narrowed<T>(q.x / length), narrowed<T>(q.y / length), narrowed<T>(q.z / length)},
          2 * Atan2Arguments{sine, std::fabs(q.w), false}.template angle<T>()};
}

template <class T, class>
PLUMBLINE_FLATTEN Quat<T> quat_from_euler(Vec3<T> angles) noexcept {
  const auto half_of = [](double angle) { return scalar::any_sine_cosine<T>(0.5 * angle); };
  const auto [sx, cx] = half_of(angles.x);
  const auto [sy, cy] = half_of(angles.y);
  const auto [sz, cz] = half_of(angles.z);

  // The turn about x and then y, and that turned about z.
  using N = scalar::Extended<T>;
  const auto times = [](double a, double b) { return scalar::times<T>(a, b); };
  const Quat<N> q{times(cy, sx), times(sy, cx), times(-sy, sx), times(cy, cx)};
  return scalar::narrowed<T>(
      Quat<N>{q.x * cz - q.y * sz, q.y * cz + q.x * sz, q.z * cz + q.w * sz, q.w * cz - q.z * sz});
}

template <class T, class>
PLUMBLINE_FLATTEN EulerAngles<T> quat_to_euler(Quat<T> q) noexcept {
  if (!exact::Extent<T>(q).finite()) {
    return {Kind::invalid, {}};
  }
  if (exact::all_zero(components(q))) {
    return {Kind::degenerate, {}};
  }

  const auto [x, y, z] = exact::staged<EulerArguments, T>(q).result;
  return {Kind::ok, {x.template angle<T>(), y.template angle<T>(), z.template angle<T>()}};
}

#define PLUMBLINE_INSTANTIATE(T)                              \
  template AxisAngle<T> quat_to_axis_angle(Quat<T>) noexcept; \
  template Quat<T> quat_from_euler(Vec3<T>) noexcept;         \
  template EulerAngles<T> quat_to_euler(Quat<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
