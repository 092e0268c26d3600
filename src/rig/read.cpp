#include "rig/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <plumbline/operators.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/files.hpp"
#include "rig/accessors.hpp"
#include "rig/hierarchy.hpp"
#include "rig/pointer.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;
using gltf::Attributes;
using gltf::Element;

template <class Number>
Matrix from_columns(const Number* numbers) {
  Matrix matrix{};
  for (std::size_t i = 0; i < 16; ++i) {
    matrix.rows[i % 4][i / 4] = numbers[i];
  }
  return matrix;
}

void require_count(std::size_t found, std::size_t needed, const std::string& what) {
  if (found != needed) {
    throw InputError(fmt::format("{} has {} numbers instead of {}", what, found, needed));
  }
}

Node read_node(const gltf::Node& source, const std::string& name) {
  const auto has = [&](const std::vector<double>& numbers, std::size_t count, const char* field) {
    require_count(numbers.size(), numbers.empty() ? 0 : count, name + "'s " + field);
    return !numbers.empty();
  };

  Node node{source.name, {}, {}};
  if (has(source.matrix, 16, "matrix")) {
    node.matrix = from_columns(source.matrix.data());
    node.rest.translation = {source.matrix[12], source.matrix[13], source.matrix[14]};
  }
  if (const auto& t = source.translation; has(t, 3, "translation")) {
    node.rest.translation = {t[0], t[1], t[2]};
  }
  if (const auto& q = source.rotation; has(q, 4, "rotation")) {
    node.rest.rotation = {q[0], q[1], q[2], q[3]};
  }
  if (const auto& s = source.scale; has(s, 3, "scale")) {
    node.rest.scale = {s[0], s[1], s[2]};
  }
  return node;
}

template <class Enum, std::size_t N>
Enum named(const std::string& text, const std::array<std::string_view, N>& names,
           const std::string& what) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) {
    throw InputError(what + " is " + check::quote(text) + ", not one of " +
                     check::join(names, ", "));
  }
  return static_cast<Enum>(found - names.begin());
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
  return Property{channel.node, named<Path>(channel.path, path_names, name + "'s path")};
}

class Reader {
 public:
  Reader(const gltf::Document& document, std::size_t file_bytes)
      : document_(document), accessors_(document, file_bytes) {}

  Model read() {
    for (std::size_t i = 0; i < document_.meshes.size(); ++i) {
      model_.meshes.push_back({document_.meshes[i].name, {}});
      targets_.push_back(morph_targets(document_.meshes[i], fmt::format("mesh {}", i)));
    }
    read_nodes();
    for (std::size_t i = 0; i < document_.skins.size(); ++i) {
      model_.skins.push_back(read_skin(document_.skins[i], fmt::format("skin {}", i)));
    }
    for (std::size_t i = 0; i < document_.animations.size(); ++i) {
      read_animation(document_.animations[i], fmt::format("animation {}", i));
    }
    return std::move(model_);
  }

 private:
  /// A primitive may have fewer than the mesh, and then stays still for the rest.
  std::size_t morph_targets(const gltf::Mesh& mesh, const std::string& name) {
    std::size_t targets = 0;
    for (const gltf::Primitive& primitive : mesh.primitives) {
      targets = std::max(targets, primitive.targets.size());
      for (const auto& attribute : primitive.attributes) {
        require_index(attribute.second, document_.accessors.size(), "accessor",
                      name + "'s attribute " + check::quote(attribute.first));
      }
      check_indices(primitive, name);
    }
    return targets;
  }

  /// They are decoded to floats, which hold every whole number up to 2^24.
  void check_indices(const gltf::Primitive& primitive, const std::string& name) {
    if (primitive.indices == none || !primitive.attributes.contains("POSITION")) {
      return;
    }

    const std::size_t vertices = document_.accessors[primitive.attributes.at("POSITION")].count;
    const Numbers indices = accessors_.numbers(primitive.indices, Element::scalar, name);
    const float largest = *std::max_element(indices->begin(), indices->end());
    if (vertices <= 1 << 24 && largest >= static_cast<float>(vertices)) {
      throw InputError(
          fmt::format("{} refers to vertex {}, but there are only {}", name, largest, vertices));
    }
  }

  void read_nodes() {
    std::vector<std::vector<int>> children;
    for (const gltf::Node& node : document_.nodes) {
      const int index = static_cast<int>(children.size());
      const std::string name = fmt::format("node {}", index);
      for (const int child : node.children) {
        require_index(child, document_.nodes.size(), "node", name);
      }
      if (node.mesh != none) {
        require_index(node.mesh, document_.meshes.size(), "mesh", name);
      }
      if (node.skin != none) {
        require_index(node.skin, document_.skins.size(), "skin", name);
      }
      if (node.mesh != none && node.skin != none) {
        read_instance(index, name);
      }
      children.push_back(node.children);
      model_.nodes.push_back(read_node(node, name));
    }
    model_.hierarchy = hierarchy_of(children);
  }

  void read_instance(int index, const std::string& name) {
    const gltf::Node& node = document_.nodes[index];
    const gltf::Mesh& mesh = document_.meshes[node.mesh];
    std::vector<Primitive>& primitives = model_.meshes[node.mesh].primitives;
    for (std::size_t i = primitives.size(); i < mesh.primitives.size(); ++i) {
      primitives.push_back(
          read_primitive(mesh.primitives[i], fmt::format("mesh {} primitive {}", node.mesh, i)));
    }

    std::vector<double> weights = node.weights.empty() ? mesh.weights : node.weights;
    if (!weights.empty()) {
      require_count(weights.size(), targets_[node.mesh], name + "'s list of morph weights");
    }
    accessors_.reserve(2 * targets_[node.mesh], name);
    weights.resize(targets_[node.mesh]);
    model_.instances.push_back({index, node.mesh, node.skin, std::move(weights)});
  }

  /// Null if it is absent.
  Numbers attribute(const Attributes& attributes, const std::string& key, Element type,
                    std::size_t vertices, const std::string& name) {
    const auto found = attributes.find(key);
    if (found == attributes.end()) {
      return nullptr;
    }

    const std::string user = name + " " + key;
    const std::size_t count = document_.accessors[found->second].count;
    if (count != vertices) {
      throw InputError(fmt::format("{} has {} elements for {} vertices", user, count, vertices));
    }
    return key.starts_with("JOINTS_") ? accessors_.joints(found->second, user)
                                      : accessors_.numbers(found->second, type, user);
  }

  std::vector<InfluenceSet> read_sets(const Attributes& attributes, std::size_t vertices,
                                      const std::string& name) {
    const auto listed = std::count_if(attributes.begin(), attributes.end(), [](const auto& entry) {
      return entry.first.starts_with("JOINTS_") || entry.first.starts_with("WEIGHTS_");
    });

    std::vector<InfluenceSet> sets;
    for (std::ptrdiff_t set = 0; 2 * set < listed; ++set) {
      const auto read = [&](const char* prefix) {
        const std::string key = prefix + std::to_string(set);
        Numbers numbers = attribute(attributes, key, Element::vec4, vertices, name);
        if (!numbers) {
          throw InputError(fmt::format("{} has no {}", name, key));
        }
        return numbers;
      };
      sets.push_back({read("JOINTS_"), read("WEIGHTS_")});
    }
    return sets;
  }

  static Topology topology_of(int mode) {
    return mode >= gltf::triangles_mode && mode <= gltf::triangles_mode + 2
               ? static_cast<Topology>(mode - gltf::triangles_mode)
               : Topology::other;
  }

  Primitive read_primitive(const gltf::Primitive& source, const std::string& name) {
    const Attributes& attributes = source.attributes;
    if (!attributes.contains("POSITION")) {
      return {};
    }

    const std::size_t vertices = document_.accessors[attributes.at("POSITION")].count;
    Primitive primitive{vertices,
                        attribute(attributes, "POSITION", Element::vec3, vertices, name),
                        attribute(attributes, "NORMAL", Element::vec3, vertices, name),
                        attribute(attributes, "TANGENT", Element::vec4, vertices, name),
                        read_sets(attributes, vertices, name),
                        {}};
    if (source.indices != none) {
      primitive.indices = accessors_.numbers(source.indices, Element::scalar, name);
    }
    primitive.topology = topology_of(source.mode);
    for (const Attributes& target : source.targets) {
      const auto deltas = [&](const char* key) {
        const auto user = fmt::format("{} morph target {} {}", name, primitive.morphs.size(), key);
        return target.contains(key) ? accessors_.deltas(target.at(key), vertices, user) : nullptr;
      };
      primitive.morphs.push_back({deltas("POSITION"), deltas("NORMAL"), deltas("TANGENT")});
    }
    return primitive;
  }

  Skin read_skin(const gltf::Skin& source, const std::string& name) {
    if (source.joints.empty()) {
      throw InputError(name + " has no joints");
    }
    for (const int joint : source.joints) {
      require_index(joint, document_.nodes.size(), "node", name);
    }
    if (source.skeleton != none) {
      require_index(source.skeleton, document_.nodes.size(), "node", name + "'s skeleton");
    }

    Skin skin{source.joints, std::vector(source.joints.size(), identity<double, 4>())};
    if (source.inverse_binds == none) {
      return skin;
    }
    const Numbers numbers = accessors_.numbers(source.inverse_binds, Element::mat4, name);
    if (numbers->size() < 16 * skin.joints.size()) {
      throw InputError(fmt::format("{} has {} joints, but only {} inverse bind matrices", name,
                                   skin.joints.size(), numbers->size() / 16));
    }
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      skin.inverse_binds[i] = from_columns(numbers->data() + 16 * i);
    }
    return skin;
  }

  Numbers read_times(int accessor, const std::string& name) {
    Numbers times = accessors_.numbers(accessor, Element::scalar, name + "'s input");
    if (!std::all_of(times->begin(), times->end(), [](float t) { return std::isfinite(t); }) ||
        !std::is_sorted(times->begin(), times->end())) {
      throw InputError(name + " has key times that fall or are not finite");
    }
    return times;
  }

  Channel read_channel(const Property& property, const gltf::Sampler& sampler,
                       const std::string& name) {
    constexpr std::array<std::string_view, 3> interpolations{"STEP", "LINEAR", "CUBICSPLINE"};
    constexpr std::array types{Element::vec3, Element::vec4, Element::vec3, Element::scalar};

    const auto [node, path, morph_target] = property;
    require_index(node, document_.nodes.size(), "node", name);
    const Element type = types[static_cast<std::size_t>(path)];
    Channel channel{
        node,
        path,
        named<Interpolation>(sampler.interpolation, interpolations, name + "'s interpolation"),
        read_times(sampler.input, name),
        accessors_.numbers(sampler.output, type, name + "'s output"),
        width_of(type)};

    if (path == Path::weights) {
      const int mesh = document_.nodes[channel.node].mesh;
      channel.width = mesh == none ? 0 : targets_[mesh];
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
  void drop_identity_matrix(int node, const std::string& name) {
    if (!(*model_.nodes[node].matrix == identity<double, 4>())) {
      throw InputError(fmt::format("{} animates node {}, which has a matrix", name, node));
    }
    model_.nodes[node].matrix.reset();
  }

  void read_animation(const gltf::Animation& source, const std::string& name) {
    Animation animation{source.name, {}};
    for (std::size_t i = 0; i < source.channels.size(); ++i) {
      const gltf::Channel& channel = source.channels[i];
      const std::string user = fmt::format("{} channel {}", name, i);
      require_index(channel.sampler, source.samplers.size(), "sampler", user);

      const std::optional<Property> property = property_of(channel, user);
      if (!property) {
        model_.unfollowed.push_back(
            {static_cast<int>(model_.animations.size()), static_cast<int>(i), channel.pointer});
        continue;
      }
      animation.channels.push_back(read_channel(*property, source.samplers[channel.sampler], user));

      // A pointer may set the translation of a node that has a matrix, which is its last column.
      const bool suits_matrix = property->path == Path::weights ||
                                (property->path == Path::translation && uses_pointer(channel));
      if (model_.nodes[property->node].matrix && !suits_matrix) {
        drop_identity_matrix(property->node, user);
      }
    }
    model_.animations.push_back(std::move(animation));
  }

  const gltf::Document& document_;
  Accessors accessors_;
  std::vector<std::size_t> targets_;
  Model model_;
};

}  // namespace

Model parse_model(std::string_view bytes, const std::optional<std::filesystem::path>& folder) {
  const gltf::Document document = gltf::load_document(bytes, folder);
  return Reader(document, bytes.size()).read();
}

Model read_model(const std::string& path) {
  const std::ifstream file = format::open_file(path);
  try {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
      throw InputError("not a regular file");
    }

    std::ostringstream bytes;
    bytes << file.rdbuf();
    return parse_model(bytes.view(), std::filesystem::absolute(path).parent_path());
  } catch (const InputError& error) {
    throw InputError(path + ": " + error.what());
  }
}

}  // namespace plumbline::rig
