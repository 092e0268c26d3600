#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cfloat>
#include <cmath>

namespace plumbline::report {

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);

    // U+0080 to U+009F are controls as well, and some terminals obey them.
    if (byte == 0xC2 && next >= 0x80 && next <= 0x9F) {
      result += fmt::format("\\u{:04x}", next);
      ++i;
    } else if (byte == 0xEF && next == 0xBF &&
               text.substr(i + 2, 1).find_first_of("\xBE\xBF") == 0) {
      // U+FFFE and U+FFFF are no characters, and XML forbids them.
      result += text[i + 2] == '\xBF' ? "\\uffff" : "\\ufffe";
      i += 2;
    } else if (byte < 0x20 || byte == 0x7F) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += text[i];
    }
  }
  return result;
}

std::string printable_lines(std::string_view text) {
  std::string result;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    result += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return result + printable(text);
}

std::string markup_text(std::string_view text) {
  std::string result;
  for (const char c : printable_lines(text)) {
    constexpr std::array entities{"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    const std::size_t place = std::string_view("<>&\"'").find(c);
    result += place < entities.size() ? entities[place] : std::string(1, c);
  }
  return result;
}

std::string cut_short(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return std::string(text);
  }

  // Not in the middle of a character.
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0) == 0x80) {
    --bytes;
  }
  return std::string(text.substr(0, bytes)) + " ...";
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=:,./@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) {
    return std::string(text);
  }

  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return word + "'";
}

std::string plural(std::uint64_t count, std::string_view noun, std::string_view many) {
  return count == 1     ? fmt::format("1 {}", noun)
         : many.empty() ? fmt::format("{} {}s", count, noun)
                        : fmt::format("{} {}", count, many);
}

std::string more_in_json(std::uint64_t count, std::string_view noun) {
  return count == 0 ? "" : "The JSON result has " + plural(count, noun) + " more.";
}

std::string wrapped(std::string_view label, std::size_t margin,
                    std::span<const std::string> words) {
  constexpr std::size_t line_width = 100;
  std::string text = fmt::format("  {:{}}", label, margin - 3);
  std::size_t line_start = 0;
  for (const std::string& word : words) {
    const std::size_t column = text.size() - line_start;
    if (column >= margin && column + word.size() >= line_width) {
      line_start = text.size() + 1;
      text += "\n" + std::string(margin - 1, ' ');
    }
    text += " " + word;
  }
  return text + "\n";
}

std::string percent_text(double percent) {
  return percent < 0.1 ? "<0.1%" : fmt::format("{:.{}f}%", percent, percent < 10 ? 1 : 0);
}

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) {
    list.push_back(item);
  }
}

std::string size_text(check::Number size) {
  return fmt::format("{:.3g}", static_cast<double>(std::min<check::Number>(size, DBL_MAX)));
}

std::string error_size_text(check::Number error) {
  return error >= DBL_MAX ? ">1e+308" : size_text(error);
}

std::string quantity_text(double x, std::string_view unit) {
  x = unit == "share" ? 100 * x : x + 0.0;
  if (unit == "index" || (std::fabs(x) >= 100 && std::fabs(x) < 1e7)) {
    return fmt::format("{:.0f}", x);
  }
  if (unit == "degrees") {
    return fmt::format("{:.3g}", std::round(100 * x) / 100);
  }

  // A sum of weights that is 1.002 must not read as 1.
  return fmt::format("{:.{}g}", x, unit == "number" ? 4 : 3);
}

std::string_view role_word(const check::Field& field) {
  return field.polygon ? polygon_word : check::name_of(field.role);
}

}  // namespace plumbline::report
