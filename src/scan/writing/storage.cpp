#include "scan/writing/storage.hpp"

#include <fmt/format.h>

#include "check/model/names.hpp"
#include "format/files.hpp"
#include "subjects/compiling/compile.hpp"

namespace plumbline::scan {
namespace {

constexpr std::string_view hash_line =
    "\n// `scan --write` replaces this file only while it has this hash: ";

}  // namespace

std::string cached_source(const std::string& stem, const std::string& text) {
  std::string path =
      subjects::cache_folder() / fmt::format("{}_{:016x}.cpp", stem, check::stable_hash(text));
  format::replace_file(path, text);
  return path;
}

std::string with_hash(const std::string& text) {
  return fmt::format("{}{}{:016x}\n", text, hash_line, check::stable_hash(text));
}

bool has_been_edited(std::string text) {
  std::erase(text, '\r');
  return !text.empty() && text != with_hash(text.substr(0, text.rfind(hash_line)));
}

}  // namespace plumbline::scan
