#include "rig/posing/pose.hpp"

#include <set>

#include "rig/posing/matrices.hpp"

namespace plumbline::rig {
namespace {

using Rotation = Quat<double>;
using Values = std::vector<double>;

/// A zero quaternion, which is reported as a fault, stands for no turn.
Rotation unit_rotation(Rotation q) { return q == Rotation{} ? Rotation{0, 0, 0, 1} : normalize(q); }

Rotation rotation_at(const float* q) { return unit_rotation({q[0], q[1], q[2], q[3]}); }

Values slerp(Rotation a, Rotation b, double t) {
  b = dot(a, b) < 0 ? -b : b;
  const double arc = 2 * std::atan2(length(a - b), length(a + b));
  const Rotation q = arc == 0 ? a : a * std::sin((1 - t) * arc) + b * std::sin(t * arc);
  return {q.x, q.y, q.z, q.w};
}

/// `t` of the way from `key` to the next, which is `span` seconds later.
Values between(const Channel& channel, std::size_t key, double t, double span) {
  const float* from = channel.value(key);
  const float* to = channel.value(key + 1);
  if (channel.interpolation == Interpolation::linear && channel.path == Path::rotation) {
    return slerp(rotation_at(from), rotation_at(to), t);
  }

  Values values(channel.width);
  const double u = 1 - t;
  for (std::size_t i = 0; i < channel.width; ++i) {
    if (channel.interpolation == Interpolation::linear) {
      values[i] = u * from[i] + t * to[i];
    } else {
      const double leaving = span * (from + channel.width)[i];
      const double arriving = span * (to - channel.width)[i];
      values[i] = u * u * ((1 + 2 * t) * from[i] + t * leaving) +
                  t * t * ((1 + 2 * u) * to[i] - u * arriving);
    }
  }
  return values;
}

/// Before the first key and after the last, a channel holds still.
Values sample(const Channel& channel, double time) {
  const std::vector<float>& times = *channel.times;
  const auto next =
      static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time) - times.begin());
  const std::size_t key = next == 0 ? 0 : next - 1;
  if (time <= times[key] || next == times.size() || channel.interpolation == Interpolation::step) {
    return {channel.value(key), channel.value(key) + channel.width};
  }

  const double span = static_cast<double>(times[next]) - times[key];
  return between(channel, key, (time - times[key]) / span, span);
}

Matrix matrix_of(const Trs& trs, Rotations rotations) {
  const Rotation q =
      rotations == Rotations::normalised ? unit_rotation(trs.rotation) : trs.rotation;
  const Vector x = q * Vector{1, 0, 0} * trs.scale.x;
  const Vector y = q * Vector{0, 1, 0} * trs.scale.y;
  const Vector z = q * Vector{0, 0, 1} * trs.scale.z;
  const Vector t = trs.translation;
  return {{{x.x, y.x, z.x, t.x}, {x.y, y.y, z.y, t.y}, {x.z, y.z, z.z, t.z}, {0, 0, 0, 1}}};
}

Matrix with_translation(Matrix matrix, Vector translation) {
  matrix.rows[0][3] = translation.x;
  matrix.rows[1][3] = translation.y;
  matrix.rows[2][3] = translation.z;
  return matrix;
}

void add_moments(const Animation& animation, int index, std::vector<Moment>& moments) {
  std::set<float> keys;
  std::set<Numbers> known_times;
  int steps = 2;
  for (const Channel& channel : animation.channels) {
    if (known_times.insert(channel.times).second) {
      keys.insert(channel.times->begin(), channel.times->end());
    }
    steps = channel.interpolation == Interpolation::cubic ? 4 : steps;
  }

  std::optional<double> previous;
  for (const double key : keys) {
    for (int step = 1; previous && step < steps; ++step) {
      moments.push_back({index, *previous + (key - *previous) * step / steps});
    }
    moments.push_back({index, key});
    previous = key;
  }
}

}  // namespace

std::vector<Moment> moments_of(const Model& model) {
  std::vector<Moment> moments(1);
  for (int i = 0; i < std::ssize(model.animations); ++i) {
    add_moments(model.animations[i], i, moments);
  }
  return moments;
}

Pose::Pose(const Model& model, Moment moment, Rotations rotations)
    : moment_(moment),
      locals_(model.nodes.size()),
      globals_(model.nodes.size()),
      morph_weights_(model.nodes.size()) {
  std::vector<Trs> locals(model.nodes.size());
  std::transform(model.nodes.begin(), model.nodes.end(), locals.begin(),
                 [](const Node& node) { return node.rest; });
  for (const Instance& instance : model.instances) {
    morph_weights_[instance.node] = instance.morph_weights;
  }

  using Channels = std::span<const Channel>;
  for (const Channel& channel :
       moment.animation == none ? Channels() : model.animations[moment.animation].channels) {
    const Values v = sample(channel, moment.time);
    Trs& local = locals[channel.node];
    if (channel.path == Path::weights) {
      if (Values& weights = morph_weights_[channel.node]; !weights.empty()) {
        std::copy(v.begin(), v.end(), &weights[channel.first_target]);
      }
    } else if (channel.path == Path::rotation) {
      local.rotation = {v[0], v[1], v[2], v[3]};
    } else {
      (channel.path == Path::scale ? local.scale : local.translation) = Vector{v[0], v[1], v[2]};
    }
  }

  for (const int node : model.hierarchy.parents_first) {
    const std::optional<Matrix>& matrix = model.nodes[node].matrix;
    locals_[node] = matrix ? with_translation(*matrix, locals[node].translation)
                           : matrix_of(locals[node], rotations);
    const int parent = model.hierarchy.parents[node];
    globals_[node] = parent == none ? locals_[node] : globals_[parent] * locals_[node];
  }
}

std::span<const double> Pose::morph_weights(const Instance& instance) const {
  return morph_weights_[instance.node];
}

std::vector<Matrix> Pose::palette(const Skin& skin) const {
  std::vector<Matrix> bones(skin.joints.size());
  for (std::size_t joint = 0; joint < bones.size(); ++joint) {
    bones[joint] = bone(skin, joint);
  }
  return bones;
}

Matrix Pose::bone(const Skin& skin, std::size_t joint) const {
  return globals_[skin.joints[joint]] * skin.inverse_binds[joint];
}

}  // namespace plumbline::rig
