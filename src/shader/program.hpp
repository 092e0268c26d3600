// Compiles a user's shader file into one SPIR-V module for each function that it binds.
#pragma once

#include "shader/device/dispatch.hpp"
#include "shader/frontend/glslang.hpp"

namespace plumbline::shader {

struct Program {
  std::vector<Function> functions;
  bool assumes_unit = false;
};

/// Throws RunError, with the user's file and line.
Program program_of(const Source& source, const Glslang& glslang, const check::Catalog& catalog);

}  // namespace plumbline::shader
