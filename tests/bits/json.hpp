// Cases and results as JSON. No floating-point arithmetic is done, so no flag can change the text.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <limits>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "tests/bits/cases.hpp"

namespace plumbline::bits {

/// A hex float, from the bits alone.
template <Scalar T>
std::string text_of(T x) {
  constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  constexpr Word<T> leading = Word<T>{1} << (digits<T> - 1);
  const auto word = std::bit_cast<Word<T>>(x);
  const auto field = static_cast<int>((word & ~sign_bit<T>) / leading);
  const std::string sign = (word & sign_bit<T>) != 0 ? "-" : "";
  if (field > 2 * bias) {
    return word % leading != 0 ? "nan" : sign + "inf";
  }

  std::array<char, 17> hex{};
  std::to_chars(hex.data(), hex.data() + 16, word % leading + (field > 0 ? leading : 0), 16);
  return sign + "0x" + hex.data() + "p" + std::to_string(std::max(field, 1) - bias - digits<T> + 1);
}

inline std::string json(Kind kind) { return std::to_string(static_cast<int>(kind)); }
inline std::string json(bool hit) { return hit ? "true" : "false"; }

template <class X>
std::string json(const X& x) {
  if constexpr (Scalar<X>) {
    return '"' + text_of(x) + '"';
  } else if constexpr (std::is_integral_v<X>) {
    return '"' + std::to_string(x) + '"';
  } else if constexpr (requires { x.has_value(); }) {
    return x ? json(*x) : "";
  } else if constexpr (requires { x.rows; }) {
    return json(x.rows);
  } else if constexpr (requires { x.normal; }) {
    return json(std::array{x.normal.x, x.normal.y, x.normal.z, x.d});
  } else if constexpr (requires { x.w; }) {
    return json(std::array{x.x, x.y, x.z, x.w});
  } else if constexpr (requires { x.z; }) {
    return json(std::array{x.x, x.y, x.z});
  } else if constexpr (requires { x.y; }) {
    return json(std::array{x.x, x.y});
  } else {
    std::string list;
    for (const auto& element : x) {
      list += (list.empty() ? "" : ",") + json(element);
    }
    return '[' + list + ']';
  }
}

/// `names` has a word for each value. An empty value is left out.
inline std::string object(std::string_view names, const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) {
    const std::string name(names.substr(0, names.find(' ')));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    if (!value.empty()) {
      text.append(text.empty() ? "\"" : ",\"").append(name).append("\":").append(value);
    }
  }
  return '{' + text + '}';
}

template <class Tuple>
std::string object_of(std::string_view names, const Tuple& tuple) {
  return object(names, std::apply([](const auto&... x) { return std::vector{json(x)...}; }, tuple));
}

}  // namespace plumbline::bits
