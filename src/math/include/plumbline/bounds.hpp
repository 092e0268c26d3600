// The error bound of every operation that is not correctly rounded. C++17, constants only.
//
// "N ulps of S" means that each output number is within N * (epsilon * S + denorm_min) of the exact
// answer, with epsilon and denorm_min from std::numeric_limits<T>. The derivations count roundings
// of u = epsilon / 2 in double, and take the C library's sin, cos and atan2 to be within 1 ulp.
// Single calls that are not inline work in double for float input, where they do better still.
// The derivations are tested, but not machine-checked.
//
// MinGW's sin and cos are worse on large angles: they differ from glibc's by half an ulp of 1 at
// 30,000 radians, and by 12 ulps at two million. With MinGW, keep the angles of
// quat_from_axis_angle, quat_from_euler and affine_compose_2d, and quat_slerp's t, below 10,000.
#pragma once

namespace plumbline::bounds {

/// How far from 1 the squared length of a "unit" quaternion may be, in ulps of 1. Four components,
/// each 4 ulps off, move it by at most 2 * 4 * (|x| + |y| + |z| + |w|) <= 16.
inline constexpr double unit_input_ulps = 16;

/// Ulps of 1. The unit axis has 3.5u (as in quat_normalize), the sine 2u, their product u.
inline constexpr double quat_from_axis_angle_ulps = 4;

/// Ulps of 1. The sum of squares has 3u, so its root 1.5u + u, and the division adds u. A batch
/// multiplies by the inverse. The significands of the root and its inverse have a product of 2,
/// so the two roundings cost 1.5u together, and the product adds 0.5u.
inline constexpr double quat_normalize_ulps = 2;

/// Ulps of |a| |b|. Four products summed in any order are within 4u of the sum of their
/// magnitudes, which by Cauchy-Schwarz is at most |a| |b|.
inline constexpr double quat_multiply_ulps = 2;

/// Ulps of |v|, for v + w t + r x t with r the vector part and t = 2 r x v. The error of t is 4.7u
/// and passes through unamplified; w t adds u, r x t 4u, and the two sums up to 4u.
inline constexpr double quat_rotate_ulps = 7;

/// quat_rotate does not renormalise. That adds this factor times | |q|^2 - 1 | times |v|, because
/// the turned part of v, which is at most 2 |v| long, is scaled by |q|^2.
inline constexpr double quat_rotate_length_factor = 2;

/// Ulps of max(1, |t|). The arc's frame is built at twice the precision. Its angle has u from the
/// arguments of atan2, 2.5u from atan2 and 1.6u from the product with t; sin and cos add 2u, and
/// the last rounding 0.5u.
inline constexpr double quat_slerp_ulps = 4;

/// Ulps of 1. The work is at twice the precision and rounded once (u). For nearly opposite vectors
/// the exact axis is rounded first (1.1u).
inline constexpr double quat_between_ulps = 2;

/// Ulps of 1. An entry is a quadratic form (2u) times (u) the inverse (u) of |q|^2 (3u). On the
/// diagonal the form has 3u, but it shares its two sums with |q|^2, which then cost 2u in all.
inline constexpr double quat_to_matrix_ulps = 4;

/// Ulps of 1, from the nearest rotation, for a matrix whose M^T M is within unit_input_ulps of the
/// identity. That distance enters squared; the work is at twice the precision and rounded once.
inline constexpr double quat_from_matrix_ulps = 1;

/// Ulps of 1 for the axis (3.5u, as in quat_normalize), and of itself for the angle: the length of
/// the vector part has 2.5u, and atan2 adds 2u.
inline constexpr double quat_to_axis_angle_ulps = 3;

/// Ulps of 1. A component is two products of three sines or cosines (6u), whose magnitudes sum to
/// at most 1. They are combined at twice the precision and rounded once (u).
inline constexpr double quat_from_euler_ulps = 4;

/// Ulps of 1, also beside gimbal lock. The exact arguments of atan2 are rounded (1.1u), and its own
/// ulp is up to 4u, since an angle is below 4.
inline constexpr double quat_to_euler_ulps = 3;

/// Ulps of the column's scale: a sine or cosine (2u) times that scale (u). The rest is exact.
inline constexpr double affine_compose_2d_ulps = 2;

/// Ulps of the column's scale: a rotation entry (7u) times that scale (u). The rest is exact.
inline constexpr double affine_compose_3d_ulps = 5;

/// Ulps of itself for each scale, which is rounded once, and of 1 for the rotation, as in
/// quat_from_matrix. The translation is exact.
inline constexpr double affine_decompose_3d_ulps = 1;

/// A matrix is sheared where the cosine between two columns is above this many epsilons. Those of
/// affine_compose_3d have at most 2 sqrt(3) affine_compose_3d_ulps.
inline constexpr double shear_ulps = 32;

/// Ulps of t, which is a sum of two positive terms or a quotient by such a sum. The terms are
/// rounded from exact values or from twice the precision, so it meets at most 3.5u.
inline constexpr double ray_sphere_3d_ulps = 2;

/// Ulps of the sum of the magnitudes of a row's products: at most four of them, u each.
inline constexpr double transform_ulps = 2;

/// Ulps of (|t| + |1 - t|)^3 max |p| for the point, and of 3 (|t| + |1 - t|)^2 max |p[i+1] - p[i]|
/// for the derivative, coordinate by coordinate. Each term meets at most 8 roundings.
inline constexpr double bezier_cubic_ulps = 5;

/// Ulps of |x| + skin_palette_carry * epsilon * n * S, for an entry x of a product of n matrices.
/// S is that entry of the product of their magnitudes. The last rounding costs u of |x|.
inline constexpr double skin_palette_ulps = 1;

/// Each matrix product is carried in a pair of doubles, where an entry's products lose 8u^2 of S
/// and each of its two levels of sums 4u^2: 4 epsilon^2 in all, doubled for the higher orders.
inline constexpr double skin_palette_carry = 8;

/// Ulps of each coordinate itself: a quotient that is exact, or within 1/4 ulp, is rounded once.
inline constexpr double skin_position_ulps = 1;

/// Ulps of 1. The exact normal and bitangent are rounded (1.1u each) and normalised at twice the
/// precision. The tangent is their cross product, so has both errors and its own rounding (u).
/// skinning/frame_inl.hpp has the SIMD filter's budget.
inline constexpr double skin_frame_ulps = 2;

/// Ulps of the chain's size, which is its length plus the largest coordinate of its root. Bounds
/// the change in a bone's length. Measuring the bone costs 3.5u and aiming it 5.5u; each end is
/// rounded twice, by up to sqrt(3) u each time.
inline constexpr double fabrik_length_ulps = 8;

/// Ulps of the chain's size. With a tolerance at least this large, a reachable target is reached;
/// an unreachable one is approached to within this much of the least distance. Positions are
/// summed without loss, so the errors of fabrik_length_ulps count once for the whole chain.
inline constexpr double fabrik_reach_ulps = 8;

/// Ulps of itself, for the reported distance: differences (u), their length (2.5u), rounding (u).
inline constexpr double fabrik_error_ulps = 3;

/// The most passes that fabrik makes before it finishes in closed form.
inline constexpr int fabrik_passes = 32;

/// Ulps of 1. The sum of squares has 3u, so its root 1.5u + u, and the division adds u.
inline constexpr double normalize_3d_ulps = 2;

/// Ulps of the angle. In units of |a| |b|, the plain cross product's length is off by 1.16u + 3.5u
/// sin and the dot product by 2u + u cos. That is 9.5u of an angle whose sine is 1/3, and atan2
/// adds 2u. A smaller angle comes from its correctly rounded tangent.
inline constexpr double angle_between_3d_ulps = 6;

/// Ulps of 1, from an exact frame. The worst entry is 1 - x x / (1 + z) of the unit normal, whose
/// components have 3.5u each. With its own four roundings that is at most 11u, at z = 0.
inline constexpr double basis_3d_ulps = 6;

/// Ulps of 1 for the normal, and of itself for the area. Where the sine between two edges is at
/// least 1/3, their plain cross product is off by 3 * 3.5u + u, and normalising adds 3.5u. A
/// thinner triangle's cross product is exact before it is rounded.
inline constexpr double triangle_normal_3d_ulps = 8;

/// Ulps of 1 for the rotation, and of |eye| for the translation. The third row has 4.5u, the first
/// 11.5u (as a triangle's normal, with one exact edge), and their cross product 2.2u more than
/// both. A row's product with the eye adds 3u.
inline constexpr double look_at_ulps = 11;

/// Ulps of 1. Where the twist is at least 1/3 of q, its vector part is off by 3 * 3u + u and its w
/// by 4u, which turn it by 12.5u; normalising adds 3.5u. The swing adds 3.5u for the unit q and 4u
/// for the product.
inline constexpr double quat_swing_twist_ulps = 12;

/// Ulps of the limb's size, which is its length plus the largest coordinate of its root, for a
/// joint's distance from its place. The step along the line to the target costs 14u, the height
/// above it 11.3u and that height's direction 10.8u. Putting them together adds 3u.
inline constexpr double two_bone_ik_ulps = 20;

/// Ulps of each root, which is a sum of two terms of one sign or a quotient by such a sum. The
/// terms are rounded exact values, so it meets at most 3.5u.
inline constexpr double quadratic_roots_ulps = 2;

/// Ulps of each coordinate, which is a root of a quadratic whose coefficients are exact.
inline constexpr double circle_circle_2d_ulps = quadratic_roots_ulps;

/// Ulps of t, for a capsule or a cylinder. It is such a root too, or on a flat cap one quotient.
inline constexpr double ray_rod_ulps = quadratic_roots_ulps;

/// Ulps of 1, for their normal. Its part across the ray has u. Its part along the ray is a cosine
/// (u) times (u) a direction (1.1u) at unit length (3.5u). The parts are perpendicular, so together
/// they have 6.7u, and their sum adds u.
inline constexpr double ray_rod_normal_ulps = 4;

}  // namespace plumbline::bounds
