// Everything that can be said about a rig, and the limits that decide it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace plumbline::rig {

enum class Stage : std::uint8_t { inverse_binds, bones, palette, weights, blend, world, frames };

inline constexpr std::array<std::string_view, 7> stage_names{
    "inverse binds", "global bones",   "palette",           "weights",
    "blend",         "model to world", "normal and tangent"};

enum class Severity : std::uint8_t { fault, remark };

/// What a check counts, each only once however many poses show it.
enum class Unit : std::uint8_t { node, key, vertex };

struct Check {
  /// Finding ids depend on it, so it must never change.
  std::string_view name;
  Stage stage;
  Severity severity;
  Unit unit;
  std::string_view symptom;

  /// What an observation's size and its values are, if it has them.
  std::string_view size{}, values{};
};

namespace limits {

/// A volume below this share of the product of its edges is lost in the rounding of floats.
inline constexpr double singular = 0x1p-22;

/// What rounding to floats leaves, with room for an exporter's own arithmetic.
inline constexpr double rounding = 1e-5;

/// The least difference between two transforms or directions that is worth a remark.
inline constexpr double visible = 1e-3;

inline constexpr double weight_sum = 1e-3;

/// A unit vector stored in signed bytes may be 0.008 off unit length.
inline constexpr double unit_length = 0.01;

/// Shares of its volume that a blend keeps. Half and half across an angle keeps cos^2(angle / 2),
/// so these are bends of 37 and 169 degrees.
inline constexpr double thin_blend = 0.9;
inline constexpr double collapsed_blend = 0.01;

}  // namespace limits

namespace checks {

using enum Severity;

// clang-format off
inline constexpr Check inverse_bind_not_finite{"inverse_bind_not_finite", Stage::inverse_binds,
    fault, Unit::node, "an inverse bind holds NaN or infinity"};
inline constexpr Check inverse_bind_singular{"inverse_bind_singular", Stage::inverse_binds,
    fault, Unit::node, "an inverse bind is singular"};
inline constexpr Check inverse_bind_not_affine{"inverse_bind_not_affine", Stage::inverse_binds,
    fault, Unit::node, "an inverse bind's last row is not 0 0 0 1", "difference"};

inline constexpr Check cycle{"cycle", Stage::bones,
    fault, Unit::node, "a node is its own ancestor, and is posed here as a root"};
inline constexpr Check several_parents{"several_parents", Stage::bones,
    fault, Unit::node, "a node is a child more than once, and is posed here under its first parent"};
inline constexpr Check repeated_joint{"repeated_joint", Stage::bones,
    fault, Unit::node, "a skin lists a joint twice"};
inline constexpr Check no_common_root{"no_common_root", Stage::bones,
    remark, Unit::node, "a joint is not in the same tree as its skin's first joint"};
inline constexpr Check node_not_affine{"node_not_affine", Stage::bones,
    fault, Unit::node, "a node matrix's last row is not 0 0 0 1", "difference"};
inline constexpr Check rotation_not_unit{"rotation_not_unit", Stage::bones,
    fault, Unit::key, "a rotation is far from unit length", "difference"};
inline constexpr Check rotation_off_unit{"rotation_off_unit", Stage::bones,
    remark, Unit::key, "a rotation is slightly off unit length", "difference"};

inline constexpr Check bone_not_finite{"bone_not_finite", Stage::palette,
    fault, Unit::node, "a bone holds NaN or overflows a float"};
inline constexpr Check rest_is_not_bind{"rest_is_not_bind", Stage::palette,
    remark, Unit::node, "the rest pose differs from the bind pose", "difference"};
inline constexpr Check mirrored_bone{"mirrored_bone", Stage::palette,
    remark, Unit::node, "a bone is mirrored, so the bitangent and the winding must flip"};
inline constexpr Check flat_bone{"flat_bone", Stage::palette,
    remark, Unit::node, "a bone has a zero scale, so its normals are undefined"};

inline constexpr Check no_influences{"no_influences", Stage::weights,
    fault, Unit::vertex, "a primitive of a skinned mesh has no joints and weights"};
inline constexpr Check bad_joint{"bad_joint", Stage::weights,
    fault, Unit::vertex, "a weight is on a joint that the skin does not have", "", "joint"};
inline constexpr Check weight_not_finite{"weight_not_finite", Stage::weights,
    fault, Unit::vertex, "a weight is NaN or infinite"};
inline constexpr Check negative_weight{"negative_weight", Stage::weights,
    fault, Unit::vertex, "a weight is negative", "distance moved", "weight"};
inline constexpr Check zero_weights{"zero_weights", Stage::weights,
    fault, Unit::vertex, "all weights are zero, which sends a vertex to the origin", "distance moved"};
inline constexpr Check weight_sum{"weight_sum", Stage::weights,
    fault, Unit::vertex, "weights do not sum to 1", "distance moved", "sum"};

inline constexpr Check vertex_not_finite{"vertex_not_finite", Stage::blend,
    fault, Unit::vertex, "a position, normal or tangent holds NaN or infinity"};
inline constexpr Check blend_collapses{"blend_collapses", Stage::blend,
    fault, Unit::vertex, "a blend collapses", "share of volume lost"};
inline constexpr Check blend_flips{"blend_flips", Stage::blend,
    fault, Unit::vertex, "a blend turns the surface inside out", "share of volume lost"};
inline constexpr Check volume_loss{"volume_loss", Stage::blend,
    remark, Unit::vertex, "a blend loses volume, as at any bent joint", "share of volume lost"};

inline constexpr Check mesh_transform{"mesh_transform", Stage::world,
    remark, Unit::node, "a skinned mesh's node has a transform, which glTF ignores", "difference"};

inline constexpr Check frame_collapses{"frame_collapses", Stage::frames,
    fault, Unit::vertex, "a normal is zero, or a tangent is zero or along it"};
inline constexpr Check frame_not_unit{"frame_not_unit", Stage::frames,
    fault, Unit::vertex, "a normal, tangent or handedness is not of unit length", "difference"};
inline constexpr Check frame_skewed{"frame_skewed", Stage::frames,
    remark, Unit::vertex, "a tangent is not perpendicular to its normal", "cosine"};
inline constexpr Check uneven_bone{"uneven_bone", Stage::frames,
    remark, Unit::node, "a bone shears or scales unevenly, so normals need its inverse transpose",
    "distortion"};
// clang-format on

}  // namespace checks
}  // namespace plumbline::rig
