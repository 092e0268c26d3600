#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <plumbline/quaternion.hpp>

#include "math/exact/working.hpp"
#include "math/kernels/matrices.hpp"
#include "math/rotation.hpp"

namespace plumbline {
namespace {

using exact::as;
using exact::leading;
using exact::unit;
using exact::Working;
using rotation::components;

template <class T, class N>
QuatResult<T> ok(const std::array<N, 4>& q) {
  return {Kind::ok, rotation::narrowed<T>(q)};
}

template <class T, class N>
QuatResult<T> turn_about(const std::array<N, 3>& axis, const N& sine, const N& cosine) {
  return ok<T>(std::array<N, 4>{axis[0] * sine, axis[1] * sine, axis[2] * sine, cosine});
}

struct DotSign {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static int run(Stage& stage, Quat<T> a, Quat<T> b) {
    const auto product = [&](T x, T y) { return stage.lift(x) * stage.lift(y); };
    return stage.sign((product(a.x, b.x) + product(a.y, b.y)) +
                      (product(a.z, b.z) + product(a.w, b.w)));
  }
};

struct CrossDirection {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static exact::V3<double> run(Stage& stage, Vec3<T> a, Vec3<T> b) {
    return stage.direction(cross(stage.lift(a), stage.lift(b)));
  }
};

}  // namespace

template <class T, class>
QuatResult<T> quat_from_axis_angle(Vec3<T> axis, Given<T> angle) noexcept {
  if (!exact::Extent<T>(axis, angle).finite()) {
    return {Kind::invalid, {}};
  }
  if (kernels::is_null(axis)) {
    return {Kind::degenerate, {}};
  }

  const double half = 0.5 * angle;
  return turn_about<T>(unit<double>(components(axis)), std::sin(half), std::cos(half));
}

template <class T, class>
QuatResult<T> quat_normalize(Quat<T> q) noexcept {
  if (!exact::Extent<T>(q).finite()) {
    return {Kind::invalid, {}};
  }
  if (exact::all_zero(components(q))) {
    return {Kind::degenerate, {}};
  }
  return ok<T>(unit<double>(components(q)));
}

template <class T, class>
QuatResult<T> quat_slerp(Quat<T> a, Quat<T> b, Given<T> t) noexcept {
  using N = Working<T>;
  if (!exact::Extent<T>(a, b, t).finite()) {
    return {Kind::invalid, {}};
  }
  if (exact::all_zero(components(a)) || exact::all_zero(components(b))) {
    return {Kind::degenerate, {}};
  }

  if (exact::staged<DotSign, T>(a, b).result < 0) {
    b = {-b.x, -b.y, -b.z, -b.w};
  }
  const std::array<N, 4> start = unit<N>(components(a));
  const std::array<N, 4> end = unit<N>(components(b));

  // The arc is cos * start + sin * across. Below this sine, `across` is only rounding noise.
  constexpr double noise = std::is_same_v<T, float> ? 0x1p-46 : 0x1p-96;
  const N cosine = exact::dot(start, end);
  const std::array<N, 4> across = exact::combine(as<N>(1), end, -cosine, start);
  const N sine = exact::length(across);
  if (leading(sine) < noise) {
    return ok<T>(start);
  }

  // Noise in a short `across` is not perpendicular to `start`, which a large t would bring out.
  const std::array<N, 4> upright =
      exact::combine(as<N>(1), across, -exact::dot(across, start), start);
  const double arc = std::atan2(leading(sine), leading(cosine));
  const double angle = std::clamp(t * arc, -DBL_MAX, DBL_MAX);
  return ok<T>(exact::combine(as<N>(std::cos(angle)), start,
                              as<N>(std::sin(angle)) / exact::length(upright), upright));
}

template <class T, class>
QuatResult<T> quat_between(Vec3<T> source, Vec3<T> target) noexcept {
  using N = Working<T>;
  if (!exact::Extent<T>(source, target).finite()) {
    return {Kind::invalid, {}};
  }
  if (kernels::is_null(source) || kernels::is_null(target)) {
    return {Kind::degenerate, {}};
  }

  // The axis of nearly opposite vectors is all in digits that a rounded cross product would lose.
  const exact::V3<double> normal = exact::staged<CrossDirection, T>(source, target).result;
  std::array<double, 3> axis{normal.x, normal.y, normal.z};
  const std::array<N, 3> from = unit<N>(components(source));
  const std::array<N, 3> to = unit<N>(components(target));

  if (exact::all_zero(axis)) {
    const bool opposite = leading(exact::dot(from, to)) < 0;
    return turn_about<T>(unit<N>(exact::perpendicular(components(source))), as<N>(opposite ? 1 : 0),
                         as<N>(opposite ? 0 : 1));
  }

  // Half the chord and half the sum of two unit vectors are the half angle's sine and cosine.
  const N sine = exact::length(exact::combine(as<N>(0.5), from, as<N>(-0.5), to));
  const N cosine = exact::length(exact::combine(as<N>(0.5), from, as<N>(0.5), to));
  return turn_about<T>(unit<N>(axis), sine, cosine);
}

template <class T, class>
Mat3<T> quat_to_matrix(Quat<T> q) noexcept {
  const auto [x, y, z, w] = components(q);

  // Dividing by the squared length keeps its distance from 1 out of the result.
  const double square = (w * w + x * x) + (y * y + z * z);
  const auto entry = [square](double form) { return static_cast<T>(form / square); };
  return {{{entry((w * w + x * x) - (y * y + z * z)), entry(2 * (x * y - w * z)),
            entry(2 * (x * z + w * y))},
           {entry(2 * (x * y + w * z)), entry((w * w + y * y) - (x * x + z * z)),
            entry(2 * (y * z - w * x))},
           {entry(2 * (x * z - w * y)), entry(2 * (y * z + w * x)),
            entry((w * w + z * z) - (x * x + y * y))}}};
}

template <class T, class>
QuatResult<T> quat_from_matrix(const Mat3<T>& matrix) noexcept {
  using N = Working<T>;
  if (!exact::Extent<T>(matrix).finite()) {
    return {Kind::invalid, {}};
  }
  if (exact::staged<kernels::DeterminantSign3, T>(matrix).result <= 0) {
    return {Kind::degenerate, {}};
  }

  std::array<double, 9> entries{};
  for (std::size_t i = 0; i < 9; ++i) {
    entries[i] = matrix.rows[i / 3][i % 3];
  }
  return ok<T>(rotation::nearest(exact::widened<N>(exact::in_range(entries))));
}

#define PLUMBLINE_INSTANTIATE(T)                                    \
  template QuatResult<T> quat_from_axis_angle(Vec3<T>, T) noexcept; \
  template QuatResult<T> quat_normalize(Quat<T>) noexcept;          \
  template QuatResult<T> quat_slerp(Quat<T>, Quat<T>, T) noexcept;  \
  template QuatResult<T> quat_between(Vec3<T>, Vec3<T>) noexcept;   \
  template Mat3<T> quat_to_matrix(Quat<T>) noexcept;                \
  template QuatResult<T> quat_from_matrix(const Mat3<T>&) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
