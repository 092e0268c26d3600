#include "scan/reading/flags.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "report/text.hpp"

namespace plumbline::scan {
namespace {

namespace fs = std::filesystem;

/// The nearest first.
std::vector<fs::path> folders_above(const fs::path& file) {
  std::vector<fs::path> folders{file.parent_path()};
  while (folders.back().has_relative_path()) {
    folders.push_back(folders.back().parent_path());
  }
  return folders;
}

/// Where clangd looks, and then from the working folder.
std::optional<fs::path> database_for(const fs::path& header) {
  std::vector<fs::path> folders = folders_above(header);
  folders.push_back(fs::current_path());
  for (const fs::path& folder : folders) {
    for (const fs::path& place : {folder, folder / "build"}) {
      if (std::error_code ignored; fs::exists(place / "compile_commands.json", ignored)) {
        return place;
      }
    }
  }
  return std::nullopt;
}

/// Those that shape the code, with absolute paths. A precompiled header fits one build only.
Words flags_among(const Words& words, const fs::path& folder) {
  Words flags;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const auto value = [&](std::string_view option) {
      return word == option && i + 1 < words.size() ? words[++i] : word.substr(option.size());
    };
    constexpr std::array<std::string_view, 5> with_paths{"-I", "-isystem", "-iquote", "-idirafter",
                                                         "-include"};
    const auto option = std::ranges::find_if(
        with_paths, [&](std::string_view start) { return word.starts_with(start); });
    if (word == "-Xclang") {
      ++i;
    } else if (option != with_paths.end()) {
      const std::string path = value(*option);
      flags = flags + Words{std::string(*option), fs::exists(folder / path)
                                                      ? (folder / path).lexically_normal().string()
                                                      : path};
    } else if (word.starts_with("-D") || word.starts_with("-U")) {
      flags.push_back(word.substr(0, 2) + value(word.substr(0, 2)));
    } else if (word.starts_with("-O") || word.starts_with("-m") ||
               has_any({word},
                       "-ffast-math -ffp-* -ffinite* -funsafe* -fno-rtti -fno-exceptions "
                       "-fno-strict-aliasing -fms-extensions -std=c++2* -std=gnu++2*")) {
      flags.push_back(word);
    }
  }
  return flags;
}

/// The folder for sources beside a folder such as `include`. Empty if there is none.
fs::path sources_beside(const fs::path& folder) {
  if (has_any({check::lower_case(folder.filename().string())}, "include inc public") &&
      folder != "/usr/include") {
    for (const char* name : {"src", "Src", "source", "Source", "Private"}) {
      if (std::error_code ignored; fs::is_directory(folder.parent_path() / name, ignored)) {
        return folder.parent_path() / name;
      }
    }
  }
  return {};
}

void add_source_of(const fs::path& header, Build& build) {
  std::vector<fs::path> folders{header.parent_path()};
  for (const fs::path& folder : folders_above(header)) {
    if (const fs::path sources = sources_beside(folder); !sources.empty()) {
      folders.insert(folders.end(),
                     {sources / header.parent_path().lexically_relative(folder), sources});
      report::add_once(build.flags, "-I" + folder.string());
    }
  }

  const Words given = subjects::words_in("LDFLAGS") + subjects::words_in("CXXFLAGS");
  for (const fs::path& folder : folders) {
    for (const char* extension : {".cpp", ".cc", ".cxx", ".c"}) {
      const fs::path source = (folder / (header.stem().string() + extension)).lexically_normal();
      std::error_code ignored;
      const auto is_same = [&](const std::string& word) {
        return fs::equivalent(word, source, ignored);
      };
      if (fs::is_regular_file(source, ignored) && std::ranges::none_of(given, is_same)) {
        return report::add_once(build.sources, source);
      }
    }
  }
}

bool is_c_file(const std::string& path) { return path.ends_with(".c"); }

}  // namespace

bool Build::is_c() const {
  const auto knows_of_cpp = [](const std::string& header) {
    return format::contents_of(header).find("__cplusplus") != std::string::npos;
  };
  const bool has_c = !exact_run::recipe_for({}, {}, link_flags()).c_sources.empty();
  return has_c && std::ranges::none_of(headers, knows_of_cpp);
}

std::string Build::includes(const fs::path& folder) const {
  std::string lines;
  for (const fs::path header : headers) {
    // A header outside the project, such as a system's, keeps its whole path.
    const bool is_near =
        !folder.empty() && *std::next(header.begin()) == *std::next((folder / "").begin());
    lines +=
        "#include \"" + (is_near ? header.lexically_relative(folder) : header).string() + "\"\n";
  }

  if (std::ranges::any_of(headers, [](const std::string& header) {
        return format::contents_of(header).find("*restrict") != std::string::npos ||
               format::contents_of(header).find("* restrict") != std::string::npos;
      })) {
    lines.insert(0, "#define restrict __restrict\n");
  }
  return is_c() ? "extern \"C\" {\n" + lines + "}\n" : lines;
}

/// A source file may call into the rest of its project from functions that are not scanned.
Words Build::compile_flags() const {
  return flags + (link_flags().empty() ? Words() : Words{"-ffunction-sections", "-fdata-sections"});
}

Words Build::link_flags() const {
  Words words;
  for (const std::string& source : sources) {
    words = words + (is_c_file(source) ? Words{"-x", "c", source, "-x", "none"} : Words{source});
  }
  const bool has_sources = !words.empty() || !subjects::words_in("LDFLAGS").empty();
  return has_sources ? words + Words{"-Wl,--gc-sections"} : words;
}

Build build_for(const Words& headers, const Reader& reader) {
  Build build;
  for (const std::string& header : headers) {
    format::open_file(header);
    const std::string path = fs::absolute(header).lexically_normal();
    if (path.find_first_of("\"\n\r") != std::string::npos) {
      throw check::InputError("no #include can name " + check::quote(header) + "; rename it");
    }
    report::add_once(build.headers, path);
    add_source_of(path, build);
  }

  if (const std::optional<fs::path> database = database_for(build.headers.front())) {
    const format::Json command = reader.ask({"flags", *database, build.headers.front()});
    if (command.find("words") == nullptr) {
      throw check::InputError((*database / "compile_commands.json").string() +
                              " has no compile command that clang can read; build again, or "
                              "remove it and put the flags in $CXXFLAGS");
    }
    build.flags =
        flags_among(format::texts_at(command, "words"), format::text_at(command, "folder")) +
        build.flags;
  }
  return build;
}

bool add_missing_folder(const std::string& error, Build& build) {
  const std::size_t end = error.find("' file not found");
  if (end == std::string::npos) {
    return false;
  }

  const std::size_t start = error.rfind('\'', end - 1) + 1;
  for (const std::string& header : build.headers) {
    for (const fs::path& folder : folders_above(header)) {
      const std::string flag = "-I" + folder.string();
      if (std::error_code ignored; fs::exists(folder / error.substr(start, end - start), ignored) &&
                                   std::ranges::count(build.flags, flag) == 0) {
        build.flags.push_back(flag);
        return true;
      }
    }
  }
  return false;
}

}  // namespace plumbline::scan
