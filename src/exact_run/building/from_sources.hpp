// Makes the exact build of a subject that the tool compiles itself, and keeps it in the cache.
#pragma once

#include <atomic>
#include <future>

#include "exact_run/building/compiler.hpp"
#include "exact_run/building/flags.hpp"

namespace plumbline::exact_run {

/// The path of the exact build. Throws RunError as a BitcodeCompiler does.
std::string exact_build_from(const BuildRecipe& recipe, const std::function<bool()>& stopped,
                             os::Child::Errors errors = os::Child::Errors::shown);

/// Makes an exact build while the ordinary program compiles, if it `is_likely` to be needed. Only
/// that program's greeting can tell for sure.
class EarlyExactBuild {
 public:
  EarlyExactBuild(BuildRecipe recipe, std::function<bool()> stopped, bool is_likely);
  ~EarlyExactBuild() { abandoned_ = true; }

  /// As `exact_build_from`. Call it once.
  std::string path();

 private:
  BuildRecipe recipe_;
  std::function<bool()> stopped_;
  std::atomic<bool> abandoned_ = false;
  std::future<std::string> early_;
};

/// Whether the subject probably calls `check`, guessed from the text of this one file. scripts/run
/// makes the same guess.
bool seems_to_check_functions(const std::string& source);

}  // namespace plumbline::exact_run
