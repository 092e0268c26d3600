#include "shader/frontend/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/files.hpp"
#include "shader/frontend/tokens.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::shader {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_source_bytes = std::size_t{16} << 20;

void check_size(std::uintmax_t bytes, const std::string& path) {
  if (bytes > most_source_bytes) {
    throw check::InputError(
        fmt::format("{}: more than {} MiB with its includes", path, most_source_bytes >> 20));
  }
}

std::string text_of_file(const std::string& path) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  format::open_file(path);
  if (fs::is_regular_file(path)) {
    check_size(fs::file_size(path), path);
  }

  std::string text = format::contents_of(path);
  if (text.find('\0') != std::string::npos) {
    throw check::InputError(path + ": expected text in UTF-8, but this is UTF-16 or binary");
  }
  if (text.find('\n') == std::string::npos) {
    std::ranges::replace(text, '\r', '\n');
  }
  std::erase(text, '\r');
  return text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// `at` itself if no comment starts there. A backslash continues one on the next line.
std::size_t end_of_comment(const std::string& text, std::size_t at) {
  if (text.compare(at, 2, "//") == 0) {
    std::size_t end = text.find('\n', at);
    while (end != std::string::npos && text[end - 1] == '\\') {
      end = text.find('\n', end + 1);
    }
    return std::min(end, text.size());
  }
  const std::size_t close =
      text.compare(at, 2, "/*") == 0 ? text.find("*/", at + 2) : std::string::npos;
  return close == std::string::npos ? at : close + 2;
}

/// Every line keeps its number. A comment does not end a directive, so its line breaks follow that.
std::string without_comments(const std::string& text) {
  std::string kept;
  bool in_directive = false;
  std::size_t owed_breaks = 0;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = end_of_comment(text, at);
    if (end != at) {
      kept += ' ';
      owed_breaks += static_cast<std::size_t>(std::count(&text[at], &text[end], '\n'));
    } else {
      end = text[at] == '"' ? std::min(text.find_first_of("\"\n", at + 1), text.size() - 1) + 1
                            : at + 1;
      kept.append(text, at, end - at);
      const bool ends_line = kept.ends_with('\n') && !kept.ends_with("\\\n");
      in_directive = !ends_line && (in_directive || text[at] == '#');
    }
    if (!in_directive) {
      kept.append(std::exchange(owed_breaks, 0), '\n');
    }
    at = end;
  }
  return kept;
}

/// Its name and the rest of the line. Both are empty for any other line.
std::pair<std::string, std::string> directive_in(const std::string& line) {
  std::istringstream words(line);
  std::string name, rest;
  if (char mark = 0; words >> mark && mark == '#') {
    for (words >> std::ws; std::isalpha(words.peek()) != 0;) {
      name += static_cast<char>(words.get());
    }
    std::getline(words >> std::ws, rest);
  }
  return {name, rest.substr(0, rest.find_last_not_of(" \t") + 1)};
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  std::ranges::transform(upper, upper.begin(), [](unsigned char c) { return std::toupper(c); });
  return upper;
}

std::string macro_for(const std::string& define) {
  const std::size_t equals = define.find('=');
  if (!is_word(define) || define.find_first_of("\r\n") != std::string::npos) {
    throw check::InputError("--define: expected NAME or NAME=VALUE, found " + check::quote(define));
  }
  return fmt::format("#define {} {}", define.substr(0, equals),
                     equals == std::string::npos ? "1" : define.substr(equals + 1));
}

}  // namespace

Source::Source(const std::string& path, Preprocessing preprocessing)
    : path_(path),
      language_(check::lower_case(path).ends_with(".hlsl") ? Language::hlsl : Language::glsl),
      folders_(std::move(preprocessing.include_folders)) {
  folders_.push_back(subjects::source_folder() / "src/shader/include");

  add_line(language_ == Language::glsl ? "#version 460" : "");
  add_line("#define PLUMBLINE 1");
  for (std::size_t kind = 0; kind < check::kind_names().size(); ++kind) {
    add_line(fmt::format("#define PLUMBLINE_{} {}", upper_case(check::kind_names()[kind]), kind));
  }
  for (const std::string& define : preprocessing.defines) {
    add_line(macro_for(define), "--define");
  }
  add_file(path);
}

bool Source::is_users(std::size_t line) const {
  return line - 1 < places_.size() && !places_[line - 1].empty();
}

void Source::refuse(std::size_t line, const std::string& complaint) const {
  throw check::RunError((is_users(line) ? places_[line - 1] : path_) + ": " + complaint);
}

void Source::add_line(const std::string& line, std::string place) {
  text_.append(line).append("\n");
  places_.push_back(std::move(place));
  check_size(text_.size(), path_);
}

void Source::add_file(const fs::path& file) {
  const std::string text = without_comments(text_of_file(file));
  open_.push_back(fs::weakly_canonical(file));

  bool is_guarded = false;
  std::istringstream lines(text);
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    const std::string place = fmt::format("{}:{}", file.string(), ++number);
    const auto [directive, rest] = directive_in(line);
    if (directive == "include") {
      add_include(rest, file, place);
    } else if (directive == "pragma" && rest == "once" && !std::exchange(is_guarded, true)) {
      const std::uint64_t id = check::stable_hash(open_.back().native());
      add_line(fmt::format("#ifndef plb_once_{}", id), place);
      add_line(fmt::format("#define plb_once_{}", id), place);
    } else {
      add_line(directive == "version" || directive == "line" ? "" : line, place);
    }
  }

  if (is_guarded) {
    add_line("#endif");
  }
  open_.pop_back();
}

/// The line may be in a branch that is not taken, so a missing file is left to an #error.
void Source::add_include(const std::string& rest, const fs::path& from, const std::string& place) {
  if (rest.size() < 3 || (rest.front() != '"' && rest.front() != '<')) {
    return add_line("#error expected the name of a file after include", place);
  }
  std::string name = rest.substr(1, rest.find_first_of("\">", 1) - 1);
  std::ranges::replace(name, '\\', '/');

  std::vector<fs::path> folders{from.parent_path(), fs::path(path_).parent_path()};
  folders.insert(folders.end(), folders_.begin(), folders_.end());
  for (const fs::path& folder : folders) {
    std::error_code unreadable;
    if (const fs::path file = folder / name; fs::is_regular_file(file, unreadable)) {
      // A file that includes itself is skipped, as its include guard would do.
      if (std::ranges::count(open_, fs::weakly_canonical(file)) == 0) {
        add_file(file);
      }
      return;
    }
  }
  add_line("#error \"cannot find " + name + "; name its folder with --include\"", place);
}

}  // namespace plumbline::shader
