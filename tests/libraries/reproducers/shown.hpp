// A reproducer shows a library's faults with that library alone: nothing of ours judges them.
// Every function with a finding needs a call of `show`, or libraries_test.py fails.
//
// known.toml quotes its sentences word for word. So that they cannot drift from the call,
// every number in them is printed from the variable that the library gets.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdio>
#include <string>
#include <type_traits>

/// The fewest digits that read back as the same number of its type.
template <class Number>
std::string written(Number number) {
  char digits[400];  // The longest double without an exponent has 327 characters.
  if constexpr (std::is_integral_v<Number>) {
    return std::to_string(number);
  } else {
    return {digits,
            std::to_chars(digits, digits + sizeof digits, number, std::chars_format::fixed).ptr};
  }
}

inline std::string written(std::string words) { return words; }

/// Puts the values in place of each {} in turn.
template <class... Values>
std::string text(std::string pattern, const Values&... values) {
  (pattern.replace(pattern.find("{}"), 2, written(values)), ...);
  return pattern;
}

template <class Vector>
std::string xyz(const Vector& v) {
  return text("({}, {}, {})", v[0], v[1], v[2]);
}

template <class Vector>
std::string xyzw(const Vector& v) {
  return text("({}, {}, {}, {})", v[0], v[1], v[2], v[3]);
}

/// Each item as `write` puts it, with commas between them.
template <class Items, class Write>
std::string joined(const Items& items, Write write) {
  std::string all;
  for (const auto& item : items) {
    all += (all.empty() ? "" : ", ") + write(item);
  }
  return all;
}

/// The angle between two turns, from the dot product of their unit quaternions.
inline double degrees_apart(double dot) { return std::acos(std::fabs(dot)) * 360 / M_PI; }

inline std::string rounded(double number, int digits) {
  char buffer[32];
  std::snprintf(buffer, sizeof buffer, "%.*g", digits, number);
  return std::isnan(number) ? "NaN" : buffer;
}

inline void print(const char* function, bool wrong, const std::string& sentence) {
  std::printf("%s\t%s\t%s\n", function, wrong ? "wrong" : "right", sentence.c_str());
}

/// `function` is named as in a finding. The answer is wrong if `got` is a NaN, or is further than
/// `margin` from `right`. Both get three digits, or as many as tell them apart.
inline void show(const char* function, const std::string& what, double got, double right,
                 double margin) {
  int digits = 3;
  while (digits < 17 && rounded(got, digits) == rounded(right, digits)) {
    ++digits;
  }
  print(function, !(std::fabs(got - right) <= margin),
        what + text(" is {}, not {}.", rounded(got, digits), rounded(right, digits)));
}

inline void show(const char* function, const std::string& what, bool got, bool right) {
  const auto word = [](bool value) { return std::string(value ? "true" : "false"); };
  print(function, got != right, what + text(" is {}, not {}.", word(got), word(right)));
}
