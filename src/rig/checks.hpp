// Everything that can be said about a rig, and the limits that decide it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plumbline::rig {

enum class Stage : std::uint8_t { inverse_binds, bones, palette, weights, blend, world, frames };

inline constexpr std::array<std::string_view, 7> stage_names{
    "inverse binds", "global bones",   "palette",           "weights",
    "blend",         "model to world", "normal and tangent"};

enum class Severity : std::uint8_t { fault, remark };

/// What a check counts, each only once however many poses show it. A joint is an entry of a skin,
/// so a node that two skins list is two joints.
enum class Unit : std::uint8_t { node, joint, key, vertex };

enum class Quantity : std::uint8_t { number, index, length, degrees, share };

/// A number that a check measures. It is unused if it has no name.
struct Figure {
  std::string_view name{};
  Quantity quantity = Quantity::number;

  /// The value that stands for no change, which a summary leaves out.
  std::optional<double> neutral{};
};

/// What a picture takes as the file has it, to set against a model with everything repaired.
enum class Damage : std::uint8_t { unseen, vertices, bones, rotations, rest_pose, blend };

inline constexpr std::array<std::string_view, 6> damage_names{"",          "vertices",  "bones",
                                                              "rotations", "rest_pose", "blend"};

inline constexpr std::size_t most_values = 2;

struct Check {
  /// Finding ids depend on it, so it must never change.
  std::string_view name;
  Stage stage;
  Severity severity;
  Unit unit;
  Damage damage;
  std::string_view symptom, fix;

  /// The size says which place is worst. The values only describe it.
  Figure size{};
  std::array<Figure, most_values> values{};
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
inline constexpr Figure distance_moved{"distance moved", Quantity::length, 0};
inline constexpr Figure angle_turned{"angle turned", Quantity::degrees, 0};
inline constexpr Figure scale_factor{"scale factor", Quantity::number, 1};
inline constexpr Figure last_row_error{"last row off by"};
inline constexpr Figure length_error{"length off by", Quantity::share};
inline constexpr Figure volume_lost{"share of volume lost", Quantity::share};
inline constexpr Figure joint_index{"joint", Quantity::index};

inline constexpr Check inverse_bind_not_finite{"inverse_bind_not_finite", Stage::inverse_binds,
    fault, Unit::joint, Damage::bones, "an inverse bind holds NaN or infinity",
    "The joint may have had a zero scale when the mesh was bound. Give it a scale and bind again, "
    "or store the inverse of its world matrix in the bind pose."};
inline constexpr Check inverse_bind_singular{"inverse_bind_singular", Stage::inverse_binds,
    fault, Unit::joint, Damage::bones, "an inverse bind is singular",
    "Bind the mesh again, or store the inverse of the joint's world matrix in the bind pose. A "
    "matrix of zeros usually means that the exporter skipped the joint.",
    {}, {{{"determinant"}}}};
inline constexpr Check inverse_bind_not_affine{"inverse_bind_not_affine", Stage::inverse_binds,
    fault, Unit::joint, Damage::bones, "an inverse bind's last row is not 0 0 0 1",
    "Write the matrix column by column, with the translation in numbers 12 to 14. If it is in 3, 7 "
    "and 11, transpose the matrix.", last_row_error};

inline constexpr Check cycle{"cycle", Stage::bones,
    fault, Unit::node, Damage::unseen, "a node is its own ancestor, and is posed here as a root",
    "Remove the entry of `children` that leads back up the tree."};
inline constexpr Check several_parents{"several_parents", Stage::bones,
    fault, Unit::node, Damage::unseen,
    "a node is a child more than once, and is posed here under its first parent",
    "List the node in one `children` only, and copy it if two parents need it."};
inline constexpr Check repeated_joint{"repeated_joint", Stage::bones,
    fault, Unit::joint, Damage::unseen, "a skin lists a joint twice",
    "Keep one entry and its inverse bind, and renumber the joints of the vertices to match."};
inline constexpr Check no_common_root{"no_common_root", Stage::bones,
    remark, Unit::node, Damage::unseen, "a joint is not in the same tree as its skin's first joint",
    "Put all of the skin's joints under one node, as glTF asks."};
inline constexpr Check node_not_affine{"node_not_affine", Stage::bones,
    fault, Unit::node, Damage::unseen, "a node matrix's last row is not 0 0 0 1",
    "Write the matrix column by column, or give the node a translation, rotation and scale.",
    last_row_error};
inline constexpr Check rotation_not_unit{"rotation_not_unit", Stage::bones,
    fault, Unit::key, Damage::rotations, "a rotation is far from unit length",
    "Normalise each quaternion before it is written. For no rotation, write 0 0 0 1.",
    length_error, {{{"length"}}}};
inline constexpr Check rotation_off_unit{"rotation_off_unit", Stage::bones,
    remark, Unit::key, Damage::rotations, "a rotation is slightly off unit length",
    "Write quaternions with all their digits, or normalise them on loading.", length_error};

inline constexpr Check bone_not_finite{"bone_not_finite", Stage::palette,
    fault, Unit::node, Damage::bones, "a bone holds NaN or overflows a float",
    "Look for NaN or a huge number in the joint's inverse bind, then in the transforms and keys of "
    "the joint and its parents, from the root down."};
inline constexpr Check rest_is_not_bind{"rest_is_not_bind", Stage::palette,
    remark, Unit::node, Damage::rest_pose, "the rest pose differs from the bind pose",
    "Nothing, if the model is meant to rest so. Otherwise export it in its bind pose, or bind it "
    "again in this one.", distance_moved, {angle_turned, scale_factor}};
inline constexpr Check mirrored_bone{"mirrored_bone", Stage::palette,
    remark, Unit::node, Damage::unseen,
    "a bone is mirrored, so the bitangent and the winding must flip",
    "Apply the negative scale to the mesh before binding, or flip both in the engine where the "
    "bone's determinant is negative.", {}, {scale_factor}};
inline constexpr Check flat_bone{"flat_bone", Stage::palette,
    remark, Unit::node, Damage::unseen, "a bone has a zero scale, so its normals are undefined",
    "To hide a part, scale it to a small number such as 0.001, or make sure that the shader "
    "survives a normal of length 0."};

inline constexpr Check no_influences{"no_influences", Stage::weights,
    fault, Unit::vertex, Damage::unseen, "a primitive of a skinned mesh has no joints and weights",
    "Give the primitive JOINTS_0 and WEIGHTS_0, or move it to a mesh whose node has no skin."};
inline constexpr Check bad_joint{"bad_joint", Stage::weights,
    fault, Unit::vertex, Damage::vertices, "a weight is on a joint that the skin does not have",
    "Store a joint's place in the skin's `joints`, and not its node's index. If the skin has lost "
    "a joint, export it too.", distance_moved, {joint_index}};
inline constexpr Check bad_unused_joint{"bad_unused_joint", Stage::weights,
    fault, Unit::vertex, Damage::unseen, "a joint of weight 0 is one that the skin does not have",
    "Set the joint to 0 wherever the weight is 0. A shader still reads that matrix, and 0 times "
    "NaN is NaN.", {}, {joint_index}};
inline constexpr Check repeated_influence{"repeated_influence", Stage::weights,
    fault, Unit::vertex, Damage::unseen, "a vertex has two weights on one joint",
    "Add the two weights into one, and set the freed joint and weight to 0. An importer that keeps "
    "one weight for each joint would lose the other.", {}, {joint_index}};
inline constexpr Check weight_not_finite{"weight_not_finite", Stage::weights,
    fault, Unit::vertex, Damage::vertices, "a weight is NaN or infinite",
    "Give these vertices weight on some joint and export again. Dividing weights by a sum of 0 is "
    "the usual cause."};
inline constexpr Check negative_weight{"negative_weight", Stage::weights,
    fault, Unit::vertex, Damage::vertices, "a weight is negative",
    "Set negative weights to 0, then divide each vertex's weights by their sum.",
    distance_moved, {{{"weight"}}}};
inline constexpr Check zero_weights{"zero_weights", Stage::weights,
    fault, Unit::vertex, Damage::vertices,
    "all weights are zero, which sends a vertex to the origin",
    "Give each of these vertices weight on some joint, such as 1 on the nearest.", distance_moved};
inline constexpr Check weight_sum{"weight_sum", Stage::weights,
    fault, Unit::vertex, Damage::vertices, "weights do not sum to 1",
    "Divide each vertex's weights by their sum, after any are dropped or rounded. Stored as bytes "
    "they must sum to 255.", distance_moved, {{{"sum"}}}};

inline constexpr Check vertex_not_finite{"vertex_not_finite", Stage::blend,
    fault, Unit::vertex, Damage::vertices, "a position, normal or tangent holds NaN or infinity",
    "Remove triangles with no area, then compute normals and tangents again. Check the morph "
    "targets too."};
inline constexpr Check blend_collapses{"blend_collapses", Stage::blend,
    fault, Unit::vertex, Damage::blend, "a blend collapses",
    "Spread the turn over more joints, such as twist joints along a forearm, or skin with dual "
    "quaternions. Do not blend a mirrored bone with a plain one.", volume_lost};
inline constexpr Check blend_flips{"blend_flips", Stage::blend,
    fault, Unit::vertex, Damage::blend, "a blend turns the surface inside out",
    "Remove the uneven or negative scale from the joints that share these vertices, or reduce the "
    "turn between them.", volume_lost};
inline constexpr Check volume_loss{"volume_loss", Stage::blend,
    remark, Unit::vertex, Damage::blend, "a blend loses volume, as at any bent joint",
    "Nothing, unless it shows. Then add a joint that turns half as far, or a corrective morph "
    "target.", volume_lost};

inline constexpr Check mesh_transform{"mesh_transform", Stage::world,
    remark, Unit::node, Damage::unseen, "a skinned mesh's node has a transform, which glTF ignores",
    "If it is meant to move the mesh, put it on a parent of the joints. An engine must not apply "
    "it after skinning.", distance_moved, {angle_turned, scale_factor}};
inline constexpr Check mesh_parent_transform{"mesh_parent_transform", Stage::world,
    remark, Unit::node, Damage::unseen,
    "a node above a skinned mesh, but not above its joints, has a transform, which glTF ignores",
    "If it is meant to move the mesh, put the joints under that node too.",
    distance_moved, {angle_turned, scale_factor}};

inline constexpr Check frame_collapses{"frame_collapses", Stage::frames,
    fault, Unit::vertex, Damage::unseen, "a normal is zero, or a tangent is zero or along it",
    "Remove triangles with no area in space or in the texture, then compute normals and tangents "
    "again."};
inline constexpr Check frame_not_unit{"frame_not_unit", Stage::frames,
    fault, Unit::vertex, Damage::unseen, "a normal, tangent or handedness is not of unit length",
    "Normalise normals and tangents after any scaling, and set each tangent's w to 1 or -1.",
    length_error};
inline constexpr Check frame_skewed{"frame_skewed", Stage::frames,
    remark, Unit::vertex, Damage::unseen, "a tangent is not perpendicular to its normal",
    "Compute tangents after the normals are final, or subtract each tangent's part along its "
    "normal and normalise it.", {"angle off", Quantity::degrees}};
inline constexpr Check uneven_bone{"uneven_bone", Stage::frames,
    remark, Unit::node, Damage::unseen,
    "a bone shears or scales unevenly, so normals need its inverse transpose",
    "Transform normals by the inverse transpose of the blended matrix, or scale joints equally on "
    "all three axes.", {"most over least stretch"}};
// clang-format on

}  // namespace checks
}  // namespace plumbline::rig
