// Reports a grid run: what became of each set of inputs, and how the float version compares.
#pragma once

#include "equiv/study.hpp"

namespace plumbline::equiv {

void note_sets(const Study& study, std::vector<std::string>& notes);

/// Adds the members `sets` and `against`, if the study has them.
void add_sets_to_row(const Study& study, format::Json& row);

}  // namespace plumbline::equiv
