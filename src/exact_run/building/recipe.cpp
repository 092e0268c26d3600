#include "exact_run/building/recipe.hpp"

#include <algorithm>
#include <iterator>

namespace plumbline::exact_run {
namespace {

using namespace subjects;

/// Moves the names of source files from `words` to the recipe.
Words without_sources(const Words& words, BuildRecipe& recipe) {
  Words rest;
  bool is_c = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.starts_with("-x")) {
      is_c = word == "-xc" || (word == "-x" && ++i < words.size() && words[i] == "c");
    } else if (!word.starts_with('-') && (is_cpp_file(word) || word.ends_with(".c"))) {
      recipe.sources.push_back(word);
      recipe.c_sources = recipe.c_sources + (is_c ? Words{word} : Words());
    } else {
      rest.push_back(word);
    }
  }
  return rest;
}

}  // namespace

BuildRecipe recipe_for(const std::string& source, const Words& flags, const Words& link_flags) {
  BuildRecipe recipe{{source}, {}, {}};
  recipe.compile_flags = without_sources(words_in("CXXFLAGS") + flags, recipe);
  recipe.link_flags = without_sources(words_in("LDFLAGS") + link_flags, recipe);
  recipe.compile_flags = recipe.compile_flags + compiling_flags_among(recipe.link_flags);
  return recipe;
}

/// The ordinary build is one command, so a standard that is named in $LDFLAGS counts too.
std::vector<SourceFile> sources_of(const BuildRecipe& recipe) {
  Words flags = recipe.compile_flags;
  std::copy_if(recipe.link_flags.begin(), recipe.link_flags.end(), std::back_inserter(flags),
               [](const std::string& flag) { return flag.starts_with("-std="); });

  std::vector<SourceFile> sources;
  for (const std::string& path : recipe.sources) {
    const bool is_c = std::ranges::count(recipe.c_sources, path) != 0;
    sources.push_back({path, flags, is_c});
  }
  return sources;
}

}  // namespace plumbline::exact_run
