#include "fuzz/campaign/program.hpp"

#include <mutex>

#include "check/model/errors.hpp"
#include "fuzz/campaign/parallel.hpp"
#include "os/child.hpp"
#include "os/files.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace subjects;

/// Whether the library was built with it, so that `batch` is the same subject in every command.
constexpr bool has_highway = PLUMBLINE_HAS_HIGHWAY != 0;

bool succeeds(const Words& command) {
  try {
    os::Child child(command);
    child.finish(std::chrono::minutes(1));
    return child.succeeded();
  } catch (const check::RunError&) {
    return false;
  }
}

Words find_clang() {
  Words clang = clang_command();
  const std::string remedy = " On Debian or Ubuntu: apt-get install clang libclang-rt-dev";
  if (!succeeds(clang + Words{"--version"})) {
    throw check::RunError("fuzzing and --sanitize need clang, and " + clang.front() +
                          " does not run. Install it, or name it in $CXX." + remedy);
  }
  if (!succeeds(clang + Words{"-fsanitize=fuzzer,address,undefined", "-x", "c++", os::null_device,
                              "-o", os::null_device, "-Wl,--unresolved-symbols=ignore-all"})) {
    throw check::RunError(clang.front() + " cannot link libFuzzer and the sanitizers." + remedy);
  }
  return clang;
}

/// A sanitizer that goes on after an error leaves no artifact. At a random address, a program can
/// collide with the memory that clang 14's AddressSanitizer reserves.
Words instrumenting_clang() {
  static const Words clang = find_clang();
  return clang + sdk_flags() +
         Words{"-O1",
               "-gline-tables-only",
               "-fsanitize=fuzzer,address,undefined",
               "-fno-sanitize-recover=all",
               "-fno-sanitize-coverage=stack-depth",
               "-no-pie",
               "-Qunused-arguments",
               "-Wno-unknown-warning-option"};
}

Words archives(Words as_built) {
  std::transform(as_built.begin(), as_built.end(), as_built.begin(), runtime_archive);
  return as_built;
}

/// What judges a case.
Words runtime_libraries() {
  const Words big_numbers{PLUMBLINE_BIG_NUMBERS};
  for (const std::string& library : big_numbers) {
    if (!fs::exists(library)) {
      throw check::RunError("fuzzing and --sanitize link with " + library +
                            ", which is missing. On Debian or Ubuntu: apt-get install libmpfr-dev");
    }
  }
  return archives({PLUMBLINE_FUZZ_RUNTIME}) + big_numbers;
}

Words as_group(const Words& libraries) {
  return Words{"-Wl,--start-group"} + libraries + Words{"-Wl,--end-group"};
}

/// The runtime comes before the subject as well as after it. The linker takes the first copy of an
/// inline function, and the oracle's must not be one that is instrumented or built for fast math.
std::string linked(const std::string& source, const Words& flags, const Words& link,
                   const BuildOptions& options) {
  const Words runtime = as_group(runtime_libraries());
  return built(source, instrumenting_clang() + runtime + flags, link + runtime, options.stopped);
}

std::vector<fs::path> sources_in(const fs::path& folder) {
  std::vector<fs::path> sources;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".cpp") {
      sources.push_back(entry.path());
    }
  }
  std::sort(sources.begin(), sources.end());
  return sources;
}

}  // namespace

std::string built_in_program(std::string_view name, const BuildOptions& options,
                             const fs::path& patched) {
  const fs::path root = source_folder();
  const fs::path src = root / "src";
  const fs::path math_parent = patched.empty() ? src : fs::absolute(patched);
  const bool ours = name != "textbook";
  const bool batch = name == "batch";

  std::vector<fs::path> sources =
      sources_in(ours ? math_parent / "math" : src / "subjects/textbook");
  if (ours) {
    sources.insert(sources.begin(), src / (batch ? "subjects/ours/batch_calls.cpp"
                                                 : "subjects/ours/single_calls.cpp"));
  }

  // Hooks on integer comparisons would spend most of the time in the loops of the exact stage.
  const Words flags{"-std=c++20",
                    "-ffp-contract=off",
                    "-fno-math-errno",
                    "-fno-sanitize-coverage=trace-cmp",
                    "-D_GLIBCXX_ASSERTIONS",
                    "-I" + math_parent.string(),
                    "-I" + src.string(),
                    "-I" + root.string()};
  const Words headers =
      patched.empty() ? Words() : Words{"-I" + (math_parent / "math/include").string()};
  const Words compile = instrumenting_clang() + flags + headers + Words{"-c"};

  Words objects(sources.size());
  std::mutex mutex;
  std::size_t done = 0;
  in_turn(sources.size(), workers_for(options.jobs), [&](std::size_t i) {
    const bool vectors = batch && has_highway && sources[i].parent_path().filename() == "batch";
    objects[i] = built(sources[i], vectors ? compile + Words{"-DPLUMBLINE_HIGHWAY"} : compile, {},
                       options.stopped);
    const std::lock_guard lock(mutex);
    options.progress(++done, sources.size());
  });

  const std::string maker = batch ? "batch_calls" : ours ? "ours" : "textbook";
  return linked(root / "fuzz/runtime/built_in_main.cpp",
                flags + Words{"-DPLUMBLINE_BUILT_IN_SUBJECT=" + maker},
                objects + archives({PLUMBLINE_BUILT_IN_SUBJECTS}), options);
}

std::string sdk_program(const std::string& source, const Words& compile_flags,
                        const Words& link_flags, const BuildOptions& options) {
  return linked(source, Words{"-DPLUMBLINE_FUZZED"} + words_in("CXXFLAGS") + compile_flags,
                words_in("LDFLAGS") + link_flags, options);
}

}  // namespace plumbline::fuzz
