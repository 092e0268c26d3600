// A user's shader with its includes in place, and where each of its lines came from.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace plumbline::shader {

enum class Language : std::uint8_t { glsl, hlsl };

struct Preprocessing {
  std::vector<std::string> include_folders;

  /// Each is NAME or NAME=VALUE.
  std::vector<std::string> defines;
};

/// glslang could follow the includes, but it refuses one that has its own #version or a byte-order
/// mark, as the files of a real engine do.
class Source {
 public:
  /// Throws InputError if a file cannot be read.
  Source(const std::string& path, Preprocessing preprocessing);

  [[nodiscard]] Language language() const { return language_; }

  /// Its first line is our #version, whatever the file's own is. The second is a #define, which
  /// leaves that line free for the harness after preprocessing.
  [[nodiscard]] const std::string& text() const { return text_; }

  /// Whether this line of the text, counted from 1, is one of the user's.
  [[nodiscard]] bool is_users(std::size_t line) const;

  /// Throws RunError, with the user's file and line in front.
  [[noreturn]] void refuse(std::size_t line, const std::string& complaint) const;

 private:
  void add_line(const std::string& line, std::string place = {});
  void add_file(const std::filesystem::path& file);
  void add_include(const std::string& rest, const std::filesystem::path& from,
                   const std::string& place);

  std::string path_;
  Language language_;
  std::vector<std::string> folders_;
  std::string text_;

  /// FILE:LINE for each line, or empty for one of ours.
  std::vector<std::string> places_;

  /// The files that are being read, outermost first.
  std::vector<std::filesystem::path> open_;
};

}  // namespace plumbline::shader
