// The thresholds at which a number in a model becomes a remark or a fault.
#pragma once

namespace plumbline::rig::limits {

/// A volume below this share of the product of its edges is lost in the rounding of floats.
inline constexpr double singular = 0x1p-22;

/// What rounding to floats leaves, with room for an exporter's own arithmetic.
inline constexpr double rounding = 1e-5;

/// The least difference between two transforms or directions that is worth a remark.
inline constexpr double visible = 1e-3;

/// How far the sum of a vertex's weights may be from 1.
inline constexpr double weight_sum = 1e-3;

/// A unit vector stored in signed bytes may be 0.008 off unit length.
inline constexpr double unit_length = 0.01;

/// Shares of its volume that a blend keeps. Half and half across an angle keeps cos^2(angle / 2),
/// so these are bends of 37 and 169 degrees.
inline constexpr double thin_blend = 0.9;
inline constexpr double collapsed_blend = 0.01;

}  // namespace plumbline::rig::limits
