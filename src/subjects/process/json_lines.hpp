// Reads the lines of JSON that a subject prints. Each function throws InputError, in words that
// help the subject's author.
#pragma once

#include <cstddef>
#include <string_view>

#include "format/json.hpp"

namespace plumbline::subjects {

/// Text from a subject is cut to this many bytes before it goes into a message.
inline constexpr std::size_t longest_message = 600;

/// The line must be exactly one object.
format::Json object_in(std::string_view line);

/// `what` says in the message what was expected, such as "an object".
const format::Json& required_member(const format::Json& object, std::string_view key,
                                    format::Json::Kind kind, const char* what);

}  // namespace plumbline::subjects
