// The numbers of a serialized result, which must read back with the same bits.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>

#include "check/judge/result.hpp"
#include "format/members.hpp"

namespace plumbline::format {

/// In hexadecimal, since an error has more digits and more range than a double.
inline Json exactly(check::Number x) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%La", x);
  return Json::of(text.data());
}

inline check::Number exact_at(const Json& object, std::string_view key) {
  return std::strtold(text_at(object, key).c_str(), nullptr);
}

/// An enumerator as its number.
template <class Enum>
Json code(Enum value) {
  return Json::count(static_cast<std::uint64_t>(value));
}

template <class Enum>
Enum code_at(const Json& object, std::string_view key, Enum last) {
  const std::uint64_t value = count_at(object, key);
  if (value > static_cast<std::uint64_t>(last)) {
    throw check::InputError(std::string(key) + ": out of range");
  }
  return static_cast<Enum>(value);
}

inline Json write_error(const check::Error& error) {
  return Json::object().add("ulps", exactly(error.ulps)).add("absolute", exactly(error.absolute));
}

inline check::Error read_error(const Json& object) {
  return {exact_at(object, "ulps"), exact_at(object, "absolute")};
}

}  // namespace plumbline::format
