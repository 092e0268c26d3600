#include "format/cases.hpp"

#include <algorithm>
#include <utility>

#include "check/judge/compare.hpp"
#include "check/model/errors.hpp"
#include "format/members.hpp"

namespace plumbline::format {
namespace {

using namespace check;

/// In the order of Reply::Status.
constexpr std::array<std::string_view, 4> reply_keys{"out", "skip", "crash", "hang"};

constexpr std::size_t longest_reason = 600;

const Json& required(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr) {
    const std::string* meant = restyled_key(object, key);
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
  return with_error_prefix(key, [&]() -> decltype(auto) {
    if (value.kind != Json::Kind::string) {
      throw InputError("expected a name, found " + value.description());
    }
    return find(value.text);
  });
}

/// `numbers` were read from `out`.
Reply answer_with(Record numbers, const Json& out, const Operation& op) {
  Reply reply{Reply::Status::answered, std::move(numbers), {}};
  const auto stray =
      std::ranges::find_if(out.keys, [&](const std::string& key) { return !has_output(op, key); });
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

StoredCase read_without_reply(const Json& object, const Catalog& catalog) {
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

void read_reply_into(const Json& object, StoredCase& stored) {
  const Target& target = stored.content.target;
  if (const Json* out = object.find("out")) {
    stored.expected = read_output(*out, *target.op, target.type);
    stored.ending = answer_with(*stored.expected, *out, *target.op);
    stored.ending.out = {};
  } else {
    stored.ending = reply_without_out(object);
  }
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
  StoredCase stored = read_without_reply(object, catalog);
  read_reply_into(object, stored);
  return stored;
}

StoredCase read_answered_case(const Json& object, const Catalog& catalog) {
  StoredCase stored = read_without_reply(object, catalog);
  try {
    read_reply_into(object, stored);
  } catch (const InputError& error) {
    stored.ending = {
        Reply::Status::crashed, {}, std::string("broke the protocol: ") + error.what()};
  }
  return stored;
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
