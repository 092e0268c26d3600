// Small glTF models, written by the tests.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "rig/read.hpp"

namespace plumbline::rig::testing {

using Json = nlohmann::json;
using Values = std::vector<double>;

enum Component : int { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

inline constexpr double half_root = 0.7071067811865476;

/// Starts as a sound arm along x. Node 0 is the shoulder, 1 the elbow at x = 1, and 2 has the mesh.
/// Vertex 0 is on the shoulder, 1 is half on each, and 2 is on the elbow.
struct TestModel {
  TestModel();

  /// These append to the buffer, and give the new index.
  int view(const Values& values, Component component);
  int accessor(const char* type, const Values& values, Component component = f32);

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& attribute(const char* name, const char* type, const Values& values,
                  Component component = f32);
  void set_elbow_inverse_bind(const Values& columns);

  /// Adds a channel to animation 0.
  void animate(int node, const std::string& path, const Values& times, const Values& values,
               const char* interpolation = "LINEAR");

  /// Makes the latest channel reach its target through KHR_animation_pointer.
  void point_at(const std::string& pointer);

  /// Replaces the mesh by one whose vertices are all at (1, 1, 0), with these weights on the
  /// shoulder.
  void set_shoulder_weights(const Values& weights);

  [[nodiscard]] std::string glb() const;

  /// With the buffer in the file that `uri` names.
  [[nodiscard]] std::string gltf(const std::string& uri) const;

  [[nodiscard]] Model model() const { return parse_model(glb()); }

  Json json;
  std::string buffer;
};

/// A new temporary folder, which goes with this object.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(root_); }

  [[nodiscard]] std::string path(const std::string& name) const { return root_ / name; }
  [[nodiscard]] std::string read(const std::string& name) const;
  std::string write(const std::string& name, const std::string& contents) const;

 private:
  std::filesystem::path root_;
};

}  // namespace plumbline::rig::testing
