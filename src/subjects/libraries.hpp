// The other people's libraries that can be named as subjects, and how to find and build them.
//
// Each has one binding in libraries/, written on the public SDK, which is compiled on the user's
// machine against the copy that is installed. So that a finding is the library's own, a binding:
//
// - calls the library's own function, with unit directions where its documentation asks for them;
// - declines what the library rules out or cannot hold, and the report counts those cases;
// - does only the arithmetic that the call forces, such as squaring a radius, converting to degrees
//   or taking the root of a squared distance. Each step is within a few ulps, and `stable` allows
//   64. A function that needs more from the binding is left out.
//
// None of these libraries has quat_swing_twist or two_bone_ik. What audits have found in them is in
// tests/libraries/known.toml.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/compiling/compile.hpp"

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

  /// For a library that has no module, or whose module pkg-config does not know. The flags for
  /// linking are left out if $LDFLAGS names a copy of the library.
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
