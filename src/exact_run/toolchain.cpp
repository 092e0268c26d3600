#include "exact_run/toolchain.hpp"

#include <filesystem>
#include <future>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "os/self.hpp"
#include "subjects/installation.hpp"

namespace plumbline::exact_run {
namespace {

namespace fs = std::filesystem;
using namespace subjects;
using Stopped = std::function<bool()>;

[[noreturn]] void report_missing(const std::string& what) {
  throw check::RunError("the exact run needs clang and LLVM's development files, and " + what +
                        ". On Debian or Ubuntu: apt-get install clang llvm-dev");
}

/// What a program prints, as words. Empty if it does not run.
Words words_from(const Words& command, const Stopped& stopped) {
  try {
    return split_words(output_of(command, stopped, os::Child::Errors::kept).value_or(""),
                       "what " + command.front() + " printed");
  } catch (const check::RunError&) {
    if (stopped()) {
      throw;
    }
    return {};
  }
}

/// Only the LLVM of clang's own version is sure to read its bitcode.
std::string llvm_config_of(const Words& clang, const Stopped& stopped) {
  const Words version = words_from(clang + Words{"-dumpversion"}, stopped);
  if (version.empty()) {
    report_missing(clang.front() + " does not run");
  }

  const std::string major = version.front().substr(0, version.front().find('.'));
  for (const std::string& program :
       words_from(clang + Words{"-print-prog-name=llvm-config"}, stopped) +
           Words{"llvm-config-" + major}) {
    const Words found = words_from({program, "--version", "--includedir"}, stopped);
    if (found.size() == 2 && found[0].starts_with(major + ".") &&
        fs::exists(found[1] + "/llvm-c/Core.h")) {
      return program;
    }
  }
  report_missing("those of LLVM " + major + " were not found");
}

std::string built_rewriter(const Words& clang, const std::string& llvm_config,
                           const Stopped& stopped) {
  const std::string src = source_folder() / "src";
  const Words folders = words_from({llvm_config, "--includedir", "--libdir"}, stopped);
  return built(src + "/twin/rewriter/main.cpp",
               clang + Words{"-std=c++17", "-w", "-I" + src, "-I" + folders.at(0)},
               Words{"-Wl,-rpath," + folders.at(1)} +
                   words_from({llvm_config, "--ldflags", "--libs", "--system-libs"}, stopped),
               stopped);
}

bool is_c_file(std::string_view name) { return name.ends_with(".c"); }

/// These come after the user's flags, and win. At -O1 with no passes, clang writes the operations
/// as the source has them, and does not forbid inlining.
Words bitcode_flags() {
  return {"-DPLUMBLINE_TWIN",
          "-O1",
          "-Xclang",
          "-disable-llvm-passes",
          "-fno-fast-math",
          "-ffp-contract=off",
          "-fno-rounding-math",
          "-fno-trapping-math",
          "-fthreadsafe-statics",
          "-fno-sanitize=all",
          "-fno-lto",
          "-gline-tables-only",
          "-gcolumn-info",
          "-fdebug-compilation-dir=" + fs::current_path().string(),
          "-w",
          "-Qunused-arguments",
          "-emit-llvm",
          "-c"};
}

std::string built_bitcode(const std::string& source, const Words& clang, Words flags,
                          const Stopped& stopped) {
  flags = sdk_flags() + flags + bitcode_flags();
  if (is_c_file(source)) {
    std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-std="); });
    flags = flags + Words{"-x", "c"};
  }
  return built(source, clang + flags, {}, stopped);
}

std::string rewritten(const std::string& rewriter, const Words& bitcode, const Stopped& stopped) {
  const std::vector<std::string_view> names(bitcode.begin(), bitcode.end());
  const std::string path =
      fs::path(bitcode.front()).parent_path() /
      ("twin-" + std::to_string(check::stable_hash(rewriter + check::join(names, " "))) + ".bc");
  if (!fs::exists(path)) {
    // Another run may be writing the same file.
    const std::string unfinished = path + "." + std::to_string(os::process_id());
    if (!output_of(Words{rewriter, unfinished} + bitcode, stopped)) {
      throw check::RunError("the code could not be rewritten for the exact run");
    }
    fs::rename(unfinished, path);
  }
  return path;
}

/// Moves the names of source files from `words` to `sources`.
Words without_sources(Words words, Words& sources) {
  const auto is_source = [](const std::string& word) {
    return !word.starts_with('-') && (is_cpp_file(word) || is_c_file(word));
  };
  std::copy_if(words.begin(), words.end(), std::back_inserter(sources), is_source);
  std::erase_if(words, is_source);
  return words;
}

}  // namespace

TwinRecipe recipe_for(const std::string& source, const Words& flags, const Words& link_flags) {
  TwinRecipe recipe{{source}, {}, {}};
  recipe.compile_flags = without_sources(words_in("CXXFLAGS") + flags, recipe.sources);
  recipe.link_flags = without_sources(words_in("LDFLAGS") + link_flags, recipe.sources);
  return recipe;
}

std::string built_twin(const TwinRecipe& recipe, const Stopped& stopped) {
  const Words clang = clang_command();
  const std::string llvm_config = llvm_config_of(clang, stopped);
  std::future<std::string> rewriter =
      std::async(std::launch::async, [&] { return built_rewriter(clang, llvm_config, stopped); });

  Words bitcode;
  for (const std::string& source : recipe.sources) {
    bitcode.push_back(built_bitcode(source, clang, recipe.compile_flags, stopped));
  }

  // Linking with -ffast-math would flush the runtime's subnormals.
  const Words flags{"-O1", "-fno-fast-math",    "-fno-sanitize=all", "-fno-lto",
                    "-w",  "-Qunused-arguments"};
  const Words runtime{runtime_archive(PLUMBLINE_TWIN_RUNTIME), PLUMBLINE_BIG_NUMBERS, "-lstdc++"};
  return built(rewritten(rewriter.get(), bitcode, stopped), clang + recipe.compile_flags + flags,
               recipe.link_flags + flags + runtime, stopped);
}

}  // namespace plumbline::exact_run
