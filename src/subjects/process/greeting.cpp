// Reads a subject's greeting.

#include <algorithm>
#include <plumbline/sdk/frames.hpp>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "subjects/process/definitions.hpp"
#include "subjects/process/json_lines.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using format::Json;

constexpr std::size_t longest_name = 100;
constexpr std::size_t longest_label = 200;

bool flag_at(const Json& object, std::string_view key) {
  return object.find(key) != nullptr &&
         required_member(object, key, Json::Kind::boolean, "true or false").text == "true";
}

std::string name_at(const Json& object, std::string_view key) {
  const std::string& text = required_member(object, key, Json::Kind::string, "a name").text;
  if (text.empty() || text.size() > longest_name) {
    throw InputError(std::string(key) + ": expected 1 to " + std::to_string(longest_name) +
                     " characters, found " + quote(text));
  }
  return text;
}

const Operation& offered_operation(const Catalog& catalog, const std::string& name) {
  try {
    return catalog.find(name);
  } catch (const InputError& error) {
    throw InputError(error.what() +
                     std::string(" (One that a C++ file checks needs --exact-from.)"));
  }
}

/// `key` is one of the greeting's `ops`: an operation's name, and perhaps a slash and a function's.
void add_targets(std::vector<Target>& targets, const std::string& key, const Json& types,
                 const Catalog& catalog) {
  const std::size_t slash = key.find('/');
  const Operation& op = offered_operation(catalog, key.substr(0, slash));
  if (types.kind != Json::Kind::array) {
    throw InputError(quote(key) + ": expected a list of types, found " + types.description());
  }

  for (const Json& type : types.items) {
    const Target target{&op, static_cast<Type>(look_up(type.text, type_names(), "type")),
                        slash == std::string::npos ? "" : key.substr(slash + 1)};
    if (!op.has_type(target.type)) {
      throw InputError(std::string(op.name) + " has no " + type.text + " version");
    }
    if (std::find(targets.begin(), targets.end(), target) != targets.end()) {
      throw InputError(name_of(target) + " is listed twice; give each function a name");
    }
    targets.push_back(target);
  }
}

/// `key` is one of the greeting's `ops`, and `names` the conventions that it follows.
void add_conventions(std::vector<Target>& targets, const std::string& key, const Json& names) {
  if (names.kind != Json::Kind::array) {
    throw InputError(quote(key) + ": expected a list of conventions, found " + names.description());
  }

  const std::size_t slash = key.find('/');
  const std::string function = slash == std::string::npos ? "" : key.substr(slash + 1);
  bool bound = false;
  for (Target& target : targets) {
    if (is_same_name(key.substr(0, slash), target.op->name) && function == target.function) {
      bound = true;
      for (const Json& convention : names.items) {
        target.conventions = with_convention(*target.op, target.conventions, convention.text);
      }
    }
  }
  if (!bound) {
    throw InputError("conventions: " + quote(key) + " is not one of the ops");
  }
}

Framing framing_called(const std::string& name) {
  if (name == sdk::framing) {
    return Framing::frames;
  }
  if (name == "1/" + std::to_string(sizeof(Number))) {
    return Framing::long_double_frames;
  }
  throw InputError("it was built with another version of the SDK, or for another machine");
}

/// Text that is only shown to the user, and so is cut short where a name would be refused.
std::string label_at(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value == nullptr ? "" : value->text.substr(0, longest_label);
}

}  // namespace

Greeting read_greeting(std::string_view line, const Catalog& catalog) {
  const Json object = object_in(line);
  if (required_member(object, "plumbline", Json::Kind::number, "1").text != "1") {
    throw InputError("plumbline: this tool speaks version 1 only");
  }

  Greeting greeting;
  greeting.info.name = name_at(object, "name");
  greeting.info.is_external = true;
  greeting.info.assumes_unit = flag_at(object, "assumes_unit");
  greeting.wants_signatures = flag_at(object, "wants_signatures");
  greeting.info.version = label_at(object, "version");

  greeting.catalog = catalog;
  for (const Json& definition : format::items_at(object, "defines")) {
    add_definition(greeting.catalog, definition);
  }

  const Json& ops = required_member(object, "ops", Json::Kind::object, "an object");
  for (std::size_t i = 0; i < ops.keys.size(); ++i) {
    add_targets(greeting.info.targets, ops.keys[i], ops.items[i], greeting.catalog);
  }

  if (object.find("conventions") != nullptr) {
    const Json& declared = required_member(object, "conventions", Json::Kind::object, "an object");
    for (std::size_t i = 0; i < declared.keys.size(); ++i) {
      add_conventions(greeting.info.targets, declared.keys[i], declared.items[i]);
    }
  }

  if (const Json* build = object.find("build")) {
    greeting.info.build = {label_at(*build, "compiler"), flag_at(*build, "fast_math"),
                           flag_at(*build, "fused_multiply_add"), flag_at(*build, "flush_to_zero")};
  }
  if (const Json* framing = object.find("framing")) {
    greeting.framing = framing_called(framing->text);
  }
  return greeting;
}

}  // namespace plumbline::subjects
