// From a user's shader file to its compiled functions.
#pragma once

#include "shader/function.hpp"

namespace plumbline::shader {

struct Program {
  std::vector<Function> functions;
  bool assumes_unit = false;
};

/// Throws RunError, with the user's file and line.
Program program_of(const Source& source, const Glslang& glslang, const check::Catalog& catalog);

}  // namespace plumbline::shader
