// Every fault and remark that a model can get, stage by stage, with its words and its fix. The code
// that detects them is in skeleton.cpp, placements.cpp and poses.cpp.
#pragma once

#include "rig/checks/check.hpp"

namespace plumbline::rig::checks {

using enum Severity;

// clang-format off
inline constexpr Metric distance_moved{"distance moved", Quantity::length, 0};
inline constexpr Metric angle_turned{"angle turned", Quantity::degrees, 0};
inline constexpr Metric scale_factor{"scale factor", Quantity::number, 1};
inline constexpr Metric last_row_error{"last row off by"};
inline constexpr Metric length_error{"length off by", Quantity::share};
inline constexpr Metric volume_lost{"share of volume lost", Quantity::share};
inline constexpr Metric joint_index{"joint", Quantity::index};

inline constexpr Check inverse_bind_not_finite{"inverse_bind_not_finite", Stage::inverse_binds,
    fault, Counted::joint, Damage::bones, "an inverse bind holds NaN or infinity",
    "The joint may have had a zero scale when the mesh was bound. Give it a scale and bind again, "
    "or store the inverse of its world matrix in the bind pose."};
inline constexpr Check inverse_bind_singular{"inverse_bind_singular", Stage::inverse_binds,
    fault, Counted::joint, Damage::bones, "an inverse bind is singular",
    "Bind the mesh again, or store the inverse of the joint's world matrix in the bind pose. A "
    "matrix of zeros usually means that the exporter skipped the joint.",
    {}, {{{"determinant"}}}};
inline constexpr Check inverse_bind_not_affine{"inverse_bind_not_affine", Stage::inverse_binds,
    fault, Counted::joint, Damage::bones, "an inverse bind's last row is not 0 0 0 1",
    "Write the matrix column by column, with the translation in numbers 12 to 14. If it is in 3, 7 "
    "and 11, transpose the matrix.", last_row_error};

inline constexpr Check cycle{"cycle", Stage::bones,
    fault, Counted::node, Damage::not_drawn, "a node is its own ancestor, and is posed here as a root",
    "Remove the entry of `children` that leads back up the tree."};
inline constexpr Check several_parents{"several_parents", Stage::bones,
    fault, Counted::node, Damage::not_drawn,
    "a node is a child more than once, and is posed here under its first parent",
    "List the node in one `children` only, and copy it if two parents need it."};
inline constexpr Check repeated_joint{"repeated_joint", Stage::bones,
    fault, Counted::joint, Damage::not_drawn, "a skin lists a joint twice",
    "Keep one entry and its inverse bind, and renumber the joints of the vertices to match."};
inline constexpr Check no_common_root{"no_common_root", Stage::bones,
    remark, Counted::node, Damage::not_drawn, "a joint is not in the same tree as its skin's first joint",
    "Put all of the skin's joints under one node, as glTF asks."};
inline constexpr Check node_not_affine{"node_not_affine", Stage::bones,
    fault, Counted::node, Damage::not_drawn, "a node matrix's last row is not 0 0 0 1",
    "Write the matrix column by column, or give the node a translation, rotation and scale.",
    last_row_error};
inline constexpr Check rotation_not_unit{"rotation_not_unit", Stage::bones,
    fault, Counted::key, Damage::rotations, "a rotation is far from unit length",
    "Normalise each quaternion before it is written. For no rotation, write 0 0 0 1.",
    length_error, {{{"length"}}}};
inline constexpr Check rotation_off_unit{"rotation_off_unit", Stage::bones,
    remark, Counted::key, Damage::rotations, "a rotation is slightly off unit length",
    "Write quaternions with all their digits, or normalise them on loading.", length_error};

inline constexpr Check bone_not_finite{"bone_not_finite", Stage::palette,
    fault, Counted::node, Damage::bones, "a bone holds NaN or overflows a float",
    "Look for NaN or a huge number in the joint's inverse bind, then in the transforms and keys of "
    "the joint and its parents, from the root down."};
inline constexpr Check rest_is_not_bind{"rest_is_not_bind", Stage::palette,
    remark, Counted::node, Damage::rest_pose, "the rest pose differs from the bind pose",
    "Nothing, if the model is meant to rest so. Otherwise export it in its bind pose, or bind it "
    "again in this one.", distance_moved, {angle_turned, scale_factor}};
inline constexpr Check mirrored_bone{"mirrored_bone", Stage::palette,
    remark, Counted::node, Damage::not_drawn,
    "a bone is mirrored, so the bitangent and the winding must flip",
    "Apply the negative scale to the mesh before binding, or flip both in the engine where the "
    "bone's determinant is negative.", {}, {scale_factor}};
inline constexpr Check flat_bone{"flat_bone", Stage::palette,
    remark, Counted::node, Damage::not_drawn, "a bone has a zero scale, so its normals are undefined",
    "To hide a part, scale it to a small number such as 0.001, or make sure that the shader "
    "survives a normal of length 0."};

inline constexpr Check no_influences{"no_influences", Stage::weights,
    fault, Counted::vertex, Damage::not_drawn, "a primitive of a skinned mesh has no joints and weights",
    "Give the primitive JOINTS_0 and WEIGHTS_0, or move it to a mesh whose node has no skin."};
inline constexpr Check bad_joint{"bad_joint", Stage::weights,
    fault, Counted::vertex, Damage::vertices, "a weight is on a joint that the skin does not have",
    "Store a joint's place in the skin's `joints`, and not its node's index. If the skin has lost "
    "a joint, export it too.", distance_moved, {joint_index}};
inline constexpr Check bad_unused_joint{"bad_unused_joint", Stage::weights,
    fault, Counted::vertex, Damage::not_drawn, "a joint of weight 0 is one that the skin does not have",
    "Set the joint to 0 wherever the weight is 0. A shader still reads that matrix, and 0 times "
    "NaN is NaN.", {}, {joint_index}};
inline constexpr Check repeated_influence{"repeated_influence", Stage::weights,
    fault, Counted::vertex, Damage::not_drawn, "a vertex has two weights on one joint",
    "Add the two weights into one, and set the freed joint and weight to 0. An importer that keeps "
    "one weight for each joint would lose the other.", {}, {joint_index}};
inline constexpr Check weight_not_finite{"weight_not_finite", Stage::weights,
    fault, Counted::vertex, Damage::vertices, "a weight is NaN or infinite",
    "Give these vertices weight on some joint and export again. Dividing weights by a sum of 0 is "
    "the usual cause."};
inline constexpr Check negative_weight{"negative_weight", Stage::weights,
    fault, Counted::vertex, Damage::vertices, "a weight is negative",
    "Set negative weights to 0, then divide each vertex's weights by their sum.",
    distance_moved, {{{"weight"}}}};
inline constexpr Check zero_weights{"zero_weights", Stage::weights,
    fault, Counted::vertex, Damage::vertices,
    "all weights are zero, which sends a vertex to the origin",
    "Give each of these vertices weight on some joint, such as 1 on the nearest.", distance_moved};
inline constexpr Check weight_sum{"weight_sum", Stage::weights,
    fault, Counted::vertex, Damage::vertices, "weights do not sum to 1",
    "Divide each vertex's weights by their sum, after any are dropped or rounded. Stored as bytes "
    "they must sum to 255.", distance_moved, {{{"sum"}}}};

inline constexpr Check vertex_not_finite{"vertex_not_finite", Stage::blend,
    fault, Counted::vertex, Damage::vertices, "a position, normal or tangent holds NaN or infinity",
    "Remove triangles with no area, then compute normals and tangents again. Check the morph "
    "targets too."};
inline constexpr Check blend_collapses{"blend_collapses", Stage::blend,
    fault, Counted::vertex, Damage::blend, "a blend collapses",
    "Spread the turn over more joints, such as twist joints along a forearm, or skin with dual "
    "quaternions. Do not blend a mirrored bone with a plain one.", volume_lost};
inline constexpr Check blend_flips{"blend_flips", Stage::blend,
    fault, Counted::vertex, Damage::blend, "a blend turns the surface inside out",
    "Remove the uneven or negative scale from the joints that share these vertices, or reduce the "
    "turn between them.", volume_lost};
inline constexpr Check volume_loss{"volume_loss", Stage::blend,
    remark, Counted::vertex, Damage::blend, "a blend loses volume, as at any bent joint",
    "Nothing, unless it shows. Then add a joint that turns half as far, or a corrective morph "
    "target.", volume_lost};

inline constexpr Check mesh_transform{"mesh_transform", Stage::world,
    remark, Counted::node, Damage::not_drawn, "a skinned mesh's node has a transform, which glTF ignores",
    "If it is meant to move the mesh, put it on a parent of the joints. An engine must not apply "
    "it after skinning.", distance_moved, {angle_turned, scale_factor}};
inline constexpr Check mesh_parent_transform{"mesh_parent_transform", Stage::world,
    remark, Counted::node, Damage::not_drawn,
    "a node above a skinned mesh, but not above its joints, has a transform, which glTF ignores",
    "If it is meant to move the mesh, put the joints under that node too.",
    distance_moved, {angle_turned, scale_factor}};

inline constexpr Check frame_collapses{"frame_collapses", Stage::frames,
    fault, Counted::vertex, Damage::not_drawn, "a normal is zero, or a tangent is zero or along it",
    "Remove triangles with no area in space or in the texture, then compute normals and tangents "
    "again."};
inline constexpr Check frame_not_unit{"frame_not_unit", Stage::frames,
    fault, Counted::vertex, Damage::not_drawn, "a normal, tangent or handedness is not of unit length",
    "Normalise normals and tangents after any scaling, and set each tangent's w to 1 or -1.",
    length_error};
inline constexpr Check frame_skewed{"frame_skewed", Stage::frames,
    remark, Counted::vertex, Damage::not_drawn, "a tangent is not perpendicular to its normal",
    "Compute tangents after the normals are final, or subtract each tangent's part along its "
    "normal and normalise it.", {"angle off", Quantity::degrees}};
inline constexpr Check uneven_bone{"uneven_bone", Stage::frames,
    remark, Counted::node, Damage::not_drawn,
    "a bone shears or scales unevenly, so normals need its inverse transpose",
    "Transform normals by the inverse transpose of the blended matrix, or scale joints equally on "
    "all three axes.", {"most over least stretch"}};
// clang-format on

}  // namespace plumbline::rig::checks
