// Skins every mesh twice in one pose: with all faults repaired, and with one of them left in.
#pragma once

#include "rig/checks/issues.hpp"

namespace plumbline::rig {

using Triangle = std::array<std::size_t, 3>;

struct Surface {
  /// With the weights and bones repaired. They are all finite.
  std::vector<Vector> repaired;

  /// The same, but with what the issue is about as the file has it. They may be NaN.
  std::vector<Vector> damaged;

  /// Points and lines are triangles with no area.
  std::vector<Triangle> triangles;

  /// The vertices that the issue counts, or that have weight on a node that it counts.
  std::vector<std::size_t> marked;
  std::size_t example = 0;
};

/// In the pose of the issue's example, which must have a vertex.
Surface surface_of(const Model& model, const Issue& issue);

/// The box around some points.
class Bounds {
 public:
  /// One that is not finite is left out.
  void add(Vector point);

  [[nodiscard]] Vector low() const { return {x_.least, y_.least, z_.least}; }

  /// Zero if there are no points.
  [[nodiscard]] double longest_side() const;

 private:
  Range x_, y_, z_;
};

/// The longest side of the repaired surface in the rest pose.
double size_at_rest(const Model& model);

}  // namespace plumbline::rig
