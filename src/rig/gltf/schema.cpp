#include "rig/gltf/schema.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <optional>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/syntax.hpp"

namespace plumbline::rig {
namespace {

using check::InputError;
using Tree = nlohmann::json;

/// Copying and writing JSON recurse.
constexpr int deepest_nesting = 128;

enum class Shape : std::uint8_t { object, array, index, number, text, flag };

struct Rule {
  /// Keys joined by slashes. `*` is every element or member.
  std::string_view path;
  Shape shape;
  bool required = false;

  /// The shape of each element or member, if it is checked.
  std::optional<Shape> each{};
};

/// A container comes before what is in it.
constexpr auto rules = std::to_array<Rule>({
    {"asset", Shape::object, true},
    {"asset/version", Shape::text, true},
    {"extensionsRequired", Shape::array, false, Shape::text},
    {"buffers", Shape::array, false, Shape::object},
    {"buffers/*/byteLength", Shape::index, true},
    {"buffers/*/uri", Shape::text},
    {"bufferViews", Shape::array, false, Shape::object},
    {"bufferViews/*/buffer", Shape::index, true},
    {"bufferViews/*/byteLength", Shape::index, true},
    {"bufferViews/*/byteOffset", Shape::index},
    {"bufferViews/*/byteStride", Shape::index},
    {"accessors", Shape::array, false, Shape::object},
    {"accessors/*/bufferView", Shape::index},
    {"accessors/*/byteOffset", Shape::index},
    {"accessors/*/componentType", Shape::index, true},
    {"accessors/*/count", Shape::index, true},
    {"accessors/*/normalized", Shape::flag},
    {"accessors/*/type", Shape::text, true},
    {"accessors/*/sparse", Shape::object},
    {"accessors/*/sparse/count", Shape::index, true},
    {"accessors/*/sparse/indices", Shape::object, true},
    {"accessors/*/sparse/indices/bufferView", Shape::index, true},
    {"accessors/*/sparse/indices/byteOffset", Shape::index},
    {"accessors/*/sparse/indices/componentType", Shape::index, true},
    {"accessors/*/sparse/values", Shape::object, true},
    {"accessors/*/sparse/values/bufferView", Shape::index, true},
    {"accessors/*/sparse/values/byteOffset", Shape::index},
    {"meshes", Shape::array, false, Shape::object},
    {"meshes/*/weights", Shape::array, false, Shape::number},
    {"meshes/*/primitives", Shape::array, true, Shape::object},
    {"meshes/*/primitives/*/indices", Shape::index},
    {"meshes/*/primitives/*/attributes", Shape::object, true, Shape::index},
    {"meshes/*/primitives/*/targets", Shape::array, false, Shape::object},
    {"meshes/*/primitives/*/targets/*/*", Shape::index},
    {"nodes", Shape::array, false, Shape::object},
    {"nodes/*/mesh", Shape::index},
    {"nodes/*/skin", Shape::index},
    {"nodes/*/children", Shape::array, false, Shape::index},
    {"nodes/*/matrix", Shape::array, false, Shape::number},
    {"nodes/*/translation", Shape::array, false, Shape::number},
    {"nodes/*/rotation", Shape::array, false, Shape::number},
    {"nodes/*/scale", Shape::array, false, Shape::number},
    {"nodes/*/weights", Shape::array, false, Shape::number},
    {"skins", Shape::array, false, Shape::object},
    {"skins/*/inverseBindMatrices", Shape::index},
    {"skins/*/skeleton", Shape::index},
    {"skins/*/joints", Shape::array, true, Shape::index},
    {"animations", Shape::array, false, Shape::object},
    {"animations/*/channels", Shape::array, true, Shape::object},
    {"animations/*/channels/*/sampler", Shape::index, true},
    {"animations/*/channels/*/target", Shape::object, true},
    {"animations/*/channels/*/target/node", Shape::index},
    {"animations/*/channels/*/target/path", Shape::text, true},
    {"animations/*/channels/*/target/extensions/KHR_animation_pointer", Shape::object},
    {"animations/*/channels/*/target/extensions/KHR_animation_pointer/pointer", Shape::text, true},
    {"animations/*/samplers", Shape::array, true, Shape::object},
    {"animations/*/samplers/*/input", Shape::index, true},
    {"animations/*/samplers/*/output", Shape::index, true},
    {"animations/*/samplers/*/interpolation", Shape::text},
});

void require_shape(const Tree& value, Shape shape, const std::string& place) {
  const std::array<std::pair<bool, const char*>, 6> shapes{{
      {value.is_object(), "an object"},
      {value.is_array(), "an array"},
      {is_index(value), "a whole number from 0 to 2147483647"},
      {value.is_number(), "a number"},
      {value.is_string(), "a string"},
      {value.is_boolean(), "true or false"},
  }};
  const auto [fits, expected] = shapes[static_cast<std::size_t>(shape)];
  if (!fits) {
    throw InputError(place + " must be " + expected);
  }
}

/// `path` is what is left of the rule's.
void enforce(const Rule& rule, const Tree& value, std::string_view path, const std::string& place) {
  if (path.empty()) {
    return require_shape(value, rule.shape, place);
  }

  const std::string key(path.substr(0, path.find('/')));
  const std::string_view rest = path.substr(std::min(key.size() + 1, path.size()));
  if (key == "*") {
    for (const auto& item : value.items()) {
      enforce(rule, item.value(), rest, place + "/" + item.key());
    }
  } else if (value.contains(key)) {
    enforce(rule, value[key], rest, place + "/" + key);
  } else if (rule.required && rest.empty()) {
    throw InputError(place + "/" + key + " is missing");
  }
}

/// Whether an extension either leaves vertices and joints alone, or is read here.
bool is_supported(std::string_view extension) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {"KHR_mesh_quantization", "KHR_animation_pointer", "KHR_node_visibility", "KHR_materials_",
       "KHR_texture_", "EXT_texture_", "KHR_lights_", "EXT_lights_", "KHR_technique", "KHR_xmp",
       "MSFT_texture_"});
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

void check_features(const Tree& root) {
  const auto version = root["asset"]["version"].get<std::string>();
  if (!version.starts_with("2.")) {
    throw InputError("glTF version " + check::quote(version) + " is not supported; only 2 is");
  }
  for (const Tree& extension : root.value("extensionsRequired", Tree::array())) {
    if (!is_supported(extension.get<std::string>())) {
      throw InputError("the required extension " + check::quote(extension.get<std::string>()) +
                       " is not supported; export the model without it");
    }
  }
}

std::string complaint_about(std::string_view text, const Tree::parse_error& error) {
  const std::string_view read = text.substr(0, error.byte);
  if (read.find('{') == std::string_view::npos) {
    return "expected a glTF model, as a GLB file or as JSON that starts with {; found " +
           (text.empty() ? "an empty file" : format::quoted_start(text));
  }
  return "line " + std::to_string(1 + std::count(read.begin(), read.end() - 1, '\n')) +
         ": not valid JSON: " +
         format::syntax_complaint(error.what(), read, text.substr(read.size()));
}

Tree parse(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    in_string = in_string != (c == '"');
    i += in_string && c == '\\' ? 1 : 0;
    depth += !in_string && (c == '[' || c == '{') ? 1 : 0;
    depth -= !in_string && (c == ']' || c == '}') ? 1 : 0;
    if (depth > deepest_nesting) {
      throw InputError("the JSON is nested more than " + std::to_string(deepest_nesting) + " deep");
    }
  }

  try {
    return Tree::parse(text);
  } catch (const Tree::parse_error& error) {
    throw InputError(complaint_about(text, error));
  } catch (const Tree::out_of_range&) {
    throw InputError("the JSON has a number that is too large for a double");
  }
}

}  // namespace

bool is_index(const nlohmann::json& value) {
  const double number = value.is_number() ? value.get<double>() : -1;
  return number >= 0 && number <= INT_MAX && number == std::floor(number);
}

nlohmann::json checked_json(std::string_view text) {
  Tree root = parse(text);
  require_shape(root, Shape::object, "the JSON");

  // The version and the extensions come first, since they explain why the rest looks wrong.
  for (const Rule& rule : rules) {
    if (rule.path == "buffers") {
      check_features(root);
    }
    enforce(rule, root, rule.path, "");
    if (rule.each) {
      enforce({rule.path, *rule.each}, root, std::string(rule.path) + "/*", "");
    }
  }
  return root;
}

}  // namespace plumbline::rig
