#include "explain/recipes.hpp"

#include "subjects/installation.hpp"

namespace plumbline::explain {

exact_run::TwinRecipe textbook_recipe() {
  const std::string src = subjects::source_folder() / "src";
  return {{src + "/subjects/textbook_twin.cpp"}, {"-std=c++20", "-I" + src}, {}};
}

std::vector<exact_run::TwinRecipe> recipes_of(const subjects::Library& library,
                                              const std::function<bool()>& stopped) {
  std::vector<exact_run::TwinRecipe> recipes;
  for (const subjects::Flags& flags : subjects::builds_of(library, stopped)) {
    recipes.push_back(exact_run::recipe_for(library.source(), flags.compile, flags.link));
  }
  return recipes;
}

}  // namespace plumbline::explain
