#include "rig/gltf/meshes.hpp"

#include "rig/gltf/require.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;
using gltf::Element;

Topology topology_of(int mode) {
  return mode >= gltf::triangles_mode && mode <= gltf::triangles_mode + 2
             ? static_cast<Topology>(mode - gltf::triangles_mode)
             : Topology::other;
}

/// Reads the attributes of one primitive, which must each have an element for every vertex.
struct AttributeReader {
  const gltf::Document& document;
  Accessors& accessors;
  const gltf::Attributes& attributes;
  std::size_t vertices;
  const std::string& name;

  /// Null if it is absent.
  [[nodiscard]] Numbers read(const std::string& key, Element type) const {
    const auto found = attributes.find(key);
    if (found == attributes.end()) {
      return nullptr;
    }

    const std::string user = name + " " + key;
    const std::size_t count = document.accessors[found->second].count;
    if (count != vertices) {
      throw InputError(fmt::format("{} has {} elements for {} vertices", user, count, vertices));
    }
    return key.starts_with("JOINTS_") ? accessors.joints(found->second, user)
                                      : accessors.numbers(found->second, type, user);
  }

  [[nodiscard]] std::vector<InfluenceSet> read_sets() const {
    const auto listed = std::count_if(attributes.begin(), attributes.end(), [](const auto& entry) {
      return entry.first.starts_with("JOINTS_") || entry.first.starts_with("WEIGHTS_");
    });

    std::vector<InfluenceSet> sets;
    for (std::ptrdiff_t set = 0; 2 * set < listed; ++set) {
      const auto required = [&](const char* prefix) {
        const std::string key = prefix + std::to_string(set);
        Numbers numbers = read(key, Element::vec4);
        if (!numbers) {
          throw InputError(fmt::format("{} has no {}", name, key));
        }
        return numbers;
      };
      sets.push_back({required("JOINTS_"), required("WEIGHTS_")});
    }
    return sets;
  }
};

}  // namespace

void check_mesh(const gltf::Document& document, Accessors& accessors, const gltf::Mesh& mesh,
                const std::string& name) {
  for (const gltf::Primitive& primitive : mesh.primitives) {
    for (const auto& [key, accessor] : primitive.attributes) {
      require_index(accessor, document.accessors.size(), "accessor",
                    name + "'s attribute " + check::quote(key));
    }
    if (primitive.indices == none || !primitive.attributes.contains("POSITION")) {
      continue;
    }

    // The indices are decoded to floats, which hold every whole number up to 2^24.
    const std::size_t vertices = document.accessors[primitive.attributes.at("POSITION")].count;
    const Numbers indices = accessors.numbers(primitive.indices, Element::scalar, name);
    const float largest = *std::max_element(indices->begin(), indices->end());
    if (vertices <= 1 << 24 && largest >= static_cast<float>(vertices)) {
      throw InputError(
          fmt::format("{} refers to vertex {}, but there are only {}", name, largest, vertices));
    }
  }
}

std::size_t morph_target_count(const gltf::Mesh& mesh) {
  std::size_t targets = 0;
  for (const gltf::Primitive& primitive : mesh.primitives) {
    targets = std::max(targets, primitive.targets.size());
  }
  return targets;
}

Primitive read_primitive(const gltf::Document& document, Accessors& accessors,
                         const gltf::Primitive& source, const std::string& name) {
  if (!source.attributes.contains("POSITION")) {
    return {};
  }

  const std::size_t vertices = document.accessors[source.attributes.at("POSITION")].count;
  const AttributeReader attributes{document, accessors, source.attributes, vertices, name};
  Primitive primitive{vertices,
                      attributes.read("POSITION", Element::vec3),
                      attributes.read("NORMAL", Element::vec3),
                      attributes.read("TANGENT", Element::vec4),
                      attributes.read_sets(),
                      {}};
  if (source.indices != none) {
    primitive.indices = accessors.numbers(source.indices, Element::scalar, name);
  }
  primitive.topology = topology_of(source.mode);
  for (const gltf::Attributes& target : source.targets) {
    const auto deltas = [&](const char* key) {
      const auto user = fmt::format("{} morph target {} {}", name, primitive.morphs.size(), key);
      return target.contains(key) ? accessors.deltas(target.at(key), vertices, user) : nullptr;
    };
    primitive.morphs.push_back({deltas("POSITION"), deltas("NORMAL"), deltas("TANGENT")});
  }
  return primitive;
}

}  // namespace plumbline::rig
