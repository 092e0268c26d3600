#include "format/syntax.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "check/model/names.hpp"

namespace plumbline::format {
namespace {

constexpr std::string_view separators = " \t\r\n,:[]{}";

bool mentions(std::string_view cause, std::string_view words) {
  // The rest of the message quotes the input.
  return cause.substr(0, cause.find("last read")).find(words) != std::string_view::npos;
}

std::string quoted_end(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  text.remove_prefix(text.size() - std::min(text.size(), syntax_context));
  return quoted_start(text.substr(text.rfind('\n') + 1));
}

/// The separator that `read` ends with, or else the whole word there. A number is read up to the
/// separator after it, so where a word is `malformed`, such a separator is passed over.
std::string word_at(std::string_view read, std::string_view rest, bool malformed) {
  const std::size_t last = read.find_last_of(separators);
  if (last == std::string_view::npos || last + 1 < read.size()) {
    return std::string(read.substr(last + 1))
        .append(rest.substr(0, rest.find_first_of(separators)));
  }
  return malformed && read.size() > 1 && separators.find(read[last - 1]) == std::string_view::npos
             ? word_at(read.substr(0, last), {}, false)
             : std::string(read.substr(last));
}

std::string expectation(std::string_view cause, const std::string& word) {
  if (mentions(cause, "object key")) {
    return "a key in double quotes";
  }
  if (mentions(cause, "object separator")) {
    return "a colon after the key";
  }
  if (mentions(cause, "number overflow")) {
    return R"(a smaller number, or "inf" in quotes)";
  }

  // The parser takes 0.0f for a number with no comma after it, but the fault is in the number.
  const bool is_whole = word.size() == 1 || word.starts_with('"') || nlohmann::json::accept(word);
  if (is_whole && mentions(cause, "parsing array")) {
    return "a comma or ]";
  }
  if (is_whole && mentions(cause, "parsing object")) {
    return "a comma or }";
  }

  const std::string letters = check::lower_case(word.substr(word.starts_with('-') ? 1 : 0));
  if (letters.starts_with("nan") || letters.starts_with("inf")) {
    return R"("nan", "inf" or "-inf" in quotes)";
  }
  return "a number such as 0.5 or -1e-3, text in double quotes, true, false, null, [ or {";
}

}  // namespace

std::string quoted_start(std::string_view text) {
  // An exception's message ends at the first NUL.
  std::string line(text.substr(0, std::min(text.find_first_of("\r\n"), 2 * syntax_context)));
  std::replace(line.begin(), line.end(), '\0', '?');
  return check::quote(line);
}

std::string syntax_complaint(std::string_view cause, std::string_view read, std::string_view rest) {
  if (mentions(cause, "unexpected end of input") || mentions(cause, "missing closing quote")) {
    return "expected more after " + quoted_end(read) + "; the file may have been cut short";
  }
  if (mentions(cause, "invalid string")) {
    return R"(expected UTF-8 text with its closing quote on the same line, and \\ for a )"
           "backslash; found " +
           quoted_end(read);
  }

  const bool malformed = mentions(cause, "invalid number") || mentions(cause, "invalid literal");
  const bool after_number = mentions(cause, "number overflow") || mentions(cause, "number literal");
  const std::string word = word_at(read, rest, malformed || after_number);
  const bool is_extra = cause.ends_with("; expected end of input");
  return "expected " + (is_extra ? "nothing after the last }" : expectation(cause, word)) +
         "; found " + quoted_start(word);
}

}  // namespace plumbline::format
