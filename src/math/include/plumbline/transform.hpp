// Affine and homogeneous transforms. A point has w = 1 and a direction w = 0.
#pragma once

#include <plumbline/geometry_3d.hpp>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

template <class T, std::size_t N>
struct MatrixResult {
  Kind kind;
  Mat<T, N> matrix;
};

template <class T>
struct Decomposition {
  Kind kind;
  Vec3<T> translation, scale;
  Quat<T> rotation;
};

/// The matrix that scales, then turns left by `angle` radians, then translates.
///
/// Accuracy: bounds::affine_compose_2d_ulps of each column's scale. The rest is exact.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Mat3<T> affine_compose_2d(Vec2<T> translation, Vec2<T> scale,
                                        Given<T> angle) noexcept;

/// The matrix that scales, then rotates, then translates.
///
/// `rotation` must have a squared length within bounds::unit_input_ulps of 1.
/// Accuracy: bounds::affine_compose_3d_ulps of each column's scale. The rest is exact.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Mat4<T> affine_compose_3d(Vec3<T> translation, Vec3<T> scale,
                                        Quat<T> rotation) noexcept;

/// What affine_compose_3d takes to `matrix`. A mirror gives a negative scale in x.
///
/// Kinds, decided exactly: `ok`; `sheared`, where the cosine between two columns is above
/// bounds::shear_ulps epsilons; `singular`; `invalid`, unless the last row is (0, 0, 0, 1).
/// `sheared` still gives the translation, the columns' lengths and a unit quaternion, which is near
/// the best rotation if the shear is small.
/// Accuracy: bounds::affine_decompose_3d_ulps of each scale, and of 1 for the rotation. The
/// translation is exact.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Decomposition<T> affine_decompose_3d(const Mat4<T>& matrix) noexcept;

/// `matrix` times (x, y, w), where `v.z` holds w.
///
/// Under an affine matrix w is kept exactly, and w = 0 ignores the translation.
/// Accuracy: bounds::transform_ulps of the sum of the magnitudes of a row's products.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Vec3<T> transform_2d(const Mat3<T>& matrix, Vec3<T> v) noexcept {
  const auto row = [&](int i) {
    return matrix.rows[i][0] * v.x + matrix.rows[i][1] * v.y + matrix.rows[i][2] * v.z;
  };
  return {row(0), row(1), row(2)};
}

/// `matrix` times (x, y, z, w), with the guarantees of transform_2d.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] constexpr Vec4<T> transform_3d(const Mat4<T>& matrix, Vec4<T> v) noexcept {
  const auto row = [&](int i) {
    return (matrix.rows[i][0] * v.x + matrix.rows[i][1] * v.y) +
           (matrix.rows[i][2] * v.z + matrix.rows[i][3] * v.w);
  };
  return {row(0), row(1), row(2), row(3)};
}

/// The point that (x, y, w) stands for, where `v.z` holds w. A negative w keeps its sign. Rounded.
///
/// There is no cut-off unless you give one: a fixed one, such as 1e-6, refuses true points.
/// Kinds: `point`; `at_infinity`, if w = 0 or |w| < min_w; `degenerate`, if all of `v` is zero.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] PointResult<Vec2<T>> perspective_divide_2d(Vec3<T> v, Given<T> min_w = 0) noexcept;

/// The same for (x, y, z, w).
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] PointResult<Vec3<T>> perspective_divide_3d(Vec4<T> v, Given<T> min_w = 0) noexcept;

/// The inverse of a 3x3 or 4x4 matrix. Rounded, however ill conditioned the matrix is.
///
/// Kinds: `ok`; `singular`.
template <class T, std::size_t N, class = detail::IfScalar<T, N == 3 || N == 4>>
[[nodiscard]] MatrixResult<T, N> matrix_inverse(const Mat<T, N>& matrix) noexcept;

}  // namespace plumbline
