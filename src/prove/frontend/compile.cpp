#include "prove/frontend/compile.hpp"

#include <algorithm>
#include <sstream>

#include "check/model/errors.hpp"
#include "prove/frontend/same_code.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::prove {
namespace {

using exact_run::BitcodeCompiler;
using exact_run::SourceFile;
using subjects::Words;
using subjects::operator+;

/// With any flags that $CXX has.
std::vector<SourceFile> sources_with_all_flags(const exact_run::BuildRecipe& recipe) {
  const Words command = subjects::cxx_command();
  const auto first =
      std::ranges::find_if(command, [](auto& word) { return word.starts_with('-'); });
  std::vector<SourceFile> sources = exact_run::sources_of(recipe);
  for (SourceFile& source : sources) {
    source.flags = Words(first, command.end()) + source.flags;
  }
  return sources;
}

}  // namespace

Program program_of(const exact_run::BuildRecipe& recipe, Prover::Built built,
                   const std::function<bool()>& stopped) {
  const BitcodeCompiler compiler(subjects::clang_command(), stopped, os::Child::Errors::kept,
                                 exact_run::Purpose::proof);
  std::future<std::string> exporter = std::async(std::launch::async, [&] {
    return compiler.built_with_llvm(subjects::source_folder() / "src/prove/exporter/main.cpp");
  });

  const bool is_users = built == Prover::Built::from_the_recipe;
  const std::vector<SourceFile> sources =
      is_users ? sources_with_all_flags(recipe) : exact_run::sources_of(recipe);
  Words bitcode;
  for (const std::optional<std::string>& file : compiler.bitcode_of(sources)) {
    if (!file) {
      refuse_constant_overflow(sources[bitcode.size()], compiler, stopped);
      throw check::RunError("clang did not compile " + sources[bitcode.size()].path);
    }
    bitcode.push_back(*file);
  }

  const Build build =
      is_users ? require_same_code(sources, recipe.link_flags, compiler, stopped) : Build();
  std::optional<std::string> text = subjects::output_of(Words{exporter.get()} + bitcode, stopped);
  if (!text) {
    throw check::RunError("clang's reading of the source files could not be joined");
  }
  std::istringstream stream(std::move(*text));
  Program program = read_program(stream);
  program.build = build;
  return program;
}

exact_run::BuildRecipe textbook_recipe() {
  const std::string src = subjects::source_folder() / "src";
  return {{src + "/subjects/textbook_proof.cpp"}, {"-std=c++20", "-I" + src}, {}};
}

}  // namespace plumbline::prove
