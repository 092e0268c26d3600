// A .gltf or .glb file as it stands, with its buffers loaded. Its indices are not yet checked.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::rig::gltf {

/// The values are glTF's. A file may hold any other.
enum class Component : int { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

enum class Element : std::uint8_t { scalar, vec2, vec3, vec4, mat2, mat3, mat4 };

/// The numbers in one element.
std::size_t width_of(Element element);

struct BufferView {
  int buffer;
  std::size_t offset, length, stride;
};

/// Where elements start.
struct Place {
  int view;
  std::size_t offset;
};

struct Sparse {
  std::size_t count;
  Component index_component;
  Place indices, values;
};

struct Accessor {
  Place place;
  Component component;
  Element element;
  bool normalized;
  std::size_t count;
  std::optional<Sparse> sparse;
};

/// From a name such as POSITION to an accessor.
using Attributes = std::map<std::string, int>;

/// Strips and fans of triangles are the next two modes.
inline constexpr int triangles_mode = 4;

struct Primitive {
  Attributes attributes;
  std::vector<Attributes> targets;
  int indices, mode;
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
  std::vector<double> weights;
};

struct Node {
  std::string name;
  int mesh, skin;
  std::vector<int> children;
  std::vector<double> matrix, translation, rotation, scale, weights;
};

struct Skin {
  std::vector<int> joints;
  int inverse_binds, skeleton;
};

struct Channel {
  int sampler, node;
  std::string path;

  /// That of KHR_animation_pointer, or empty.
  std::string pointer;
};

struct Sampler {
  int input, output;
  std::string interpolation;
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
  std::vector<Sampler> samplers;
};

/// An index that the file leaves out is `none`.
struct Document {
  std::vector<std::string> buffers;
  std::vector<BufferView> views;
  std::vector<Accessor> accessors;
  std::vector<Mesh> meshes;
  std::vector<Node> nodes;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
};

/// Reads no file outside `folder`, and none at all without one. Throws InputError.
Document load_document(std::string_view bytes, const std::optional<std::filesystem::path>& folder);

}  // namespace plumbline::rig::gltf
