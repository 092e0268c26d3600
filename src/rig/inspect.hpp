// Checks a model's own data, stage by stage, in every pose.
#pragma once

#include <functional>

#include "rig/observations.hpp"
#include "rig/placement.hpp"

namespace plumbline::rig {

struct Inspection {
  /// Each skinned primitive and each joint node counts once, however often it is used.
  std::uint64_t vertices = 0;
  std::uint64_t joints = 0;
  std::uint64_t bad_weight_sums = 0;

  /// The longest side of the box around the skinned meshes at rest, with their faults repaired.
  double size = 0;

  /// By skin and joint: how many vertices have weight on it.
  std::vector<std::vector<std::uint64_t>> weighted_vertices;

  std::vector<Moment> moments;

  /// Each has a vertex if there is any that it bears on.
  std::vector<Observation> observations;

  [[nodiscard]] std::size_t count(Severity severity) const;
};

using PoseProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

Inspection inspect(const Model& model, const PoseProgress& progress = {});

/// What needs no pose: inverse binds, the hierarchy and rotation keys.
void check_skeleton(const Model& model, Log& log);

/// The rest pose against the bind pose, and the transforms that skinning ignores. There is a
/// placement for each instance.
void check_placements(const Model& model, std::span<const Placement> placements, const Pose& pose,
                      Log& log);

/// The palette, the weights, the blends and the frames of every instance.
void check_pose(const Model& model, const Pose& pose, Log& log);

}  // namespace plumbline::rig
