// Where the tool's own files are. An installed tool finds them from its own path, so a prefix can
// be moved. Any other uses the checkout and the build tree that it came from.
#pragma once

#include <filesystem>

namespace plumbline::subjects {

/// It has the folders src, fuzz and corpus. Throws RunError if it is gone.
std::filesystem::path source_folder();

/// One of the static libraries that a fuzzed subject is linked with, given its path in the build
/// tree. Throws RunError if it is gone.
std::filesystem::path runtime_archive(const std::filesystem::path& as_built);

}  // namespace plumbline::subjects
