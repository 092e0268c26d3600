#include "exact_run/building/from_sources.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "format/files.hpp"
#include "os/files.hpp"

namespace plumbline::exact_run {
namespace {

using namespace subjects;
using Stopped = std::function<bool()>;

}  // namespace

std::string exact_build_from(const BuildRecipe& recipe, const Stopped& stopped,
                             os::Child::Errors errors) {
  const BitcodeCompiler compiler(clang_command(), stopped, errors);
  Words bitcode;
  for (const std::optional<std::string>& file : compiler.bitcode_of(sources_of(recipe))) {
    if (!file) {
      throw check::RunError("clang did not compile " + recipe.sources[bitcode.size()] +
                            ", which the exact run needs");
    }
    bitcode.push_back(*file);
  }

  // The user's own compiler links, since it knows all of the user's flags. It gets an empty source,
  // since the cache starts by preprocessing one.
  const Words linker = cxx_command() + recipe.compile_flags;
  const auto drops_unused = [](const std::string& word) {
    return word.starts_with("-Wl,--gc-sections");
  };
  const auto is_file = [](const std::string& word) { return !word.starts_with('-'); };
  const bool is_whole = std::ranges::any_of(recipe.link_flags, drops_unused) &&
                        std::ranges::none_of(recipe.link_flags, is_file);
  const Words inputs =
      Words{"-x", "none", compiler.object_of(bitcode, is_whole)} + recipe.link_flags;
  return built(os::null_device, for_linking_an_exact_build(linker) + Words{"-w", "-x", "c++"},
               for_linking_an_exact_build(inputs) + exact_build_libraries(), stopped, errors);
}

EarlyExactBuild::EarlyExactBuild(BuildRecipe recipe, Stopped stopped, bool is_likely)
    : recipe_(std::move(recipe)), stopped_(std::move(stopped)) {
  const auto build_quietly = [this] {
    return exact_build_from(
        recipe_, [this] { return abandoned_ || stopped_(); }, os::Child::Errors::kept);
  };
  early_ = std::async(is_likely ? std::launch::async : std::launch::deferred, build_quietly);
}

std::string EarlyExactBuild::path() {
  try {
    return early_.get();
  } catch (const check::RunError&) {
    // This time the compiler's messages are shown.
    return exact_build_from(recipe_, stopped_);
  }
}

bool seems_to_check_functions(const std::string& source) {
  const std::string text = format::contents_of(source);
  return text.find(".check(") != std::string::npos ||
         text.find("plumbline::roles") != std::string::npos;
}

}  // namespace plumbline::exact_run
