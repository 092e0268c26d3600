// Finds the space in which a mesh was bound, and the nodes above it that skinning ignores.
#pragma once

#include "rig/posing/pose.hpp"

namespace plumbline::rig {

struct Placement {
  /// The mesh's node and its parents, up to the first that is a joint of the skin or is above one.
  /// The transforms from there up reach the mesh through its joints.
  std::vector<int> ignored_nodes;

  /// What every bone would be if the model rested in its bind pose. A parent that turns the whole
  /// model upright makes it other than the identity, and changes no pose.
  Matrix bind_to_world;
};

/// One for each instance.
std::vector<Placement> placements_of(const Model& model);

/// Whether the joint rests where it was bound. One whose bone is not finite does not.
bool rests_as_bound(const Pose& rest, const Skin& skin, std::size_t joint,
                    const Matrix& world_to_bind);

}  // namespace plumbline::rig
