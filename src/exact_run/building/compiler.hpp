// Runs clang and LLVM: from source files to bitcode, and from bitcode to an object file whose
// arithmetic is exact. A scan and a proof use it too, for bitcode and for their helper programs.
#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>

#include "exact_run/building/recipe.hpp"

namespace plumbline::exact_run {

/// What the bitcode is for. A proof reads it, and needs no rewriter.
enum class Purpose : bool { exact_run, proof };

/// Each step throws RunError if it fails, or if `stopped` comes true. For the exact run, the
/// constructor starts to compile the rewriter in the background.
class BitcodeCompiler {
 public:
  /// Throws RunError, with what to install, if clang or LLVM's development files are missing.
  BitcodeCompiler(subjects::Words clang, std::function<bool()> stopped,
                  os::Child::Errors errors = os::Child::Errors::shown,
                  Purpose purpose = Purpose::exact_run);

  /// The command that makes its bitcode, without the source and the output.
  [[nodiscard]] subjects::Words command_for(const SourceFile& source) const;

  /// A file for each source, compiled on all cores. Empty for one that does not compile.
  [[nodiscard]] std::vector<std::optional<std::string>> bitcode_of(
      const std::vector<SourceFile>& sources) const;

  /// One object file of them all, with the arithmetic rewritten. If it `is_whole`, no other file
  /// calls into it, and it keeps only what `main` can reach.
  [[nodiscard]] std::string object_of(const subjects::Words& bitcode, bool is_whole = false) const;

  /// Those of another compiler's flags that shape the code, and that clang knows.
  [[nodiscard]] subjects::Words accepted_among(const subjects::Words& flags) const;

  /// Compiles one of the tool's helper programs, unless the cache has it, and returns its path. It
  /// is linked with this clang's LLVM and with `libraries`. So the tool itself never links LLVM.
  [[nodiscard]] std::string built_with_llvm(const std::string& source,
                                            const subjects::Words& libraries = {}) const;
  [[nodiscard]] std::filesystem::path llvm_headers() const;

 private:
  [[nodiscard]] std::string bitcode_of(const SourceFile& source) const;

  subjects::Words clang_;
  std::function<bool()> stopped_;
  os::Child::Errors errors_;
  Purpose purpose_;
  std::string llvm_config_;
  std::shared_future<std::string> rewriter_;
};

}  // namespace plumbline::exact_run
