#include "scan/name_words.hpp"

#include <algorithm>
#include <cctype>

#include "check/model/names.hpp"

namespace plumbline::scan {
namespace {

enum class Letter : std::uint8_t { other, lower, upper, digit };

Letter letter_at(std::string_view text, std::size_t place) {
  const auto c = static_cast<unsigned char>(place < text.size() ? text[place] : ' ');
  return std::islower(c) != 0   ? Letter::lower
         : std::isupper(c) != 0 ? Letter::upper
         : std::isdigit(c) != 0 ? Letter::digit
                                : Letter::other;
}

bool starts_a_word(std::string_view name, std::size_t place) {
  const Letter before = letter_at(name, place - 1);
  const Letter here = letter_at(name, place);
  if (before == Letter::upper && here != Letter::digit) {
    return here == Letter::upper && letter_at(name, place + 1) == Letter::lower;
  }
  return here != before;
}

}  // namespace

Words words_of(std::string_view name) {
  Words words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (letter_at(name, i) != Letter::other) {
      if (starts_a_word(name, i)) {
        words.emplace_back();
      }
      words.back() += check::lower_case(name.substr(i, 1));
    }
  }
  return words;
}

bool has_any(const Words& words, std::string_view wanted) {
  while (!wanted.empty()) {
    const std::string_view one = wanted.substr(0, wanted.find(' '));
    wanted.remove_prefix(std::min(wanted.size(), one.size() + 1));
    if (std::ranges::any_of(words, [one](const std::string& word) {
          return one.ends_with('*') ? word.starts_with(one.substr(0, one.size() - 1)) : word == one;
        })) {
      return true;
    }
  }
  return false;
}

std::string identifier_from(std::string_view text) {
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (letter_at(text, i) != Letter::other) {
      name += !name.empty() && letter_at(text, i - 1) == Letter::other ? "_" : "";
      name += text[i];
    }
  }
  return letter_at(name, 0) == Letter::digit || name.empty() ? "x" + name : name;
}

std::string unused_name(const std::string& name, Words& taken) {
  std::string unused = name;
  const auto is_same = [&](const std::string& other) { return check::is_same_name(other, unused); };
  for (int number = 2; std::ranges::any_of(taken, is_same); ++number) {
    unused = name + "_" + std::to_string(number);
  }
  return taken.emplace_back(unused);
}

}  // namespace plumbline::scan
