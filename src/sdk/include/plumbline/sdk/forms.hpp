// Private: what a user's type holds, as data that constant expressions can read.
#pragma once

#include <plumbline/ops/fields.hpp>
#include <plumbline/sdk/members.hpp>

namespace plumbline::sdk {

/// `mixed` is a struct that must be taken apart, because it has a list or numbers of two sorts.
enum class Holds : std::uint8_t { unknown, reals, integers, flags, mixed };

enum class Build : std::uint8_t { number, structure, tuple, array, matrix, list };

struct Form {
  Holds holds = Holds::unknown;
  Build build = Build::number;

  /// Its numbers. For a list, those of one item.
  std::uint32_t count = 0;

  /// The size of its innermost vectors, such as 3 for a triangle in space. 0 if they differ.
  std::uint32_t grain = 0;

  /// The bytes of its narrowest real number. 0 if it has none.
  std::size_t real_size = 0;

  /// The items of an array or a list all have the form `members[0]`.
  const Form* const* members = nullptr;
  std::size_t size = 0;

  /// Whether it has an integer that an int32_t may not hold.
  bool has_long_integer = false;

  [[nodiscard]] constexpr const Form& member(std::size_t place) const {
    return *members[build == Build::structure || build == Build::tuple ? place : 0];
  }
  [[nodiscard]] constexpr bool is_list() const { return build == Build::list; }
  [[nodiscard]] constexpr bool is_known() const { return holds != Holds::unknown; }
};

constexpr std::size_t narrower(std::size_t size, std::size_t other) {
  return size == 0 || (other != 0 && other < size) ? other : size;
}

constexpr Form compound_form(Build build, const Form* const* members, std::size_t size) {
  Form form{members[0]->holds, build, 0, members[0]->grain, 0, members, size};
  for (std::size_t i = 0; i < size; ++i) {
    const Form& member = form.member(i);
    if (!member.is_known()) {
      return {};
    }
    form.holds = member.holds == form.holds && !member.is_list() ? form.holds : Holds::mixed;
    form.count += member.count;
    form.grain = member.grain == form.grain ? form.grain : 0;
    form.real_size = narrower(form.real_size, member.real_size);
    form.has_long_integer = form.has_long_integer || member.has_long_integer;
  }

  form.grain = form.grain == 1 ? form.count : form.grain;

  // A record has no room for a list of lists, nor for one with numbers of two sorts.
  return form.is_list() && form.holds == Holds::mixed ? Form{} : form;
}

template <class X>
inline constexpr bool is_number = std::is_arithmetic_v<X> || std::is_enum_v<X>;

/// What a type with items of one type is.
template <class X>
struct Items {
  static constexpr std::size_t size = 0;
  static constexpr Build build = Build::structure;
};

template <class X, std::size_t Size, Build B>
struct ItemsOf {
  using Item = X;
  static constexpr std::size_t size = Size;
  static constexpr Build build = B;
};

template <class X, std::size_t N>
struct Items<X[N]> : ItemsOf<X, N, Build::array> {};

template <class X, std::size_t N>
struct Items<std::array<X, N>> : ItemsOf<X, N, Build::array> {};

template <class T, std::size_t N>
struct Items<Mat<T, N>> : ItemsOf<T[N], N, Build::matrix> {};

template <class X, class Allocator>
struct Items<std::vector<X, Allocator>> : ItemsOf<X, 1, Build::list> {};

template <class X>
constexpr Form describe();

template <class X>
inline constexpr Form form_of = describe<X>();

template <class... X>
inline constexpr std::array<const Form*, sizeof...(X)> forms_of{&form_of<X>...};

template <class... Member>
constexpr Form compound_form(Build build, Types<Member...>, std::size_t size = sizeof...(Member)) {
  return compound_form(build, forms_of<Member...>.data(), size);
}

template <class X>
constexpr Form describe() {
  if constexpr (std::is_floating_point_v<X>) {
    return {Holds::reals, Build::number, 1, 1, sizeof(X)};
  } else if constexpr (is_number<X>) {
    Form form{std::is_same_v<X, bool> ? Holds::flags : Holds::integers, Build::number, 1, 1};
    form.has_long_integer = sizeof(X) > 4 || (sizeof(X) == 4 && std::is_unsigned_v<X>);
    return form;
  } else if constexpr (is_tied<X>) {
    return form_of<OursFor<X>>;
  } else if constexpr (Items<X>::size > 0) {
    return compound_form(Items<X>::build, Types<typename Items<X>::Item>{}, Items<X>::size);
  } else if constexpr (member_count<X>() > 0) {
    return compound_form(is_tuple<X> ? Build::tuple : Build::structure, MemberTypes<X>{});
  } else {
    return {};
  }
}

}  // namespace plumbline::sdk
