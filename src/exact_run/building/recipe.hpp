// Which source files and flags a subject is built from.
#pragma once

#include <string>
#include <vector>

#include "subjects/compiling/compile.hpp"

namespace plumbline::exact_run {

/// One source file, and how to compile it.
struct SourceFile {
  std::string path;

  /// As the ordinary build has them, which may be by g++. Those that clang rejects are left out.
  subjects::Words flags;

  bool is_c = false;

  bool operator==(const SourceFile&) const = default;
};

/// The source files of a subject, and the flags with which they are built.
struct BuildRecipe {
  /// The first is the file with PLUMBLINE_SUBJECT.
  subjects::Words sources;

  subjects::Words compile_flags, link_flags;

  /// Those of `sources` that came after `-x c`. A C++ compiler takes any other file for C++.
  subjects::Words c_sources{};
};

/// The recipe of the program that `subjects::compiled` would build: `source`, and any further
/// source files among the flags, $CXXFLAGS and $LDFLAGS.
BuildRecipe recipe_for(const std::string& source, const subjects::Words& flags = {},
                       const subjects::Words& link_flags = {});

std::vector<SourceFile> sources_of(const BuildRecipe& recipe);

}  // namespace plumbline::exact_run
