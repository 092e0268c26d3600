#include "subjects/compile.hpp"

#include <unistd.h>
#include <wordexp.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "check/errors.hpp"
#include "check/names.hpp"
#include "format/files.hpp"
#include "subjects/installation.hpp"
#include "subjects/process/child.hpp"

namespace plumbline::subjects {
namespace {

namespace fs = std::filesystem;
using namespace check;

/// A program that no run has used for this long is removed.
constexpr std::chrono::days shelf_life{30};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// The files that the flags name outright, or as -lNAME in a folder given as -LFOLDER.
std::vector<fs::path> linked_files(const Words& flags) {
  std::vector<fs::path> files(flags.begin(), flags.end());
  for (const std::string& folder : flags) {
    for (const std::string& library : flags) {
      if (folder.starts_with("-L") && library.starts_with("-l")) {
        files.push_back(fs::path(folder.substr(2)) / ("lib" + library.substr(2) + ".a"));
      }
    }
  }

  std::error_code ignored;
  std::erase_if(files, [&](const fs::path& file) { return !fs::is_regular_file(file, ignored); });
  return files;
}

fs::path cache_folder() {
  fs::path root = variable("XDG_CACHE_HOME");
  if (root.empty()) {
    root = fs::path(variable("HOME")) / ".cache";
  }

  fs::path folder = fs::absolute(root) / "plumbline" / "subjects";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  if (access(folder.c_str(), W_OK) != 0) {
    throw RunError("cannot write to " + folder.string() + "; set XDG_CACHE_HOME to another folder");
  }
  return folder;
}

/// `preprocessed` covers the source, its headers and, by its macros, the compiler's version.
std::string fingerprint(const Words& command, const std::string& preprocessed) {
  std::ostringstream all;
  for (const std::string& word : command) {
    all << word << '\0';
  }
  for (const fs::path& file : linked_files(command)) {
    // What is in the cache has its fingerprint in its name, and the time of its latest use.
    if (!is_cpp_file(file.native()) && file.parent_path() != cache_folder()) {
      all << fs::file_size(file) << ' ' << fs::last_write_time(file).time_since_epoch().count();
    }
  }
  all << preprocessed;
  return std::to_string(stable_hash(all.view()));
}

void remove_unused(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.last_write_time(error) < fs::file_time_type::clock::now() - shelf_life && !error) {
      fs::remove(entry, error);
    }
  }
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words words_in(const char* name) { return split_words(variable(name), "$" + std::string(name)); }

Words split_words(std::string text, const std::string& what) {
  std::replace(text.begin(), text.end(), '\n', ' ');

  wordexp_t split{};
  if (wordexp(text.c_str(), &split, WRDE_NOCMD) != 0) {
    throw InputError("cannot split " + what + " into words; check the quotes in " + quote(text));
  }
  Words words(split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
  return words;
}

Words sdk_flags() {
  const std::string src = source_folder() / "src";
  return {"-std=gnu++17",       "-O2",      "-isystem",           src + "/sdk/include", "-isystem",
          src + "/ops/include", "-isystem", src + "/math/include"};
}

Words compiler_command() {
  const Words compiler = words_in("CXX");
  return (compiler.empty() ? Words{"c++"} : compiler) + sdk_flags() + words_in("CXXFLAGS");
}

std::optional<std::string> output_of(const Words& command, const std::function<bool()>& stopped,
                                     Child::Errors errors) {
  Child child(command, errors);
  std::string output;
  for (std::string_view nothing; child.pump(nothing, output);) {
    if (stopped()) {
      throw RunError("interrupted while compiling");
    }
  }
  return child.succeeded() ? std::optional(std::move(output)) : std::nullopt;
}

bool is_cpp_file(std::string_view name) {
  return name.ends_with(".cpp") || name.ends_with(".cc") || name.ends_with(".cxx");
}

std::string compiled(const std::string& source, const std::function<bool()>& stopped,
                     const Words& flags) {
  format::open_file(source);
  return built(source, compiler_command() + flags, words_in("LDFLAGS"), stopped);
}

std::string built(const std::string& source, const Words& compiler, const Words& link,
                  const std::function<bool()>& stopped) {
  const auto run = [&](const Words& command) {
    std::optional<std::string> output = output_of(command, stopped);
    if (!output) {
      throw RunError(source + " did not compile");
    }
    return std::move(*output);
  };

  const Words compile = compiler + Words{source};
  Words preprocess = compile + Words{"-E", "-dD", "-w"};
  std::copy_if(link.begin(), link.end(), std::back_inserter(preprocess), is_cpp_file);

  const fs::path program = cache_folder() / (fs::path(source).stem().string() + "-" +
                                             fingerprint(compile + link, run(preprocess)));
  if (!fs::exists(program)) {
    remove_unused(program.parent_path());

    // Another run may be compiling the same file.
    const std::string unfinished = program.string() + "." + std::to_string(getpid());
    run(compile + Words{"-o", unfinished} + link);
    fs::rename(unfinished, program);
  }

  std::error_code ignored;
  fs::last_write_time(program, fs::file_time_type::clock::now(), ignored);
  return program;
}

}  // namespace plumbline::subjects
