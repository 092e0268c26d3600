// Private: what the functions of plumbline::roles return, and which types each role fits.
#pragma once

#include <plumbline/sdk/types/type_info.hpp>
#include <string>

namespace plumbline::sdk {

/// `unstated` is that of an output with no role.
enum class Meaning : std::uint8_t {
  point,
  offset,
  direction,
  unit,
  length,
  angle,
  number,
  integer,
  rotation,
  transform,
  plane,
  polygon,
  unstated,
};

/// The part of a role that the compiler checks.
struct StaticRole {
  Meaning meaning = Meaning::unstated;
  bool is_list = false;
};

/// The part of a role that is known only at run time.
struct RoleDetails {
  std::string name{};
  std::optional<std::array<double, 2>> range{};
  std::optional<ops::Sizes> lengths{};
};

template <Meaning M, bool IsList = false>
struct Role {
  static constexpr std::array<StaticRole, 1> static_roles{StaticRole{M, IsList}};
  std::array<RoleDetails, 1> details;
};

/// A role for each member of a struct.
template <class... Roles>
struct Members {
  static constexpr std::array<StaticRole, sizeof...(Roles)> static_roles{Roles::static_roles[0]...};
  std::array<RoleDetails, sizeof...(Roles)> details;
};

template <class X>
inline constexpr bool is_single_role = false;

template <Meaning M, bool IsList>
inline constexpr bool is_single_role<Role<M, IsList>> = true;

template <class X>
inline constexpr bool is_role = is_single_role<X>;

template <class... Roles>
inline constexpr bool is_role<Members<Roles...>> = true;

template <Meaning M>
Role<M> named(const char* name) {
  return {{RoleDetails{name}}};
}

template <Meaning M>
Role<M> ranged(const char* name, double min, double max) {
  return {{RoleDetails{name, std::array<double, 2>{min, max}}}};
}

/// Whether integers can have this role as the coordinates of a scene.
constexpr bool is_coordinate(Meaning meaning) {
  return meaning == Meaning::point || meaning == Meaning::offset || meaning == Meaning::direction ||
         meaning == Meaning::length || meaning == Meaning::polygon;
}

constexpr bool is_one_value(Meaning meaning, const TypeInfo& info) {
  if (meaning == Meaning::unstated) {
    return info.is_known() && info.contents != Contents::mixed;
  }
  if (meaning == Meaning::integer) {
    return info.count == 1 && !info.is_list() &&
           (info.contents == Contents::integers || info.contents == Contents::flags);
  }
  const bool on_a_grid = info.contents == Contents::integers && is_coordinate(meaning);
  if ((info.contents != Contents::reals && !on_a_grid) || info.is_list()) {
    return false;
  }

  switch (meaning) {
    case Meaning::length:
    case Meaning::angle:
    case Meaning::number:
      return info.count == 1;
    case Meaning::rotation:
      return info.count == 4 || info.count == 9;
    case Meaning::transform:
      return info.count == 9 || info.count == 16;
    case Meaning::plane:
      return info.count == 4;
    case Meaning::polygon:
      return info.count == 2;
    default:
      return info.vector_size == info.count && (info.count == 2 || info.count == 3);
  }
}

/// The numbers in one value, if the type is made of such values alone. Otherwise 0.
constexpr std::uint32_t width_in(Meaning meaning, const TypeInfo& info) {
  if (is_one_value(meaning, info)) {
    return info.count;
  }

  const bool alike = info.size > 0 && info.contents != Contents::mixed;
  const std::uint32_t width = alike ? width_in(meaning, info.member(0)) : 0;
  for (std::size_t i = 1; i < info.size && width != 0; ++i) {
    if (width_in(meaning, info.member(i)) != width) {
      return 0;
    }
  }
  return width;
}

constexpr bool fits(StaticRole role, const TypeInfo& info) {
  return role.is_list ? info.size > 0 && width_in(role.meaning, info) != 0
                      : is_one_value(role.meaning, info);
}

/// The types of the values that each become one field of a record. `size` goes on counting past
/// the most fields that a record can have.
struct FieldTypes {
  std::array<const TypeInfo*, ops::max_fields> types{};
  std::size_t size = 0;

  constexpr void add(const TypeInfo& info) {
    if (size < types.size()) {
      types[size] = &info;
    }
    ++size;
  }
  [[nodiscard]] constexpr bool overflows() const { return size > types.size(); }

  /// With the type at `place` replaced by those of its members.
  [[nodiscard]] constexpr FieldTypes opened_at(std::size_t place) const {
    FieldTypes opened;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t k = 0; k < (i == place ? types[i]->size : 1); ++k) {
        opened.add(i == place ? types[i]->member(k) : *types[i]);
      }
    }
    return opened;
  }
};

/// Takes structs apart until there is a field that fits each role. Empty if that cannot be done.
constexpr FieldTypes matched(const FieldTypes& fields, const StaticRole* roles, std::size_t count,
                             std::size_t place = 0) {
  if (fields.overflows() || fields.size > count || place == fields.size) {
    return !fields.overflows() && fields.size == count ? fields : FieldTypes{};
  }

  const TypeInfo& info = *fields.types[place];
  const FieldTypes whole =
      fits(roles[place], info) ? matched(fields, roles, count, place + 1) : FieldTypes{};
  return whole.size > 0 || info.size == 0 || info.is_list()
             ? whole
             : matched(fields.opened_at(place), roles, count, place);
}

/// The fields of an argument. None if the role does not fit it.
template <class R>
constexpr FieldTypes field_types_for(const TypeInfo& argument) {
  FieldTypes whole;
  whole.add(argument);
  return matched(whole, R::static_roles.data(), R::static_roles.size());
}

template <class R>
constexpr bool has_integer_coordinates(const TypeInfo& argument) {
  const FieldTypes fields = field_types_for<R>(argument);
  for (std::size_t i = 0; i < fields.size; ++i) {
    if (fields.types[i]->contents == Contents::integers &&
        is_coordinate(R::static_roles[i].meaning)) {
      return true;
    }
  }
  return false;
}

/// The outputs of a value that has no roles. A struct of numbers alone is taken for a vector.
constexpr void add_unstated(FieldTypes& fields, const TypeInfo& info) {
  const bool has_parts = info.contents == Contents::mixed || info.category == Category::tuple ||
                         (info.category == Category::structure && info.vector_size != info.count);
  if (!has_parts) {
    fields.add(info);
  }
  for (std::size_t i = 0; has_parts && i < info.size; ++i) {
    add_unstated(fields, info.member(i));
  }
}

}  // namespace plumbline::sdk
