// The number types that the library is compiled for.
#pragma once

#include <cstdint>
#include <type_traits>

#if __cplusplus > 201703L || (defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#define PLUMBLINE_CXX20
#include <concepts>
#endif

namespace plumbline {

#ifdef PLUMBLINE_CXX20
template <class T>
concept Scalar = std::same_as<T, float> || std::same_as<T, double>;

/// The grid types, which some predicates and the segment intersection take over their whole range.
template <class T>
concept Integer = std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>;

template <class T>
concept ScalarOrInteger = Scalar<T> || Integer<T>;
#endif

namespace detail {

template <class T, class... Choices>
inline constexpr bool is_one_of = (std::is_same_v<T, Choices> || ...);

template <class T>
inline constexpr bool is_integer = is_one_of<T, std::int32_t, std::int64_t>;

// The functions state their types as the default of a spare template parameter. Unlike a concept or
// the type of a value parameter, a default is no part of the name that the linker sees. So that
// name is the same in C++17 and C++20, and from old and new compilers.
//
// An integer overload has a second spare parameter, since defaults cannot tell overloads apart.

template <class T, bool Also = true>
using IfScalar = std::enable_if_t<is_one_of<T, float, double> && Also>;

template <class T>
using IfInteger = std::enable_if_t<is_integer<T>>;

template <class T>
using IfScalarOrInteger = std::enable_if_t<is_one_of<T, float, double> || is_integer<T>>;

template <class X>
struct Identity {
  using Type = X;
};

}  // namespace detail

/// A parameter that converts to X and takes no part in deducing the scalar type.
template <class X>
using Given = typename detail::Identity<X>::Type;

}  // namespace plumbline
