// The names of kinds, roles and types, and how a name that a user typed is looked up and quoted.
#pragma once

#include <cstdint>
#include <plumbline/ops/fields.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::check {

using Names = std::span<const std::string_view>;

/// Each list is in the order of its enumeration.
Names kind_names();
Names role_names();
Names type_names();

std::string_view name_of(Kind kind);
std::string_view name_of(ops::Role role);
std::string_view name_of(ops::Type type);

/// In any letter case.
bool is_same_name(std::string_view a, std::string_view b);

/// The place of `name` in `known`, in any letter case.
///
/// Throws InputError, which calls it an unknown `what` and offers the nearest right name.
std::size_t look_up(std::string_view name, Names known, std::string_view what);

/// The known name that is fewest edits from `name`.
std::string_view nearest_name(std::string_view name, Names known);

std::string lower_case(std::string_view text);

/// Such as "RaySphere3d" for "ray_sphere_3d".
std::string camel_case(std::string_view name);

/// Text from outside, in quotes and cut short, for a message.
std::string quote(std::string_view text);

std::string join(Names names, std::string_view separator);

/// FNV-1a. Finding ids and stored fuzz inputs depend on it, so it must never change.
constexpr std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  }
  return hash;
}

}  // namespace plumbline::check
