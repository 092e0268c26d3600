#include "format/cases.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "check/judge/compare.hpp"
#include "check/model/errors.hpp"
#include "format/files.hpp"

namespace plumbline::format {
namespace {

using namespace check;

/// The key that is `name` in another style, as sMax is s_max, if `name` itself is missing.
const std::string* restyled(const Json& object, std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string plain = lower_case(text);
    std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return plain;
  };
  if (std::find(object.keys.begin(), object.keys.end(), name) != object.keys.end()) {
    return nullptr;
  }

  const auto found =
      std::find_if(object.keys.begin(), object.keys.end(),
                   [&](const std::string& key) { return letters(key) == letters(name); });
  return found == object.keys.end() ? nullptr : &*found;
}

const Json& required(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr) {
    const std::string* meant = restyled(object, key);
    throw InputError(std::string(key) + ": missing; " +
                     (meant != nullptr ? "is " + quote(*meant) + " meant to be " + quote(key) + "?"
                                       : R"(a case needs "op", "type" and "in")"));
  }
  return *value;
}

/// Looks a name up, and blames `key` if that fails.
template <class Find>
decltype(auto) named(const Json& object, std::string_view key, const Find& find) {
  const Json& value = required(object, key);
  try {
    if (value.kind != Json::Kind::string) {
      throw InputError("expected a name, found " + value.description());
    }
    return find(value.text);
  } catch (const InputError& error) {
    throw InputError(std::string(key) + ": " + error.what());
  }
}

bool is_output(const Operation& op, std::string_view key) {
  return std::any_of(op.outputs.begin(), op.outputs.end(),
                     [&](const Field& field) { return field.name == key; });
}

/// A key that seems to hold the expected answer, in a case that has no `out`.
const std::string* answer_key(const Json& object, const Operation& op) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"answer", "expect", "expected", "output", "outputs", "result", "want"});
  const auto names_output = [&](const std::string& key) { return is_output(op, key); };

  for (std::size_t i = 0; i < object.keys.size() && object.find("out") == nullptr; ++i) {
    const std::string& key = object.keys[i];
    const std::vector<std::string>& inner = object.items[i].keys;
    if (std::count(usual.begin(), usual.end(), lower_case(key)) != 0 || names_output(key) ||
        (key != "in" && !inner.empty() && std::all_of(inner.begin(), inner.end(), names_output))) {
      return &key;
    }
  }
  return nullptr;
}

}  // namespace

Reply unusable_reply(std::string_view what_came) {
  constexpr std::size_t longest = 200;
  return {Reply::Status::declined, {}, std::string(what_came.substr(0, longest)), true};
}

Reply read_answer(const Json& out, const Target& target) {
  const Operation& op = *target.op;
  Reply reply{Reply::Status::answered, read_output(out, op, target.type), {}};
  const auto stray = std::find_if(out.keys.begin(), out.keys.end(),
                                  [&](const std::string& key) { return !is_output(op, key); });
  if (stray == out.keys.end()) {
    return reply;
  }

  // Where a kind promises numbers and none came, they must be under the stray key.
  const bool only_kind =
      op.has_kind() && reply.out.slots[0].present && reply.out.numbers.size() == 1;
  reply.message = quote(*stray);
  return reply.out.numbers.empty() || (only_kind && !says_no_numbers(op, reply.out))
             ? unusable_reply(out.dump())
             : reply;
}

StoredCase read_case(const Json& object, const Catalog& catalog) {
  const Operation& op = named(object, "op", [&](const std::string& name) -> const Operation& {
    return catalog.find(name);
  });
  const Type type = named(object, "type", [&](const std::string& name) {
    const auto found = static_cast<Type>(look_up(name, type_names(), "type"));
    if (!op.has_type(found)) {
      throw InputError(std::string(op.name) + " has no " + std::string(name_of(found)) +
                       " version; use f32 or f64");
    }
    return found;
  });

  StoredCase stored{{{&op, type, {}}, read_input(required(object, "in"), op, type)}, {}, {}, {}};
  if (object.find("function") != nullptr) {
    stored.content.target.function = named(object, "function", std::identity());
  }
  if (const Json* id = object.find("id")) {
    stored.id = *id;
  }
  if (const Json* out = object.find("out")) {
    stored.expected = read_output(*out, op, type);
    stored.out = *out;
  }
  return stored;
}

CaseReader::CaseReader(const std::string& path, const Catalog& catalog, Warn warn)
    : file_(path == "-" ? std::ifstream() : open_file(path)),
      stream_(path == "-" ? std::cin : file_),
      name_(path == "-" ? "standard input" : path),
      catalog_(catalog),
      warn_(std::move(warn)) {}

CaseReader::CaseReader(std::istream& input, std::string name, const Catalog& catalog)
    : stream_(input), name_(std::move(name)), catalog_(catalog) {}

std::string CaseReader::place() const { return name_ + ":" + std::to_string(stream_.line()); }

/// Other keys are the user's own, so none is refused. But ignoring one that was meant as a field
/// changes the case, or leaves an expected answer unchecked.
void CaseReader::warn_of_restyled(const Json& object, const Operation& op) {
  const auto warn_of = [&](const std::string* key, const std::string& path, std::string_view name) {
    if (key != nullptr && warned_of_.insert(path + std::string(name)).second) {
      warn_(place() + ": " + path + quote(*key) + " is ignored; is it meant to be " + quote(name) +
            "?");
    }
  };
  const auto look_for = [&](const Json& parent, const std::string& path, std::string_view name) {
    warn_of(restyled(parent, name), path, name);
  };

  for (const Field& field : op.inputs) {
    look_for(required(object, "in"), "in: ", field.name);
  }
  look_for(object, "", "out");
  warn_of(answer_key(object, op), "", "out");
  if (const Json* out = object.find("out")) {
    for (const Field& field : op.outputs) {
      look_for(*out, "out: ", field.name);
    }
  }
}

std::optional<StoredCase> CaseReader::next() {
  try {
    const std::optional<Json> object = stream_.next();
    if (!object) {
      return std::nullopt;
    }

    StoredCase stored = read_case(*object, catalog_);
    if (warn_) {
      warn_of_restyled(*object, *stored.content.target.op);
    }
    const Json* note = object->find("note");
    stored.origin = place() + (note != nullptr ? " " + note->description() : "");
    return stored;
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  }
}

Json write_case(const Target& target, const Record& in, Digits digits, Json object) {
  object.add("op", Json::of(target.op->name));
  if (!target.function.empty()) {
    object.add("function", Json::of(target.function));
  }
  object.add("type", Json::of(name_of(target.type)));
  object.add("in", write_record(in, target.op->inputs, target.type, digits));
  return object;
}

Json write_reply(const Target& target, const Reply& reply, Json object) {
  if (reply.status == Reply::Status::answered) {
    object.add("out", write_record(reply.out, target.op->outputs, target.type));
  } else {
    constexpr std::array<std::string_view, 4> keys{"out", "skip", "crash", "hang"};
    object.add(keys[static_cast<std::size_t>(reply.status)], Json::of(reply.message));
  }
  return object;
}

}  // namespace plumbline::format
