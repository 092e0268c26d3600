// Keeps other people's text from being taken for anything but text.
#pragma once

#include <string>
#include <string_view>

#include "check/result.hpp"

namespace plumbline::report {

/// With control characters, line ends included, written as escapes.
std::string printable(std::string_view text);

/// The same, but with its line feeds kept.
std::string printable_lines(std::string_view text);

/// As one word of a POSIX shell.
std::string shell_word(std::string_view text);

/// Such as "1 finding" and "2 findings".
std::string plural(std::uint64_t count, std::string_view noun);

/// To three digits.
std::string size_text(check::Number size);

/// A shell command that shows the finding again. Empty for a wrong `out` in a user's file.
std::string replay_command(const check::Finding& finding);

}  // namespace plumbline::report
