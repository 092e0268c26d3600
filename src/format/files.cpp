#include "format/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "check/errors.hpp"

namespace plumbline::format {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& path, std::string_view action, int cause) {
  throw check::InputError(path + ": cannot " + std::string(action) + ": " +
                          std::generic_category().message(cause));
}

/// Through any link, so that the link survives.
fs::path destination_of(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? fs::path(path) : resolved;
}

/// A pipe or a device has no old contents to keep, and must not be renamed over.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

}  // namespace

std::ifstream open_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    refuse(path, "read", errno);
  }
  if (fs::is_directory(path)) {
    refuse(path, "read", EISDIR);
  }
  return file;
}

void check_writable(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    refuse(path, "write", EISDIR);
  }
  if (!is_stream(path) && access(destination_of(path).parent_path().c_str(), W_OK) != 0) {
    refuse(path, "write", errno);
  }
}

void replace_file(const std::string& path, std::string_view contents) {
  const bool direct = is_stream(path);
  const fs::path destination = destination_of(path);
  const std::string temporary =
      direct ? path : destination.string() + "." + std::to_string(getpid()) + ".tmp";

  std::ofstream file(temporary, direct ? std::ios::app : std::ios::trunc);
  file << contents;
  file.close();

  if (!file || (!direct && std::rename(temporary.c_str(), destination.c_str()) != 0)) {
    const int cause = errno;
    if (!direct) {
      std::remove(temporary.c_str());
    }
    refuse(path, "write", cause);
  }
}

}  // namespace plumbline::format
