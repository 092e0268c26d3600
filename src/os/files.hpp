// What std::filesystem and the C library cannot say or do about files.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace plumbline::os {

inline constexpr const char* null_device = "/dev/null";

/// A new descriptor that discards what is written to it.
int open_null_device();

/// If it is not, errno says why.
bool is_writable(const std::filesystem::path& path);

bool is_terminal(std::FILE* stream);

/// Whether it names one of this process's open files. /dev/stdout is a link to such a name.
bool is_descriptor(const std::filesystem::path& path);

/// Writes at the descriptor's own position, since the file behind it may be a log with more to
/// come. If that fails, errno says why.
bool write_to_descriptor(const std::filesystem::path& descriptor, std::string_view contents);

/// While it lives, any other process that asks for the same folder's lock waits. A file that is
/// replaced by renaming cannot hold a lock itself, and this leaves no lock file behind. On a file
/// system without such locks it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

/// A new folder among the temporary files, which is removed with all that is in it.
class ScratchFolder {
 public:
  /// Its name starts with `prefix`. Throws RunError.
  explicit ScratchFolder(const std::string& prefix);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace plumbline::os
