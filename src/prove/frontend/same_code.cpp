#include "prove/frontend/same_code.hpp"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/files.hpp"

namespace plumbline::prove {
namespace {

using exact_run::BitcodeCompiler;
using exact_run::SourceFile;
using subjects::Words;
using subjects::operator+;
using Stopped = std::function<bool()>;
using Patterns = std::initializer_list<std::string_view>;

/// For each of the user's files, the lines that are not empty after preprocessing.
using ReadLines = std::map<std::string, std::set<std::uint32_t>>;

std::optional<std::string_view> first_in(std::string_view text, Patterns patterns) {
  const auto* found = std::ranges::find_if(
      patterns, [text](std::string_view pattern) { return text.find(pattern) != text.npos; });
  return found == patterns.end() ? std::nullopt : std::optional(*found);
}

bool is_other_compiler() { return subjects::cxx_command() != subjects::clang_command(); }

/// Whether the flag or the line of source lets the compiler change floating-point results.
bool allows_fast_math(std::string_view text) {
  return first_in(text, {"fast-math", "Ofast", "unsafe-math", "finite-math", "associative-math",
                         "reciprocal-math", "fp-model=fast", "single-precision-constant", "-mrecip",
                         "-mpc"}) &&
         !text.starts_with("-fno-");
}

/// The user's own folders among those of system headers.
Words system_folders_in(const Words& flags) {
  constexpr std::string_view option = "-isystem";
  Words folders;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (flags[i].starts_with(option)) {
      const bool is_apart = flags[i] == option && i + 1 < flags.size();
      folders.push_back(is_apart ? flags[i + 1] : flags[i].substr(option.size()));
    }
  }
  return folders;
}

/// Whether it defines a macro as nothing but hints for the optimiser, as many headers do for each
/// compiler in its own way.
bool defines_hints(std::string line) {
  static const std::set<std::string> hints{
      "__attribute__", "always_inline", "cold",    "const",    "deprecated",        "flatten",
      "hot",           "inline",        "leaf",    "noinline", "nothrow",           "pure",
      "unused",        "visibility",    "default", "hidden",   "warn_unused_result"};
  const auto is_punctuation = [](char c) {
    return std::string_view("(),\"").find(c) != std::string::npos;
  };

  std::string directive, name;
  std::istringstream(line) >> directive >> name;
  if (directive != "#define" || name.find('(') != name.npos) {
    return false;
  }
  std::ranges::replace_if(line, is_punctuation, ' ');
  std::istringstream words(line);
  words >> directive >> name;
  return std::all_of(std::istream_iterator<std::string>(words), {},
                     [](const std::string& word) { return hints.contains(word); });
}

/// Only pragmas that change the code count. Compilers differ in how they print the others.
bool is_code(const std::string& line) {
  return line.find_first_not_of(" \t\r") != line.npos && !defines_hints(line) &&
         (!line.starts_with("#pragma") || first_in(line, {"pack", "optimize"}));
}

/// Reads the output of `-E`. A marker is `# LINE "FILE" FLAGS`, where 1 says that the file starts,
/// and 3 that it is a system header.
ReadLines lines_in(const std::string& preprocessed, const Words& own_folders) {
  ReadLines lines;
  std::set<std::string> system;
  std::string file;
  std::uint32_t number = 0;

  std::istringstream text(preprocessed);
  for (std::string line; std::getline(text, line); ++number) {
    if (line.starts_with("# ") && line.size() > 2 && std::isdigit(line[2]) != 0) {
      std::istringstream marker(line.substr(2));
      std::string flags;
      std::getline(marker >> number >> std::quoted(file), flags);
      --number;

      const auto holds_it = [&](const std::string& folder) { return file.starts_with(folder); };
      if (file.starts_with('<') ||
          (flags.starts_with(" 1 3") && std::ranges::none_of(own_folders, holds_it))) {
        system.insert(file);
      }
    } else if (!system.contains(file) && is_code(line)) {
      lines[std::filesystem::path(file).lexically_normal()].insert(number);
    }
  }
  return lines;
}

bool is_conditional(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t\xEF\xBB\xBF"), line.size()));
  if (!line.starts_with('#')) {
    return false;
  }
  line.remove_prefix(std::min(line.find_first_not_of("# \t"), line.size()));
  return line.starts_with("if") || line.starts_with("el") || line.starts_with("endif");
}

[[noreturn]] void refuse_line(const std::string& what, const std::string& file,
                              std::uint32_t line) {
  throw Obstacle{what, {exact_run::shown_path(std::filesystem::absolute(file)), line}};
}

/// Compilers put a macro's text on different lines, so whole stretches between two conditional
/// directives are compared. True if the file asks for fast math.
bool compare_file(const std::string& file, const std::set<std::uint32_t>& ours,
                  const std::set<std::uint32_t>& theirs) {
  Words lines{""};
  std::istringstream text(format::contents_of(file));
  for (std::string line; std::getline(text, line);) {
    lines.push_back(line.substr(0, line.find("//")));
    if (line.starts_with("#line") && ours != theirs) {
      refuse_line("a #line directive hides which lines the compilers read", file, lines.size() - 1);
    }
  }
  if (lines.size() == 1 && ours != theirs) {
    throw Obstacle{"the compilers read different lines of " + file};
  }

  bool has_fast_math = false;
  for (std::uint32_t start = 1, end = 1; start < lines.size(); start = ++end) {
    for (; end < lines.size() && !is_conditional(lines[end]); ++end) {
    }
    const auto first_read = [&](const std::set<std::uint32_t>& read) {
      const auto found = read.lower_bound(start);
      return found != read.end() && *found < end ? *found : 0;
    };
    if ((first_read(ours) == 0) != (first_read(theirs) == 0)) {
      refuse_line(is_other_compiler()
                      ? "clang, which reads the code for the proof, and the subject's compiler "
                        "take different sides of an #if (CXX=clang++ avoids that)"
                      : "the proof's build and the subject's take different sides of an #if",
                  file, first_read(ours) + first_read(theirs));
    }

    for (std::uint32_t i = start; i < end && first_read(ours) != 0; ++i) {
      has_fast_math = has_fast_math || allows_fast_math(lines[i]);
      if (is_other_compiler() &&
          first_in(lines[i], {"__clang", "__GNUC", "__GNUG", "__GXX", "__llvm", "__VERSION__"})) {
        refuse_line("it depends on the compiler, and clang reads it for the proof; set CXX=clang++",
                    file, i);
      }
      if (const auto name = first_in(lines[i], {"PLUMBLINE_PROOF", "PLUMBLINE_EXACT_BUILD",
                                                "__OPTIMIZE", "__builtin_constant_p"})) {
        refuse_line("it depends on " + std::string(*name) + ", which differs between builds", file,
                    i);
      }
    }
  }
  return has_fast_math;
}

/// True if the source asks for fast math.
bool compare_builds(const SourceFile& source, const BitcodeCompiler& compiler,
                    const Stopped& stopped) {
  const auto read_by = [&](const Words& command) {
    const std::optional<std::string> text = subjects::output_of(
        command + Words{"-E", "-dD", "-w", source.path}, stopped, os::Child::Errors::kept);
    if (!text) {
      throw check::RunError(command.front() + " did not preprocess " + source.path);
    }
    return lines_in(*text, system_folders_in(source.flags));
  };

  Words own = subjects::cxx_command() + subjects::sdk_flags() + source.flags;
  std::erase_if(own,
                [&](const std::string& flag) { return source.is_c && flag.starts_with("-std="); });
  ReadLines theirs = read_by(own + Words{"-x", source.is_c ? "c" : "c++"});
  ReadLines ours = read_by(compiler.command_for(source));
  if (!theirs.contains(std::filesystem::path(source.path).lexically_normal()) && !source.is_c) {
    throw Obstacle{"the compiler does not say which lines of " + source.path + " it reads"};
  }

  for (const auto& entry : theirs) {
    ours[entry.first];
  }

  bool has_fast_math = false;
  for (const auto& [file, lines] : ours) {
    has_fast_math = compare_file(file, lines, theirs[file]) || has_fast_math;
  }
  return has_fast_math;
}

void require_known_flags(const Words& flags, const Words& link_flags,
                         const BitcodeCompiler& compiler) {
  const Words accepted = compiler.accepted_among(flags);
  for (const std::string& flag : exact_run::that_shape_the_code(flags)) {
    if (!flag.starts_with("-std=") && std::ranges::count(accepted, flag) == 0) {
      throw Obstacle{"the subject is built with " + flag + ", which clang does not know"};
    }
  }
  for (const std::string& flag : flags + link_flags) {
    if (first_in(flag, {"-wrap", "-defsym", "multiple-definition", "muldefs", "-fplugin"}) ||
        flag.starts_with('@')) {
      throw Obstacle{"the subject is built with " + flag + ", which may change its code"};
    }
  }
}

}  // namespace

Build require_same_code(const std::vector<SourceFile>& sources, const Words& link_flags,
                        const BitcodeCompiler& compiler, const Stopped& stopped) {
  require_known_flags(sources.front().flags, link_flags, compiler);
  bool has_fast_math = std::ranges::any_of(sources.front().flags, allows_fast_math);
  for (const SourceFile& source : sources) {
    has_fast_math = compare_builds(source, compiler, stopped) || has_fast_math;
  }
  return {has_fast_math, is_other_compiler()};
}

void refuse_constant_overflow(const SourceFile& source, const BitcodeCompiler& compiler,
                              const Stopped& stopped) {
  const Words options{"-fsyntax-only", "-fno-show-column", "-fno-color-diagnostics", source.path};
  Words command = compiler.command_for(source) + options;
  for (std::string& word : command) {
    word = word.starts_with("-Werror=") ? "-W" + word.substr(word.find('=') + 1) : word;
  }
  std::istringstream warnings(
      subjects::output_of(command, stopped, os::Child::Errors::with_output).value_or(""));
  for (std::string line; std::getline(warnings, line);) {
    const std::size_t end = line.rfind(": warning: ");
    if (const std::size_t colon = line.rfind(':', end - 1);
        first_in(line, {"[-Winteger-overflow]", "[-Wshift-overflow]", "[-Wconstant-conversion]"}) &&
        end != line.npos && colon != line.npos) {
      refuse_line("a constant expression overflows", line.substr(0, colon),
                  std::strtoul(&line[colon + 1], nullptr, 10));
    }
  }
}

}  // namespace plumbline::prove
