// Checks a skinned glTF model's own data, stage by stage, with every vertex in every pose.
//
// `plumbline rig` takes these steps:
//
// | Step                                                    | Files               |
// |---------------------------------------------------------|---------------------|
// | Read and validate the file into a Model                 | read.hpp, gltf/     |
// | Pose it at rest, at each key and between keys           | posing/             |
// | Look for faults and remarks in each pose                | this file, checks/  |
// | Turn its vertices into skin_vertex cases for subjects   | cases.hpp           |
// | Skin it with and without each fault, for the pictures   | damage/             |
// | Write the terminal's text, and add to the JSON result   | report.hpp, output/ |
//
// Distances are in the model's world units, which glTF takes for metres.
#pragma once

#include <functional>

#include "rig/checks/catalog.hpp"
#include "rig/checks/issues.hpp"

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

  /// An issue of a node or joint gets the vertex with the most weight on it, if there is one.
  std::vector<Issue> issues;

  [[nodiscard]] std::size_t count(Severity severity) const;
};

using PoseProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

Inspection inspect(const Model& model, const PoseProgress& progress = {});

}  // namespace plumbline::rig
