#include "exact_run/toolchain.hpp"

#include <filesystem>
#include <map>
#include <mutex>
#include <thread>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/files.hpp"
#include "os/files.hpp"
#include "os/self.hpp"
#include "subjects/installation.hpp"

namespace plumbline::exact_run {
namespace {

namespace fs = std::filesystem;
using namespace subjects;
using Stopped = std::function<bool()>;

[[noreturn]] void report_missing(Purpose purpose, const std::string& what,
                                 const std::string& packages) {
  throw check::RunError(
      std::string(purpose == Purpose::proof ? "reading integer code" : "the exact run") +
      " needs clang and LLVM's development files, and " + what +
      ". On Debian or Ubuntu: apt-get install " + packages);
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
std::string llvm_config_of(const Words& clang, const Stopped& stopped, Purpose purpose) {
  const Words version = words_from(clang + Words{"-dumpversion"}, stopped);
  if (version.empty()) {
    report_missing(purpose, clang.front() + " does not run", "clang llvm-dev");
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
  report_missing(purpose, "those of LLVM " + major + " were not found", "llvm-" + major + "-dev");
}

std::string rewriter_file(const char* name) { return source_folder() / "src/twin/rewriter" / name; }

bool has_prefix(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [word](std::string_view prefix) { return word.starts_with(prefix); });
}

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
          "-fno-openmp",
          "-fPIC",
          "-gline-tables-only",
          "-gcolumn-info",
          "-fdebug-compilation-dir=" + fs::current_path().string(),
          "-w",
          "-Qunused-arguments",
          "-emit-llvm",
          "-c"};
}

/// A proof must see what is left unset, and the names of variables. With its assertions, libstdc++
/// gives the code of std::string too. clang hides an overflow among constants, unless it is told to
/// check for it. In a global's initial value, a shift or a conversion, only a warning shows it.
Words with_proof_flags(Words flags) {
  const bool wraps =
      std::ranges::count(flags, "-fwrapv") + std::ranges::count(flags, "-fno-strict-overflow") != 0;
  std::erase(flags, "-w");
  return flags +
         Words{"-DPLUMBLINE_PROOF",
               "-D_GLIBCXX_ASSERTIONS",
               "-fno-discard-value-names",
               "-fsanitize=unsigned-integer-overflow",
               "-fsanitize-trap=unsigned-integer-overflow",
               "-Wno-everything",
               "-Werror=integer-overflow",
               "-Werror=shift-overflow",
               "-Werror=constant-conversion"} +
         (wraps ? Words() : Words{"-ftrapv"});
}

/// Warnings, debug information and instrumentation. Some of these would hide the source's paths.
bool leaves_the_code_alone(const std::string& flag) {
  return (flag.starts_with("-W") && !flag.starts_with("-Wp,")) ||
         has_prefix(flag, {"-g", "-pedantic", "-ffile-prefix-map", "-fdebug-prefix-map",
                           "--coverage", "-fprofile", "-fcoverage", "-ftest-coverage", "-fsanitize",
                           "-fplugin", "-save-temps", "-specs=", "--param="});
}

/// A clang that is older than a standard knows it by the name of its draft.
std::string by_draft_name(const std::string& flag) {
  const char* draft = flag.ends_with("++23") ? "2b" : flag.ends_with("++26") ? "2c" : "2x";
  return flag.starts_with("-std=") && flag.size() > 7 ? flag.substr(0, flag.size() - 2) + draft
                                                      : flag;
}

/// Moves the names of source files from `words` to the recipe.
Words without_sources(const Words& words, TwinRecipe& recipe) {
  Words rest;
  bool is_c = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.starts_with("-x")) {
      is_c = word == "-xc" || (word == "-x" && ++i < words.size() && words[i] == "c");
    } else if (!word.starts_with('-') && (is_cpp_file(word) || word.ends_with(".c"))) {
      recipe.sources.push_back(word);
      recipe.c_sources = recipe.c_sources + (is_c ? Words{word} : Words());
    } else {
      rest.push_back(word);
    }
  }
  return rest;
}

}  // namespace

// A precompiled header fits one build only.
Words that_shape_the_code(const Words& flags) {
  Words kept;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const std::string next = i + 1 < flags.size() ? flags[i + 1] : "";
    if (flag == "-Xclang" && next == "-include-pch") {
      i += 3;
    } else if (flag == "-Xclang" || flag == "-mllvm") {
      kept = kept + Words{flag, next};
      ++i;
    } else if (flag == "-include" && fs::exists(next + ".gch")) {
      kept = kept + Words{"-Xclang", flag, "-Xclang", next};
      ++i;
    } else if (flag == "--param" || flag == "-MF" || flag == "-MT" || flag == "-MQ") {
      ++i;
    } else if (flag != "-MD" && flag != "-MMD" && !leaves_the_code_alone(flag)) {
      kept.push_back(flag);
    }
  }
  return kept;
}

TwinCompiler::TwinCompiler(Words clang, Stopped stopped, os::Child::Errors errors, Purpose purpose)
    : clang_(std::move(clang)),
      stopped_(std::move(stopped)),
      errors_(errors),
      purpose_(purpose),
      llvm_config_(llvm_config_of(clang_, stopped_, purpose)),
      rewriter_(std::async(purpose == Purpose::proof ? std::launch::deferred : std::launch::async,
                           [this] { return built_with_llvm(rewriter_file("main.cpp")); })) {}

fs::path TwinCompiler::llvm_headers() const {
  return words_from({llvm_config_, "--includedir"}, stopped_).at(0);
}

std::string TwinCompiler::built_with_llvm(const std::string& source, const Words& libraries) const {
  const std::string src = source_folder() / "src";
  const std::string folder = words_from({llvm_config_, "--libdir"}, stopped_).at(0);
  return built(
      source, clang_ + sdk_flags() + Words{"-O0", "-w", "-I" + src, "-I" + llvm_headers().string()},
      Words{"-Wl,-rpath," + folder} +
          words_from({llvm_config_, "--ldflags", "--libs", "--system-libs"}, stopped_) + libraries,
      stopped_, errors_);
}

Words TwinCompiler::accepted_among(const Words& flags) const {
  // A library's many files mostly share their flags.
  static std::mutex mutex;
  static std::map<Words, bool> known;
  const auto accepts = [this](const std::string& flag) {
    const bool for_c = flag.starts_with("-std=") && flag.find("++") == std::string::npos;
    const Words command = clang_ + Words{flag, "-E", "-x", for_c ? "c" : "c++", os::null_device};
    const std::lock_guard lock(mutex);
    if (!known.contains(command)) {
      const bool accepted = output_of(command, stopped_, os::Child::Errors::kept).has_value();
      known.emplace(command, accepted);
    }
    return known.at(command);
  };

  Words accepted;
  for (const std::string& flag : that_shape_the_code(flags)) {
    const bool is_value =
        !accepted.empty() && (accepted.back() == "-Xclang" || accepted.back() == "-mllvm");
    if (is_value || flag == "-mllvm" || !has_prefix(flag, {"-f", "-m", "-std="}) || accepts(flag)) {
      accepted.push_back(flag);
    } else if (accepts(by_draft_name(flag))) {
      accepted.push_back(by_draft_name(flag));
    }
  }
  return accepted;
}

Words TwinCompiler::command_for(const TwinSource& source) const {
  Words flags = sdk_flags() + accepted_among(source.flags) + bitcode_flags();

  // In a twin, the pattern keeps the boxes of an earlier call out of padding and unused lanes.
  flags = purpose_ == Purpose::proof ? with_proof_flags(flags)
                                     : flags + Words{"-ftrivial-auto-var-init=pattern"};
  std::erase_if(flags, [&](const std::string& flag) {
    return source.is_c && has_prefix(flag, {"-std=c++", "-std=gnu++"});
  });
  return clang_ + flags + Words{"-x", source.is_c ? "c" : "c++"};
}

std::string TwinCompiler::bitcode_of(const TwinSource& source) const {
  return built(source.path, command_for(source), {}, stopped_, errors_);
}

std::vector<std::optional<std::string>> TwinCompiler::bitcode_of(
    const std::vector<TwinSource>& sources) const {
  std::vector<std::optional<std::string>> files(sources.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < sources.size(); i = next++) {
      try {
        files[i] = bitcode_of(sources[i]);
      } catch (const check::RunError&) {
        if (stopped_()) {
          throw;
        }
      }
    }
  };

  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
  return files;
}

std::string TwinCompiler::object_of(const Words& bitcode, bool is_whole) const {
  const Words inputs = Words{is_whole ? "whole" : "part",
                             bitcode_of(TwinSource{rewriter_file("supplement.cpp"), {}})} +
                       bitcode;
  const std::vector<std::string_view> names(inputs.begin(), inputs.end());
  const std::uint64_t hash = check::stable_hash(rewriter_.get() + check::join(names, " "));
  const std::string path =
      fs::path(bitcode.front()).parent_path() / ("twin-" + std::to_string(hash) + ".bc");

  if (!fs::exists(path)) {
    // Another run may be writing the same file.
    const std::string unfinished = path + "." + std::to_string(os::process_id());
    if (!output_of(Words{rewriter_.get(), unfinished} + inputs, stopped_, errors_)) {
      throw check::RunError("the code could not be rewritten for the exact run");
    }
    fs::rename(unfinished, path);
  }
  return built(path, clang_ + Words{"-O1", "-fPIC", "-c", "-w", "-Qunused-arguments"}, {}, stopped_,
               errors_);
}

/// The first few would flush the runtime's subnormals, or narrow its long doubles.
Words for_linking_a_twin(Words words) {
  std::erase_if(words, [](const std::string& word) {
    return word == "-static" ||
           has_prefix(word, {"-ffast-math", "-Ofast", "-funsafe-math", "-ffp-model=", "-mdaz-ftz",
                             "-mpc32", "-mpc64", "-Wl,-Map", "-Wl,--dependency-file"});
  });
  return words;
}

/// By its file's name, since under -stdlib=libc++ clang turns -lstdc++ into -lc++.
Words twin_libraries() {
  return {runtime_archive(PLUMBLINE_TWIN_RUNTIME), PLUMBLINE_BIG_NUMBERS, "-l:libstdc++.so.6"};
}

TwinRecipe recipe_for(const std::string& source, const Words& flags, const Words& link_flags) {
  TwinRecipe recipe{{source}, {}, {}};
  recipe.compile_flags = without_sources(words_in("CXXFLAGS") + flags, recipe);
  recipe.link_flags = without_sources(words_in("LDFLAGS") + link_flags, recipe);
  recipe.compile_flags = recipe.compile_flags + compiling_flags_among(recipe.link_flags);
  return recipe;
}

/// The ordinary build is one command, so a macro or a folder in $LDFLAGS counts too.
std::vector<TwinSource> sources_of(const TwinRecipe& recipe) {
  Words flags = recipe.compile_flags;
  std::copy_if(recipe.link_flags.begin(), recipe.link_flags.end(), std::back_inserter(flags),
               [](const std::string& flag) {
                 return flag.size() > 2 && has_prefix(flag, {"-D", "-U", "-I", "-m", "-std="});
               });

  std::vector<TwinSource> sources;
  for (const std::string& path : recipe.sources) {
    const bool is_c = std::count(recipe.c_sources.begin(), recipe.c_sources.end(), path) != 0;
    sources.push_back({path, flags, is_c});
  }
  return sources;
}

std::string built_twin(const TwinRecipe& recipe, const Stopped& stopped, os::Child::Errors errors) {
  const TwinCompiler compiler(clang_command(), stopped, errors);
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
  return built(os::null_device, for_linking_a_twin(linker) + Words{"-w", "-x", "c++"},
               for_linking_a_twin(inputs) + twin_libraries(), stopped, errors);
}

EarlyTwin::EarlyTwin(TwinRecipe recipe, Stopped stopped, bool is_likely)
    : recipe_(std::move(recipe)), stopped_(std::move(stopped)) {
  const auto build_quietly = [this] {
    return built_twin(
        recipe_, [this] { return abandoned_ || stopped_(); }, os::Child::Errors::kept);
  };
  early_ = std::async(is_likely ? std::launch::async : std::launch::deferred, build_quietly);
}

std::string EarlyTwin::path() {
  try {
    return early_.get();
  } catch (const check::RunError&) {
    // This time the compiler's messages are shown.
    return built_twin(recipe_, stopped_);
  }
}

bool seems_to_check_functions(const std::string& source) {
  const std::string text = format::contents_of(source);
  return text.find(".check(") != std::string::npos ||
         text.find("plumbline::roles") != std::string::npos;
}

}  // namespace plumbline::exact_run
