// Checks of a glTF file's indices, lengths and names. Each throws InputError, with the part of the
// file that is at fault.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"

namespace plumbline::rig {

/// `user` refers to one of `count` things that are each called `noun`.
inline void require_index(int index, std::size_t count, std::string_view noun,
                          const std::string& user) {
  if (index < 0 || static_cast<std::size_t>(index) >= count) {
    throw check::InputError(
        fmt::format("{} refers to {} {}, but there are only {}", user, noun, index, count));
  }
}

inline void require_count(std::size_t found, std::size_t needed, const std::string& what) {
  if (found != needed) {
    throw check::InputError(fmt::format("{} has {} numbers instead of {}", what, found, needed));
  }
}

/// `names` is in the order of the enumeration.
template <class Enum, std::size_t N>
Enum enum_named(const std::string& text, const std::array<std::string_view, N>& names,
                const std::string& what) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) {
    throw check::InputError(what + " is " + check::quote(text) + ", not one of " +
                            check::join(names, ", "));
  }
  return static_cast<Enum>(found - names.begin());
}

}  // namespace plumbline::rig
