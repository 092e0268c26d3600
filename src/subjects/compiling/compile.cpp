#include "subjects/compiling/compile.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/files.hpp"
#include "os/child.hpp"
#include "os/files.hpp"
#include "os/self.hpp"
#include "os/shell.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::subjects {
namespace {

namespace fs = std::filesystem;
using namespace check;

/// A program that no run has used for this long is removed.
constexpr std::chrono::days longest_unused{30};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// The size and time of each of these words that names a file.
std::string stamps_of(const Words& words) {
  const fs::path cache = cache_folder();
  std::ostringstream all;
  for (const fs::path file : words) {
    // What is in the cache has its fingerprint in its name, and the time of its latest use.
    if (std::error_code ignored; fs::is_regular_file(file, ignored) &&
                                 !is_cpp_file(file.native()) && file.parent_path() != cache) {
      all << file << fs::file_size(file) << ' '
          << fs::last_write_time(file).time_since_epoch().count();
    }
  }
  return all.str();
}

/// `preprocessed` covers the source, its headers and, by its macros, the compiler's version.
std::string fingerprint(const Words& command, const std::string& preprocessed) {
  std::ostringstream all;
  for (const std::string& word : command) {
    all << word << '\0';
  }
  all << stamps_of(command) << preprocessed;
  return std::to_string(stable_hash(all.view()));
}

/// The files in what a linker prints for --trace. Some give a member as ARCHIVE(MEMBER), and mold
/// puts a label first.
Words traced_files(const std::string& trace) {
  constexpr std::string_view label = "trace: ";
  std::set<std::string> files;
  std::istringstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.starts_with(label) ? label.size() : 0);
    files.insert(line.ends_with(')') ? line.substr(0, line.rfind('(')) : line);
  }
  return {files.begin(), files.end()};
}

void remove_unused(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.last_write_time(error) < fs::file_time_type::clock::now() - longest_unused &&
        !error) {
      fs::remove(entry, error);
    }
  }
}

/// The C files after `-x c` become objects, since a C++ standard in the flags does not suit them.
Words with_c_compiled(const Words& link, Words compiler, const std::function<bool()>& stopped,
                      os::Child::Errors errors) {
  std::erase_if(compiler, [](const std::string& flag) {
    return flag.starts_with("-std=") || flag.ends_with(".a") || flag.ends_with(".so");
  });

  Words words;
  bool is_c = false;
  for (auto word = link.begin(); word != link.end(); ++word) {
    const bool two_words = *word == "-x" && word + 1 != link.end() && word[1] == "c";
    is_c = word->starts_with("-x") ? two_words || *word == "-xc" : is_c;
    if (is_c && word->ends_with(".c")) {
      words.push_back(built(*word, compiler + compiling_flags_among(link) + Words{"-x", "c", "-c"},
                            {}, stopped, errors));
    } else if (!is_c || !word->starts_with("-x")) {
      words.push_back(*word);
    }
    word += two_words ? 1 : 0;
  }
  return words;
}

}  // namespace

fs::path cache_folder() {
  fs::path root = variable("XDG_CACHE_HOME");
  if (root.empty()) {
    root = fs::path(variable("HOME")) / ".cache";
  }

  fs::path folder = fs::absolute(root) / "plumbline" / "subjects";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  if (!os::is_writable(folder)) {
    throw RunError("cannot write to " + folder.string() + "; set XDG_CACHE_HOME to another folder");
  }
  return folder;
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words words_in(const char* name) { return split_words(variable(name), "$" + std::string(name)); }

Words split_words(std::string text, const std::string& what) {
  std::replace(text.begin(), text.end(), '\n', ' ');

  std::optional<Words> words = os::shell_words(text);
  if (!words) {
    throw InputError("cannot split " + what + " into words; check the quotes in " + quote(text));
  }
  return std::move(*words);
}

Words sdk_flags() {
  const std::string src = source_folder() / "src";
  return {"-std=gnu++17",       "-O2",      "-isystem",           src + "/sdk/include", "-isystem",
          src + "/ops/include", "-isystem", src + "/math/include"};
}

Words cxx_command() {
  const Words chosen = words_in("CXX");
  return chosen.empty() ? Words{"c++"} : chosen;
}

Words compiler_command(const Words& flags) {
  return cxx_command() + sdk_flags() + flags + words_in("CXXFLAGS");
}

Words compiling_flags_among(const Words& link) {
  constexpr std::array<std::string_view, 8> starts{"-D",       "-U", "-I", "-isystem",
                                                   "-include", "-O", "-f", "-m"};
  Words flags;
  for (auto word = link.begin(); word != link.end(); ++word) {
    const auto start = std::find_if(starts.begin(), starts.end(),
                                    [&](std::string_view s) { return word->starts_with(s); });
    if (start == starts.end()) {
      continue;
    }
    flags.push_back(*word);
    if (*word == *start && *start != "-O" && word + 1 != link.end()) {
      flags.push_back(*++word);
    }
  }
  return flags;
}

Words clang_command() {
  const Words chosen = words_in("CXX");
  const bool is_clang = std::any_of(chosen.begin(), chosen.end(), [](const fs::path& word) {
    return word.filename().string().find("clang") != std::string::npos;
  });
  return is_clang ? chosen : Words{"clang++"};
}

std::optional<std::string> output_of(const Words& command, const std::function<bool()>& stopped,
                                     os::Child::Errors errors) {
  os::Child child(command, errors);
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

std::string built(const std::string& source, const Words& compiler, const Words& libraries,
                  const std::function<bool()>& stopped, os::Child::Errors errors) {
  const Words link = with_c_compiled(libraries, compiler, stopped, errors);
  const auto run = [&](const Words& command) {
    std::optional<std::string> output = output_of(command, stopped, errors);
    if (!output) {
      throw RunError(source + " did not compile");
    }
    return std::move(*output);
  };

  const Words compile = compiler + Words{source};
  Words preprocess = compile + Words{"-E", "-dD", "-w"};
  std::copy_if(link.begin(), link.end(), std::back_inserter(preprocess), is_cpp_file);

  const std::string name = cache_folder() / (fs::path(source).stem().string() + "-" +
                                             fingerprint(compile + link, run(preprocess)));

  // Only the linker knows which libraries the flags lead to, so its list is kept for the next run.
  const std::string trace = name + ".trace";
  const auto as_linked = [&] {
    const std::string stamps = stamps_of(traced_files(format::contents_of(trace)));
    return name + "-" + std::to_string(stable_hash(stamps));
  };

  std::string program = as_linked();
  if (!fs::exists(trace) || !fs::exists(program)) {
    remove_unused(cache_folder());

    // Another run may be compiling the same file.
    const std::string unfinished = name + "." + std::to_string(os::process_id());
    format::replace_file(trace, run(compile + Words{"-o", unfinished, "-Wl,--trace"} + link));
    program = as_linked();
    fs::rename(unfinished, program);
  }

  std::error_code ignored;
  for (const std::string& used : {trace, program}) {
    fs::last_write_time(used, fs::file_time_type::clock::now(), ignored);
  }
  return program;
}

}  // namespace plumbline::subjects
