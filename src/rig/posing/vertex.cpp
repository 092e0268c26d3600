#include "rig/posing/vertex.hpp"

#include "rig/posing/matrices.hpp"

namespace plumbline::rig {
namespace {

Vector vector_at(const Numbers& numbers, std::size_t first) {
  return {(*numbers)[first], (*numbers)[first + 1], (*numbers)[first + 2]};
}

Vector delta_at(const Deltas& deltas, std::size_t vertex) {
  if (!deltas) {
    return {};
  }
  const auto found = std::partition_point(deltas->begin(), deltas->end(),
                                          [&](const Delta& d) { return d.vertex < vertex; });
  return found == deltas->end() || found->vertex != vertex
             ? Vector{}
             : Vector{found->by.x, found->by.y, found->by.z};
}

Vector unit_across(Vector normal) {
  const Vector across = std::fabs(normal.x) > std::fabs(normal.z) ? Vector{-normal.y, normal.x, 0}
                                                                  : Vector{0, normal.z, -normal.y};
  return across == Vector{} ? Vector{1, 0, 0} : normalize(across);
}

}  // namespace

void gather_influences(const Primitive& primitive, std::size_t vertex,
                       std::vector<Influence>& influences) {
  influences.clear();
  for (const InfluenceSet& set : primitive.sets) {
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (const float weight = (*set.weights)[i]; weight != 0) {
        influences.push_back({static_cast<int>((*set.joints)[i]), weight});
      }
    }
  }
}

int merge_by_joint(std::vector<Influence>& influences) {
  std::sort(influences.begin(), influences.end(),
            [](const Influence& a, const Influence& b) { return a.joint < b.joint; });

  int repeated = none;
  std::size_t kept = 0;
  for (const Influence& next : influences) {
    if (kept > 0 && influences[kept - 1].joint == next.joint) {
      influences[kept - 1].weight += next.weight;
      repeated = repeated == none ? next.joint : repeated;
    } else {
      influences[kept++] = next;
    }
  }
  influences.resize(kept);
  return repeated;
}

double sum_of(std::span<const Influence> influences) {
  double sum = 0;
  for (const Influence& influence : influences) {
    sum += influence.weight;
  }
  return sum;
}

const Influence* heaviest_of(std::span<const Influence> influences) {
  const auto is_lighter = [](const Influence& a, const Influence& b) {
    return a.weight < b.weight;
  };
  return influences.empty() ? nullptr
                            : &*std::max_element(influences.begin(), influences.end(), is_lighter);
}

Vector stored_position(Vector bind, std::span<const Influence> influences,
                       std::span<const Matrix> bones) {
  Vector sum{};
  for (const auto [joint, weight] : influences) {
    sum += joint < std::ssize(bones) ? moved(bones[joint], bind) * weight : Vector{};
  }
  return sum;
}

std::optional<Vector> repaired_position(Vector bind, std::span<const Influence> influences,
                                        std::span<const Matrix> bones) {
  Vector sum{};
  double total = 0;
  for (const auto [joint, weight] : influences) {
    if (weight > 0 && std::isfinite(weight) && joint < std::ssize(bones)) {
      sum += moved(bones[joint], bind) * weight;
      total += weight;
    }
  }
  return total > 0 ? std::optional(sum / total) : std::nullopt;
}

bool Vertex::is_finite() const {
  return std::isfinite(dot(position, position) + dot(normal, normal) + dot(tangent, tangent) +
                       handedness);
}

Vertex morphed_vertex(const Primitive& primitive, std::size_t vertex,
                      std::span<const double> morph_weights) {
  const auto morphed = [&](Vector base, Deltas Morph::*part) {
    for (std::size_t i = 0; i < std::min(primitive.morphs.size(), morph_weights.size()); ++i) {
      if (morph_weights[i] != 0) {
        base += delta_at(primitive.morphs[i].*part, vertex) * morph_weights[i];
      }
    }
    return base;
  };

  Vertex result{
      morphed(vector_at(primitive.positions, 3 * vertex), &Morph::position), {0, 0, 1}, {}, 1};
  if (primitive.normals) {
    result.normal = morphed(vector_at(primitive.normals, 3 * vertex), &Morph::normal);
  }

  // glTF has tangents ignored where there are no normals.
  if (primitive.normals && primitive.tangents) {
    result.tangent = morphed(vector_at(primitive.tangents, 4 * vertex), &Morph::tangent);
    result.handedness = (*primitive.tangents)[4 * vertex + 3];
  } else {
    result.tangent = unit_across(result.normal);
  }
  return result;
}

}  // namespace plumbline::rig
