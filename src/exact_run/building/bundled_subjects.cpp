#include "exact_run/building/bundled_subjects.hpp"

#include "subjects/compiling/installation.hpp"

namespace plumbline::exact_run {

BuildRecipe textbook_recipe() {
  const std::string src = subjects::source_folder() / "src";
  return {{src + "/subjects/textbook_exact_build.cpp"}, {"-std=c++20", "-I" + src}, {}};
}

std::vector<BuildRecipe> recipes_of(const subjects::Library& library,
                                    const std::function<bool()>& stopped) {
  std::vector<BuildRecipe> recipes;
  for (const subjects::Flags& flags : subjects::builds_of(library, stopped)) {
    recipes.push_back(recipe_for(library.source(), flags.compile, flags.link));
  }
  return recipes;
}

}  // namespace plumbline::exact_run
