#include "scan/probing/probe_build.hpp"

#include <algorithm>
#include <future>
#include <set>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "os/files.hpp"
#include "scan/probing/safety.hpp"
#include "scan/writing/probe_source.hpp"

namespace plumbline::scan {
namespace {

/// The error that the line at `mention` states, or else is a note on.
std::string error_near(const std::string& messages, std::size_t mention) {
  constexpr std::string_view mark = "error: ";
  const std::size_t error = messages.rfind(mark, messages.find('\n', mention));
  if (error == std::string::npos) {
    return "the compiler gave no reason";
  }
  const std::size_t start = error + mark.size();
  return messages.substr(start, messages.find('\n', start) - start);
}

/// Leaves out the functions that the compiler names. Throws RunError if it names none.
void drop_rejected(std::vector<Function>& functions, const Words& command, const Reader& reader) {
  os::Child child(command + Words{"-fsyntax-only", "-w"}, os::Child::Errors::with_output);
  std::string messages;
  for (std::string_view nothing; child.pump(nothing, messages) && !reader.stopped()();) {
  }

  bool found = false;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const std::size_t mention = messages.find(call_name(i) + ":");
    if (functions[i].left_out.empty() && mention != std::string::npos) {
      functions[i].left_out =
          "a plain call of it does not compile: " + error_near(messages, mention);
      found = true;
    }
  }
  if (!found) {
    const std::size_t start = messages.rfind('\n', messages.find("error")) + 1;
    throw check::RunError(messages.empty()
                              ? "the source files do not compile or link together"
                              : "the headers do not compile: " +
                                    messages.substr(start, messages.find('\n', start) - start));
  }
}

bool is_any_left(const std::vector<Function>& functions) {
  return std::ranges::any_of(functions,
                             [](const Function& function) { return function.left_out.empty(); });
}

/// The IR of a source file.
struct Bitcode {
  std::string source, path;
};

/// That of the calls, and then that of the other sources that compile.
std::vector<Bitcode> bitcode_for(std::vector<Function>& functions, Build& build,
                                 const Reader& reader) {
  while (true) {
    const std::string source = calls_source(functions, build);
    exact_run::BuildRecipe recipe = exact_run::recipe_for(source, {}, build.link_flags());
    recipe.compile_flags = build.compile_flags() + recipe.compile_flags;
    const auto files = reader.compiler().bitcode_of(exact_run::sources_of(recipe));
    if (!files.front()) {
      drop_rejected(functions,
                    subjects::clang_command() + subjects::sdk_flags() +
                        reader.compiler().accepted_among(recipe.compile_flags) +
                        Words{"-ferror-limit=0", source},
                    reader);
      continue;
    }

    std::vector<Bitcode> bitcode;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (files[i]) {
        bitcode.push_back({recipe.sources[i], *files[i]});
      } else if (std::erase(build.sources, recipe.sources[i]) == 0) {
        throw check::RunError("clang did not compile " + recipe.sources[i] + ", which scan needs");
      }
    }
    return bitcode;
  }
}

format::Json reach_in(const std::vector<Bitcode>& bitcode, const Reader& reader) {
  Words words{"reach", std::string(call_prefix)};
  for (const Bitcode& file : bitcode) {
    words.push_back(file.path);
  }
  return reader.ask(words);
}

/// How many functions are safe to call, or -1 if a static constructor is not.
std::ptrdiff_t count_safe(const format::Json& reach) {
  const std::vector<format::Json>& all = format::member(reach, "functions").items;
  const auto is_safe = [](const format::Json& own) { return hazard_of(own).empty(); };
  return hazard_at_start(reach).empty() ? std::ranges::count_if(all, is_safe) : -1;
}

/// A source that was only found by its name is dropped if it makes no function safe to call.
format::Json reach_with_needed_sources(std::vector<Function>& functions, Build& build,
                                       const Reader& reader) {
  std::vector<Bitcode> bitcode = bitcode_for(functions, build, reader);
  format::Json reach = reach_in(bitcode, reader);
  for (const std::string& source : Words(build.sources)) {
    std::vector<Bitcode> fewer = bitcode;
    std::erase_if(fewer, [&](const Bitcode& file) { return file.source == source; });
    if (format::Json without = reach_in(fewer, reader); count_safe(without) >= count_safe(reach)) {
      reach = std::move(without);
      bitcode = std::move(fewer);
      std::erase(build.sources, source);
    }
  }
  return reach;
}

void leave_out_hazards(std::vector<Function>& functions, Build& build, const Reader& reader) {
  const format::Json reach = reach_with_needed_sources(functions, build, reader);
  const std::string at_start = hazard_at_start(reach);
  if (!at_start.empty()) {
    throw check::InputError("no function can be called, since " + at_start);
  }

  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (Function& function = functions[i]; function.left_out.empty()) {
      const format::Json& own = format::member(format::member(reach, "functions"), call_name(i));
      function.left_out = hazard_of(own);
      if (function.left_out.empty() && !computes(own)) {
        function.left_out = "it only moves numbers";
      }
    }
  }
}

/// The calls and the other sources as one object file, by the user's compiler and flags.
std::string calls_object(std::vector<Function>& functions, const Build& build,
                         const Reader& reader) {
  const Words compiler = subjects::compiler_command(build.compile_flags()) +
                         Words{"-w", "-ffunction-sections", "-fdata-sections", "-fno-lto"};
  while (true) {
    const std::string source = calls_source(functions, build);
    const exact_run::BuildRecipe recipe = exact_run::recipe_for(source, {}, build.link_flags());
    Words others = subjects::compiling_flags_among(recipe.link_flags) + Words{"-r", "-nostdlib"};
    for (const exact_run::SourceFile& file : exact_run::sources_of(recipe)) {
      others = others + (file.path == source ? Words()
                         : file.is_c         ? Words{"-x", "c", file.path, "-x", "none"}
                                             : Words{file.path});
    }
    try {
      return subjects::built(source, compiler, others, reader.stopped(), os::Child::Errors::kept);
    } catch (const check::RunError&) {
      if (reader.stopped()()) {
        throw;
      }
      drop_rejected(functions, compiler + Words{source}, reader);
    }
  }
}

/// The symbols for I/O that are left when the linker keeps only what `entry` can reach.
std::set<std::string> io_from(const std::string& entry, const std::string& object,
                              const Reader& reader) {
  const os::ScratchFolder scratch("plumbline-scan");
  const Words link =
      subjects::cxx_command() + Words{object, "-o", scratch / "program", "-Wl,-e," + entry,
                                      "-Wl,--gc-sections,--unresolved-symbols=ignore-all"};
  std::optional<std::string> symbols =
      subjects::output_of(link, reader.stopped(), os::Child::Errors::kept);
  if (symbols) {
    symbols = subjects::output_of({"nm", "--dynamic", "--portability", scratch / "program"},
                                  reader.stopped(), os::Child::Errors::kept);
  }
  if (!symbols) {
    throw check::RunError("the linker could not show what the functions call");
  }

  std::set<std::string> found;
  std::istringstream lines(*symbols);
  for (std::string line; std::getline(lines, line);) {
    if (const std::string symbol = line.substr(0, line.find_first_of("@ ")); does_io(symbol)) {
      found.insert(symbol);
    }
  }
  return found;
}

/// Leaves out the functions that do I/O in the user's build, though not in clang's IR.
void leave_out_hidden_io(std::vector<Function>& functions, const std::string& object,
                         const Reader& reader) {
  const std::set<std::string> stored_at_start = io_from("plumbline_nothing", object, reader);
  if (io_from("plumbline_table", object, reader) == stored_at_start) {
    return;
  }
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].left_out.empty() && io_from(call_name(i), object, reader) != stored_at_start) {
      functions[i].left_out = "it does I/O";
    }
  }
}

}  // namespace

std::string built_probe(std::vector<Function>& functions, Build& build, const Reader& reader) {
  // The server does not depend on the headers, so it compiles meanwhile.
  const Words compiler = subjects::compiler_command(build.compile_flags()) + Words{"-O0", "-w"};
  std::future<std::string> server = std::async(std::launch::async, [&] {
    return subjects::built(server_source(), compiler + Words{"-c"}, {}, reader.stopped());
  });

  leave_out_hazards(functions, build, reader);
  if (!is_any_left(functions)) {
    return {};
  }
  const std::string object = calls_object(functions, build, reader);
  leave_out_hidden_io(functions, object, reader);

  const Words link = exact_run::recipe_for(object, {}, build.link_flags()).link_flags;
  return subjects::built(os::null_device, compiler + Words{"-x", "c++"},
                         Words{"-x", "none", server.get(), object} + link, reader.stopped());
}

}  // namespace plumbline::scan
