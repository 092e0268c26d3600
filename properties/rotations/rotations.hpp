// Exact quaternion algebra, and the rotations that are hard for floating point.
#pragma once

#include "properties/family.hpp"

namespace plumbline::properties {

inline constexpr InputClass no_turn{"no_turn", "no turn"};
inline constexpr InputClass tiny_turn{"tiny_turn", "a tiny turn"};
inline constexpr InputClass half_turn{"half_turn", "a half turn, or nearly"};
inline constexpr InputClass not_unit{"not_unit", "a quaternion that is not of unit length"};

using M3 = Mat3<Number>;
using ExactRows = std::array<Vector<3>, 3>;

/// Hamilton's product, from the multiplication table of i, j and k.
Vector<4> product(const Vector<4>& a, const Vector<4>& b);

/// q v q*, which is the turned vector times |q|^2.
Vector<3> conjugated(const Vector<4>& q, const Vector<3>& v);

/// | |q|^2 - 1 | in ulps of 1.
Number ulps_off_unit(Q q, const Precision& precision);

/// no_turn, tiny_turn, half_turn or ordinary, from the half angle's sine and cosine at any scale.
InputClass class_of_turn(Number sine, Number cosine);
InputClass class_of_turn(Q q);

/// The components of `q` divided by its length.
Quat<Expected> unit_quaternion(const std::array<Ball, 4>& q, Bound bound,
                               const Precision& precision);
std::array<Ball, 4> balls_of(const Vector<4>& q, const Precision& precision);

/// For rows that are orthonormal to within 64 epsilon.
Quat<Expected> nearest_rotation(const ExactRows& rows, Bound bound, const Precision& precision);

/// Four components that are each `ulps` off change the length by at most twice that.
Measured has_unit_length(const std::optional<Q>& q, Number ulps);

/// The distance between two quaternions, of which one may be negated.
Number rotation_gap(Q a, Q b);

/// The turn between two rotations, from the residual that is their rotation_gap.
Number degrees_of_gap(const Measured& gap);

/// 0 if either is left out.
Number degrees_between(const std::optional<Q>& a, const std::optional<Q>& b);

/// Rz Ry Rx, to the precision of a Number.
Q turn_of_euler(V3 angles);

M3 matrix_of(Q q);

/// The largest entry of M^T M - I.
Number distance_from_orthonormal(const M3& matrix);

/// Unit quaternions. `reaches` is their class_of_turn.
std::span<const Family<Q>> rotation_families();

Q any_rotation(Draw& draw);

}  // namespace plumbline::properties
