// A GLSL or HLSL file as a subject. The tool links neither Vulkan nor glslang.
//
//   frontend/  preprocesses the text, and matches each plumbline_ function with its operation. It
//              puts the code that the function reaches into a compute shader, the harness, which
//              calls it once for each case. Every step keeps the numbers of the user's lines.
//   spirv/     has three passes over the compiled module. program.cpp runs all these steps.
//   device/    sends batches of cases to runners, and reruns failures with accurate built-ins.
//   runner/    is the program that talks to Vulkan. It knows only modules and two buffers.
//   include/   is GLSL for users to include or copy.
#pragma once

#include <functional>
#include <memory>

#include "check/model/subject.hpp"
#include "os/child.hpp"
#include "shader/frontend/source.hpp"

namespace plumbline::shader {

struct Options {
  Preprocessing preprocessing;

  /// A part of the device's name, or empty for the best.
  std::string device;

  os::Seconds timeout;
  std::function<bool()> stopped;
};

bool is_shader_file(std::string_view name);

/// `info` has what the command line decides: the name, the arguments and `strict_built_ins`.
///
/// Throws InputError if a file cannot be read, and RunError if it does not compile, or if glslang
/// or Vulkan is missing.
std::unique_ptr<check::Subject> open(const std::string& path, check::SubjectInfo info,
                                     const Options& options, const check::Catalog& catalog);

}  // namespace plumbline::shader
