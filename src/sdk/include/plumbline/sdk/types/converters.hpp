// Private: finds the converter, if any, between a user's type and one of our value types. That is
// a specialisation of PlumblineNative or PlumblineAlso, with the static functions `from` and `to`.
#pragma once

#include <plumbline/types.hpp>
#include <type_traits>
#include <utility>

template <class Ours>
struct PlumblineNative;

/// As PlumblineNative, but found by the user's type. PLUMBLINE_CONVERT_ALSO writes it.
template <class Yours>
struct PlumblineAlso;

namespace plumbline::sdk {

template <bool Condition>
using If = std::enable_if_t<Condition, int>;

template <class... X>
struct Types {};

template <class Yours, class Ours, class = void>
inline constexpr bool is_native = false;

template <class Yours, class Ours>
inline constexpr bool is_native<Yours, Ours, decltype(void(PlumblineNative<Ours>::from(Ours{})))> =
    std::is_same_v<std::decay_t<decltype(PlumblineNative<Ours>::from(Ours{}))>, Yours>;

template <class X>
struct Found {
  using Type = X;
};

template <class Yours, class... Candidates>
struct FirstNative : Found<void> {};

template <class Yours, class Ours, class... Rest>
struct FirstNative<Yours, Ours, Rest...>
    : std::conditional_t<is_native<Yours, Ours> && !std::is_same_v<Yours, Ours>,
                         Found<PlumblineNative<Ours>>, FirstNative<Yours, Rest...>> {};

template <class Yours, class... T>
using NativeAmong = FirstNative<Yours, Vec2<T>..., Vec3<T>..., Vec4<T>..., Quat<T>..., Plane<T>...,
                                Mat3<T>..., Mat4<T>...>;

template <class Yours, class = void>
struct FindConverter : std::conditional_t<std::is_class_v<Yours> || std::is_union_v<Yours>,
                                          NativeAmong<Yours, float, double>, Found<void>> {};

template <class Yours>
struct FindConverter<Yours, decltype(void(sizeof(PlumblineAlso<Yours>)))>
    : Found<PlumblineAlso<Yours>> {};

/// The struct with `from` and `to` for this type, or void.
template <class Yours>
using Converter = typename FindConverter<Yours>::Type;

template <class Yours>
using OursFor = std::decay_t<decltype(Converter<Yours>::to(std::declval<Yours&>()))>;

template <class Yours, class = void>
inline constexpr bool has_converter = false;

template <class Yours>
inline constexpr bool has_converter<Yours, std::void_t<OursFor<Yours>>> = true;

}  // namespace plumbline::sdk
