#include "subjects/process/json_lines.hpp"

#include <algorithm>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;
using format::Json;

[[noreturn]] void refuse_line(std::string_view line) {
  // An exception's message ends at the first NUL.
  std::string text(line.substr(0, longest_message));
  std::replace(text.begin(), text.end(), '\0', '?');
  throw InputError(quote(text) + " is not one JSON object; print to standard error instead");
}

}  // namespace

std::optional<std::string_view> take_line(std::string_view& bytes) {
  bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
  const std::size_t end = bytes.find('\n');
  if (end == std::string_view::npos) {
    if (bytes.size() > longest_message && bytes.front() != '{') {
      refuse_line(bytes);
    }
    if (bytes.size() > format::max_value_bytes) {
      throw InputError("a line is longer than " + std::to_string(format::max_value_bytes >> 20) +
                       " MiB");
    }
    return std::nullopt;
  }

  const std::string_view line = bytes.substr(0, end);
  bytes.remove_prefix(end + 1);
  return line;
}

Json object_in(std::string_view line) {
  std::istringstream text{std::string(line)};
  try {
    format::JsonStream stream(text);
    std::optional<Json> object = stream.next();
    if (object && !stream.next()) {
      return std::move(*object);
    }
  } catch (const InputError&) {
    // The line itself says more than the parser's complaint about it.
  }
  refuse_line(line);
}

const Json& required_member(const Json& object, std::string_view key, Json::Kind kind,
                            const char* what) {
  const Json* value = object.find(key);
  if (value == nullptr || value->kind != kind) {
    throw InputError(std::string(key) + ": expected " + what + ", found " +
                     (value == nullptr ? "nothing" : value->description()));
  }
  return *value;
}

}  // namespace plumbline::subjects
