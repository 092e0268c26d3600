#include "rig/gltf/animations.hpp"

#include <charconv>
#include <cmath>
#include <plumbline/operators.hpp>

#include "rig/gltf/require.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;
using gltf::Element;

/// What a channel animates. Its indices are not yet checked.
struct Property {
  int node;
  Path path;

  /// Set if it is the weight of one morph target, and not of them all.
  int morph_target = none;
};

/// An array index as RFC 6901 writes it, with no sign and no leading zero. Else `none`.
int array_index(std::string_view token) {
  int index = none;
  std::from_chars(token.data(), token.data() + token.size(), index);
  return index >= 0 && std::to_string(index) == token ? index : none;
}

/// For /nodes/N/ and then translation, rotation, scale, weights or weights/K. Empty for any other.
std::optional<Property> node_property(std::string_view pointer) {
  constexpr std::string_view nodes = "/nodes/";
  constexpr std::string_view one_weight = "weights/";
  const std::size_t slash = pointer.find('/', nodes.size());
  if (!pointer.starts_with(nodes) || slash == std::string_view::npos) {
    return std::nullopt;
  }

  const int node = array_index(pointer.substr(nodes.size(), slash - nodes.size()));
  const std::string_view rest = pointer.substr(slash + 1);
  const auto* path = std::find(path_names.begin(), path_names.end(), rest);
  if (node != none && path != path_names.end()) {
    return Property{node, static_cast<Path>(path - path_names.begin())};
  }

  const int target =
      rest.starts_with(one_weight) ? array_index(rest.substr(one_weight.size())) : none;
  if (node != none && target != none) {
    return Property{node, Path::weights, target};
  }
  return std::nullopt;
}

bool uses_pointer(const gltf::Channel& channel) { return channel.path == "pointer"; }

/// Empty if it is nothing that a pose depends on, or belongs to an unknown extension.
std::optional<Property> property_of(const gltf::Channel& channel, const std::string& name) {
  if (uses_pointer(channel)) {
    return node_property(channel.pointer);
  }
  if (channel.node == none) {
    return std::nullopt;
  }
  return Property{channel.node, enum_named<Path>(channel.path, path_names, name + "'s path")};
}

struct AnimationReader {
  const gltf::Document& document;
  Accessors& accessors;
  std::span<const std::size_t> targets;
  Model& model;

  [[nodiscard]] Numbers read_times(int accessor, const std::string& name) const {
    Numbers times = accessors.numbers(accessor, Element::scalar, name + "'s input");
    if (!std::all_of(times->begin(), times->end(), [](float t) { return std::isfinite(t); }) ||
        !std::is_sorted(times->begin(), times->end())) {
      throw InputError(name + " has key times that fall or are not finite");
    }
    return times;
  }

  [[nodiscard]] Channel read_channel(const Property& property, const gltf::Sampler& sampler,
                                     const std::string& name) const {
    constexpr std::array<std::string_view, 3> interpolations{"STEP", "LINEAR", "CUBICSPLINE"};
    constexpr std::array types{Element::vec3, Element::vec4, Element::vec3, Element::scalar};

    const auto [node, path, morph_target] = property;
    require_index(node, document.nodes.size(), "node", name);
    const Element type = types[static_cast<std::size_t>(path)];
    Channel channel{
        node,
        path,
        enum_named<Interpolation>(sampler.interpolation, interpolations, name + "'s interpolation"),
        read_times(sampler.input, name),
        accessors.numbers(sampler.output, type, name + "'s output"),
        width_of(type)};

    if (path == Path::weights) {
      const int mesh = document.nodes[channel.node].mesh;
      channel.width = mesh == none ? 0 : targets[mesh];
    }
    if (morph_target != none) {
      require_index(morph_target, channel.width, "morph target", name);
      channel.first_target = morph_target;
      channel.width = 1;
    }
    const std::size_t parts = channel.interpolation == Interpolation::cubic ? 3 : 1;
    require_count(channel.values->size(), channel.times->size() * parts * channel.width,
                  name + "'s output");
    return channel;
  }

  /// glTF forbids a matrix on an animated node, but an identity can mean only one thing.
  void drop_identity_matrix(int node, const std::string& name) const {
    if (!(*model.nodes[node].matrix == identity<double, 4>())) {
      throw InputError(fmt::format("{} animates node {}, which has a matrix", name, node));
    }
    model.nodes[node].matrix.reset();
  }

  void read_animation(const gltf::Animation& source, const std::string& name) const {
    Animation animation{source.name, {}};
    for (std::size_t i = 0; i < source.channels.size(); ++i) {
      const gltf::Channel& channel = source.channels[i];
      const std::string user = fmt::format("{} channel {}", name, i);
      require_index(channel.sampler, source.samplers.size(), "sampler", user);

      const std::optional<Property> property = property_of(channel, user);
      if (!property) {
        model.unfollowed.push_back(
            {static_cast<int>(model.animations.size()), static_cast<int>(i), channel.pointer});
        continue;
      }
      animation.channels.push_back(read_channel(*property, source.samplers[channel.sampler], user));

      // A pointer may set the translation of a node that has a matrix, which is its last column.
      const bool suits_matrix = property->path == Path::weights ||
                                (property->path == Path::translation && uses_pointer(channel));
      if (model.nodes[property->node].matrix && !suits_matrix) {
        drop_identity_matrix(property->node, user);
      }
    }
    model.animations.push_back(std::move(animation));
  }
};

}  // namespace

void read_animations(const gltf::Document& document, Accessors& accessors,
                     std::span<const std::size_t> targets, Model& model) {
  const AnimationReader reader{document, accessors, targets, model};
  for (std::size_t i = 0; i < document.animations.size(); ++i) {
    reader.read_animation(document.animations[i], fmt::format("animation {}", i));
  }
}

}  // namespace plumbline::rig
