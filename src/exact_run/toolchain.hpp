// From a subject's source files to its exact twin, by way of clang and the cache of subjects.
#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <optional>

#include "subjects/compile.hpp"

namespace plumbline::exact_run {

struct TwinSource {
  std::string path;

  /// As the ordinary build has them, which may be by g++. Those that clang rejects are left out.
  subjects::Words flags;

  bool is_c = false;

  bool operator==(const TwinSource&) const = default;
};

/// What the bitcode is for. A proof reads it, and needs no rewriter.
enum class Purpose : bool { exact_run, proof };

/// Each step throws RunError if it fails, or if `stopped` comes true.
class TwinCompiler {
 public:
  /// Throws RunError, with what to install, if clang or LLVM's development files are missing.
  TwinCompiler(subjects::Words clang, std::function<bool()> stopped,
               os::Child::Errors errors = os::Child::Errors::shown,
               Purpose purpose = Purpose::exact_run);

  /// The command that makes its bitcode, without the source and the output.
  [[nodiscard]] subjects::Words command_for(const TwinSource& source) const;

  /// A file for each source, compiled on all cores. Empty for one that does not compile.
  [[nodiscard]] std::vector<std::optional<std::string>> bitcode_of(
      const std::vector<TwinSource>& sources) const;

  /// One object file of them all, with the arithmetic rewritten. If it `is_whole`, no other file
  /// calls into it, and it keeps only what `main` can reach.
  [[nodiscard]] std::string object_of(const subjects::Words& bitcode, bool is_whole = false) const;

  /// Those of another compiler's flags that shape the code, and that clang knows.
  [[nodiscard]] subjects::Words accepted_among(const subjects::Words& flags) const;

  /// A helper program of the tool's, linked with this clang's LLVM and with `libraries`.
  [[nodiscard]] std::string built_with_llvm(const std::string& source,
                                            const subjects::Words& libraries = {}) const;
  [[nodiscard]] std::filesystem::path llvm_headers() const;

 private:
  [[nodiscard]] std::string bitcode_of(const TwinSource& source) const;

  subjects::Words clang_;
  std::function<bool()> stopped_;
  os::Child::Errors errors_;
  Purpose purpose_;
  std::string llvm_config_;
  std::shared_future<std::string> rewriter_;
};

/// Without warnings, debug information, instrumentation and precompiled headers.
subjects::Words that_shape_the_code(const subjects::Words& flags);

/// The words of the ordinary build's link, without those that a twin cannot have.
subjects::Words for_linking_a_twin(subjects::Words words);

/// What a twin is linked with, last. The first is the runtime's archive.
subjects::Words twin_libraries();

struct TwinRecipe {
  /// The first has PLUMBLINE_SUBJECT.
  subjects::Words sources;

  subjects::Words compile_flags, link_flags;

  /// Those of `sources` that came after `-x c`. A C++ compiler takes any other for C++.
  subjects::Words c_sources{};
};

/// What `subjects::compiled` would build: `source` and any further source files among `flags`,
/// $CXXFLAGS and $LDFLAGS.
TwinRecipe recipe_for(const std::string& source, const subjects::Words& flags = {},
                      const subjects::Words& link_flags = {});

std::vector<TwinSource> sources_of(const TwinRecipe& recipe);

/// The path of the twin. Throws RunError as a TwinCompiler does.
std::string built_twin(const TwinRecipe& recipe, const std::function<bool()>& stopped,
                       os::Child::Errors errors = os::Child::Errors::shown);

/// A twin that may be built while the ordinary program compiles, before it is known to be needed.
class EarlyTwin {
 public:
  EarlyTwin(TwinRecipe recipe, std::function<bool()> stopped, bool is_likely);
  ~EarlyTwin() { abandoned_ = true; }

  /// As `built_twin`. Call it once.
  std::string path();

 private:
  TwinRecipe recipe_;
  std::function<bool()> stopped_;
  std::atomic<bool> abandoned_ = false;
  std::future<std::string> early_;
};

/// A guess from the text of this one file. scripts/run makes the same guess.
bool seems_to_check_functions(const std::string& source);

}  // namespace plumbline::exact_run
