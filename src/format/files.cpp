#include "format/files.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <sstream>
#include <system_error>

#include "check/model/errors.hpp"
#include "os/files.hpp"
#include "os/self.hpp"

namespace plumbline::format {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& path, std::string_view action, int cause) {
  const std::string message =
      path + ": cannot " + std::string(action) + ": " + std::generic_category().message(cause);
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
    throw NoRoom(message);
  }
  throw check::InputError(message);
}

/// As many symbolic links as Linux follows.
constexpr int most_links = 40;

/// Through any link, even one to a file that is not there yet, so that the link survives.
fs::path destination_of(const std::string& path) {
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  for (int i = 0; i < most_links && fs::is_symlink(place, error) && !os::is_descriptor(place);
       ++i) {
    place = place.parent_path() / fs::read_symlink(place, error);
  }
  return place;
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

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(contents).str();
}

void check_writable(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    refuse(path, "write", EISDIR);
  }

  const fs::path destination = destination_of(path);
  if (!is_stream(path) && !os::is_descriptor(destination) &&
      !os::is_writable(destination.parent_path())) {
    refuse(path, "write", errno);
  }
}

void replace_file(const std::string& path, std::string_view contents) {
  const fs::path destination = destination_of(path);
  if (os::is_descriptor(destination)) {
    if (!os::write_to_descriptor(destination, contents)) {
      refuse(path, "write", errno);
    }
    return;
  }

  const bool direct = is_stream(path);
  const std::string temporary =
      direct ? path : destination.string() + "." + std::to_string(os::process_id()) + ".tmp";

  std::ofstream file(temporary, direct ? std::ios::app : std::ios::trunc);
  if (std::error_code ignored; file && fs::is_regular_file(destination, ignored)) {
    fs::permissions(temporary, fs::status(destination, ignored).permissions(), ignored);
  }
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

void update_file(const std::string& path, const std::function<std::string()>& contents) {
  const os::FolderLock lock(destination_of(path).parent_path());
  replace_file(path, contents());
}

}  // namespace plumbline::format
