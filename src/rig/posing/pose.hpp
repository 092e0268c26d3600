// Samples an animation, to give every node's matrix and every morph weight at one moment.
#pragma once

#include <span>

#include "rig/model.hpp"

namespace plumbline::rig {

/// With no animation it is the rest pose.
struct Moment {
  int animation = none;
  double time = 0;

  bool operator==(const Moment&) const = default;
};

/// The rest pose, then for each animation every key, and the times between two: halfway, and the
/// quarters too if the animation has a cubic channel, which may overshoot both ways. A
/// collapse that lies wholly between two of these times is missed.
std::vector<Moment> moments_of(const Model& model);

/// A careful engine normalises them. One that trusts the file takes them as stored.
enum class Rotations : bool { normalised, as_stored };

class Pose {
 public:
  Pose(const Model& model, Moment moment, Rotations rotations = Rotations::normalised);

  [[nodiscard]] Moment moment() const { return moment_; }
  [[nodiscard]] const Matrix& local(int node) const { return locals_[node]; }
  [[nodiscard]] const Matrix& global(int node) const { return globals_[node]; }
  [[nodiscard]] std::span<const double> morph_weights(const Instance& instance) const;

  /// From bind space to the world, for a place in `skin.joints`.
  [[nodiscard]] Matrix bone(const Skin& skin, std::size_t joint) const;
  [[nodiscard]] std::vector<Matrix> palette(const Skin& skin) const;

 private:
  Moment moment_;
  std::vector<Matrix> locals_, globals_;

  /// By node. Empty for one that has no skinned mesh.
  std::vector<std::vector<double>> morph_weights_;
};

}  // namespace plumbline::rig
