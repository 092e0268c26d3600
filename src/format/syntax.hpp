// Says in plain words why text is not valid JSON.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::format {

/// How much text `syntax_complaint` can use on either side of the error.
inline constexpr std::size_t syntax_context = 40;

/// The start of the text's first line, in quotes.
std::string quoted_start(std::string_view text);

/// `cause` is nlohmann's message. `read` ends with the character that it stopped at, and `rest` is
/// what follows.
std::string syntax_complaint(std::string_view cause, std::string_view read, std::string_view rest);

}  // namespace plumbline::format
