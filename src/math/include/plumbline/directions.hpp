// Directions, frames and cameras. Everything here is bounded, with an exact kind. A vector may have
// any length, from the least subnormal to the largest value. Unless a function says otherwise, its
// kind is `ok`, or `degenerate` for a vector that is exactly zero.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// For kind `ok`, `v` has unit length.
template <class T>
struct UnitVector {
  Kind kind;
  Vec3<T> v;
};

template <class T>
struct AngleResult {
  Kind kind;
  T angle;
};

/// For kind `ok`, both have unit length.
template <class T>
struct TangentBasis {
  Kind kind;
  Vec3<T> tangent, bitangent;
};

/// For kind `ok`, `normal` has unit length.
template <class T>
struct TriangleNormal {
  Kind kind;
  Vec3<T> normal;
  T area;
};

template <class T>
struct ViewMatrix {
  Kind kind;
  Mat4<T> matrix;
};

/// `v` divided by its length.
///
/// Accuracy: bounds::normalize_3d_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] UnitVector<T> normalize_3d(Vec3<T> v) noexcept;

/// The angle between two vectors, from 0 to pi. Vectors that point the same way give exactly 0.
///
/// Accuracy: bounds::angle_between_3d_ulps of the angle itself, so a tiny angle keeps its digits.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] AngleResult<T> angle_between_3d(Vec3<T> a, Vec3<T> b) noexcept;

/// Two vectors that make (tangent, bitangent, normal) a right-handed orthonormal frame.
///
/// For a normal along z they are x and y. They change smoothly with the normal, except where its z
/// changes sign. No choice can be smooth everywhere.
/// Accuracy: bounds::basis_3d_ulps of 1, from some exact frame.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] TangentBasis<T> basis_3d(Vec3<T> normal) noexcept;

/// A triangle's area, and its unit normal on the side from which a, b, c run counter-clockwise.
/// The bound holds however thin the triangle is. An area below the least subnormal may be 0.
///
/// Kinds: `ok`; `degenerate`, if the corners are exactly in line.
/// Accuracy: bounds::triangle_normal_3d_ulps of 1 for the normal, and of the area itself.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] TriangleNormal<T> triangle_normal_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept;

/// The right-handed view matrix, from the world to a camera at `eye`. It takes `target` to the
/// negative z axis, and `up` to a direction with no x and a positive y.
///
/// Kinds: `ok`; `parallel`, if `up` is exactly along the view, and a coordinate axis then takes its
/// place; `degenerate`, if the eye is on the target or `up` is zero.
/// Accuracy: bounds::look_at_ulps of 1 for the rotation, and of |eye| for the translation.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] ViewMatrix<T> look_at(Vec3<T> eye, Vec3<T> target, Vec3<T> up) noexcept;

}  // namespace plumbline
