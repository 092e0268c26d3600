// Reports a grid run: what became of each set of inputs, and how the float version compares.
#pragma once

#include "equiv/summary.hpp"

namespace plumbline::equiv {

void note_sets(const FunctionSummary& summary, std::vector<std::string>& notes);

/// Adds the members `sets` and `against`, if the summary has them.
void add_sets_to_row(const FunctionSummary& summary, format::Json& row);

}  // namespace plumbline::equiv
