// The number types that the library is compiled for.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace plumbline {

template <class T>
concept Scalar = std::same_as<T, float> || std::same_as<T, double>;

/// The grid types, which some predicates and the segment intersection take over their whole range.
template <class T>
concept Integer = std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>;

/// A parameter that converts to X and takes no part in deducing the scalar type.
template <class X>
using Given = std::type_identity_t<X>;

}  // namespace plumbline
