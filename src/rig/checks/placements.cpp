// Checks the rest pose against the bind pose, and finds the transforms that skinning ignores.

#include "rig/checks/checks.hpp"
#include "rig/posing/matrices.hpp"

namespace plumbline::rig {
namespace {

void check_rest_pose(const Model& model, const Instance& instance, const Matrix& bind_to_world,
                     const Pose& rest, IssueLog& log) {
  const Skin& skin = model.skins[instance.skin];
  const Matrix world_to_bind = affine_inverse(bind_to_world);
  for (int joint = 0; joint < std::ssize(skin.joints); ++joint) {
    const Matrix bone = rest.bone(skin, joint);
    if (!fits_float(bone) || !is_sound_inverse_bind(skin.inverse_binds[joint]) ||
        rests_as_bound(rest, skin, joint, world_to_bind)) {
      continue;
    }

    const int node = skin.joints[joint];
    const Vector bound = column(bind_to_world * affine_inverse(skin.inverse_binds[joint]), 3);
    const Matrix change = world_to_bind * bone;
    log.note(checks::rest_is_not_bind, {{}, node, {}, instance.skin, joint},
             length(column(rest.global(node), 3) - bound),
             {degrees_turned(change), scale_of(change)});
  }
}

void check_ignored_node(const Model& model, const Check& check, int node, const Pose& pose,
                        IssueLog& log) {
  const Matrix& local = pose.local(node);
  if (distance_from_identity(local) > limits::visible) {
    const int parent = model.hierarchy.parents[node];
    const Vector start = parent == none ? Vector{} : column(pose.global(parent), 3);
    log.note(check, {pose.moment(), node}, length(column(pose.global(node), 3) - start),
             {degrees_turned(local), scale_of(local)});
  }
}

}  // namespace

void check_placements(const Model& model, std::span<const Placement> placements, const Pose& pose,
                      IssueLog& log) {
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Instance& instance = model.instances[i];
    if (pose.moment().animation == none) {
      check_rest_pose(model, instance, placements[i].bind_to_world, pose, log);
    }
    for (const int node : placements[i].ignored_nodes) {
      const Check& check =
          node == instance.node ? checks::mesh_transform : checks::mesh_parent_transform;
      check_ignored_node(model, check, node, pose, log);
    }
  }
}

}  // namespace plumbline::rig
