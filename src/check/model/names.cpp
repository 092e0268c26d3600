#include "check/model/names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <plumbline/ops/names.hpp>
#include <utility>

#include "check/model/errors.hpp"

namespace plumbline::check {
namespace {

constexpr std::size_t longest_quote = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});

  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

Names kind_names() { return ops::kind_names; }
Names type_names() { return ops::type_names; }

Names role_names() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"point",     "vector", "length",  "plane",      "homogeneous", "transform",
       "direction", "axis",   "tangent", "quaternion", "rotation",    "rotation_matrix",
       "matrix",    "scale",  "angle",   "parameter",  "weight",      "integer",
       "sign",      "flag",   "kind",    "numbers",    "area",        "ring_sizes"});
  static_assert(names.size() == static_cast<std::size_t>(ops::Role::ring_sizes) + 1);
  return names;
}

std::string_view name_of(Kind kind) { return kind_names()[static_cast<std::size_t>(kind)]; }
std::string_view name_of(ops::Role role) { return role_names()[static_cast<std::size_t>(role)]; }
std::string_view name_of(ops::Type type) { return type_names()[static_cast<std::size_t>(type)]; }

bool is_same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  });
}

std::size_t look_up(std::string_view name, Names known, std::string_view what) {
  const auto found = std::find_if(known.begin(), known.end(), [&](std::string_view other) {
    return is_same_name(name, other);
  });
  if (found != known.end()) {
    return static_cast<std::size_t>(found - known.begin());
  }

  const std::string advice = known.size() <= 4
                                 ? "use one of " + join(known, ", ")
                                 : "did you mean " + quote(nearest_name(name, known)) + "?";
  throw InputError("unknown " + std::string(what) + " " + quote(name) + "; " + advice);
}

std::string_view nearest_name(std::string_view name, Names known) {
  const std::string typed = lower_case(name.substr(0, longest_quote));

  // A name that was only cut short is many edits away, yet is the one that was meant.
  const auto distance = [&](std::string_view spelt) {
    const std::string candidate = lower_case(spelt);
    return std::pair(candidate.find(typed) == std::string_view::npos,
                     edit_distance(typed, candidate));
  };
  return *std::min_element(known.begin(), known.end(), [&](std::string_view a, std::string_view b) {
    return distance(a) < distance(b);
  });
}

std::string camel_case(std::string_view name) {
  const auto in_word = [&](std::size_t i) {
    return std::isalnum(static_cast<unsigned char>(name[i])) != 0;
  };
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (in_word(i)) {
      result += i == 0 || !in_word(i - 1) ? static_cast<char>(std::toupper(name[i])) : name[i];
    }
  }
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(),
                 [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return result;
}

std::string quote(std::string_view text) {
  return "\"" + std::string(text.substr(0, longest_quote)) +
         (text.size() > longest_quote ? "...\"" : "\"");
}

std::string join(Names names, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(names[i]);
  }
  return text;
}

}  // namespace plumbline::check
