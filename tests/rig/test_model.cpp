#include "tests/rig/test_model.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace plumbline::rig::testing {
namespace {

template <class T, class From>
std::string bytes_of(From value) {
  const auto stored = static_cast<T>(value);
  return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

std::string bytes_of(double value, Component component) {
  if (component == f32) {
    return bytes_of<float>(value);
  }
  const std::size_t size = component <= u8 ? 1 : 2;
  return bytes_of<std::int64_t>(value).substr(0, component == u32 ? 4 : size);
}

}  // namespace

TestModel::TestModel()
    : json(Json::parse(R"({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "Shoulder", "children": [1]},
                  {"name": "Elbow", "translation": [1, 0, 0]},
                  {"mesh": 0, "skin": 0}],
        "skins": [{"joints": [0, 1]}],
        "meshes": [{"name": "Arm", "primitives": [{}]}]})")) {
  attribute("POSITION", "VEC3", {0, 1, 0, 1, 1, 0, 2, 1, 0});
  attribute("JOINTS_0", "VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}, u8);
  attribute("WEIGHTS_0", "VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
  set_elbow_inverse_bind({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
}

int TestModel::view(const Values& values, Component component) {
  const std::size_t start = buffer.size();
  for (const double value : values) {
    buffer += bytes_of(value, component);
  }
  json["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer.size() - start}});
  buffer.resize((buffer.size() + 3) / 4 * 4);
  json["buffers"][0]["byteLength"] = buffer.size();
  return static_cast<int>(json["bufferViews"].size()) - 1;
}

int TestModel::accessor(const char* type, const Values& values, Component component) {
  const std::map<std::string, int> widths{{"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const int index = view(values, component);
  json["accessors"].push_back({{"bufferView", index},
                               {"type", type},
                               {"componentType", static_cast<int>(component)},
                               {"count", values.size() / widths.at(type)}});
  return static_cast<int>(json["accessors"].size()) - 1;
}

Json& TestModel::attribute(const char* name, const char* type, const Values& values,
                           Component component) {
  const int index = accessor(type, values, component);
  primitive()["attributes"][name] = index;
  return json["accessors"][index];
}

void TestModel::set_elbow_inverse_bind(const Values& columns) {
  Values both{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  both.insert(both.end(), columns.begin(), columns.end());
  json["skins"][0]["inverseBindMatrices"] = accessor("MAT4", both);
}

void TestModel::animate(int node, const std::string& path, const Values& times,
                        const Values& values, const char* interpolation) {
  const char* type = path == "rotation" ? "VEC4" : "VEC3";
  const int input = accessor("SCALAR", times);
  const int output = accessor(path == "weights" ? "SCALAR" : type, values);

  Json& animation = json["animations"][0];
  animation["name"] = "Wave";
  animation["channels"].push_back(
      {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
  animation["samplers"].push_back(
      {{"input", input}, {"output", output}, {"interpolation", interpolation}});
}

void TestModel::point_at(const std::string& pointer) {
  Json& target = json["animations"][0]["channels"].back()["target"];
  target = {{"path", "pointer"}};
  target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
}

void TestModel::set_shoulder_weights(const Values& weights) {
  Values positions, fours;
  for (const double weight : weights) {
    positions.insert(positions.end(), {1, 1, 0});
    fours.insert(fours.end(), {weight, 0, 0, 0});
  }
  attribute("POSITION", "VEC3", positions);
  attribute("JOINTS_0", "VEC4", Values(fours.size()), u8);
  attribute("WEIGHTS_0", "VEC4", fours);
}

std::string TestModel::glb() const {
  std::string text = json.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::string chunks = bytes_of<std::uint32_t>(text.size()) + "JSON" + text +
                             bytes_of<std::uint32_t>(buffer.size()) + "BIN" + '\0' + buffer;
  return "glTF" + bytes_of<std::uint32_t>(2) + bytes_of<std::uint32_t>(chunks.size() + 12) + chunks;
}

std::string TestModel::gltf(const std::string& uri) const {
  Json copy = json;
  copy["buffers"][0]["uri"] = uri;
  return copy.dump();
}

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "plumbline-rig-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error("cannot make a temporary folder");
  }
  root_ = name;
}

std::string Folder::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(path(name)).rdbuf();
  return contents.str();
}

std::string Folder::write(const std::string& name, const std::string& contents) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

}  // namespace plumbline::rig::testing
