// Checks what needs no pose: the inverse binds, the hierarchy of nodes and the rotation keys.

#include <set>

#include "rig/checks/checks.hpp"
#include "rig/posing/matrices.hpp"

namespace plumbline::rig {
namespace {

void check_last_row(const Matrix& matrix, const Check& check, const Place& place, IssueLog& log) {
  if (const double distance = distance_from_identity(matrix, 3); distance > limits::rounding) {
    log.note(check, place, distance);
  }
}

void check_inverse_bind(const Matrix& matrix, const Place& place, IssueLog& log) {
  if (!fits_float(matrix)) {
    return log.note(checks::inverse_bind_not_finite, place);
  }
  check_last_row(matrix, checks::inverse_bind_not_affine, place, log);
  if (is_singular(matrix)) {
    log.note(checks::inverse_bind_singular, place, 0, {volume_of(matrix)});
  }
}

std::vector<int> roots_of(const Hierarchy& hierarchy) {
  std::vector<int> roots(hierarchy.parents.size());
  for (const int node : hierarchy.parents_first) {
    roots[node] = hierarchy.parents[node] == none ? node : roots[hierarchy.parents[node]];
  }
  return roots;
}

void check_skins(const Model& model, IssueLog& log) {
  const std::vector<int> roots = roots_of(model.hierarchy);
  for (int index = 0; index < std::ssize(model.skins); ++index) {
    const Skin& skin = model.skins[index];
    std::set<int> listed;
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      const Place place{.node = skin.joints[i], .skin = index, .joint = static_cast<int>(i)};
      check_inverse_bind(skin.inverse_binds[i], place, log);
      if (!listed.insert(place.node).second) {
        log.note(checks::repeated_joint, place);
      }
      if (roots[place.node] != roots[skin.joints.front()]) {
        log.note(checks::no_common_root, place);
      }
    }
  }
}

void check_rotation(Quat<double> q, const Place& place, IssueLog& log) {
  const double off = std::fabs(length(q) - 1);
  if (!(off <= limits::rounding)) {
    log.note(off <= limits::unit_length ? checks::rotation_off_unit : checks::rotation_not_unit,
             place, off, {length(q)});
  }
}

void check_nodes(const Model& model, IssueLog& log) {
  for (const int node : model.hierarchy.cut) {
    log.note(checks::cycle, {.node = node});
  }
  for (const int node : model.hierarchy.shared) {
    log.note(checks::several_parents, {.node = node});
  }
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    check_rotation(model.nodes[node].rest.rotation, {.node = node}, log);
    if (const std::optional<Matrix>& matrix = model.nodes[node].matrix) {
      check_last_row(*matrix, checks::node_not_affine, {.node = node}, log);
    }
  }
}

void check_keys(const Channel& channel, int animation, IssueLog& log) {
  for (std::size_t key = 0; channel.path == Path::rotation && key < channel.times->size(); ++key) {
    const float* q = channel.value(key);
    check_rotation({q[0], q[1], q[2], q[3]}, {{animation, (*channel.times)[key]}, channel.node},
                   log);
  }
}

}  // namespace

void check_skeleton(const Model& model, IssueLog& log) {
  check_skins(model, log);
  check_nodes(model, log);
  for (int animation = 0; animation < std::ssize(model.animations); ++animation) {
    for (const Channel& channel : model.animations[animation].channels) {
      check_keys(channel, animation, log);
    }
  }
}

}  // namespace plumbline::rig
