// Works out how to compile the scanned headers.
//
// Flags come from a compile_commands.json in a folder above the first header, in the working
// folder, or in `build` in either; $CXXFLAGS overrides them. A header that is not found is looked
// for in each folder above the scanned ones. A source file with a header's name is taken from
// beside the header, or from a folder such as `src` next to its `include`.
#pragma once

#include "scan/reading/reader.hpp"

namespace plumbline::scan {

/// What a binding of the headers needs, beside the user's $CXXFLAGS and $LDFLAGS.
struct Build {
  /// Absolute.
  Words headers;

  /// Those of compile_commands.json, and folders that the headers turned out to need.
  Words flags;

  /// Source files with the name of a header, such as math.cpp for math.h.
  Words sources;

  /// Whether the headers must be included as `extern "C"`.
  [[nodiscard]] bool is_c() const;

  /// The lines that include the headers in a file. With a `folder`, by their paths from there.
  [[nodiscard]] std::string includes(const std::filesystem::path& folder = {}) const;

  /// These go before the user's flags, which can then override them.
  [[nodiscard]] Words compile_flags() const;
  [[nodiscard]] Words link_flags() const;
};

/// Throws InputError if a header cannot be read.
Build build_for(const Words& headers, const Reader& reader);

/// For an error such as "'Engine/Vec.h' file not found", adds the folder above a header that has
/// that file. False if there is none.
bool add_missing_folder(const std::string& error, Build& build);

}  // namespace plumbline::scan
