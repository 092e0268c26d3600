// The recipes for the exact builds of the subjects that come with the tool.
#pragma once

#include "exact_run/building/recipe.hpp"
#include "subjects/libraries.hpp"

namespace plumbline::exact_run {

/// It offers the textbook's functions in f32 and f64.
BuildRecipe textbook_recipe();

/// One for each build of a C++ library. Throws like `subjects::builds_of`.
std::vector<BuildRecipe> recipes_of(const subjects::Library& library,
                                    const std::function<bool()>& stopped);

}  // namespace plumbline::exact_run
