// Keeps other people's text from being taken for anything but text.
#pragma once

#include <string>
#include <string_view>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::report {

/// With control characters, line ends included, written as escapes.
std::string printable(std::string_view text);

/// The same, but with its line feeds kept.
std::string printable_lines(std::string_view text);

/// Printable, and safe between the tags and in the attributes of XML and HTML.
std::string markup_text(std::string_view text);

/// At most `bytes` of valid UTF-8, with " ..." for the rest.
std::string cut_short(std::string_view text, std::size_t bytes);

/// As one word of a POSIX shell.
std::string shell_word(std::string_view text);

/// Such as "1 finding" and "2 findings".
std::string plural(std::uint64_t count, std::string_view noun);

/// Such as "<0.1%", "3.1%" and "31%".
std::string percent_text(double percent);

/// Unless the list has it.
void add_once(std::vector<std::string>& list, const std::string& item);

/// To three digits.
std::string size_text(check::Number size);

/// The same for an error. Results hold it as a double, so the largest stands for any above it.
std::string error_size_text(check::Number error);

/// Always a JSON number, even for an error beyond a double's range.
format::Json size_json(check::Number size);

/// A shell command that shows the finding again. Empty for a wrong `out` in a user's file.
std::string replay_command(const check::Finding& finding);

inline constexpr std::string_view polygon_word = "polygon";

/// The name of the field's role, or `polygon_word`.
std::string_view role_word(const check::Field& field);

}  // namespace plumbline::report
