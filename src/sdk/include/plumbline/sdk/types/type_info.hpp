// Private: describes at compile time which numbers a user's type holds, and how they are nested.
#pragma once

#include <plumbline/ops/fields.hpp>
#include <plumbline/sdk/types/members.hpp>

namespace plumbline::sdk {

/// `mixed` is a struct that must be taken apart, because it has a list or numbers of two sorts.
enum class Contents : std::uint8_t { unknown, reals, integers, flags, mixed };

enum class Category : std::uint8_t { number, structure, tuple, array, matrix, list };

struct TypeInfo {
  Contents contents = Contents::unknown;
  Category category = Category::number;

  /// Its numbers. For a list, those of one item.
  std::uint32_t count = 0;

  /// The size of its innermost vectors, such as 3 for a triangle in space. 0 if they differ.
  std::uint32_t vector_size = 0;

  /// The bytes of its narrowest real number. 0 if it has none.
  std::size_t real_size = 0;

  /// The items of an array or a list all have the type `members[0]`.
  const TypeInfo* const* members = nullptr;
  std::size_t size = 0;

  /// Whether it has an integer that an int32_t may not hold.
  bool has_long_integer = false;

  [[nodiscard]] constexpr const TypeInfo& member(std::size_t place) const {
    return *members[category == Category::structure || category == Category::tuple ? place : 0];
  }
  [[nodiscard]] constexpr bool is_list() const { return category == Category::list; }
  [[nodiscard]] constexpr bool is_known() const { return contents != Contents::unknown; }
};

constexpr std::size_t narrower(std::size_t size, std::size_t other) {
  return size == 0 || (other != 0 && other < size) ? other : size;
}

constexpr TypeInfo compound_info(Category category, const TypeInfo* const* members,
                                 std::size_t size) {
  TypeInfo info{members[0]->contents, category, 0, members[0]->vector_size, 0, members, size};
  for (std::size_t i = 0; i < size; ++i) {
    const TypeInfo& member = info.member(i);
    if (!member.is_known()) {
      return {};
    }
    info.contents =
        member.contents == info.contents && !member.is_list() ? info.contents : Contents::mixed;
    info.count += member.count;
    info.vector_size = member.vector_size == info.vector_size ? info.vector_size : 0;
    info.real_size = narrower(info.real_size, member.real_size);
    info.has_long_integer = info.has_long_integer || member.has_long_integer;
  }

  info.vector_size = info.vector_size == 1 ? info.count : info.vector_size;

  // A record has no room for a list of lists, nor for one with numbers of two sorts.
  return info.is_list() && info.contents == Contents::mixed ? TypeInfo{} : info;
}

template <class X>
inline constexpr bool is_number = std::is_arithmetic_v<X> || std::is_enum_v<X>;

/// For an array, a matrix or a std::vector: the type and the number of its items.
template <class X>
struct Items {
  static constexpr std::size_t size = 0;
  static constexpr Category category = Category::structure;
};

template <class X, std::size_t Size, Category B>
struct ItemsOf {
  using Item = X;
  static constexpr std::size_t size = Size;
  static constexpr Category category = B;
};

template <class X, std::size_t N>
struct Items<X[N]> : ItemsOf<X, N, Category::array> {};

template <class X, std::size_t N>
struct Items<std::array<X, N>> : ItemsOf<X, N, Category::array> {};

template <class T, std::size_t N>
struct Items<Mat<T, N>> : ItemsOf<T[N], N, Category::matrix> {};

template <class X, class Allocator>
struct Items<std::vector<X, Allocator>> : ItemsOf<X, 1, Category::list> {};

template <class X>
constexpr TypeInfo describe();

template <class X>
inline constexpr TypeInfo info_of = describe<X>();

template <class... X>
inline constexpr std::array<const TypeInfo*, sizeof...(X)> infos_of{&info_of<X>...};

template <class... Member>
constexpr TypeInfo compound_info(Category category, Types<Member...>,
                                 std::size_t size = sizeof...(Member)) {
  return compound_info(category, infos_of<Member...>.data(), size);
}

template <class X>
constexpr TypeInfo describe() {
  if constexpr (std::is_floating_point_v<X>) {
    return {Contents::reals, Category::number, 1, 1, sizeof(X)};
  } else if constexpr (is_number<X>) {
    TypeInfo info{std::is_same_v<X, bool> ? Contents::flags : Contents::integers, Category::number,
                  1, 1};
    info.has_long_integer = sizeof(X) > 4 || (sizeof(X) == 4 && std::is_unsigned_v<X>);
    return info;
  } else if constexpr (has_converter<X>) {
    return info_of<OursFor<X>>;
  } else if constexpr (Items<X>::size > 0) {
    return compound_info(Items<X>::category, Types<typename Items<X>::Item>{}, Items<X>::size);
  } else if constexpr (member_count<X>() > 0) {
    return compound_info(is_tuple<X> ? Category::tuple : Category::structure, MemberTypes<X>{});
  } else {
    return {};
  }
}

}  // namespace plumbline::sdk
