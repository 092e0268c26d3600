// The shell command that runs a finding's case again.
#pragma once

#include <string>

#include "check/judge/result.hpp"

namespace plumbline::report {

/// It repeats the run's options, and for a C++ subject the variables of its build, such as
/// CXXFLAGS. It carries no other variable. Empty for a wrong `out` in a user's file.
std::string replay_command(const check::Finding& finding);

}  // namespace plumbline::report
