// Private: reaches the members of a plain struct, a pair or a tuple without knowing their names.
#pragma once

#include <plumbline/sdk/types/converters.hpp>
#include <tuple>

#define PLUMBLINE_TIMES_1(f) f(1)
#define PLUMBLINE_TIMES_2(f) PLUMBLINE_TIMES_1(f), f(2)
#define PLUMBLINE_TIMES_3(f) PLUMBLINE_TIMES_2(f), f(3)
#define PLUMBLINE_TIMES_4(f) PLUMBLINE_TIMES_3(f), f(4)
#define PLUMBLINE_TIMES_5(f) PLUMBLINE_TIMES_4(f), f(5)
#define PLUMBLINE_TIMES_6(f) PLUMBLINE_TIMES_5(f), f(6)
#define PLUMBLINE_TIMES_7(f) PLUMBLINE_TIMES_6(f), f(7)
#define PLUMBLINE_TIMES_8(f) PLUMBLINE_TIMES_7(f), f(8)
#define PLUMBLINE_TIMES_9(f) PLUMBLINE_TIMES_8(f), f(9)
#define PLUMBLINE_TIMES_10(f) PLUMBLINE_TIMES_9(f), f(10)
#define PLUMBLINE_TIMES_11(f) PLUMBLINE_TIMES_10(f), f(11)
#define PLUMBLINE_TIMES_12(f) PLUMBLINE_TIMES_11(f), f(12)
#define PLUMBLINE_TIMES_13(f) PLUMBLINE_TIMES_12(f), f(13)
#define PLUMBLINE_TIMES_14(f) PLUMBLINE_TIMES_13(f), f(14)
#define PLUMBLINE_TIMES_15(f) PLUMBLINE_TIMES_14(f), f(15)
#define PLUMBLINE_TIMES_16(f) PLUMBLINE_TIMES_15(f), f(16)
#define PLUMBLINE_TIMES_17(f) PLUMBLINE_TIMES_16(f), f(17)
#define PLUMBLINE_BRACES(place) \
  {}
#define PLUMBLINE_MEMBER(place) member_##place

// An empty pair of braces initialises exactly one member, even if that is an array.
#define PLUMBLINE_STRUCT_OF(n)                                                            \
  template <class X>                                                                      \
  auto count_members(AtMost<n>)->decltype(void(X{PLUMBLINE_TIMES_##n(PLUMBLINE_BRACES)}), \
                                          Count<n>{});                                    \
  template <class X, class Use>                                                           \
  auto use_members(X& value, const Use& use, Count<n>) {                                  \
    auto& [PLUMBLINE_TIMES_##n(PLUMBLINE_MEMBER)] = value;                                \
    return use(PLUMBLINE_TIMES_##n(PLUMBLINE_MEMBER));                                    \
  }

namespace plumbline::sdk {

/// Enough for a 4x4 matrix with a name for each entry.
inline constexpr std::size_t max_members = 16;

template <std::size_t N>
using Count = std::integral_constant<std::size_t, N>;

/// Of the overloads that take one, the call chooses that with the greatest N.
template <std::size_t N>
struct AtMost : AtMost<N - 1> {};

template <>
struct AtMost<0> {};

template <class X>
Count<0> count_members(AtMost<0>);

PLUMBLINE_STRUCT_OF(1)
PLUMBLINE_STRUCT_OF(2)
PLUMBLINE_STRUCT_OF(3)
PLUMBLINE_STRUCT_OF(4)
PLUMBLINE_STRUCT_OF(5)
PLUMBLINE_STRUCT_OF(6)
PLUMBLINE_STRUCT_OF(7)
PLUMBLINE_STRUCT_OF(8)
PLUMBLINE_STRUCT_OF(9)
PLUMBLINE_STRUCT_OF(10)
PLUMBLINE_STRUCT_OF(11)
PLUMBLINE_STRUCT_OF(12)
PLUMBLINE_STRUCT_OF(13)
PLUMBLINE_STRUCT_OF(14)
PLUMBLINE_STRUCT_OF(15)
PLUMBLINE_STRUCT_OF(16)
PLUMBLINE_STRUCT_OF(17)

/// Converts to what would make a structured binding of X an error: a base class, or a union that
/// may be anonymous.
template <class X>
struct BaseOrUnion {
  template <class To,
            If<!std::is_same_v<To, X> &&
               (std::is_base_of_v<To, X> || (std::is_union_v<To> && !has_converter<To>))> = 0>
  operator To() const;
};

template <class X, class = void>
inline constexpr bool starts_with_base_or_union = false;

template <class X>
inline constexpr bool starts_with_base_or_union<X, decltype(void(X{BaseOrUnion<X>{}}))> = true;

template <class X>
inline constexpr bool is_tuple = false;

template <class... X>
inline constexpr bool is_tuple<std::tuple<X...>> = true;

template <class First, class Second>
inline constexpr bool is_tuple<std::pair<First, Second>> = true;

/// 0 if the members cannot be reached.
template <class X>
constexpr std::size_t member_count() {
  if constexpr (is_tuple<X>) {
    return std::tuple_size_v<X> <= max_members ? std::tuple_size_v<X> : 0;
  } else if constexpr (std::conjunction_v<std::is_class<X>, std::is_aggregate<X>>) {
    constexpr std::size_t count = decltype(count_members<X>(AtMost<max_members + 1>{}))::value;
    return count <= max_members && !starts_with_base_or_union<X> ? count : 0;
  } else {
    return 0;
  }
}

/// Calls `use` once, with all the members.
template <class X, class Use>
auto use_members(X& value, const Use& use) {
  return sdk::use_members(value, use, Count<member_count<std::remove_const_t<X>>()>{});
}

struct NameTypes {
  template <class... Member>
  Types<Member...> operator()(const Member&...) const {
    return {};
  }
};

template <class X>
using MemberTypes = decltype(sdk::use_members(std::declval<X&>(), NameTypes{}));

}  // namespace plumbline::sdk
