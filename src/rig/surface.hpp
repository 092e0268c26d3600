// Every skinned mesh in one pose: with its faults repaired, and with one of them left in.
#pragma once

#include "rig/observations.hpp"

namespace plumbline::rig {

using Triangle = std::array<std::size_t, 3>;

struct Surface {
  /// With the weights and bones repaired. They are all finite.
  std::vector<Vector> sound;

  /// The same, but with what the observation is about as the file has it. They may be NaN.
  std::vector<Vector> damaged;

  /// Points and lines are triangles with no area.
  std::vector<Triangle> triangles;

  /// The vertices that the observation counts, or that have weight on a node that it counts.
  std::vector<std::size_t> marked;
  std::size_t example = 0;
};

/// In the pose of the observation's example, which must have a vertex.
Surface surface_of(const Model& model, const Observation& seen);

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

/// The longest side of the sound surface in the rest pose.
double size_at_rest(const Model& model);

}  // namespace plumbline::rig
