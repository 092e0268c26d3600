// The members of a JSON object, by name. Each function throws InputError, with the key and the
// cause, if the member is missing or of another kind.
#pragma once

#include <span>

#include "check/model/errors.hpp"
#include "format/json.hpp"

namespace plumbline::format {

const Json& member(const Json& object, std::string_view key);
const Json& object_at(const Json& object, std::string_view key);
const std::string& text_at(const Json& object, std::string_view key);
std::uint64_t count_at(const Json& object, std::string_view key);

/// These give nothing, zero or false for a member that is missing.
std::span<const Json> items_at(const Json& object, std::string_view key);
std::vector<std::string> texts_at(const Json& object, std::string_view key);
std::string optional_text(const Json& object, std::string_view key);
double optional_number(const Json& object, std::string_view key);
bool is_set(const Json& object, std::string_view key);

/// The member, which is added as null if it is missing.
Json& slot(Json& object, std::string_view key);

/// The object's key that is `name` in another style, as sMax is s_max. Null if there is none, or if
/// the object has `name` itself.
const std::string* restyled_key(const Json& object, std::string_view name);

/// Returns `read()`. If that throws InputError, `place` and a colon are put before the message.
template <class Read>
decltype(auto) with_error_prefix(std::string_view place, const Read& read) {
  try {
    return read();
  } catch (const check::InputError& error) {
    throw check::InputError(std::string(place) + ": " + error.what());
  }
}

template <class Items, class Convert>
Json array_of(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.items.push_back(convert(item));
  }
  return array;
}

}  // namespace plumbline::format
