// A line of the user's source, as reports name and quote it.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <string>

namespace plumbline::exact_run {

/// Relative to the working folder, if it is inside that.
std::string shown_path(const std::filesystem::path& path);

struct SourceLine {
  /// As it is shown.
  std::string file;
  std::uint32_t line = 0;

  auto operator<=>(const SourceLine&) const = default;

  /// Such as "engine.hpp:42".
  [[nodiscard]] std::string name() const;

  /// Without its indent. Empty if the file cannot be read.
  [[nodiscard]] std::string text() const;
};

}  // namespace plumbline::exact_run
