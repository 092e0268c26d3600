#include "subjects/process/protocol.hpp"

#include <algorithm>
#include <plumbline/sdk/frames.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/polygon.hpp"
#include "format/cases.hpp"
#include "format/members.hpp"
#include "subjects/process/definitions.hpp"
#include "subjects/process/records.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using format::Json;

constexpr std::size_t longest_name = 100;
constexpr std::size_t longest_label = 200;
constexpr std::size_t longest_message = 600;

[[noreturn]] void refuse_line(std::string_view line) {
  // An exception's message ends at the first NUL.
  std::string text(line.substr(0, longest_message));
  std::replace(text.begin(), text.end(), '\0', '?');
  throw InputError(quote(text) + " is not one JSON object; print to standard error instead");
}

Json object_in(std::string_view line) {
  std::istringstream text{std::string(line)};
  try {
    format::JsonStream stream(text);
    std::optional<Json> object = stream.next();
    if (object && !stream.next()) {
      return std::move(*object);
    }
  } catch (const InputError&) {
    // The line itself says more than the parser's complaint about it.
  }
  refuse_line(line);
}

const Json& member(const Json& object, std::string_view key, Json::Kind kind, const char* what) {
  const Json* value = object.find(key);
  if (value == nullptr || value->kind != kind) {
    throw InputError(std::string(key) + ": expected " + what + ", found " +
                     (value == nullptr ? "nothing" : value->description()));
  }
  return *value;
}

bool flag(const Json& object, std::string_view key) {
  return object.find(key) != nullptr &&
         member(object, key, Json::Kind::boolean, "true or false").text == "true";
}

std::string name(const Json& object, std::string_view key) {
  const std::string& text = member(object, key, Json::Kind::string, "a name").text;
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
void declare(std::vector<Target>& targets, const std::string& key, const Json& names) {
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

Reply without_answer(Reply::Status status, std::string_view message) {
  return {status, {}, std::string(message.substr(0, longest_message))};
}

}  // namespace

Json signature_of(const Operation& op) {
  Json integers = Json::array();
  Json optional = Json::array();
  for (const Field& field : op.inputs) {
    if (field.role == Role::integer) {
      integers.items.push_back(Json::of(field.name));
    }
    if (field.optional && field.role != Role::ring_sizes) {
      optional.items.push_back(Json::of(field.name));
    }
  }

  Json outputs = Json::array();
  for (const Field& field : op.outputs) {
    if (field.role != Role::ring_sizes) {
      outputs.items.push_back(Json::of(field.name));
    }
  }

  Json signature = Json::object();
  signature.add("integers", std::move(integers)).add("outputs", std::move(outputs));
  if (op.main_output) {
    const Field& main = op.outputs[op.main_output->field];
    const char* scalar = main.role == Role::sign   ? "sign"
                         : main.role == Role::flag ? "flag"
                                                   : "number";
    signature.add("main", Json::of(main.name))
        .add("form", Json::of(main.rank == 0 ? scalar : "array"));
  }
  if (op.main_output && op.main_output->kind) {
    signature.add("kind", Json::of(name_of(*op.main_output->kind)));
  }
  if (!optional.items.empty()) {
    signature.add("optional", std::move(optional));
  }

  // Where the kind is the whole answer, a bool stands for one of the first two.
  if (op.has_kind() && op.kinds_with_numbers.empty()) {
    signature.add("if_true", Json::of(name_of(op.kinds_without_numbers[0])))
        .add("if_false", Json::of(name_of(op.kinds_without_numbers[1])));
  }
  return signature;
}

namespace {

Reply read_line_reply(std::string_view line, const Target& target, std::uint64_t id) {
  const Json reply = object_in(line);
  const Json* echoed = reply.find("id");
  if (echoed == nullptr || echoed->text != std::to_string(id)) {
    throw InputError(quote(line) + " does not have the id of the case");
  }

  if (const Json* why = reply.find("skip")) {
    return without_answer(Reply::Status::declined, why->text);
  }
  if (const Json* why = reply.find("crash")) {
    return without_answer(Reply::Status::crashed, why->text);
  }
  if (const Json* what_came = reply.find("unusable")) {
    return format::unusable_reply(what_came->text);
  }
  return format::read_answer(member(reply, "out", Json::Kind::object, "an object"), target);
}

bool has_shape(const Field& field, const check::Slot& slot) {
  std::uint64_t count = 1;
  for (std::size_t level = 0; level < field.rank && count != 0; ++level) {
    if (slot.sizes[level] < field.sizes[level].min || slot.sizes[level] > field.sizes[level].max) {
      return false;
    }
    count *= slot.sizes[level];
  }
  return count == slot.count;
}

}  // namespace

void check_output(const Record& out, const Operation& op) {
  if (!has_whole_rings(op.outputs, out)) {
    throw InputError("out has rings whose sizes do not add up");
  }
  for (std::size_t i = 0; i < op.outputs.size(); ++i) {
    const Field& field = op.outputs[i];
    if (out.slots[i].present && !has_shape(field, out.slots[i])) {
      throw InputError("out." + std::string(field.name) + " has the wrong shape");
    }
    if (out.slots[i].present && field.role == Role::kind) {
      const Number kind = numbers_of(out, i).front();
      if (!(kind >= 0 && kind < static_cast<Number>(kind_names().size()))) {
        throw InputError("out.kind is not a kind");
      }
    }
  }
}

namespace {

std::optional<Reply> take_frame(std::string_view& bytes, const Target& target, Framing framing) {
  std::string_view rest = bytes;
  sdk::Header header{};
  if (!sdk::take(rest, header)) {
    return std::nullopt;
  }
  if (header.tag > sdk::threw || header.size > format::max_value_bytes) {
    throw InputError("the frame is damaged");
  }
  if (rest.size() < header.size) {
    return std::nullopt;
  }

  const std::string_view payload = rest.substr(0, header.size);
  bytes = rest.substr(header.size);
  if (header.tag != sdk::answered) {
    return without_answer(
        header.tag == sdk::skipped ? Reply::Status::declined : Reply::Status::crashed, payload);
  }

  const RecordCodec codec{target.op->outputs, target.type, framing == Framing::long_double_frames};
  std::optional<Record> out = codec.read(payload);
  if (!out) {
    throw InputError("the frame is damaged");
  }
  check_output(*out, *target.op);
  return Reply{Reply::Status::answered, std::move(*out), {}};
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

/// Text that is only shown, so that no length is an error.
std::string label(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value == nullptr ? "" : value->text.substr(0, longest_label);
}

}  // namespace

Greeting read_greeting(std::string_view line, const Catalog& catalog) {
  const Json object = object_in(line);
  if (member(object, "plumbline", Json::Kind::number, "1").text != "1") {
    throw InputError("plumbline: this tool speaks version 1 only");
  }

  Greeting greeting;
  greeting.info.name = name(object, "name");
  greeting.info.terse = true;
  greeting.info.assumes_unit = flag(object, "assumes_unit");
  greeting.wants_signatures = flag(object, "wants_signatures");
  greeting.info.version = label(object, "version");

  greeting.catalog = catalog;
  for (const Json& definition : format::items_at(object, "defines")) {
    add_definition(greeting.catalog, definition);
  }

  const Json& ops = member(object, "ops", Json::Kind::object, "an object");
  for (std::size_t i = 0; i < ops.keys.size(); ++i) {
    add_targets(greeting.info.targets, ops.keys[i], ops.items[i], greeting.catalog);
  }

  if (object.find("conventions") != nullptr) {
    const Json& declared = member(object, "conventions", Json::Kind::object, "an object");
    for (std::size_t i = 0; i < declared.keys.size(); ++i) {
      declare(greeting.info.targets, declared.keys[i], declared.items[i]);
    }
  }

  if (const Json* build = object.find("build")) {
    greeting.info.build = {label(*build, "compiler"), flag(*build, "fast_math"),
                           flag(*build, "fused_multiply_add"), flag(*build, "flush_to_zero")};
  }
  if (const Json* framing = object.find("framing")) {
    greeting.framing = framing_called(framing->text);
  }
  return greeting;
}

std::string signatures_line(const Greeting& greeting) {
  if (!greeting.wants_signatures) {
    return {};
  }

  Json signatures = Json::object();
  for (const Target& target : greeting.info.targets) {
    if (signatures.find(target.op->name) == nullptr) {
      signatures.add(target.op->name, signature_of(*target.op));
    }
  }
  return Json::object().add("signatures", std::move(signatures)).dump() + '\n';
}

std::optional<std::string_view> take_line(std::string_view& bytes) {
  bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
  const std::size_t end = bytes.find('\n');
  if (end == std::string_view::npos) {
    if (bytes.size() > longest_message && bytes.front() != '{') {
      refuse_line(bytes);
    }
    if (bytes.size() > format::max_value_bytes) {
      throw InputError("a line is longer than " + std::to_string(format::max_value_bytes >> 20) +
                       " MiB");
    }
    return std::nullopt;
  }

  const std::string_view line = bytes.substr(0, end);
  bytes.remove_prefix(end + 1);
  return line;
}

Dialogue::Dialogue(const Greeting& greeting, const Target& target)
    : target_(target), framing_(greeting.framing) {
  const std::vector<Target>& targets = greeting.info.targets;
  place_ = static_cast<std::uint32_t>(std::find(targets.begin(), targets.end(), target) -
                                      targets.begin());
}

void Dialogue::put_case(std::string& bytes, std::uint64_t id, const Record& in) const {
  if (framing_ != Framing::lines) {
    const RecordCodec codec{target_.op->inputs, target_.type,
                            framing_ == Framing::long_double_frames};
    return sdk::put_frame(bytes, place_, codec.write(in));
  }
  bytes += format::write_case(target_, in, format::Digits::exact,
                              Json::object().add("id", Json::count(id)))
               .dump();
  bytes += '\n';
}

std::optional<Reply> Dialogue::take_reply(std::string_view& bytes, std::uint64_t id) const {
  if (framing_ != Framing::lines) {
    return take_frame(bytes, target_, framing_);
  }
  const std::optional<std::string_view> line = take_line(bytes);
  return line ? std::optional(read_line_reply(*line, target_, id)) : std::nullopt;
}

}  // namespace plumbline::subjects
