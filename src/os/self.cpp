#include "os/self.hpp"

#include <sys/personality.h>
#include <unistd.h>

#include <cstdlib>

namespace plumbline::os {

int process_id() { return getpid(); }

std::filesystem::path own_program() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void fix_addresses() { personality(ADDR_NO_RANDOMIZE); }

}  // namespace plumbline::os
