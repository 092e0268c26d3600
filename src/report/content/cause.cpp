#include "report/content/cause.hpp"

#include <fmt/format.h>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using namespace format;

constexpr std::array<std::string_view, 3> cause_kinds{"rounding", "threshold", "formula"};
constexpr std::array<std::string_view, 3> cause_phrases{
    "digits are lost; without rounding, the code passes this case",
    "a fixed threshold; the code fails this case without rounding too",
    "the formula; the code fails this case without rounding too"};

/// Limits on what is read, since a stored result may have been edited.
constexpr std::size_t most_blamed_lines = 8;
constexpr std::size_t longest_cause_text = 1000;

std::string short_text_at(const Json& object, std::string_view key) {
  return object.find(key) == nullptr ? "" : cut_short(text_at(object, key), longest_cause_text);
}

Cause::Line blamed_line(const Json& object) {
  const std::uint64_t line = count_at(object, "line");
  if (line == 0 || line > UINT32_MAX || text_at(object, "file").empty()) {
    throw InputError("lines: expected a file's name and a line number from 1");
  }
  return {short_text_at(object, "file"), static_cast<std::uint32_t>(line),
          short_text_at(object, "text"), short_text_at(object, "detail")};
}

std::string_view phrase_of(const std::string& kind) {
  return cause_phrases[look_up(kind, cause_kinds, "kind")];
}

}  // namespace

std::optional<Cause> cause_in(const Json& finding) {
  if (finding.find("cause") == nullptr) {
    return std::nullopt;
  }

  const Json& object = object_at(finding, "cause");
  try {
    Cause cause{text_at(object, "kind"), {}, short_text_at(object, "cure")};
    phrase_of(cause.kind);
    const auto lines = items_at(object, "lines");
    for (const Json& line : lines.first(std::min(lines.size(), most_blamed_lines))) {
      cause.lines.push_back(blamed_line(line));
    }
    return cause;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("the cause of finding {}: {}", quote(text_at(finding, "id")), error.what()));
  }
}

std::string cause_summary(const Json& finding) {
  if (const std::optional<Cause> cause = cause_in(finding)) {
    return std::string(phrase_of(cause->kind)) +
           (cause->lines.empty() ? ", but no line could be singled out" : "");
  }
  const std::string why = short_text_at(finding, "no_cause");
  return why.empty() ? "" : "not found: " + why;
}

Lines cause_details(const Json& finding) {
  const Cause cause = cause_in(finding).value_or(Cause());
  Lines details{{"cause", cause_summary(finding)}};
  for (const Cause::Line& line : cause.lines) {
    details.emplace_back(details.size() == 1 ? "at" : "also",
                         fmt::format("{}  {}   {}", place_text(line), line.text, line.detail));
  }
  details.emplace_back("cure", cause.cure);
  return details;
}

std::string place_text(const Cause::Line& line) {
  return fmt::format("{}:{}", line.file, line.line);
}

}  // namespace plumbline::report
