#include "subjects/process/spawn.hpp"

#include <sys/resource.h>
#include <unistd.h>

// Boost.Process 1.74 uses these without including them.
#include <algorithm>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>
#include <mutex>
#include <utility>

#include "check/errors.hpp"
#include "check/names.hpp"

namespace plumbline::subjects {
namespace {

namespace process = boost::process;

std::string path_of(const std::string& program) {
  if (program.find('/') != std::string::npos) {
    return program;
  }

  std::string path = program.empty() ? "" : process::search_path(program).string();
  if (path.empty()) {
    throw check::RunError("cannot start " + check::quote(program) + ": it is not on the PATH");
  }
  return path;
}

/// Runs between fork and exec.
void prepare(std::array<int, 3> streams, pid_t group) {
  setpgid(0, group);
  for (int stream = 0; stream < 3; ++stream) {
    dup2(streams[stream], stream);
  }

  // A subject may crash hundreds of times in one run.
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
}

}  // namespace

pid_t spawn(const std::vector<std::string>& command, std::array<int, 3> streams, pid_t group) {
  // Boost marks its own pipe close-on-exec too late for a fork in another thread.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);

  try {
    process::child child(process::exe = path_of(command.front()),
                         process::args = std::vector(command.begin() + 1, command.end()),
                         process::extend::on_exec_setup([&](auto&) { prepare(streams, group); }));
    child.detach();
    return child.id();
  } catch (const process::process_error& error) {
    throw check::RunError("cannot start " + command.front() + ": " + error.code().message());
  }
}

}  // namespace plumbline::subjects
