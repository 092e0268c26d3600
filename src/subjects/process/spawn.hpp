// Starts a process. Boost.Process is slow to compile, so only spawn.cpp sees it.
#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

namespace plumbline::subjects {

/// `streams` become its standard input, output and error. It joins the process group `group`, or
/// leads a new one if that is 0. The caller reaps it. Throws RunError.
pid_t spawn(const std::vector<std::string>& command, std::array<int, 3> streams, pid_t group);

}  // namespace plumbline::subjects
