#include "equiv/overflow.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace plumbline::equiv {
namespace {

/// Longer than a line that a person wrote.
constexpr std::size_t longest_line = 200;

std::string line_of(const std::string& path, std::uint64_t number) {
  std::ifstream file(path);
  std::string line;
  for (; number > 0 && std::getline(file, line); --number) {
  }
  line.erase(0, line.find_first_not_of(" \t"));
  line.erase(line.find_last_not_of(" \t\r") + 1);
  return number == 0 ? line.substr(0, longest_line) : "";
}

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
  const std::uint64_t line = std::strtoull(&message[before_line + 1], nullptr, 10);
  for (std::size_t space = message.find(' '); space < before_line;
       space = message.find(' ', space + 1)) {
    const std::string path = message.substr(space + 1, before_line - space - 1);
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
      return "UBSan stopped at " + path + ":" + std::to_string(line) + ": " + line_of(path, line);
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
