// Private: writes an input and its output as one line of a file of cases.
#pragma once

#include <algorithm>
#include <cstdio>
#include <plumbline/ops/names.hpp>
#include <plumbline/sdk/answer.hpp>
#include <plumbline/sdk/json_text.hpp>
#include <string>

namespace plumbline::sdk {

inline std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    result += c == '"' || c == '\\' ? "\\" : "";
    result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return result + '"';
}

/// A program that flushes subnormals would turn such a float into 0 with a plain cast.
inline double widened(float number) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &number, sizeof bits);
  const std::uint32_t magnitude = bits & 0x7FFFFFFF;
  const double least = bits == magnitude ? 0x1p-149 : -0x1p-149;
  return magnitude != 0 && magnitude < 0x800000 ? magnitude * least : static_cast<double>(number);
}

inline double widened(double number) { return number; }

/// With the digits that give the same T back. It is a string where JSON has no such number.
template <class T>
std::string real_text(T number) {
  char buffer[32];
  std::snprintf(buffer, sizeof buffer, "%.*g", sizeof(T) == 4 ? 9 : 17, widened(number));
  std::string text = is_nan(number) ? "nan" : buffer;

  // The program's locale may have a decimal comma.
  std::replace(text.begin(), text.end(), ',', '.');
  return text.find('n') != std::string::npos || text == "-0" ? '"' + text + '"' : text;
}

template <class X>
std::string member_text(const X& member) {
  if constexpr (!ops::Nesting<X>::is_number) {
    std::string parts;
    ops::Nesting<X>::each(
        member, [&](const auto& part) { parts += (parts.empty() ? "" : ",") + member_text(part); });
    return '[' + parts + ']';
  } else if constexpr (std::is_same_v<X, Kind>) {
    const auto place = static_cast<std::size_t>(member);
    return '"' + std::string(place < std::size(ops::kind_names) ? ops::kind_names[place] : "?") +
           '"';
  } else if constexpr (std::is_same_v<X, bool>) {
    return member ? "true" : "false";
  } else if constexpr (std::is_integral_v<X>) {
    return sizeof(X) == 8 ? '"' + std::to_string(member) + '"' : std::to_string(member);
  } else {
    return real_text(member);
  }
}

template <class Struct>
std::string object_text(Struct& value) {
  ObjectText object;
  value.fields([&](std::string_view name, ops::Role role, const auto& member, ops::Limits = {}) {
    if (const auto* given = ops::if_present(member)) {
      const std::string text = member_text(*given);
      role == ops::Role::ring_sizes ? object.cut_into_rings(text) : object.add(name, text);
    }
  });
  return object.text();
}

template <class Op, class T>
std::string case_line(typename Op::template In<T>& in, typename Op::template Out<T>& out) {
  const std::string type(ops::type_names[static_cast<int>(ops::type_of<T>())]);
  return "{\"op\":\"" + std::string(Op::name) + "\",\"type\":\"" + type +
         "\",\"in\":" + object_text(in) + ",\"out\":" + object_text(out) + "}\n";
}

}  // namespace plumbline::sdk
