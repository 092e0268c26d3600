#include "rig/gltf/hierarchy.hpp"

namespace plumbline::rig {
namespace {

/// Climbs from each node to one that is already placed, then places the path on the way back.
void put_in_order(Hierarchy& hierarchy) {
  std::vector<int> reached_from(hierarchy.parents.size(), none);
  std::vector<int> path;
  for (int start = 0; start < std::ssize(reached_from); ++start) {
    int node = start;
    for (; node != none && reached_from[node] == none; node = hierarchy.parents[node]) {
      reached_from[node] = start;
      path.push_back(node);
    }

    if (node != none && reached_from[node] == start) {
      hierarchy.parents[path.back()] = none;
      hierarchy.cut.push_back(path.back());
    }
    hierarchy.parents_first.insert(hierarchy.parents_first.end(), path.rbegin(), path.rend());
    path.clear();
  }
}

}  // namespace

Hierarchy hierarchy_of(const std::vector<std::vector<int>>& children) {
  Hierarchy hierarchy;
  hierarchy.parents.assign(children.size(), none);
  for (int parent = 0; parent < std::ssize(children); ++parent) {
    for (const int child : children[parent]) {
      if (hierarchy.parents[child] == none) {
        hierarchy.parents[child] = parent;
      } else {
        hierarchy.shared.push_back(child);
      }
    }
  }
  put_in_order(hierarchy);
  return hierarchy;
}

}  // namespace plumbline::rig
