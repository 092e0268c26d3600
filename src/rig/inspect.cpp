#include "rig/inspect.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "rig/checks/checks.hpp"
#include "rig/damage/surface.hpp"
#include "rig/posing/vertex.hpp"

namespace plumbline::rig {
namespace {

void count_parts(const Model& model, Inspection& inspection) {
  std::set<int> joints;
  for (const Skin& skin : model.skins) {
    joints.insert(skin.joints.begin(), skin.joints.end());
  }
  inspection.joints = joints.size();

  std::vector<Influence> influences;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      inspection.vertices += primitive.skinned_vertices();
      for (std::size_t i = 0; i < primitive.skinned_vertices(); ++i) {
        gather_influences(primitive, i, influences);
        const bool sound = std::fabs(sum_of(influences) - 1) <= limits::weight_sum;
        inspection.bad_weight_sums += sound ? 0 : 1;
      }
    }
  }
}

/// A mesh counts once for a skin, however many nodes pair them.
std::vector<std::vector<std::uint64_t>> weighted_vertices_of(const Model& model) {
  std::vector<std::vector<std::uint64_t>> counts;
  counts.reserve(model.skins.size());
  for (const Skin& skin : model.skins) {
    counts.emplace_back(skin.joints.size());
  }

  std::set<std::pair<int, int>> pairs;
  for (const Instance& instance : model.instances) {
    pairs.emplace(instance.mesh, instance.skin);
  }
  std::vector<Influence> influences;
  for (const auto& [mesh, skin] : pairs) {
    for (const Primitive& primitive : model.meshes[mesh].primitives) {
      for (std::size_t i = 0; i < primitive.skinned_vertices(); ++i) {
        gather_influences(primitive, i, influences);
        merge_by_joint(influences);
        for (const Influence& influence : influences) {
          if (influence.joint < std::ssize(counts[skin])) {
            ++counts[skin][influence.joint];
          }
        }
      }
    }
  }
  return counts;
}

/// The nodes whose motion an issue is about: its own, and those below it.
std::vector<bool> nodes_moved(const Model& model, const Issue& issue) {
  std::vector<bool> moved(model.nodes.size());
  moved[issue.place.node] = true;
  if (issue.check->stage == Stage::bones || issue.check->stage == Stage::world) {
    for (const int node : model.hierarchy.parents_first) {
      const int parent = model.hierarchy.parents[node];
      moved[node] = moved[node] || (parent != none && moved[parent]);
    }
  }
  return moved;
}

/// The vertex with the most weight on what an issue about a node moves.
std::optional<VertexPlace> most_moved_vertex(const Model& model, const Issue& issue) {
  const std::vector<bool> moved = nodes_moved(model, issue);
  std::optional<VertexPlace> best;
  double most = 0;

  std::vector<Influence> influences;
  for (int i = 0; i < std::ssize(model.instances); ++i) {
    const Instance& instance = model.instances[i];
    const std::vector<int>& joints = model.skins[instance.skin].joints;
    const std::vector<Primitive>& primitives = model.meshes[instance.mesh].primitives;
    const bool applies = issue.place.skin == none || issue.place.skin == instance.skin;
    const bool whole_mesh = issue.check->stage == Stage::world && moved[instance.node];

    for (std::size_t p = 0; applies && p < primitives.size(); ++p) {
      for (std::size_t vertex = 0; vertex < primitives[p].skinned_vertices(); ++vertex) {
        gather_influences(primitives[p], vertex, influences);
        std::erase_if(influences, [&](const Influence& influence) {
          return influence.joint >= std::ssize(joints) ||
                 !(whole_mesh || moved[joints[influence.joint]]);
        });
        if (sum_of(influences) > most) {
          most = sum_of(influences);
          best = {i, p, vertex};
        }
      }
    }
  }
  return best;
}

}  // namespace

std::size_t Inspection::count(Severity severity) const {
  return static_cast<std::size_t>(
      std::count_if(issues.begin(), issues.end(),
                    [&](const Issue& issue) { return issue.check->severity == severity; }));
}

Inspection inspect(const Model& model, const PoseProgress& progress) {
  Inspection inspection;
  count_parts(model, inspection);
  inspection.weighted_vertices = weighted_vertices_of(model);
  inspection.size = size_at_rest(model);
  const std::vector<Placement> placements = placements_of(model);

  IssueLog log(model);
  check_skeleton(model, log);
  if (!model.instances.empty()) {
    inspection.moments = moments_of(model);
  }
  for (std::size_t i = 0; i < inspection.moments.size(); ++i) {
    const Pose pose(model, inspection.moments[i]);
    check_placements(model, placements, pose, log);
    check_pose(model, pose, log);
    if (progress) {
      progress(i + 1, inspection.moments.size());
    }
  }

  inspection.issues = log.issues();
  for (Issue& issue : inspection.issues) {
    if (!issue.place.vertex) {
      issue.place.vertex = most_moved_vertex(model, issue);
    }
  }
  return inspection;
}

}  // namespace plumbline::rig
