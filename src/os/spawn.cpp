#include "os/spawn.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <system_error>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"

namespace plumbline::os {
namespace {

/// What is started while one exists leaves no core file. A subject may crash hundreds of times.
class WithoutCoreFiles {
 public:
  WithoutCoreFiles() {
    getrlimit(RLIMIT_CORE, &before_);
    const rlimit none{0, before_.rlim_max};
    setrlimit(RLIMIT_CORE, &none);
  }
  WithoutCoreFiles(const WithoutCoreFiles&) = delete;
  WithoutCoreFiles& operator=(const WithoutCoreFiles&) = delete;
  ~WithoutCoreFiles() { setrlimit(RLIMIT_CORE, &before_); }

 private:
  /// The limit belongs to the whole process.
  static inline std::mutex mutex;

  std::lock_guard<std::mutex> lock_{mutex};
  rlimit before_{};
};

[[noreturn]] void refuse_to_start(const std::string& program, int cause) {
  if (cause == ENOENT && program.find('/') == std::string::npos) {
    throw check::RunError("cannot start " + check::quote(program) +
                          ": it is not on the PATH, or its interpreter is missing");
  }
  throw check::RunError("cannot start " + program + ": " + std::generic_category().message(cause));
}

}  // namespace

pid_t spawn(std::vector<std::string> command, std::array<int, 3> streams, pid_t group) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) {
    arguments[i] = command[i].data();
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);

  const WithoutCoreFiles limit;
  pid_t pid = 0;
  const int error =
      posix_spawnp(&pid, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    refuse_to_start(command.front(), error);
  }
  return pid;
}

}  // namespace plumbline::os
