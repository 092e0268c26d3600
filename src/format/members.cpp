#include "format/members.hpp"

#include <algorithm>
#include <charconv>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/numbers.hpp"

namespace plumbline::format {
namespace {

[[noreturn]] void refuse(std::string_view key, std::string_view expected, const Json& found) {
  throw check::InputError(std::string(key) + ": expected " + std::string(expected) + ", found " +
                          found.description());
}

const Json& of_kind(const Json& value, std::string_view key, Json::Kind kind,
                    std::string_view expected) {
  if (value.kind != kind) {
    refuse(key, expected, value);
  }
  return value;
}

}  // namespace

const Json& member(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr) {
    throw check::InputError(std::string(key) + ": missing");
  }
  return *value;
}

const Json& object_at(const Json& object, std::string_view key) {
  return of_kind(member(object, key), key, Json::Kind::object, "an object");
}

const std::string& text_at(const Json& object, std::string_view key) {
  return of_kind(member(object, key), key, Json::Kind::string, "text").text;
}

std::uint64_t count_at(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  const char* end = value.text.data() + value.text.size();
  std::uint64_t count = 0;
  if (const auto read = std::from_chars(value.text.data(), end, count);
      read.ec != std::errc() || read.ptr != end) {
    refuse(key, "a count", value);
  }
  return count;
}

std::span<const Json> items_at(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  if (value == nullptr) {
    return {};
  }
  return of_kind(*value, key, Json::Kind::array, "an array").items;
}

std::vector<std::string> texts_at(const Json& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const Json& item : items_at(object, key)) {
    texts.push_back(of_kind(item, key, Json::Kind::string, "text").text);
  }
  return texts;
}

std::string optional_text(const Json& object, std::string_view key) {
  return object.find(key) == nullptr ? "" : text_at(object, key);
}

double optional_number(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value == nullptr
             ? 0
             : static_cast<double>(read_number(of_kind(*value, key, Json::Kind::number, "a number"),
                                               check::Type::f64));
}

bool is_set(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value != nullptr &&
         of_kind(*value, key, Json::Kind::boolean, "true or false").text == "true";
}

const std::string* restyled_key(const Json& object, std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string plain = check::lower_case(text);
    std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return plain;
  };
  if (std::find(object.keys.begin(), object.keys.end(), name) != object.keys.end()) {
    return nullptr;
  }

  const auto found = std::ranges::find_if(
      object.keys, [&](const std::string& key) { return letters(key) == letters(name); });
  return found == object.keys.end() ? nullptr : &*found;
}

Json& slot(Json& object, std::string_view key) {
  const auto place = std::find(object.keys.begin(), object.keys.end(), key);
  return place == object.keys.end()
             ? object.add(key, {}).items.back()
             : object.items[static_cast<std::size_t>(place - object.keys.begin())];
}

}  // namespace plumbline::format
