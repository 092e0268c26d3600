// Makes the exact build of a program that `plumbline_add_audit` has built, and puts it beside that
// program. Each source is compiled with its own flags from compile_commands.json, and the result is
// linked by the recorded command of the ordinary link.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace plumbline::exact_run {

/// What is added to a program's path for that of its exact build.
inline constexpr std::string_view exact_build_suffix = ".exact";

/// The paths of the files that PlumblineAudit.cmake describes.
struct CMakeBuild {
  std::string program, compile_commands, archives;
};

/// Rewrites the source of every object file of the project that the program or its shared libraries
/// were linked from. Changes the working folder to that of the link. Throws RunError.
void make_exact_build_of(const CMakeBuild& build, const std::function<bool()>& stopped);

/// Throws InputError unless the exact build was made from the program as it is now, and for this
/// tool.
void check_exact_build_of(const std::string& program);

}  // namespace plumbline::exact_run
