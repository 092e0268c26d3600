// The functions that look for the faults and remarks of catalog.hpp.
#pragma once

#include <span>

#include "rig/checks/catalog.hpp"
#include "rig/checks/issues.hpp"
#include "rig/limits.hpp"
#include "rig/posing/placement.hpp"

namespace plumbline::rig {

/// What needs no pose: inverse binds, the hierarchy and rotation keys.
void check_skeleton(const Model& model, IssueLog& log);

/// The rest pose against the bind pose, and the transforms that skinning ignores. There is a
/// placement for each instance.
void check_placements(const Model& model, std::span<const Placement> placements, const Pose& pose,
                      IssueLog& log);

/// The palette, the weights, the blends and the frames of every instance.
void check_pose(const Model& model, const Pose& pose, IssueLog& log);

}  // namespace plumbline::rig
