// Builds the probe out of the functions that are safe to call.
//
// clang's IR of a call shows all that the function can reach. The user's own compiler may see other
// code, under an #if, so the linker then checks that build for I/O too.
#pragma once

#include "scan/function.hpp"
#include "scan/reading/flags.hpp"

namespace plumbline::scan {

/// The program's path, or nothing if no function is left. It changes `functions` and `build` as the
/// constructor of a Probe says.
std::string built_probe(std::vector<Function>& functions, Build& build, const Reader& reader);

}  // namespace plumbline::scan
