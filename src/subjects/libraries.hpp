// The libraries that can be named as subjects. Each has one file in libraries/, on the public SDK.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/compile.hpp"

namespace plumbline::subjects {

struct Flags {
  Words compile, link;
};

struct Library {
  std::string_view name;

  /// Debian's package, or npm's if there is no `header`.
  std::string_view package;

  /// A header that shows whether it is installed.
  std::string_view header{};

  /// Its pkg-config modules, one for each precision that is a build of its own.
  std::vector<std::string> modules{};

  /// For a library that has no module, or whose module pkg-config does not know.
  Flags flags{};

  [[nodiscard]] bool is_cpp() const { return !header.empty(); }

  /// The path of its binding.
  [[nodiscard]] std::string source() const;
};

std::span<const Library> libraries();

/// In any letter case. Null if there is none.
const Library* find_library(std::string_view name);

/// The flags of each build of a C++ library that is installed. Throws RunError, with the package to
/// install, if there is none.
std::vector<Flags> builds_of(const Library& library, const std::function<bool()>& stopped);

/// The commands that run it as a subject, compiled if need be. Throws like builds_of.
std::vector<Words> programs_of(const Library& library, const std::function<bool()>& stopped);

}  // namespace plumbline::subjects
