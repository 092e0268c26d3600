// Rotations. Everything here is bounded, and bounds.hpp says what "ulps of" means.
//
// Unless it says otherwise, a function with a `kind` takes input of any length, and gives `ok`, or
// `degenerate` for a zero length. "Unit length to rounding" is a squared length within
// bounds::unit_input_ulps of 1.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// For kind `ok`, `q` has unit length.
template <class T>
struct QuatResult {
  Kind kind;
  Quat<T> q;
};

/// For kind `ok`, `axis` has unit length.
template <class T>
struct AxisAngle {
  Kind kind;
  Vec3<T> axis;
  T angle;
};

template <class T>
struct EulerAngles {
  Kind kind;
  Vec3<T> angles;
};

/// The right-handed turn about `axis` by `angle` radians, which may be of any size.
/// The axis may have any direction, and need not be a coordinate axis.
///
/// Accuracy: bounds::quat_from_axis_angle_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] QuatResult<T> quat_from_axis_angle(Vec3<T> axis, Given<T> angle) noexcept;

/// `q` divided by its length.
///
/// Accuracy: bounds::quat_normalize_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] QuatResult<T> quat_normalize(Quat<T> q) noexcept;

/// The turn from `a` at t = 0 to `b` at t = 1, at constant speed along the shorter arc.
///
/// The arc is chosen by the exact sign of a . b; at zero it leads to `b` as given. Outside [0, 1]
/// the turn goes on.
/// Accuracy: bounds::quat_slerp_ulps of max(1, |t|).
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] QuatResult<T> quat_slerp(Quat<T> a, Quat<T> b, Given<T> t) noexcept;

/// The shortest turn that points `source` along `target`.
///
/// For exactly opposite vectors it is a half turn about some perpendicular axis.
/// Accuracy: bounds::quat_between_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] QuatResult<T> quat_between(Vec3<T> source, Vec3<T> target) noexcept;

/// The rotation matrix of `q`, which must have unit length to rounding.
///
/// Accuracy: bounds::quat_to_matrix_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Mat3<T> quat_to_matrix(Quat<T> q) noexcept;

/// The rotation nearest to `matrix`, with w >= 0.
///
/// The bound holds for a rotation matrix, to rounding, times any positive scale. One that has
/// drifted by e gives an error near e^2.
/// Kinds: `ok`; `degenerate`, if the determinant is zero or negative.
/// Accuracy: bounds::quat_from_matrix_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] QuatResult<T> quat_from_matrix(const Mat3<T>& matrix) noexcept;

/// The axis and the angle, from 0 to pi, of `q`. The identity gets the x axis, and an exact half
/// turn gets the vector part as given.
///
/// Accuracy: bounds::quat_to_axis_angle_ulps of 1 for the axis, and of the angle itself.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] AxisAngle<T> quat_to_axis_angle(Quat<T> q) noexcept;

/// The turn about x, then y, then z: Rz Ry Rx. The angles may be of any size.
///
/// Accuracy: bounds::quat_from_euler_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Quat<T> quat_from_euler(Vec3<T> angles) noexcept;

/// The angles that quat_from_euler takes to `q`, with x and z in (-pi, pi] and y in [-pi/2, pi/2].
///
/// In exact gimbal lock x is 0. Beside it x and z are still accurate, though they change quickly.
/// Accuracy: bounds::quat_to_euler_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] EulerAngles<T> quat_to_euler(Quat<T> q) noexcept;

/// The product that applies `b` first, then `a`.
///
/// Accuracy: bounds::quat_multiply_ulps of |a| |b|.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Quat<T> quat_multiply(Quat<T> a, Quat<T> b) noexcept {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
          (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
          (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

/// `v` turned by `q`, which must have unit length to rounding. Sums reach up to 3 |v|.
///
/// Accuracy: bounds::quat_rotate_ulps of |v|, plus bounds::quat_rotate_length_factor times |v|
/// times the distance of |q|^2 from 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Vec3<T> quat_rotate(Quat<T> q, Vec3<T> v) noexcept {
  const Vec3<T> t{2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z),
                  2 * (q.x * v.y - q.y * v.x)};

  return {v.x + (q.w * t.x + (q.y * t.z - q.z * t.y)), v.y + (q.w * t.y + (q.z * t.x - q.x * t.z)),
          v.z + (q.w * t.z + (q.x * t.y - q.y * t.x))};
}

}  // namespace plumbline
