// One vertex of a primitive, before it is skinned.
#pragma once

#include <span>

#include "rig/model.hpp"

namespace plumbline::rig {

struct Influence {
  int joint;
  double weight;
};

/// Replaces `influences` with those of every set whose weight is not zero.
void gather_influences(const Primitive& primitive, std::size_t vertex,
                       std::vector<Influence>& influences);

double sum_of(std::span<const Influence> influences);

/// A primitive with no normals has +z, and one with no tangents some unit vector across the normal.
struct Vertex {
  Vector position, normal, tangent;
  double handedness;

  [[nodiscard]] bool is_finite() const;
};

Vertex morphed_vertex(const Primitive& primitive, std::size_t vertex,
                      std::span<const double> morph_weights);

}  // namespace plumbline::rig
