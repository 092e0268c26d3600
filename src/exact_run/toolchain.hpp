// From a subject's source files to its exact twin, by way of clang and the cache of subjects.
#pragma once

#include "subjects/compile.hpp"

namespace plumbline::exact_run {

struct TwinRecipe {
  /// The first has PLUMBLINE_SUBJECT. A name that ends in .c is compiled as C.
  subjects::Words sources;

  subjects::Words compile_flags, link_flags;
};

/// What `subjects::compiled` would build: `source` and any further source files among `flags`,
/// $CXXFLAGS and $LDFLAGS.
TwinRecipe recipe_for(const std::string& source, const subjects::Words& flags = {},
                      const subjects::Words& link_flags = {});

/// The path of the twin. Throws RunError, with what to install, if clang or LLVM's development
/// files are missing, and also if it does not compile or if `stopped` comes true.
std::string built_twin(const TwinRecipe& recipe, const std::function<bool()>& stopped);

}  // namespace plumbline::exact_run
