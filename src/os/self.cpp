#include "os/self.hpp"

#include <sys/personality.h>
#include <unistd.h>

namespace plumbline::os {

int process_id() { return getpid(); }

std::filesystem::path own_program() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

void fix_addresses() { personality(ADDR_NO_RANDOMIZE); }

}  // namespace plumbline::os
