// Text, read as a shell reads it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace plumbline::os {

/// The environment variables that decide how a C++ subject is built.
inline constexpr std::array<const char*, 3> build_variables{"CXX", "CXXFLAGS", "LDFLAGS"};

/// The words of one line, quotes included, with no command run. Empty if it cannot be split.
std::optional<std::vector<std::string>> shell_words(const std::string& line);

/// In any letter case.
bool matches_glob(const std::string& glob, const std::string& name);

}  // namespace plumbline::os
