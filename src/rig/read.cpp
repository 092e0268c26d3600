#include "rig/read.hpp"

#include <fmt/format.h>

#include <plumbline/operators.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/files.hpp"
#include "rig/gltf/accessors.hpp"
#include "rig/gltf/animations.hpp"
#include "rig/gltf/hierarchy.hpp"
#include "rig/gltf/meshes.hpp"
#include "rig/gltf/require.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;
using gltf::Element;

template <class Number>
Matrix from_columns(const Number* numbers) {
  Matrix matrix{};
  for (std::size_t i = 0; i < 16; ++i) {
    matrix.rows[i % 4][i / 4] = numbers[i];
  }
  return matrix;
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

class Reader {
 public:
  Reader(const gltf::Document& document, std::size_t file_bytes)
      : document_(document), accessors_(document, file_bytes) {}

  Model read() {
    for (std::size_t i = 0; i < document_.meshes.size(); ++i) {
      model_.meshes.push_back({document_.meshes[i].name, {}});
      check_mesh(document_, accessors_, document_.meshes[i], fmt::format("mesh {}", i));
      targets_.push_back(morph_target_count(document_.meshes[i]));
    }
    read_nodes();
    for (std::size_t i = 0; i < document_.skins.size(); ++i) {
      model_.skins.push_back(read_skin(document_.skins[i], fmt::format("skin {}", i)));
    }
    read_animations(document_, accessors_, targets_, model_);
    return std::move(model_);
  }

 private:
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
      primitives.push_back(read_primitive(document_, accessors_, mesh.primitives[i],
                                          fmt::format("mesh {} primitive {}", node.mesh, i)));
    }

    std::vector<double> weights = node.weights.empty() ? mesh.weights : node.weights;
    if (!weights.empty()) {
      require_count(weights.size(), targets_[node.mesh], name + "'s list of morph weights");
    }
    accessors_.reserve(2 * targets_[node.mesh], name);
    weights.resize(targets_[node.mesh]);
    model_.instances.push_back({index, node.mesh, node.skin, std::move(weights)});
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

  const gltf::Document& document_;
  Accessors accessors_;

  /// How many morph targets each mesh has.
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
