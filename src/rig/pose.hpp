// A model at one moment.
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
/// quarters too if the animation has a cubic channel, which may overshoot both ways.
std::vector<Moment> moments_of(const Model& model);

class Pose {
 public:
  /// Rotations are normalised, as a careful engine does.
  Pose(const Model& model, Moment moment);

  [[nodiscard]] Moment moment() const { return moment_; }
  [[nodiscard]] const Matrix& global(int node) const { return globals_[node]; }
  [[nodiscard]] std::span<const double> morph_weights(const Instance& instance) const;

  /// From bind space to the world, for a place in `skin.joints`.
  [[nodiscard]] Matrix bone(const Skin& skin, std::size_t joint) const;

 private:
  Moment moment_;
  std::vector<Matrix> globals_;

  /// By node. Empty where they are not animated.
  std::vector<std::vector<double>> morph_weights_;
};

}  // namespace plumbline::rig
