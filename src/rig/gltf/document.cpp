#include "rig/gltf/document.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "rig/gltf/buffers.hpp"
#include "rig/gltf/require.hpp"
#include "rig/gltf/schema.hpp"
#include "rig/model.hpp"

namespace plumbline::rig::gltf {
namespace {

// The schema has been checked, so each member that is read here has its type.
using Tree = nlohmann::json;

/// What `read` makes of each item of a list, which may be absent.
template <class Read>
auto list_at(const Tree& object, const char* key, Read read) {
  std::vector<decltype(read(object))> list;
  if (object.contains(key)) {
    for (const Tree& item : object[key]) {
      list.push_back(read(item));
    }
  }
  return list;
}

int index_at(const Tree& object, const char* key) { return object.value(key, none); }

std::size_t size_at(const Tree& object, const char* key) { return object.value(key, 0); }

std::vector<int> indices_at(const Tree& object, const char* key) {
  return list_at(object, key, [](const Tree& item) { return item.get<int>(); });
}

std::vector<double> numbers_at(const Tree& object, const char* key) {
  return list_at(object, key, [](const Tree& item) { return item.get<double>(); });
}

/// A name is only shown, so one that is no string counts as absent.
std::string name_in(const Tree& object) {
  return object.contains("name") && object["name"].is_string() ? object.value("name", "") : "";
}

BufferView read_view(const Tree& view) {
  return {index_at(view, "buffer"), size_at(view, "byteOffset"), size_at(view, "byteLength"),
          size_at(view, "byteStride")};
}

Place place_in(const Tree& object) {
  return {index_at(object, "bufferView"), size_at(object, "byteOffset")};
}

Component component_in(const Tree& object) { return Component{index_at(object, "componentType")}; }

Element element_called(const std::string& type) {
  constexpr std::array<std::string_view, 7> names{"SCALAR", "VEC2", "VEC3", "VEC4",
                                                  "MAT2",   "MAT3", "MAT4"};
  return enum_named<Element>(type, names, "an accessor's type");
}

Sparse read_sparse(const Tree& sparse) {
  return {size_at(sparse, "count"), component_in(sparse["indices"]), place_in(sparse["indices"]),
          place_in(sparse["values"])};
}

Accessor read_accessor(const Tree& accessor) {
  return {
      place_in(accessor),
      component_in(accessor),
      element_called(accessor.value("type", "")),
      accessor.value("normalized", false),
      size_at(accessor, "count"),
      accessor.contains("sparse") ? std::optional(read_sparse(accessor["sparse"])) : std::nullopt};
}

Attributes read_attributes(const Tree& attributes) { return attributes.get<Attributes>(); }

/// The mode only serves a picture, so one that is no integer counts as absent.
int mode_in(const Tree& primitive) {
  const bool given = primitive.contains("mode") && is_index(primitive["mode"]);
  return given ? index_at(primitive, "mode") : triangles_mode;
}

Primitive read_primitive(const Tree& primitive) {
  return {read_attributes(primitive["attributes"]), list_at(primitive, "targets", read_attributes),
          index_at(primitive, "indices"), mode_in(primitive)};
}

Mesh read_mesh(const Tree& mesh) {
  return {name_in(mesh), list_at(mesh, "primitives", read_primitive), numbers_at(mesh, "weights")};
}

/// glTF forbids both a matrix and its parts. A file that has both means the matrix.
Node read_node(const Tree& node) {
  const auto part = [&](const char* key) {
    return node.contains("matrix") ? std::vector<double>() : numbers_at(node, key);
  };
  return {name_in(node),
          index_at(node, "mesh"),
          index_at(node, "skin"),
          indices_at(node, "children"),
          numbers_at(node, "matrix"),
          part("translation"),
          part("rotation"),
          part("scale"),
          numbers_at(node, "weights")};
}

Skin read_skin(const Tree& skin) {
  return {indices_at(skin, "joints"), index_at(skin, "inverseBindMatrices"),
          index_at(skin, "skeleton")};
}

std::string pointer_in(const Tree& target) {
  constexpr const char* name = "KHR_animation_pointer";
  const bool given = target.contains("extensions") && target["extensions"].contains(name);
  return given ? target["extensions"][name].value("pointer", "") : "";
}

Channel read_channel(const Tree& channel) {
  const Tree& target = channel["target"];
  return {index_at(channel, "sampler"), index_at(target, "node"), target.value("path", ""),
          pointer_in(target)};
}

Sampler read_sampler(const Tree& sampler) {
  return {index_at(sampler, "input"), index_at(sampler, "output"),
          sampler.value("interpolation", "LINEAR")};
}

Animation read_animation(const Tree& animation) {
  return {name_in(animation), list_at(animation, "channels", read_channel),
          list_at(animation, "samplers", read_sampler)};
}

}  // namespace

std::size_t width_of(Element element) {
  constexpr std::array<std::size_t, 7> widths{1, 2, 3, 4, 4, 9, 16};
  return widths[static_cast<std::size_t>(element)];
}

Document load_document(std::string_view bytes, const std::optional<std::filesystem::path>& folder) {
  const Chunks chunks = chunks_of(bytes);
  const Tree root = checked_json(chunks.json);

  Buffers buffers(chunks.binary, folder);
  const auto read_buffer = [&, index = std::size_t{0}](const Tree& buffer) mutable {
    return buffers.load(index++, buffer.value("uri", ""), size_at(buffer, "byteLength"));
  };
  return {list_at(root, "buffers", read_buffer),      list_at(root, "bufferViews", read_view),
          list_at(root, "accessors", read_accessor),  list_at(root, "meshes", read_mesh),
          list_at(root, "nodes", read_node),          list_at(root, "skins", read_skin),
          list_at(root, "animations", read_animation)};
}

}  // namespace plumbline::rig::gltf
