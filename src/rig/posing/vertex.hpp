// Reads one vertex of a primitive, with its morph targets applied, and skins its position.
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

/// Sorts them by joint, and adds up those on one joint. Gives the first such joint, or `none`.
int merge_by_joint(std::vector<Influence>& influences);

double sum_of(std::span<const Influence> influences);

/// The first with the most weight, or null.
const Influence* heaviest_of(std::span<const Influence> influences);

/// Where the weights put a point as they are. A joint that `bones` lacks has a matrix of zeros.
Vector stored_position(Vector bind, std::span<const Influence> influences,
                       std::span<const Matrix> bones);

/// Where they put it once they are repaired: those that are negative, not finite or on a missing
/// joint are dropped, and the rest divided by their sum. Empty if none is left.
std::optional<Vector> repaired_position(Vector bind, std::span<const Influence> influences,
                                        std::span<const Matrix> bones);

/// A primitive with no normals has +z, and one with no tangents some unit vector across the normal.
struct Vertex {
  Vector position, normal, tangent;
  double handedness;

  [[nodiscard]] bool is_finite() const;
};

Vertex morphed_vertex(const Primitive& primitive, std::size_t vertex,
                      std::span<const double> morph_weights);

}  // namespace plumbline::rig
