// What skinning needs of a glTF file. Every index and length in it is valid, except a vertex's
// joints, which depend on the skin. Its numbers are as the file has them, NaN included.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <plumbline/types.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::rig {

using Vector = Vec3<double>;
using Matrix = Mat4<double>;

inline constexpr int none = -1;

/// An accessor's numbers, shared among all that use it. Null if the attribute is absent.
using Numbers = std::shared_ptr<const std::vector<float>>;

struct Trs {
  Vector translation{};
  Quat<double> rotation{0, 0, 0, 1};
  Vector scale{1, 1, 1};
};

struct Node {
  std::string name;
  Trs rest;

  /// Stands in for `rest`, whose translation is its last column. Only that can be animated.
  std::optional<Matrix> matrix;
};

/// The nodes as a forest, with the links that had to go to make it one.
struct Hierarchy {
  std::vector<int> parents;
  std::vector<int> parents_first;

  /// Nodes that were listed as a child again, and one node of each cycle.
  std::vector<int> shared, cut;
};

struct Skin {
  std::vector<int> joints;
  std::vector<Matrix> inverse_binds;
};

struct Delta {
  std::uint32_t vertex;
  Vec3<float> by;
};

/// Only the vertices that move, in order.
using Deltas = std::shared_ptr<const std::vector<Delta>>;

struct Morph {
  Deltas position, normal, tangent;
};

/// Four of each for a vertex.
struct InfluenceSet {
  Numbers joints, weights;
};

enum class Topology : std::uint8_t { triangles, strip, fan, other };

struct Primitive {
  std::size_t vertices = 0;
  Numbers positions, normals, tangents;
  std::vector<InfluenceSet> sets;
  std::vector<Morph> morphs;

  /// Only for drawing it.
  Numbers indices{};
  Topology topology = Topology::triangles;

  [[nodiscard]] std::size_t skinned_vertices() const { return sets.empty() ? 0 : vertices; }
};

/// It has primitives only if some node skins it.
struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
};

/// A node with a mesh and a skin.
struct Instance {
  int node, mesh, skin;
  std::vector<double> morph_weights;
};

enum class Path : std::uint8_t { translation, rotation, scale, weights };
inline constexpr std::array<std::string_view, 4> path_names{"translation", "rotation", "scale",
                                                            "weights"};

enum class Interpolation : std::uint8_t { step, linear, cubic };

struct Channel {
  int node;
  Path path;
  Interpolation interpolation;

  /// At least one, finite, and never falling.
  Numbers times;

  /// `width` numbers a key. A cubic key has its in-tangent before them and its out-tangent after.
  Numbers values;
  std::size_t width;

  /// The morph target whose weight is a key's first number.
  std::size_t first_target = 0;

  [[nodiscard]] const float* value(std::size_t key) const {
    return values->data() + (interpolation == Interpolation::cubic ? 3 * key + 1 : key) * width;
  }
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
};

/// A channel that no pose takes into account.
struct UnfollowedChannel {
  int animation, channel;

  /// Empty if it names neither a node nor a pointer.
  std::string pointer;
};

struct Model {
  std::vector<Node> nodes;
  Hierarchy hierarchy;
  std::vector<Skin> skins;
  std::vector<Mesh> meshes;
  std::vector<Instance> instances;
  std::vector<Animation> animations;
  std::vector<UnfollowedChannel> unfollowed;
};

}  // namespace plumbline::rig
