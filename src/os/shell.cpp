#include "os/shell.hpp"

#include <fnmatch.h>
#include <wordexp.h>

namespace plumbline::os {

std::optional<std::vector<std::string>> shell_words(const std::string& line) {
  wordexp_t split{};
  if (wordexp(line.c_str(), &split, WRDE_NOCMD) != 0) {
    return std::nullopt;
  }
  std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
  return words;
}

bool matches_glob(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace plumbline::os
