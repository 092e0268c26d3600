#include "subjects/compiling/installation.hpp"

#include "check/model/errors.hpp"
#include "os/self.hpp"

namespace plumbline::subjects {
namespace {

namespace fs = std::filesystem;

fs::path beside_program(const fs::path& relative) {
  return (os::own_program().parent_path() / relative).lexically_normal();
}

bool has_sources(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / "src/sdk/include", unreadable);
}

[[noreturn]] void report_missing(const fs::path& path) {
  throw check::RunError("cannot find " + path.string() +
                        ", which is part of the tool. Install or build it again; to move an "
                        "installed tool, move its whole prefix");
}

}  // namespace

fs::path source_folder() {
  fs::path installed = beside_program(PLUMBLINE_BIN_TO_SOURCES);
  if (has_sources(installed)) {
    return installed;
  }
  if (!has_sources(PLUMBLINE_CHECKOUT)) {
    report_missing(installed);
  }
  return PLUMBLINE_CHECKOUT;
}

fs::path runtime_archive(const fs::path& as_built) {
  fs::path archive = source_folder() == PLUMBLINE_CHECKOUT
                         ? as_built
                         : beside_program(PLUMBLINE_BIN_TO_RUNTIME) / as_built.filename();
  if (!fs::exists(archive)) {
    report_missing(archive);
  }
  return archive;
}

}  // namespace plumbline::subjects
