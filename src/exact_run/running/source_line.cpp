#include "exact_run/running/source_line.hpp"

#include <algorithm>
#include <fstream>

namespace plumbline::exact_run {

std::string shown_path(const std::filesystem::path& path) {
  const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

std::string SourceLine::name() const { return file + ":" + std::to_string(line); }

std::string SourceLine::text() const {
  constexpr std::size_t longest = 200;
  std::ifstream source(file);
  std::string found;
  for (std::uint32_t i = 0; i < line; ++i) {
    if (!std::getline(source, found)) {
      return {};
    }
  }
  found.erase(0, found.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  found.erase(0, found.find_first_not_of(" \t"));
  return found.substr(0, std::min(found.find_last_not_of(" \t\r") + 1, longest));
}

}  // namespace plumbline::exact_run
