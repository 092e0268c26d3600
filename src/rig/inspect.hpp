// Checks a model's own data, stage by stage, in every pose.
#pragma once

#include <functional>

#include "rig/observations.hpp"

namespace plumbline::rig {

struct Inspection {
  /// Each skinned primitive and each joint node counts once, however often it is used.
  std::uint64_t vertices = 0;
  std::uint64_t joints = 0;
  std::uint64_t bad_weight_sums = 0;

  std::vector<Moment> moments;

  /// Each has a vertex if there is any that it bears on.
  std::vector<Observation> observations;

  [[nodiscard]] std::size_t count(Severity severity) const;
};

using PoseProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

Inspection inspect(const Model& model, const PoseProgress& progress = {});

/// What needs no pose: inverse binds, the hierarchy and rotation keys.
void check_skeleton(const Model& model, Log& log);

/// The palette, the weights, the blends and the frames of every instance.
void check_pose(const Model& model, const Pose& pose, Log& log);

}  // namespace plumbline::rig
