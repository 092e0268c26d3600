#include "rig/posing/placement.hpp"

#include <set>

#include "rig/limits.hpp"
#include "rig/posing/matrices.hpp"

namespace plumbline::rig {
namespace {

/// A skin's joints, and the nodes above them.
struct Skeleton {
  std::set<int> joints_and_parents;

  /// The parent of the highest joint above the first, or `none`.
  int root_parent = none;
};

Skeleton skeleton_of(const Skin& skin, const std::vector<int>& parents) {
  Skeleton skeleton{{skin.joints.begin(), skin.joints.end()}};
  for (int node = skin.joints.front(); node != none; node = parents[node]) {
    skeleton.root_parent =
        skeleton.joints_and_parents.contains(node) ? parents[node] : skeleton.root_parent;
  }
  for (const int joint : skin.joints) {
    int node = parents[joint];
    while (node != none && skeleton.joints_and_parents.insert(node).second) {
      node = parents[node];
    }
  }
  return skeleton;
}

/// The world, which is `none`, and the nearest few nodes from each of `starts` upward.
std::vector<int> spaces_above(std::initializer_list<int> starts, const std::vector<int>& parents) {
  constexpr int most_levels = 16;
  std::vector<int> nodes{none};
  for (int node : starts) {
    for (int level = 0; node != none && level < most_levels; ++level, node = parents[node]) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

/// Exporters bind in the space of the world, or of a node above the mesh or the skeleton. The file
/// does not say which, so this takes the one that most joints agree with.
Matrix bind_space_of(const Pose& rest, const Skin& skin, std::span<const int> nodes) {
  Matrix best = identity<double, 4>();
  std::size_t most = 0;
  for (const int node : nodes) {
    const Matrix space = node == none ? identity<double, 4>() : rest.global(node);
    const Matrix world_to_bind = affine_inverse(space);
    std::size_t agreeing = 0;
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      agreeing += rests_as_bound(rest, skin, joint, world_to_bind) ? 1 : 0;
    }
    if (agreeing > most) {
      most = agreeing;
      best = space;
    }
  }
  return best;
}

}  // namespace

bool rests_as_bound(const Pose& rest, const Skin& skin, std::size_t joint,
                    const Matrix& world_to_bind) {
  const Matrix change = world_to_bind * rest.bone(skin, joint);
  const double reach = std::max(1.0, length(column(skin.inverse_binds[joint], 3)));
  return fits_float(change) && distance_from_identity(change) <= limits::visible * reach;
}

std::vector<Placement> placements_of(const Model& model) {
  const std::vector<int>& parents = model.hierarchy.parents;
  const Pose rest(model, {});

  std::vector<Placement> placements;
  for (const Instance& instance : model.instances) {
    const Skin& skin = model.skins[instance.skin];
    const Skeleton skeleton = skeleton_of(skin, parents);
    Placement& placement = placements.emplace_back();

    for (int node = instance.node; node != none && !skeleton.joints_and_parents.contains(node);
         node = parents[node]) {
      placement.ignored_nodes.push_back(node);
    }
    placement.bind_to_world =
        bind_space_of(rest, skin, spaces_above({skeleton.root_parent, instance.node}, parents));
  }
  return placements;
}

}  // namespace plumbline::rig
