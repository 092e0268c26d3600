// Finds the line of source that a message of UBSan's is about.

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "equiv/report.hpp"
#include "prove/prover.hpp"

namespace plumbline::equiv {
namespace {

/// The message has "PATH:LINE:COLUMN: runtime error: " in it, after other words.
std::string note_on(const std::string& message) {
  const std::size_t end = message.find(": runtime error: ");
  if (end == std::string::npos) {
    return {};
  }
  const std::size_t before_line = message.rfind(':', message.rfind(':', end - 1) - 1);
  if (before_line == std::string::npos) {
    return {};
  }

  // A path may have spaces, so the longest that names a file is taken.
  const auto line =
      static_cast<std::uint32_t>(std::strtoul(&message[before_line + 1], nullptr, 10));
  for (std::size_t space = message.find(' '); space < before_line;
       space = message.find(' ', space + 1)) {
    const std::string path = message.substr(space + 1, before_line - space - 1);
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
      const prove::SourceLine place{path, line};
      return "UBSan stopped at " + place.name() + ": " + place.text();
    }
  }
  return {};
}

}  // namespace

void note_overflowing_lines(check::Result& result) {
  for (const check::Finding& finding : result.findings) {
    for (const check::Example* example : {&finding.smallest, &finding.worst}) {
      const std::string note = note_on(example->trial.reply.message);
      if (!note.empty() && std::count(result.notes.begin(), result.notes.end(), note) == 0) {
        result.notes.push_back(note);
      }
    }
  }
}

}  // namespace plumbline::equiv
