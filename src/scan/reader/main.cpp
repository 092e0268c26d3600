// The part of `plumbline scan` that needs clang's libraries. The tool compiles it on first use.
// Each form prints one JSON object:
//
//     reader flags FOLDER HEADER
//         how the compile_commands.json in FOLDER would compile HEADER
//     reader functions SCALAR INCLUDES HEADER... -- FLAG...
//         the functions that the headers themselves declare, with templates made for SCALAR
//     reader reach PREFIX BITCODE...
//         what each function whose symbol starts with PREFIX can reach

#include <clang-c/CXCompilationDatabase.h>

#include <cstdio>

#include "scan/reader/reach.hpp"
#include "scan/reader/templates.hpp"

namespace plumbline::scan::reader {
namespace {

/// A header has no entry of its own, so clang takes that of the most similar source file.
std::string flags_json(const std::string& folder, const std::string& header) {
  CXCompilationDatabase_Error error{};
  CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(folder.c_str(), &error);
  CXCompileCommands commands =
      error == CXCompilationDatabase_NoError
          ? clang_CompilationDatabase_getCompileCommands(database, header.c_str())
          : nullptr;
  if (clang_CompileCommands_getSize(commands) == 0) {
    return Object().json();
  }

  CXCompileCommand command = clang_CompileCommands_getCommand(commands, 0);
  Words words;
  for (unsigned i = 1; i < clang_CompileCommand_getNumArgs(command); ++i) {
    words.push_back(text_of(clang_CompileCommand_getArg(command, i)));
  }
  return Object()
      .text("folder", text_of(clang_CompileCommand_getDirectory(command)))
      .texts("words", words)
      .json();
}

std::string functions_json(const std::string& scalar, const std::string& includes,
                           const Words& headers, const Words& flags) {
  const Unit unit(includes, flags);
  if (const std::vector<Diagnostic> errors = unit.errors(); !errors.empty()) {
    return Object().text("error", errors.front().with_place).json();
  }

  std::vector<Declaration> declarations = Collector(unit, headers).declarations;
  std::vector<Declaration*> templates;
  for (Declaration& declaration : declarations) {
    if (declaration.is_template() && declaration.obstacle.empty()) {
      templates.push_back(&declaration);
    }
  }
  std::map<const Declaration*, std::string> instances;
  if (!templates.empty()) {
    instances =
        Instantiation(templates, includes, scalar, vector_type_in(unit.root())).functions(flags);
  }

  Words functions;
  for (const Declaration& declaration : declarations) {
    functions.push_back(!declaration.obstacle.empty() ? heading_of(declaration).json()
                        : declaration.is_template()
                            ? instances.at(&declaration)
                            : function_json(declaration, signature_of(declaration)));
  }
  return Object().items("functions", functions).json();
}

std::string answer(const Words& words) {
  if (words.at(0) == "flags") {
    return flags_json(words.at(1), words.at(2));
  }
  if (words.at(0) == "reach") {
    return reach_json(words.at(1), {words.begin() + 2, words.end()});
  }
  const auto mark = std::find(words.begin(), words.end(), "--");
  return functions_json(words.at(1), words.at(2), {words.begin() + 3, mark},
                        {mark + 1, words.end()});
}

}  // namespace
}  // namespace plumbline::scan::reader

int main(int argc, char** argv) {
  try {
    std::puts(plumbline::scan::reader::answer({argv + 1, argv + argc}).c_str());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
