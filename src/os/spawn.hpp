// Starts a process.
#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

namespace plumbline::os {

/// `streams` become its standard input, output and error. It joins the process group `group`, or
/// leads a new one if that is 0. The caller reaps it. Throws RunError.
pid_t spawn(std::vector<std::string> command, std::array<int, 3> streams, pid_t group);

}  // namespace plumbline::os
