// A GLSL or HLSL file as a subject.
#pragma once

#include <functional>
#include <memory>

#include "check/model/subject.hpp"
#include "os/child.hpp"
#include "shader/source.hpp"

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
