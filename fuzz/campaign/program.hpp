// Builds the program that fuzzes a subject: the subject compiled by clang, with coverage and the
// sanitizers, and linked with the tool's own libraries as they are.
#pragma once

#include <filesystem>
#include <functional>

#include "subjects/compiling/compile.hpp"

namespace plumbline::fuzz {

struct BuildOptions {
  /// How many files to compile at once. 0 is one for each core.
  int jobs = 0;
  std::function<bool()> stopped = [] { return false; };

  /// Called by one thread at a time.
  std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t, std::size_t) {
  };
};

// Each function gives the path of a program in the cache. It throws RunError if clang is missing
// or fails.

/// For "plumbline", "batch" or "textbook". `patched` may be a folder with a changed copy of
/// src/math, as patched/math. Each file has an entry of its own in the cache.
std::string built_in_program(std::string_view name, const BuildOptions& options,
                             const std::filesystem::path& patched = {});

/// For a file that uses the SDK. The flags follow $CXXFLAGS and $LDFLAGS.
std::string sdk_program(const std::string& source, const subjects::Words& compile_flags,
                        const subjects::Words& link_flags, const BuildOptions& options);

}  // namespace plumbline::fuzz
