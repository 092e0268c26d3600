// Private: what the functions of plumbline::roles return, and which forms each role fits.
#pragma once

#include <plumbline/sdk/forms.hpp>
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
struct Claim {
  Meaning meaning = Meaning::unstated;
  bool is_list = false;
};

/// The rest of it.
struct Details {
  std::string name{};
  std::optional<std::array<double, 2>> range{};
  std::optional<ops::Sizes> lengths{};
};

template <Meaning M, bool IsList = false>
struct Role {
  static constexpr std::array<Claim, 1> claims{Claim{M, IsList}};
  std::array<Details, 1> details;
};

/// A role for each member of a struct.
template <class... Roles>
struct Members {
  static constexpr std::array<Claim, sizeof...(Roles)> claims{Roles::claims[0]...};
  std::array<Details, sizeof...(Roles)> details;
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
  return {{Details{name}}};
}

template <Meaning M>
Role<M> ranged(const char* name, double min, double max) {
  return {{Details{name, std::array<double, 2>{min, max}}}};
}

/// Whether integers can have this role as the coordinates of a scene.
constexpr bool is_coordinate(Meaning meaning) {
  return meaning == Meaning::point || meaning == Meaning::offset || meaning == Meaning::direction ||
         meaning == Meaning::length || meaning == Meaning::polygon;
}

constexpr bool is_one_value(Meaning meaning, const Form& form) {
  if (meaning == Meaning::unstated) {
    return form.is_known() && form.holds != Holds::mixed;
  }
  if (meaning == Meaning::integer) {
    return form.count == 1 && !form.is_list() &&
           (form.holds == Holds::integers || form.holds == Holds::flags);
  }
  const bool on_a_grid = form.holds == Holds::integers && is_coordinate(meaning);
  if ((form.holds != Holds::reals && !on_a_grid) || form.is_list()) {
    return false;
  }

  switch (meaning) {
    case Meaning::length:
    case Meaning::angle:
    case Meaning::number:
      return form.count == 1;
    case Meaning::rotation:
      return form.count == 4 || form.count == 9;
    case Meaning::transform:
      return form.count == 9 || form.count == 16;
    case Meaning::plane:
      return form.count == 4;
    case Meaning::polygon:
      return form.count == 2;
    default:
      return form.grain == form.count && (form.count == 2 || form.count == 3);
  }
}

/// The numbers in one value, if the form is made of such values alone. Otherwise 0.
constexpr std::uint32_t width_in(Meaning meaning, const Form& form) {
  if (is_one_value(meaning, form)) {
    return form.count;
  }

  const bool alike = form.size > 0 && form.holds != Holds::mixed;
  const std::uint32_t width = alike ? width_in(meaning, form.member(0)) : 0;
  for (std::size_t i = 1; i < form.size && width != 0; ++i) {
    if (width_in(meaning, form.member(i)) != width) {
      return 0;
    }
  }
  return width;
}

constexpr bool fits(Claim claim, const Form& form) {
  return claim.is_list ? form.size > 0 && width_in(claim.meaning, form) != 0
                       : is_one_value(claim.meaning, form);
}

/// Values that each become one field of a record. `size` may exceed the room, and then none fits.
struct Pieces {
  std::array<const Form*, ops::max_fields> forms{};
  std::size_t size = 0;

  constexpr void add(const Form& form) {
    if (size < forms.size()) {
      forms[size] = &form;
    }
    ++size;
  }
  [[nodiscard]] constexpr bool overflows() const { return size > forms.size(); }

  /// With the members of one piece in its place.
  [[nodiscard]] constexpr Pieces opened_at(std::size_t place) const {
    Pieces opened;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t k = 0; k < (i == place ? forms[i]->size : 1); ++k) {
        opened.add(i == place ? forms[i]->member(k) : *forms[i]);
      }
    }
    return opened;
  }
};

/// Takes structs apart until there is a piece for each claim. No pieces if that cannot be done.
constexpr Pieces matched(const Pieces& pieces, const Claim* claims, std::size_t count,
                         std::size_t place = 0) {
  if (pieces.overflows() || pieces.size > count || place == pieces.size) {
    return !pieces.overflows() && pieces.size == count ? pieces : Pieces{};
  }

  const Form& form = *pieces.forms[place];
  const Pieces whole =
      fits(claims[place], form) ? matched(pieces, claims, count, place + 1) : Pieces{};
  return whole.size > 0 || form.size == 0 || form.is_list()
             ? whole
             : matched(pieces.opened_at(place), claims, count, place);
}

/// The fields of an argument. None if the role does not fit it.
template <class R>
constexpr Pieces pieces_for(const Form& argument) {
  Pieces whole;
  whole.add(argument);
  return matched(whole, R::claims.data(), R::claims.size());
}

template <class R>
constexpr bool has_integer_coordinates(const Form& argument) {
  const Pieces pieces = pieces_for<R>(argument);
  for (std::size_t i = 0; i < pieces.size; ++i) {
    if (pieces.forms[i]->holds == Holds::integers && is_coordinate(R::claims[i].meaning)) {
      return true;
    }
  }
  return false;
}

/// The outputs of a value that has no roles. A struct of numbers alone is taken for a vector.
constexpr void add_unstated(Pieces& pieces, const Form& form) {
  const bool has_parts = form.holds == Holds::mixed || form.build == Build::tuple ||
                         (form.build == Build::structure && form.grain != form.count);
  if (!has_parts) {
    pieces.add(form);
  }
  for (std::size_t i = 0; has_parts && i < form.size; ++i) {
    add_unstated(pieces, form.member(i));
  }
}

}  // namespace plumbline::sdk
