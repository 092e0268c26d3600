#include "exact_run/building/from_cmake.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <sstream>

#include "check/model/names.hpp"
#include "exact_run/building/compiler.hpp"
#include "exact_run/building/flags.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "os/files.hpp"

namespace plumbline::exact_run {
namespace {

namespace fs = std::filesystem;
using namespace subjects;

/// The file of an exact build ends with this text, and then with the hashes of what it was built
/// from. That is how a stale one is noticed.
constexpr std::string_view stamp_start = "\nplumbline exact build of ";

std::string hash_of_file(const std::string& path) {
  return std::to_string(check::stable_hash(format::contents_of(path)));
}

Words pieces_of(const std::string& text, char separator) {
  Words pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) {
    pieces.push_back(piece);
  }
  return pieces;
}

std::string resolved(const fs::path& folder, const std::string& path) {
  return fs::weakly_canonical(folder / path);
}

/// With the words of each @FILE in its place.
Words with_response_files(const fs::path& folder, const Words& words) {
  Words all;
  for (const std::string& word : words) {
    all = std::move(all) + (word.starts_with('@')
                                ? split_words(format::contents_of(folder / word.substr(1)), word)
                                : Words{word});
  }
  return all;
}

/// Removes an option and its value, and returns the value.
std::string take_option(Words& words, std::string_view name) {
  const auto option = std::find(words.begin(), words.end(), name);
  if (words.end() - option < 2) {
    return {};
  }
  std::string value = option[1];
  words.erase(option, option + 2);
  return value;
}

/// The C and C++ sources in compile_commands.json, by the paths of their object files.
std::map<std::string, SourceFile> sources_in(const std::string& compile_commands) {
  std::map<std::string, SourceFile> sources;
  std::ifstream file = format::open_file(compile_commands);
  format::JsonStream entries(file);
  while (const std::optional<format::Json> entry = entries.next()) {
    const std::string& folder = format::text_at(*entry, "directory");
    const std::string path = resolved(folder, format::text_at(*entry, "file"));

    // The command ends in `-o OBJECT -c SOURCE`, and CMake does not always quote OBJECT.
    const std::string& command = format::text_at(*entry, "command");
    const std::size_t end = command.rfind(" -c ");
    const std::size_t start = command.rfind(" -o ", end);
    if (start == std::string::npos) {
      continue;
    }
    std::string object = command.substr(start + 4, end - start - 4);
    object = object.starts_with('"') ? split_words(object, object).at(0) : object;

    Words words = with_response_files(
        folder, split_words(command.substr(0, start), "the command for " + path));
    const std::string language = take_option(words, "-x");
    const bool is_c = language.empty() ? path.ends_with(".c") : language == "c";
    if (is_c || language == "c++" || is_cpp_file(path) || path.ends_with(".C")) {
      const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
      sources[resolved(folder, object)] = {
          path, {std::ranges::find_if(words, is_flag), words.end()}, is_c};
    }
  }
  return sources;
}

/// The command that record_link.sh saw, without its output, and with its files by their full paths.
struct Link {
  explicit Link(const std::string& output)
      : words(pieces_of(format::contents_of(output + ".link"), '\0')) {
    if (words.size() < 2) {
      throw check::RunError("there is no record of how " + output + " was linked");
    }
    folder = words.front();
    words =
        for_linking_an_exact_build(with_response_files(folder, {words.begin() + 1, words.end()}));
    take_option(words, "-o");
    for (auto word = words.begin() + 1; word != words.end(); ++word) {
      const bool is_file = !word->starts_with('-') && fs::is_regular_file(folder / *word);
      *word = is_file ? resolved(folder, *word) : *word;
    }
  }

  fs::path folder;
  Words words;
};

/// What a program is made of: the sources to rewrite, and the command that links the rest.
class LinkedProgram {
 public:
  LinkedProgram(const CMakeBuild& build, const std::function<bool()>& stopped)
      : stopped_(stopped), known_(sources_in(build.compile_commands)) {
    for (const std::string& line : pieces_of(format::contents_of(build.archives), '\n')) {
      const Words paths = pieces_of(line, ';');
      archives_[resolved({}, paths.at(0))] = {paths.begin() + 1, paths.end()};
    }

    const Link link(build.program);
    command = rest_of(link);
    fs::current_path(link.folder);
  }

  std::vector<SourceFile> sources;

  /// What the ordinary build made of each source.
  Words objects;

  Words command, shared_libraries;

 private:
  void follow(const std::string& object) {
    const auto found = known_.find(object);
    if (found != known_.end() && std::ranges::count(sources, found->second) == 0) {
      sources.push_back(found->second);
      objects.push_back(object);
    }
  }

  /// Only the members that the linker takes, which may be few of a large engine's. A trace names
  /// them as ARCHIVE(MEMBER) or as (ARCHIVE)MEMBER.
  void follow_archives(const Link& link) {
    const auto is_ours = [this](const std::string& word) { return archives_.contains(word); };
    if (std::ranges::none_of(link.words, is_ours)) {
      return;
    }

    const os::ScratchFolder scratch("plumbline-link");
    fs::current_path(link.folder);
    const std::string trace =
        output_of(link.words + Words{"-o", scratch / "output", "-Wl,--trace,--trace"}, stopped_)
            .value_or("");
    for (const auto& [archive, members] : archives_) {
      for (const fs::path member : members) {
        const std::string name = member.filename();
        if (trace.find(std::string(archive).append("(").append(name) + ")\n") !=
                std::string::npos ||
            trace.find(std::string(archive).append(")").append(name) + "\n") != std::string::npos) {
          follow(resolved({}, member));
        }
      }
    }
  }

  /// The other libraries that a shared library needs, once its own code is in the exact build.
  Words follow_shared_library(const std::string& path) {
    if (std::ranges::count(shared_libraries, path) != 0) {
      return {};
    }
    shared_libraries.push_back(path);

    Words words = rest_of(Link(path));
    words.erase(words.begin());
    std::erase_if(words, [](const std::string& word) {
      return !word.starts_with("-l") && !word.starts_with("-L") && word != "-pthread" &&
             !word.starts_with("-Wl,-rpath") && !word.starts_with("-Wl,--push-state") &&
             word != "-Wl,--pop-state" && !fs::is_regular_file(word);
    });
    return words;
  }

  Words rest_of(const Link& link) {
    Words rest;
    for (const std::string& word : link.words) {
      if (known_.contains(word)) {
        follow(word);
      } else if (archives_.contains(word)) {
        // The exact build may need a member that the optimised program did not.
        rest =
            std::move(rest) + Words{"-Wl,--push-state,--no-whole-archive", word, "-Wl,--pop-state"};
      } else if (word.starts_with('/') && fs::exists(word + ".link")) {
        rest = std::move(rest) + follow_shared_library(word);
      } else {
        rest.push_back(word);
      }
    }
    follow_archives(link);
    return rest;
  }

  const std::function<bool()>& stopped_;
  std::map<std::string, SourceFile> known_;
  std::map<std::string, Words> archives_;
};

/// The rewritten object file, and the ordinary ones of any sources that clang cannot compile.
Words objects_of(const LinkedProgram& linked, const std::function<bool()>& stopped) {
  const std::string& linker = linked.command.front();
  const bool is_clang = fs::path(linker).filename().string().find("clang") != std::string::npos;
  const BitcodeCompiler compiler(is_clang ? Words{linker} : clang_command(), stopped);

  Words bitcode, ordinary;
  const std::vector<std::optional<std::string>> files = compiler.bitcode_of(linked.sources);
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i]) {
      bitcode.push_back(*files[i]);
      continue;
    }
    const std::string& path = linked.sources[i].path;
    if (format::contents_of(path).find("PLUMBLINE_SUBJECT") != std::string::npos) {
      throw check::RunError("clang did not compile " + path + ", which the exact run needs");
    }
    std::cerr << "plumbline: clang did not compile " << path
              << ", so the exact run cannot follow it\n";
    ordinary.push_back(linked.objects[i]);
  }
  if (bitcode.empty()) {
    throw check::RunError(
        "compile_commands.json has no source of this program that clang compiles");
  }
  return Words{compiler.object_of(bitcode)} + ordinary;
}

}  // namespace

void make_exact_build_of(const CMakeBuild& build, const std::function<bool()>& stopped) {
  const std::string program = fs::absolute(build.program);
  const std::string exact_build = program + std::string(exact_build_suffix);
  const std::string unfinished = exact_build + ".unfinished";

  const LinkedProgram linked(build, stopped);
  Words command = linked.command + exact_build_libraries() + Words{"-o", unfinished};
  const Words objects = objects_of(linked, stopped);
  const auto is_flag_or_file = [](const std::string& word) {
    return word.starts_with('-') || word.starts_with('/');
  };
  command.insert(std::find_if(command.begin() + 1, command.end(), is_flag_or_file), objects.begin(),
                 objects.end());
  if (!output_of(command, stopped)) {
    throw check::RunError("the exact build of " + program + " did not link");
  }

  format::Json libraries = format::Json::object();
  for (const std::string& path : linked.shared_libraries) {
    libraries.add(path, format::Json::of(hash_of_file(path)));
  }
  format::Json stamp = format::Json::object();
  stamp.add("program", format::Json::of(hash_of_file(program)))
      .add("runtime", format::Json::of(hash_of_file(exact_build_libraries().front())))
      .add("libraries", std::move(libraries));
  std::ofstream(unfinished, std::ios::app) << stamp_start << stamp.dump();
  fs::rename(unfinished, exact_build);
}

void check_exact_build_of(const std::string& program) {
  const std::string exact_build = program + std::string(exact_build_suffix);
  const std::string bytes = format::contents_of(exact_build);
  const std::size_t start = bytes.rfind(stamp_start);
  const format::Json stamp = format::first_object(
      start == std::string::npos ? "" : bytes.substr(start + stamp_start.size()));

  const auto require = [&](bool holds, const std::string& what) {
    if (!holds) {
      throw check::InputError(exact_build + " was not built " + what +
                              ". Build the program's target again");
    }
  };
  require(format::optional_text(stamp, "program") == hash_of_file(program), "from this " + program);
  require(format::optional_text(stamp, "runtime") == hash_of_file(exact_build_libraries().front()),
          "by this version of plumbline");

  // The build may have been copied to another place.
  const format::Json& libraries = format::object_at(stamp, "libraries");
  for (std::size_t i = 0; i < libraries.keys.size(); ++i) {
    const std::string& path = libraries.keys[i];
    require(!fs::exists(path) || libraries.items[i].text == hash_of_file(path),
            "from this " + path);
  }
}

}  // namespace plumbline::exact_run
