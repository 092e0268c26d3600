// Reading and replacing users' files. Each function throws InputError with the path and the cause.
#pragma once

#include <fstream>
#include <functional>
#include <string>
#include <string_view>

#include "check/model/errors.hpp"

namespace plumbline::format {

/// A write failed for a full disk, a quota or a limit on the size of files.
struct NoRoom : check::InputError {
  using InputError::InputError;
};

std::ifstream open_file(const std::string& path);

/// The whole file. This one does not throw: a file that is gone gives nothing.
std::string contents_of(const std::string& path);

/// Fails now if replace_file would fail later, before a long run is spent.
void check_writable(const std::string& path);

/// Leaves either the old contents or the new, whatever happens meanwhile, and keeps the file's
/// permissions. A pipe, a device or an open file such as /dev/stdout is only written to.
void replace_file(const std::string& path, std::string_view contents);

/// The same, with contents that are made from the file as it is now. Other processes that do this
/// wait their turn, so that none loses another's change.
void update_file(const std::string& path, const std::function<std::string()>& contents);

}  // namespace plumbline::format
