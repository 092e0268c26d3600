#include "format/cases.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "check/judge/compare.hpp"
#include "check/model/errors.hpp"
#include "format/files.hpp"
#include "format/members.hpp"

namespace plumbline::format {
namespace {

using namespace check;

/// In the order of Reply::Status.
constexpr std::array<std::string_view, 4> reply_keys{"out", "skip", "crash", "hang"};

constexpr std::size_t longest_reason = 600;

/// A case has about six neighbours for each function. More pile up only if cases were filtered out.
constexpr std::size_t most_waiting_neighbours = 1024;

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

/// `numbers` were read from `out`.
Reply answer_with(Record numbers, const Json& out, const Operation& op) {
  Reply reply{Reply::Status::answered, std::move(numbers), {}};
  const auto stray = std::find_if(out.keys.begin(), out.keys.end(),
                                  [&](const std::string& key) { return !is_output(op, key); });
  if (stray == out.keys.end()) {
    return reply;
  }

  // Where a kind promises numbers and none came, they must be under the stray key.
  const bool only_kind =
      op.has_kind() && reply.out.slots[0].present && reply.out.numbers.size() == 1;
  reply.message = quote(*stray);
  const bool nothing = !has_any_field(reply.out);
  return nothing || (only_kind && !says_no_numbers(op, reply.out)) ? unusable_reply(out.dump())
                                                                   : reply;
}

/// The reply of a recorded call that has no `out`.
Reply reply_without_out(const Json& object) {
  const auto text_of = [&](std::string_view key) -> const std::string* {
    const Json* why = object.find(key);
    return why != nullptr && why->kind == Json::Kind::string ? &why->text : nullptr;
  };
  for (std::size_t status = 1; status < reply_keys.size(); ++status) {
    if (const std::string* why = text_of(reply_keys[status])) {
      return {static_cast<Reply::Status>(status), {}, why->substr(0, longest_reason)};
    }
  }
  const std::string* what_came = text_of("unusable");
  return unusable_reply(what_came != nullptr ? *what_came : "no out");
}

StoredCase read_question(const Json& object, const Catalog& catalog) {
  const Operation& op = named(object, "op", [&](const std::string& name) -> const Operation& {
    return catalog.find(name);
  });
  const Type type = named(object, "type", [&](const std::string& name) {
    const auto found = static_cast<Type>(look_up(name, type_names(), "type"));
    if (!op.has_type(found)) {
      throw InputError(std::string(op.name) + " has no " + std::string(name_of(found)) +
                       " version; use " +
                       (op.types.size() == 1 ? std::string(name_of(op.types[0])) : "f32 or f64"));
    }
    return found;
  });

  StoredCase stored{{{&op, type, {}}, read_input(required(object, "in"), op, type)}, {}, {}, {}};
  if (object.find("function") != nullptr) {
    stored.content.target.function = named(object, "function", std::identity());
  }
  stored.content.target.conventions = read_conventions(object, op);
  if (const Json* id = object.find("id")) {
    stored.id = *id;
  }
  return stored;
}

void read_ending(const Json& object, StoredCase& stored) {
  const Target& target = stored.content.target;
  if (const Json* out = object.find("out")) {
    stored.expected = read_output(*out, *target.op, target.type);
    stored.ending = answer_with(*stored.expected, *out, *target.op);
    stored.ending.out = {};
  } else {
    stored.ending = reply_without_out(object);
  }
}

/// A subject wrote the line, so an `out` that cannot be read is its fault, as in a live audit.
StoredCase read_answered_case(const Json& object, const Catalog& catalog) {
  StoredCase stored = read_question(object, catalog);
  try {
    read_ending(object, stored);
  } catch (const InputError& error) {
    stored.ending = {
        Reply::Status::crashed, {}, std::string("broke the protocol: ") + error.what()};
  }
  return stored;
}

}  // namespace

Reply unusable_reply(std::string_view what_came) {
  constexpr std::size_t longest = 200;
  return {Reply::Status::declined, {}, std::string(what_came.substr(0, longest)), true};
}

Reply read_answer(const Json& out, const Target& target) {
  return answer_with(read_output(out, *target.op, target.type), out, *target.op);
}

Reply StoredCase::recorded_reply() const {
  Reply reply = ending;
  if (expected && reply.status == Reply::Status::answered) {
    reply.out = *expected;
  }
  return reply;
}

void add_conventions(Json& object, const Target& target) {
  if (target.conventions != 0) {
    object.add("conventions", array_of(convention_names(*target.op, target.conventions), Json::of));
  }
}

Conventions read_conventions(const Json& object, const Operation& op) {
  Conventions followed = 0;
  if (!op.conventions.empty()) {
    for (const std::string& name : texts_at(object, "conventions")) {
      followed = with_convention(op, followed, name);
    }
  }
  return followed;
}

StoredCase read_case(const Json& object, const Catalog& catalog) {
  StoredCase stored = read_question(object, catalog);
  read_ending(object, stored);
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

bool CaseReader::take_frame_line(const Json& object) {
  if (object.find("op") != nullptr) {
    return false;
  }
  if (frame_.open && object.find("end") != nullptr) {
    frame_.unbound += count_at(object, "unbound");
    frame_.open = false;
    return true;
  }
  if (object.find("plumbline") == nullptr) {
    return false;
  }

  // Files of answers may be joined, if one report can describe them all.
  if (!frame_.greeting.empty() && frame_.greeting != object.dump()) {
    throw InputError("the answers of another program or build start here; audit each by itself");
  }
  frame_.greeting = object.dump();
  frame_.cut_short = frame_.cut_short || frame_.open;
  frame_.open = true;
  return true;
}

StoredCase CaseReader::read_line(const Json& object) const {
  return frame_.open ? read_answered_case(object, catalog_) : read_case(object, catalog_);
}

bool CaseReader::take_neighbour(const Json& object) {
  if (!is_set(object, neighbour_key)) {
    return false;
  }
  if (neighbours_.size() == most_waiting_neighbours) {
    neighbours_.pop_front();
  }
  const StoredCase stored = read_line(object);
  neighbours_.push_back({stored.content, stored.recorded_reply()});
  return true;
}

std::vector<Neighbour> CaseReader::neighbours_of(const Target& target) {
  const auto is_own = [&](const Neighbour& n) { return n.asked.target == target; };
  std::vector<Neighbour> own;
  std::copy_if(neighbours_.begin(), neighbours_.end(), std::back_inserter(own), is_own);
  std::erase_if(neighbours_, is_own);
  return own;
}

const Json* CaseReader::opening_greeting() {
  try {
    read_ahead_ = stream_.next();
  } catch (const InputError& error) {
    throw InputError(place() + ": " + error.what());
  }
  const bool greets = read_ahead_ && read_ahead_->find("op") == nullptr &&
                      read_ahead_->find("plumbline") != nullptr;
  return greets ? &*read_ahead_ : nullptr;
}

std::optional<StoredCase> CaseReader::next() {
  try {
    std::optional<Json> object = read_ahead_ ? std::exchange(read_ahead_, {}) : stream_.next();
    while (object && (take_frame_line(*object) || take_neighbour(*object))) {
      object = stream_.next();
    }
    if (!object) {
      frame_.cut_short = frame_.cut_short || frame_.open;
      return std::nullopt;
    }

    StoredCase stored = read_line(*object);
    stored.neighbours = neighbours_of(stored.content.target);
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
  add_conventions(object, target);
  object.add("in", write_record(in, target.op->inputs, target.type, digits));
  return object;
}

Json write_reply(const Target& target, const Reply& reply, Json object) {
  if (reply.status == Reply::Status::answered) {
    object.add("out", write_record(reply.out, target.op->outputs, target.type));
  } else {
    object.add(reply_keys[static_cast<std::size_t>(reply.status)], Json::of(reply.message));
  }
  return object;
}

}  // namespace plumbline::format
