// Tells whether a function is one of the built-in operations.
//
// For each operation, it searches the mappings of the function's parts to the operation's fields:
// each order of the arguments, under each set of conventions. Each output goes to the part that
// most often has its right value. The judge then scores the best mappings (scoring.hpp).
#pragma once

#include "scan/recognition/scoring.hpp"

namespace plumbline::scan {

/// It must pass 90% of the easy cases, or 15% of all cases if its name says what it is.
std::optional<Mapping> recognised(const Function& function, const Library& library);

}  // namespace plumbline::scan
