#include "exact_run/building/flags.hpp"

#include <algorithm>
#include <filesystem>

#include "subjects/compiling/installation.hpp"

namespace plumbline::exact_run {
namespace {

namespace fs = std::filesystem;
using namespace subjects;

/// Warnings, debug information and instrumentation. Some of these would hide the source's paths.
bool leaves_the_code_alone(const std::string& flag) {
  return (flag.starts_with("-W") && !flag.starts_with("-Wp,")) ||
         has_prefix(flag, {"-g", "-pedantic", "-ffile-prefix-map", "-fdebug-prefix-map",
                           "--coverage", "-fprofile", "-fcoverage", "-ftest-coverage", "-fsanitize",
                           "-fplugin", "-save-temps", "-specs=", "--param="});
}

}  // namespace

bool has_prefix(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes,
                             [word](std::string_view prefix) { return word.starts_with(prefix); });
}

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

std::string by_draft_name(const std::string& flag) {
  const char* draft = flag.ends_with("++23") ? "2b" : flag.ends_with("++26") ? "2c" : "2x";
  return flag.starts_with("-std=") && flag.size() > 7 ? flag.substr(0, flag.size() - 2) + draft
                                                      : flag;
}

/// These come after the user's flags, and so override them. At -O1 with no passes, clang writes the
/// operations as the source has them, and does not forbid inlining.
Words bitcode_flags() {
  return {"-DPLUMBLINE_EXACT_BUILD",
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

/// A proof must see which variables are left unset, and their names. With its assertions on,
/// libstdc++ provides the code of std::string too. clang hides an overflow among constants unless
/// it is told to check for it. In a global's initial value, a shift or a conversion, only a warning
/// shows that overflow, so those warnings become errors.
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

/// The floating-point flags would flush the runtime's subnormals, or narrow its long doubles.
Words for_linking_an_exact_build(Words words) {
  std::erase_if(words, [](const std::string& word) {
    return word == "-static" ||
           has_prefix(word, {"-ffast-math", "-Ofast", "-funsafe-math", "-ffp-model=", "-mdaz-ftz",
                             "-mpc32", "-mpc64", "-Wl,-Map", "-Wl,--dependency-file"});
  });
  return words;
}

/// libstdc++ is named by its file, since under -stdlib=libc++ clang turns -lstdc++ into -lc++.
Words exact_build_libraries() {
  return {runtime_archive(PLUMBLINE_EXACT_BUILD_RUNTIME), PLUMBLINE_BIG_NUMBERS,
          "-l:libstdc++.so.6"};
}

}  // namespace plumbline::exact_run
