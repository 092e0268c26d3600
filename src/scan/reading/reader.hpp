// Compiles the helper program in scan/reader on first use, and asks it about headers and bitcode.
// So the tool itself does not link libclang.
#pragma once

#include "exact_run/building/from_sources.hpp"
#include "format/json.hpp"
#include "scan/name_words.hpp"

namespace plumbline::scan {

class Reader {
 public:
  /// Throws RunError, with what to install, if clang or its libraries are missing.
  explicit Reader(std::function<bool()> stopped);

  /// See scan/reader/main.cpp for the words. Throws RunError.
  [[nodiscard]] format::Json ask(const Words& words) const;

  [[nodiscard]] const exact_run::BitcodeCompiler& compiler() const { return compiler_; }
  [[nodiscard]] const std::function<bool()>& stopped() const { return stopped_; }

 private:
  std::function<bool()> stopped_;
  exact_run::BitcodeCompiler compiler_;
  std::string program_;
};

}  // namespace plumbline::scan
