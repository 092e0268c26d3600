// The twin of a program that `plumbline_add_audit` has built, which lies beside the program.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace plumbline::exact_run {

/// What is added to a program's path for that of its twin.
inline constexpr std::string_view twin_suffix = ".twin";

/// The paths of the files that PlumblineAudit.cmake describes.
struct CMakeBuild {
  std::string program, compile_commands, archives;
};

/// It follows every object file of the project's own that the program or its shared libraries were
/// linked from. It changes the working folder to that of the link. Throws RunError.
void build_twin_of(const CMakeBuild& build, const std::function<bool()>& stopped);

/// Throws InputError unless the twin was built from the program as it is now, and for this tool.
void check_twin_of(const std::string& program);

}  // namespace plumbline::exact_run
