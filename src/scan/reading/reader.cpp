#include "scan/reading/reader.hpp"

#include <sstream>

#include "check/model/errors.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::scan {

Reader::Reader(std::function<bool()> stopped)
    : stopped_(std::move(stopped)),
      compiler_(subjects::clang_command(), stopped_, os::Child::Errors::kept) {
  if (!std::filesystem::exists(compiler_.llvm_headers() / "clang-c/Index.h")) {
    throw check::RunError(
        "scan reads headers with libclang, and its development files were not found. On Debian or "
        "Ubuntu: apt-get install libclang-dev");
  }
  program_ = compiler_.built_with_llvm(subjects::source_folder() / "src/scan/reader/main.cpp",
                                       {"-lclang"});
}

format::Json Reader::ask(const Words& words) const {
  const std::optional<std::string> text = subjects::output_of(Words{program_} + words, stopped_);
  if (!text) {
    throw check::RunError("clang's library could not read the headers");
  }

  // A large header's types take more than a case may.
  std::istringstream stream(*text);
  return format::JsonStream(stream, text->size() + 1).next().value();
}

}  // namespace plumbline::scan
