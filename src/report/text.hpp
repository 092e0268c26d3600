// Helpers for the text of every report: escaping the user's words, and writing counts and numbers.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/judge/result.hpp"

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

/// Such as "1 finding" and "2 findings". `many` is for a plural that is not the noun with an s.
std::string plural(std::uint64_t count, std::string_view noun, std::string_view many = {});

/// The sentence for what a report has no room for. Empty if `count` is 0.
std::string more_in_json(std::uint64_t count, std::string_view noun);

/// The label in a margin of this width, and the words beside it, in lines of 100 columns.
std::string wrapped(std::string_view label, std::size_t margin, std::span<const std::string> words);

/// Such as "<0.1%", "3.1%" and "31%".
std::string percent_text(double percent);

/// Appends the item, unless the list has it.
void add_once(std::vector<std::string>& list, const std::string& item);

/// To three digits.
std::string size_text(check::Number size);

/// The same for an error. Results hold it as a double, so the largest stands for any above it.
std::string error_size_text(check::Number error);

/// A number that was measured on a model, without its unit, which is one of those in a finding's
/// `units`. A share becomes a percentage.
std::string quantity_text(double x, std::string_view unit);

inline constexpr std::string_view polygon_word = "polygon";

/// The name of the field's role, or `polygon_word`.
std::string_view role_word(const check::Field& field);

}  // namespace plumbline::report
