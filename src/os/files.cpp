#include "os/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "check/model/errors.hpp"

namespace plumbline::os {

namespace fs = std::filesystem;

int open_null_device() { return open(null_device, O_WRONLY | O_CLOEXEC); }

bool is_writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool is_descriptor(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path.parent_path(), "/proc/self/fd", ignored) &&
         fs::is_symlink(path, ignored);
}

bool write_to_descriptor(const fs::path& descriptor, std::string_view contents) {
  std::FILE* file = fdopen(dup(std::stoi(descriptor.filename())), "w");
  if (file == nullptr) {
    return false;
  }
  const bool whole = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  return std::fclose(file) == 0 && whole;
}

FolderLock::FolderLock(const fs::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
}

ScratchFolder::ScratchFolder(const std::string& prefix)
    : path_(fs::temp_directory_path() / (prefix + "-XXXXXX")) {
  if (mkdtemp(path_.data()) == nullptr) {
    throw check::RunError("cannot make a folder in " + fs::temp_directory_path().string());
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace plumbline::os
